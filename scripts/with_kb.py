"""Runs a command while this folder's KB action server is up: `python scripts/with_kb.py rasa shell`."""

import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

PORT = 5055  # as in endpoints.yml
HMN = [
    sys.executable,
    str(Path(__file__).with_name("quietly.py")),
    str(Path(sys.executable).with_name("hmn")),
]
KB_SERVER = [*HMN, "kb", "serve", "--config", "bot/kb.yml", "--port", str(PORT)]
ACTIONS = ["--actions", "bot.actions"] if Path("bot/actions.py").exists() else []


def is_listening() -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", PORT)) == 0


def main(command: list[str]) -> int:
    if is_listening():
        sys.exit(
            f"Port {PORT} is in use, perhaps by another `make chat`, `serve` or `camrest`. Stop that first."
        )
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))

    with ExitStack() as running:

        def start(arguments: list[str]) -> subprocess.Popen[bytes]:
            process = running.enter_context(subprocess.Popen(arguments))
            running.callback(process.terminate)
            return process

        kb = start([*KB_SERVER, *ACTIONS])
        while not is_listening():
            if kb.poll() is not None:
                sys.exit("The KB action server did not start.")
            time.sleep(0.05)
        return start(command).wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
