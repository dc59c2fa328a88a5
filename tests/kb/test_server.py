import asyncio
import gc
import json
import operator
import os
import subprocess
import sys
import threading
import time
import warnings
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

import pytest
import requests

from kb.client import RemoteKB
from kb.config import KBConfig
from kb.config.several import infer_tables
from kb.http.remembering import RememberingKB
from kb.interface import KBUnavailableError, TableError
from kb.local import LocalKB
from kb.query import Condition, Operator, Order, Query
from kb.server import serve
from tests.servers import free_port

TOKEN = "open-sesame"
AUTHORISED = {"Authorization": f"Bearer {TOKEN}"}
SERVE = ["-c", "from hmn_policy.cli.kb import app; app()", "serve", "--config", "kb.yml"]
OWN_ACTIONS = """
from rasa_sdk import Action
from kb.server import mount

mount("kb.yml")

class Wave(Action):
    def name(self):
        return "action_wave"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message("hello")
        return []
"""


@contextmanager
def running(arguments, folder, token=""):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    environment = os.environ | {"HMN_KB_TOKEN": token, "SANIC_HOST": "127.0.0.1"}
    with subprocess.Popen(
        [sys.executable, *arguments, "--port", str(port)], cwd=folder, env=environment
    ) as server:
        try:
            for _ in range(600):
                assert server.poll() is None
                with suppress(requests.ConnectionError):
                    if requests.get(f"{url}/health").ok:
                        break
                time.sleep(0.05)
            yield url
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def folder(tmp_path_factory, inns_text):
    folder = tmp_path_factory.mktemp("bot")
    (folder / "inns.csv").write_text(inns_text)
    (folder / "kb.yml").write_text(KBConfig.infer(folder / "inns.csv").to_yaml(folder))
    (folder / "actions").mkdir()  # as `rasa init` lays it out
    (folder / "actions/__init__.py").touch()
    (folder / "actions/actions.py").write_text(OWN_ACTIONS)
    return folder


@pytest.fixture(scope="module")
def url(folder):
    with running([*SERVE, "--actions", "actions"], folder, TOKEN) as url:
        yield url


def call_action(url, name="action_query_kb", token=None, **slots):
    slots = dict.fromkeys(["kb_count", "kb_name", "kb_error"]) | slots
    call = {
        "next_action": name,
        "version": "3.6.21",
        "domain": {},
        "tracker": {"sender_id": "a", "slots": slots},
    }
    return requests.post(f"{url}/webhook", json=call, params={"token": token})


def slots_set(response):
    return {event["name"]: event["value"] for event in response.json()["events"]}


def test_the_server_answers_as_the_store_in_process_does(url, folder):
    query = Query((Condition("Price per night", Operator.BELOW, ("€200",)),), Order("Stars", descending=True))

    async def ask(kb):
        found = await kb.find(["chateau elise or a 3-star guest house 🙂 \ud83d", ""])
        pages = [await kb.query(replace(query, offset=offset)) for offset in (0, 3, 9)]
        return (
            await kb.schema(),
            found,
            pages,
            await kb.values("Amenities", query),
            await kb.total("Stars", query),
        )

    assert asyncio.run(ask(RemoteKB(url, TOKEN))) == asyncio.run(ask(LocalKB.open(folder / "kb.yml")))


def test_one_client_serves_several_event_loops_and_leaks_nothing(url):
    kb = RemoteKB(f"{url}/webhook", TOKEN)
    with warnings.catch_warnings(record=True) as caught:
        gc.collect()
        warnings.simplefilter("always", ResourceWarning)
        assert [asyncio.run(kb.query(Query())).count for _ in range(3)] == [6, 6, 6]
        del kb
        gc.collect()
    assert not [warning for warning in caught if warning.category is ResourceWarning]


def test_a_history_too_long_for_one_request_is_sent_in_parts(url):
    found = asyncio.run(RemoteKB(url, TOKEN).find(["harbour " + "…" * 10_000] * 20))
    assert [[mention.value for mention in mentions] for mentions in found] == [["Harbour"]] * 20


