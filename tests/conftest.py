import os
import sys
from contextlib import closing

import pytest

from hmn_policy.cli import main
from tests.stack import DEMO_ARCHIVE, ROOT, rasa

os.environ["RASA_TELEMETRY_ENABLED"] = "false"


@pytest.fixture(scope="session")
def demo_archive():
    """The trained demo. `make test` keeps it up to date; plain pytest trains it only if it's missing."""
    if not DEMO_ARCHIVE.exists():
        rasa("train", "--fixed-model-name", "demo", cwd=ROOT)
    return DEMO_ARCHIVE


@pytest.fixture(scope="session")
def demo_model(tmp_path_factory):
    """The demo's folder, as that archive holds it, for `Engine.load` and the policy's `model` setting."""
    from hmn_policy.bots.build import build_table_bot

    folder = tmp_path_factory.mktemp("demo")
    build_table_bot(ROOT / "bot/kb.yml", ROOT / "bot/dialogues", folder)
    return folder


@pytest.fixture(scope="session")
def parser():
    from hmn_policy.bots.table.parser import Parser

    with closing(Parser.load("cpu")) as loaded:
        yield loaded


@pytest.fixture
def hmn(monkeypatch, capsys):
    """Runs the command, and gives its output or its one-line error."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hmn", *map(str, arguments)])
        with pytest.raises(SystemExit) as exited:
            main()
        return exited.value.code or capsys.readouterr().out

    return run
