"""`hmn chat` and `hmn check`."""

import io
import shutil
import subprocess
import sys

import pexpect

from tests.stack import ENVIRONMENT, ROOT

FILMS = ROOT / "examples/films.csv"
HMN = "from hmn_policy.cli import main; main()"


def test_chat_answers_piped_lines_and_imports_no_heavy_library():
    lines = f"who directed Midnight Ferry?\n\n{'a' * 3000}\nwhat year is it from?\n/stop\nhello\n"
    command = [sys.executable, "-X", "importtime", "-c", HMN, "chat", FILMS, "--device", "cpu"]
    done = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
    director, too_long, year = done.stdout.splitlines()
    assert ("Ilse Marrow" in director, "too long" in too_long, "Midnight Ferry is from" in year) == (
        True,
    ) * 3
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"torch", "rasa", "spacy", "hmn_policy.training"} == set()


def test_chat_prompts_at_a_terminal_and_ends_quietly():
    arguments = ["-c", HMN, "chat", str(FILMS), "--proactive"]
    chat = pexpect.spawn(sys.executable, arguments, env=ENVIRONMENT, encoding="utf-8", timeout=120)
    chat.expect_exact("> ")
    chat.sendline('/lead{"topic": "Winter Bees"}')
    chat.expect_exact("Let me tell you about Winter Bees")
    chat.expect_exact("> ")
    chat.sendeof()
    assert chat.wait() == 0


def test_chat_with_a_kb_yml_uses_the_examples_beside_it(hmn, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("any word on Agave Yard?\n"))
    assert hmn("chat", ROOT / "bot/kb.yml") == "Diners rate Agave Yard 4.0.\n"


def test_chat_names_a_table_that_is_missing(hmn):
    assert "nowhere.csv" in hmn("chat", "nowhere.csv")


def test_check_shows_what_is_learnt_and_fails_on_a_skipped_step_or_a_bad_response(hmn, tmp_path, capsys):
    kb_yml = shutil.copytree(ROOT / "bot", tmp_path / "bot") / "kb.yml"
    shown = hmn("check", kb_yml)
    assert 'house_style.yml, line 8: "What\'s the word on Lucky Carp?" is read as tell (rating ask)' in shown
    assert shown.endswith("20 learnt, 0 skipped.\n")

    stale = "stories:\n- steps:\n  - user: rating of Agave Yard?\n  - bot: It is rated 1.5.\n"
    (tmp_path / "bot/dialogues/stale.yml").write_text(stale)
    assert hmn("check", kb_yml) == 1
    assert "stale.yml, line 4: skipped" in capsys.readouterr().out

    kb_yml.with_name("responses.yml").write_text("responses: {utter_hmn_accept: [{text: 'Ring {row.fax}'}]}")
    assert "{row.fax}, which is no column" in hmn("check", kb_yml)
