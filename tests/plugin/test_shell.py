"""What `make chat` runs, in a terminal."""

import sys

import pexpect
import pytest

from scripts.with_kb import is_listening
from tests.servers import free_port
from tests.stack import BIN, ENVIRONMENT, ROOT


def test_rasa_shell_chats_and_the_kb_server_stops_with_it(demo_archive):
    if is_listening():
        pytest.skip("the port of the demo's KB server is in use")
    command = f"scripts/with_kb.py {BIN}/rasa shell -m {demo_archive} -i 127.0.0.1 -p {free_port()}"
    shell = pexpect.spawn(
        sys.executable, command.split(), cwd=ROOT, env=ENVIRONMENT, encoding="utf-8", timeout=120
    )
    try:
        for text, answer in [
            ("A cheap Thai restaurant in the east", "Bangkok Barge"),  # its buttons must not become a menu
            ("And its phone?", "01632 960600"),
        ]:
            shell.expect_exact("Your input ->")
            shell.sendline(text)
            shell.expect_exact(answer)
        shell.expect_exact("Your input ->")
        shell.sendline("/stop")
        shell.expect(pexpect.EOF)
    finally:
        shell.close()
    assert shell.exitstatus == 0
    assert not is_listening()
