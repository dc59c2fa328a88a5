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


def test_a_question_in_the_middle_of_a_form_is_answered_and_the_form_asks_again(bot):
    bot.say("interrupted", ASK_ADDRESS)
    bot.say("interrupted", "book it for two")
    answer, question = bot.say("interrupted", "What's the phone number?").splitlines()
    assert PHONE in answer
    assert question == "At what time?"


def test_restart_forgets_the_row(bot):
    bot.say("restarted", ASK_ADDRESS)
    bot.say("restarted", "/restart")
    assert PHONE not in bot.say("restarted", ASK_PHONE)


@pytest.mark.parametrize("text", ["Who won the football last night?", "", "{0[name]} %s {"])
def test_a_fallback_does_not_derail_the_conversation(bot, text):
    bot.say(f"aside {text}", ASK_ADDRESS)
    assert bot.say(f"aside {text}", text) == FALLBACK
    assert PHONE in bot.say(f"aside {text}", ASK_PHONE)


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
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"rows": []}')

        do_POST = do_GET

    with down(kb), HTTPServer(("127.0.0.1", kb.port), Impostor) as impostor:
        threading.Thread(target=impostor.serve_forever, daemon=True).start()
        yield "rubbish"
        impostor.shutdown()


@pytest.mark.parametrize("outage", [down, slow, rubbish])
def test_a_failing_kb_gets_an_apology_and_the_bot_recovers(bot, kb, outage):
    sender = outage.__name__
    bot.say(sender, ASK_ADDRESS)
    logged = len(bot.log)
    with outage(kb) as cause:
        reply = bot.say(sender, "Find me an expensive Turkish restaurant")
    assert reply == APOLOGY
    assert cause in bot.log[logged:]
    assert PHONE in bot.say(sender, ASK_PHONE)


def test_rasa_test_expects_the_replies_of_rest_and_fails_a_wrong_one(bot, project, demo_archive):
    def story(name, replies):
        steps = [step for text in said for step in ({"user": text}, {"bot": replies[text]})]
        return {"story": name, "steps": steps}

    said = ["Hello", "Any Italian places?", "Something else?", "Sing me a song", "Where is it?", ASK_ADDRESS]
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
            before, after = usage_after_swaps(3), usage_after_swaps(5)
        finally:
            swapping = False
    assert all("95 Station Approach" in reply for replies in chats for reply in replies)
    threads, files, megabytes = (late - early for early, late in zip(before, after, strict=True))
    assert threads < 3
    assert files < 5  # the clients' connections come and go
    assert megabytes < 150
