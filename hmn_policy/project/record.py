"""Saves conversations with the trained bot as test stories."""

from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from typing import Any, Protocol

from hmn_policy.project.changes import ProjectError, apply
from hmn_policy.project.documents import EMPTY_DATA, Document


class Bot(Protocol):
    def say(self, text: str) -> list[str]: ...

    def end_story(self) -> list[dict[str, Any]]: ...


def check_destination(out: Path) -> None:
    """Refuses a file that can't take the stories, before anyone has typed them."""
    if not out.name.startswith("test_") or out.suffix not in (".yml", ".yaml"):
        raise ProjectError(f"`rasa test` would skip {out}. It reads only files named test_*.yml.")
    Document(out).section("stories", list)


def record_stories(bot: Bot, lines: Iterable[str], out: Path, show: Callable[[str], None]) -> int:
    """Plays one message a line, with an empty line between stories. Returns how many were added to `out`."""
    count = 0
    for spoken, messages in groupby(map(str.strip, lines), key=bool):
        if spoken:
            said = []
            for text in messages:
                said.append(text)
                for reply in bot.say(text):
                    show(reply)
            append_story(out, said[0], bot.end_story())
            count += 1
    return count


def append_story(out: Path, title: str, steps: list[dict[str, Any]]) -> None:
    document = Document(out, EMPTY_DATA)
    number = len(document.section("stories", list)) + 1
    document.add("stories", [{"story": f"{number}. {title}", "steps": steps}], "a story")
    apply(document.changes())
