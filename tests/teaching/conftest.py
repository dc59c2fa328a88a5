import pytest
import yaml

from hmn_policy.assistant import Chat
from hmn_policy.bots.engine import Engine
from hmn_policy.bots.stored import BotKind, StoredBot
from hmn_policy.bots.table.teaching.examples import read_examples
from hmn_policy.bots.table.teaching.linker import Linker
from tests.inns import SCHEMA, inns, run


@pytest.fixture
def learn(tmp_path, parser):
    """Takes stories as tuples of turns, or a file's text. Gives the report."""

    def learn(*stories, text=None, name="a.yml", **metadata):
        written = [
            {
                "metadata": {"keep": metadata.get("keep", [])},
                "steps": [
                    step
                    for user, bot in zip(story[::2], story[1::2], strict=True)
                    for step in (
                        {"user": user, "metadata": {"query": metadata.get("query", {})}},
                        {"bot": bot},
                    )
                ],
            }
            for story in stories
        ]
        (tmp_path / name).write_text(text or yaml.safe_dump({"stories": written}), encoding="utf-8")
        return run(Linker(inns(), SCHEMA, parser).learn(read_examples(tmp_path)))

    return learn


@pytest.fixture
def ask(parser):
    """The text of the last reply in a new chat about the inns."""

    def ask(lessons, *lines, kb=None):
        chat = Chat(Engine.of(StoredBot(BotKind.TABLE, lessons), parser), kb or inns(), {})
        return [chat.say(line).text for line in lines][-1]

    return ask
