"""Makes an example of what a builder says about a wrong reply, and proves that it mends the reply."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from hmn_policy.bots.table.commands import Act, Command
from hmn_policy.bots.table.teaching.examples import read_examples
from hmn_policy.dialogue import Reply
from hmn_policy.explain.lookup import command_of
from hmn_policy.lang.en import buttons
from hmn_policy.project.changes import apply
from hmn_policy.project.documents import EMPTY_DATA, Document, dump
from hmn_policy.web.bot import Answered, Bot, Turn, Workbench
from hmn_policy.web.project import Project

CORRECTIONS = "corrections.yml"

Story = dict[str, Any]


class CorrectionError(ValueError):
    """Why a correction would not mend its reply."""


class Correction(msgspec.Struct):
    turns: list[Turn]
    at: int  # the wrong one
    meant: str = ""  # the request in other words,
    reply: str = ""  # or else the right reply

    def __post_init__(self) -> None:
        if not 0 <= self.at < len(self.turns):
            raise ValueError("There is no such turn")
        if bool(self.meant.strip()) == bool(self.reply.strip()):
            raise ValueError("Give either what was meant or the right reply")


async def try_out(correction: Correction, workbench: Workbench, project: Project) -> tuple[Story, Turn]:
    """The example and the mended turn. Nothing is saved."""
    bot = await workbench.bot()
    *earlier, (wrong, _) = await bot.replay(correction.turns[: correction.at + 1])
    before, intended = [turn for turn, _ in earlier], None
    if correction.meant.strip():
        reworded, intended = await bot.say(before, correction.meant)
        _require_understood(intended)
        steps, title = _steps(wrong.said, reworded.text, command_of(intended)), f"means: {reworded.said}"
    else:
        steps = [
            *await _setting_the_row(wrong.said, earlier, bot),
            *_steps(wrong.said, correction.reply.strip()),
        ]
        title = "gets a written reply"
    story = {"story": f"“{wrong.said}” {title}", "steps": steps}

    with tempfile.TemporaryDirectory() as scratch:  # through the real reader, as the saved file will go
        (file := Path(scratch) / CORRECTIONS).write_text(dump({"stories": [story]}), encoding="utf-8")
        taught = await workbench.taught(project, read_examples(file))
    if skipped := [line for line in taught.skipped if line not in bot.skipped]:
        raise CorrectionError(f"The bot can't learn that, {skipped[0].partition('skipped, ')[2]}")
    mended, reply = await taught.say(before, wrong.said)
    if intended and _substance(reply) != _substance(intended):
        raise CorrectionError(
            "The bot can't learn that from this message. If it has another word for a value, "
            "add that to the column's `values` in kb.yml."
        )
    if mended.text == wrong.text:
        raise CorrectionError("That would leave the reply as it is.")
    return story, mended


def save(story: Story, project: Project) -> Path:
    file = project.examples if project.examples.is_file() else project.examples / CORRECTIONS
    if file.suffix.lower() not in (".yml", ".yaml"):
        raise CorrectionError(f"Examples can't be added to {file}. Make `dialogues` in config.yml a folder.")
    document = Document(file, EMPTY_DATA)
    document.add("stories", [story], "an example")
    apply(document.changes())
    return file


def _require_understood(reply: Reply) -> None:
    command = command_of(reply)
    if command is None or command.act is Act.DECLINE:
        raise CorrectionError("The bot doesn't understand that either. Try the table's own words.")
    if reply.unmet:
        raise CorrectionError(f"The bot can't use “{reply.unmet[0]}” either. Try the table's own words.")
    if any(clause.rivals for clause in command.clauses):
        raise CorrectionError("That can be read in two ways. Name the column, or spell the value in full.")


async def _setting_the_row(said: str, earlier: list[Answered], bot: Bot) -> list[Story]:
    """An example stands alone, so "it" needs a step before it. The chat's own turns may be wrong."""
    row = earlier[-1][1].subject if earlier else None
    if row is None or row.name.casefold() in said.casefold():
        return []
    turn, reply = await bot.say([], buttons.about(row.name).payload)
    return _steps(turn.said, turn.text, command_of(reply))


def _steps(said: str, reply: str, command: Command | None = None) -> list[Story]:
    """A fixed answer's number means nothing outside this bot, so that is taught by its text."""
    if command is None or command.act is Act.TAUGHT:
        return [{"user": said}, {"bot": reply}]
    settled = tuple(replace(clause, said="", is_guess=False) for clause in command.clauses)
    written = _without_defaults(msgspec.to_builtins(replace(command, clauses=settled)))
    return [{"user": said, "metadata": {"command": written}}, {"bot": reply}]


def _without_defaults(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_defaults(value) for key, value in data.items() if value}
    return [_without_defaults(item) for item in data] if isinstance(data, tuple | list) else data


def _substance(reply: Reply) -> object:
    """What two replies share if they answer the same thing, whatever their wording."""
    query = reply.query and (set(reply.query.conditions), replace(reply.query, conditions=()))
    return reply.metadata.get("response"), query, set(reply.sources), reply.unmet
