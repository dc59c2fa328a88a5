"""The demo behind `rasa run`, with its real action server."""

import json
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import yaml

from hmn_policy.bots.engine import MAX_MESSAGE_LENGTH
from tests.stack import ROOT, KBServer, RasaServer, copy_of_demo, rasa, write_endpoints

RESPONSES = yaml.safe_load((ROOT / "bot" / "domain.yml").read_text())["responses"]
FALLBACK = RESPONSES["utter_default"][0]["text"]
APOLOGY = RESPONSES["utter_hmn_error"][0]["text"]
ASK_ADDRESS = "What's the address of Bangkok Barge?"
ASK_PHONE = "And its phone number?"
PHONE = "01632 960600"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_of_demo(tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="module")
def kb(project):
    with KBServer(project, "--actions", "bot.actions") as server:
        yield server


@pytest.fixture(scope="module")
def bot(project, kb, demo_archive):
    write_endpoints(project, kb, nlg={"type": "hmn_policy.HMNGenerator", "url": kb.url, "timeout": 3})
    with RasaServer(project, demo_archive, "--enable-api") as server:
        kb.wait()
        server.wait()
        yield server


def test_a_search_and_its_follow_up_come_from_the_table(bot, restaurants):
    found = bot.say("search", "I'd like a cheap Thai restaurant in the east")
    [name] = [name for name in restaurants if name in found]
    assert [restaurants[name][column] for column in ("price", "cuisine", "area")] == ["cheap", "Thai", "east"]
    assert restaurants[name]["address"] in bot.say("search", "What's the address?")


def test_slots_hold_the_row_under_discussion_and_a_form_uses_them(bot):
    bot.say("booking", ASK_ADDRESS)
    assert bot.call("GET", "/conversations/booking/tracker")["slots"]["hmn_name"] == "Bangkok Barge"
    assert bot.say("booking", "book it") == "A table at Bangkok Barge. For how many people?"
    assert bot.say("booking", "four") == "At what time?"
    assert "four at Bangkok Barge, at 7pm" in bot.say("booking", "7pm")
    assert PHONE in bot.say("booking", ASK_PHONE)


def test_a_form_books_the_row_that_its_message_names_and_not_the_earlier_one(bot):
    bot.say("renamed", ASK_ADDRESS)
    assert bot.say("renamed", "book a table at lucky carp") == "A table at Lucky Carp. For how many people?"
    assert "10 Foundry Lane" in bot.say("renamed", "What's the address of Agave Yard?")
    bot.say("renamed", "two")
    assert "two at Lucky Carp" in bot.say("renamed", "noon")


def test_a_form_that_asks_which_row_takes_a_name(bot):
    assert bot.say("unnamed", "book a table") == RESPONSES["utter_ask_restaurant"][0]["text"]
    assert bot.say("unnamed", "Jade Heron") == "A table at Jade Heron. For how many people?"


def test_a_triggered_intent_without_a_rule_says_nothing_and_leaves_the_row(bot):
    bot.say("triggered", ASK_ADDRESS)
    assert (
        bot.call("POST", "/conversations/triggered/trigger_intent", {"name": "out_of_scope"})["messages"]
        == []
    )
    assert PHONE in bot.say("triggered", ASK_PHONE)


@pytest.mark.parametrize("calls", [["execute"], ["predict", "execute"]], ids=["api", "rasa-interactive"])
def test_executing_the_reply_through_the_api_answers_and_sets_the_slots(bot, calls):
    chat = f"/conversations/{calls[0]}"
    bot.call("POST", f"{chat}/messages", {"text": ASK_ADDRESS, "sender": "user"})
    *_, executed = (bot.call("POST", f"{chat}/{call}", {"name": "utter_hmn"}) for call in calls)
    assert "95 Station Approach" in executed["messages"][0]["text"]
    assert bot.call("GET", f"{chat}/tracker")["slots"]["hmn_name"] == "Bangkok Barge"


def test_an_offer_has_buttons_that_work_when_they_are_sent_back(bot):
    def offer(sender):
        message = {"sender": sender, "message": "I'd like an Italian restaurant"}
        return bot.call("POST", "/webhooks/rest/webhook", message)[0]

    for number, button in enumerate(offer("buttons")["buttons"]):
        offered = offer(f"button {number}")["text"]
        assert bot.say(f"button {number}", button["payload"]) not in (FALLBACK, APOLOGY, offered, "")


def test_a_question_in_the_middle_of_a_form_is_answered_and_the_form_asks_again(bot):
    bot.say("interrupted", ASK_ADDRESS)
    bot.say("interrupted", "book it for two")
    answer, *_, question = bot.say("interrupted", "What's the phone number?").splitlines()
    assert PHONE in answer
    assert question == "At what time?"


def test_restart_forgets_the_row(bot):
    bot.say("restarted", ASK_ADDRESS)
    bot.say("restarted", "/restart")
    assert PHONE not in bot.say("restarted", ASK_PHONE)


@pytest.mark.parametrize("text", ["Who won the football last night?", ""])
def test_a_fallback_does_not_derail_the_conversation(bot, text):
    bot.say(f"aside {text}", ASK_ADDRESS)
    assert bot.say(f"aside {text}", text) == FALLBACK
    assert PHONE in bot.say(f"aside {text}", ASK_PHONE)


def test_a_message_that_looks_like_a_template_is_only_text(bot):
    assert "95 Station Approach" in bot.say("template", ASK_ADDRESS + " {0[hmn_name]} %s {")