def test_only_health_is_open_without_the_token(url):
    assert requests.get(f"{url}/health").json() == {"status": "ok"}
    assert requests.get(f"{url}/kb/v1/schema").status_code == 401
    assert call_action(url, token="wrong").status_code == 401
    with pytest.raises(KBUnavailableError, match="token"):
        asyncio.run(RemoteKB(url, "wrong").schema())


def test_it_refuses_to_listen_beyond_loopback_without_a_token(tmp_path):
    with pytest.raises(ValueError, match="HMN_KB_TOKEN"):
        serve(tmp_path / "absent.yml", "0.0.0.0", free_port(), actions=None, token=None)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 422, "not valid JSON"),
        ("[" * 5000, 422, "not valid JSON"),
        ('{"limit": "5"}', 422, "Expected `int`, got `str` - at `$.limit`"),
        ('{"limit": 501}', 422, "from 0 to 500"),
        ('{"order": {"column": "Stars", "desc": true}}', 422, "no field 'desc'"),
        (json.dumps({"without": ["x" * 1_000_000]}), 413, "1,000,000 bytes"),
    ],
    ids=range(6),
)
def test_a_bad_request_is_refused_with_its_cause(url, body, status, cause):
    response = requests.post(f"{url}/kb/v1/query", data=body, headers=AUTHORISED)
    assert (response.status_code, cause in response.json()["error"]) == (status, True)


def test_a_bad_query_is_the_callers_error_not_an_outage(url):
    with pytest.raises(TableError, match="'Phone' is not a column that can be searched"):
        asyncio.run(RemoteKB(url, TOKEN).query(Query((Condition("Phone", Operator.ABOVE, ("1",)),))))


def test_reload_and_status_report_the_rows(url):
    assert requests.post(f"{url}/kb/v1/reload", headers=AUTHORISED).json() == {
        "rows": 6,
        "problem": None,
        "warnings": [],
    }
    assert requests.get(f"{url}/kb/v1/nothing", headers=AUTHORISED).status_code == 404


def test_action_query_kb_reads_conditions_from_slots(url):
    cheapest = {"order": {"column": "Price per night"}}
    response = call_action(
        url, token=TOKEN, kb_is_area="harbor", kb_min_stars=3, kb_is_parking=None, kb_query=cheapest
    )
    assert slots_set(response) == {"kb_count": 2, "kb_name": "Tidewrack Inn", "kb_error": None}


def test_serve_runs_the_actions_of_a_package_that_mounts_the_table(url):
    assert call_action(url, "action_wave", TOKEN).json()["responses"][0]["text"] == "hello"


def test_status_shows_a_sharp_drop_in_rows(kb_yml, table, inns_text):
    with running(SERVE, kb_yml.parent) as url:
        table("".join(inns_text.splitlines(keepends=True)[:3]))
        requests.post(f"{url}/kb/v1/reload")
        status = requests.get(f"{url}/kb/v1/status").json()
    assert (status["rows"], status["problem"]) == (2, None)
    assert "dropped from 6 rows to 2" in status["warnings"][0]


def test_a_failed_action_does_not_look_like_no_match(url):
    slots = slots_set(call_action(url, token=TOKEN, kb_is_colour="red"))
    assert slots["kb_count"] is None
    assert "kb_is_colour names no column" in slots["kb_error"]


def test_mounting_guards_the_table_and_leaves_the_users_actions_alone(folder):
    with running(["-m", "rasa_sdk", "--actions", "actions"], folder, TOKEN) as url:
        assert asyncio.run(RemoteKB(url, TOKEN).query(Query())).count == 6
        assert slots_set(call_action(url, token=TOKEN))["kb_count"] == 6
        assert slots_set(call_action(url))["kb_count"] is None
        assert requests.get(f"{url}/kb/v1/schema").status_code == 401
        assert call_action(url, "action_wave").json()["responses"][0]["text"] == "hello"