def test_the_longest_message_is_answered_and_one_character_more_is_refused(bot):
    longest = ASK_ADDRESS.ljust(MAX_MESSAGE_LENGTH - 1) + "?"
    assert "95 Station Approach" in bot.say("longest", longest)
    assert "too long" in bot.say("longest", longest + "?")


def test_a_message_past_the_limit_is_refused_and_the_conversation_goes_on(bot):
    bot.say("long", ASK_ADDRESS)
    assert "too long" in bot.say("long", "Agave Yard " * MAX_MESSAGE_LENGTH)
    assert PHONE in bot.say("long", ASK_PHONE)


def test_a_request_past_the_limit_is_refused_before_its_body_is_read(bot):
    with closing(HTTPConnection("127.0.0.1", bot.port, timeout=30)) as connection:
        connection.request("POST", "/webhooks/rest/webhook", headers={"Content-Length": "1000001"})
        assert connection.getresponse().status == 413


def test_conversations_at_the_same_time_keep_their_own_rows(bot, restaurants):
    def phone_told(name):
        bot.say(name, f"What's the address of {name}?")
        return bot.say(name, ASK_PHONE)

    names = list(restaurants)[:8]
    with ThreadPoolExecutor(len(names)) as clients:
        for name, reply in zip(names, clients.map(phone_told, names), strict=True):
            assert restaurants[name]["phone"] in reply


@contextmanager
def down(kb):
    kb.kill()
    yield "can't be reached"
    kb.start()
    kb.wait()


@contextmanager
def slow(kb):
    kb.process.send_signal(signal.SIGSTOP)
    yield "within 3"
    kb.process.send_signal(signal.SIGCONT)


@contextmanager
def rubbish(kb):
    class Impostor(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"rows": []}')

        do_POST = do_GET

    with down(kb), HTTPServer(("127.0.0.1", kb.port), Impostor) as impostor:
        threading.Thread(target=impostor.serve_forever, daemon=True).start()
        yield "rubbish"
        impostor.shutdown()


@pytest.mark.parametrize("outage", [down, slow, rubbish])
def test_a_failing_kb_server_gets_an_apology_confirms_nothing_and_the_bot_recovers(bot, kb, outage):
    during = {  # each sender's messages before the outage, and during it
        "searching": ([ASK_ADDRESS], "Find me an expensive Turkish restaurant"),
        "starting": ([ASK_ADDRESS], "book it for two at 7pm"),
        "clicking": ([ASK_ADDRESS], "/book"),
        "finishing": ([ASK_ADDRESS, "book it for two"], "7pm"),
    }

    def say(sender, text):
        return bot.say(f"{outage.__name__} {sender}", text)

    for sender, (before, _) in during.items():
        for text in before:
            say(sender, text)
    logged = len(bot.log)
    with outage(kb) as cause, ThreadPoolExecutor(len(during)) as clients:
        replies = list(clients.map(say, during, [text for _, text in during.values()]))

    assert replies == [APOLOGY] * len(during)
    assert cause in bot.log[logged:]
    assert PHONE in say("searching", ASK_PHONE)
    assert "two at Bangkok Barge, at 7pm" in say("starting", "book it for two at 7pm")
    assert "two at Bangkok Barge, at 8pm" in say("finishing", "8pm")


def test_rasa_test_expects_the_replies_of_rest_and_fails_a_wrong_one(bot, project, demo_archive):
    def story(name, replies):
        steps = [step for text in said for step in ({"user": text}, {"bot": replies[text]})]
        return {"story": name, "steps": steps}

    said = ["Hello", "Any Italian places?", "Something else?", "Sing me a song", "Its address?", ASK_ADDRESS]
    replies = {text: bot.say("compared", text) for text in said}
    wrong = replies | {ASK_ADDRESS: replies[ASK_ADDRESS].replace("95 Station", "59 Station")}
    stories = {"version": "3.1", "stories": [story("as over REST", replies), story("wrong", wrong)]}
    (project / "test_stories.yml").write_text(yaml.safe_dump(stories))

    rasa(
        "test",
        "core",
        "--e2e",
        "--model",
        demo_archive,
        "--stories",
        "test_stories.yml",
        "--no-plot",
        cwd=project,
    )

    report = json.loads((project / "results" / "story_report.json").read_text())["conversation_accuracy"]
    assert (report["correct"], report["total"]) == (1, 2)
    failed = (project / "results" / "failed_test_stories.yml").read_text()
    assert "story: wrong" in failed
    assert failed.count("# predicted:") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_swapping_models_under_load_loses_no_reply_and_leaks_nothing(bot, demo_archive):
    def chat(client):
        replies = []
        while swapping and len(replies) < 1000:
            replies.append(bot.say(f"client {client}", ASK_ADDRESS))
        return replies

    def usage_after_swaps(count):
        for _ in range(count):
            bot.call("PUT", "/model", {"model_file": str(demo_archive)})
            bot.say("between swaps", ASK_ADDRESS)
        files = len(list(Path(f"/proc/{bot.process.pid}/fd").iterdir()))
        return bot.status("Threads"), files, bot.status("VmRSS") / 1000

    swapping = True
    with ThreadPoolExecutor(2) as clients:
        chats = clients.map(chat, range(2))
        try:
            before, after = usage_after_swaps(2), usage_after_swaps(3)
        finally:
            swapping = False
    assert all("95 Station Approach" in reply for replies in chats for reply in replies)
    threads, files, megabytes = (late - early for early, late in zip(before, after, strict=True))
    assert threads < 3
    assert files < 5  # the clients' connections come and go
    assert megabytes < 150