def test_without_a_token_local_programs_are_served_and_web_pages_are_not(folder):
    with running(SERVE, folder) as url:
        assert slots_set(call_action(url))["kb_count"] == 6
        for header in ({"Origin": "http://shop.example"}, {"Host": "shop.example"}):
            assert requests.get(f"{url}/kb/v1/schema", headers=header).status_code == 401


@pytest.mark.parametrize(
    ("status", "body", "delay", "cause"),
    [
        (200, b"<html>", 0, "rubbish"),
        (200, b"{}", 0, "missing required field `count`"),
        (200, b'{"count": 3, "rows": []}', 0, "don't agree"),
        (422, b"[]", 0, "rubbish"),
        (503, b"", 0, "HTTP 503"),
        (200, b'{"count": 0, "rows": []}', 30, "did not answer within"),
    ],
)
def test_a_slow_or_garbled_server_is_an_outage_and_never_no_match(status, body, delay, cause):
    done = threading.Event()

    class Faulty(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            if not done.wait(delay):
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Faulty) as server:
        threading.Thread(target=server.handle_request).start()
        kb = RemoteKB(f"http://127.0.0.1:{server.server_port}", timeout=0.3 if delay else 10)
        with pytest.raises(KBUnavailableError, match=cause):
            asyncio.run(kb.query(Query()))
        done.set()


def test_a_server_that_is_down_is_an_outage():
    with pytest.raises(KBUnavailableError, match="can't be reached"):
        asyncio.run(RemoteKB(f"http://127.0.0.1:{free_port()}").schema())


def test_the_query_types_import_nothing_heavy():
    probe = "import sys, kb.query, kb.http.wire; assert not {'numpy', 'sanic', 'sqlite3'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0


def test_with_several_tables_the_api_and_the_action_say_which(tmp_path):
    (tmp_path / "boats.csv").write_text("Name,Berths\nWren,2\nSkua,6\n")
    (tmp_path / "ports.csv").write_text("Name,Coast\nOban,west\nWick,east\nTroon,west\n")
    (tmp_path / "kb.yml").write_text(infer_tables(sorted(tmp_path.glob("*.csv"))).to_yaml(tmp_path))

    async def counts(kb):
        return [(await (await kb.table(name)).query(Query())).count for name in (await kb.schema()).tables]

    with running(SERVE, tmp_path) as url:
        assert asyncio.run(counts(RemoteKB(url))) == [2, 3]
        assert requests.get(f"{url}/kb/v1/status").json()["rows"] == 2
        assert "no table 'docks'" in requests.get(f"{url}/kb/v1/schema?table=docks").json()["error"]
        slots = {"kb_table": "ports", "kb_is_coast": "west", "kb_count": None}
        call = {"next_action": "action_query_kb", "tracker": {"sender_id": "a", "slots": slots}, "domain": {}}
        assert requests.post(f"{url}/webhook", json=call).json()["events"][0]["value"] == 2


def test_a_bots_client_asks_nothing_twice_and_sees_an_edit_to_any_table_at_its_next_find(tmp_path):
    (tmp_path / "boats.csv").write_text("Name,Berths\nWren,2\nSkua,6\n")
    (ports := tmp_path / "ports.csv").write_text("Name,Coast\nOban,west\nWick,east\n")
    (tmp_path / "kb.yml").write_text(infer_tables(sorted(tmp_path.glob("*.csv"))).to_yaml(tmp_path))

    async def turn(kb):
        await kb.find(["hello"])
        return await kb.query(Query()), await (await kb.table("ports")).query(Query())

    async def turns(kb):
        first, second = await turn(kb), await turn(kb)
        ports.write_text("Name,Coast\nOban,west\nWick,east\nTroon,west\n")
        return first, second, await turn(kb)

    with running(SERVE, tmp_path) as url, patch("kb.http.remembering.TRUST", 60):
        first, second, edited = asyncio.run(turns(RememberingKB(url)))
    assert [page.rows[0].name for page in first] == ["Skua", "Oban"]
    assert all(map(operator.is_, first, second))
    assert [page.count for page in edited] == [2, 3]
