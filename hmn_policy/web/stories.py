"""Saves the page's chat as a test story."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from ruamel.yaml.scalarstring import DoubleQuotedScalarString as Quoted  # or Rasa would expand "${HOME}"

from hmn_policy.bots.lead.goals import sets_goal
from hmn_policy.dialogue import Reply
from hmn_policy.project.record import append_story
from hmn_policy.web.bot import Bot, Turn
from hmn_policy.web.project import Project
from kb.parsing.units import DATE, TIME

STORIES = Path("tests/test_recorded.yml")
CLOCK_SLOT = "hmn_now"
_RASA_MARKUP = re.compile(r"^/|\[[^\]]+\][(\[{]")  # an intent, or an entity's annotation


class StoryError(ValueError):
    """Why `rasa test` would not pass the chat."""


async def keep(turns: Sequence[Turn], bot: Bot, project: Project) -> Path:
    if project.has_classifier:
        raise StoryError(
            "This project has an intent classifier, so its stories must name intents. "
            "Run `rasa train`, and record the chat with `hmn record`."
        )
    now = bot.now or datetime.now().astimezone()
    answered = await replace(bot, now=now).replay(turns)
    if [turn.text for turn, _ in answered] != [turn.text for turn in turns]:
        raise StoryError("The table or the project has changed since these replies. Start a new chat.")
    steps = [
        step
        for turn, reply in answered
        if "error" not in reply.metadata  # the bot forgets such a turn too
        for step in (_user_step(turn.said, project), _bot_step(turn, reply, bot))
    ]
    if not steps:
        raise StoryError("There is no reply to keep yet.")
    is_timed = any(column.unit in (DATE, TIME) for column in (await bot.kb.schema()).columns)
    if is_timed and CLOCK_SLOT in bot.domain.slots:
        steps.insert(0, {"slot_was_set": [{CLOCK_SLOT: Quoted(now.isoformat(timespec="minutes"))}]})
    append_story(project.folder / STORIES, turns[0].said.replace("${", "{"), steps)  # a title has no quotes
    return project.folder / STORIES


def _user_step(said: str, project: Project) -> dict[str, Any]:
    if project.leads and sets_goal(said):
        return {"user": Quoted(said), "intent": "lead"}
    if _RASA_MARKUP.search(said):
        raise StoryError(f"Rasa would read “{said}” in a story as an intent or an entity, and not as text.")
    if any(re.search(rf"\b{re.escape(word)}\b", said, re.IGNORECASE) for word in project.keywords()):
        raise StoryError(f"“{said}” would go to one of your intents. Record such a chat with `hmn record`.")
    return {"user": Quoted(said)}


def _bot_step(turn: Turn, reply: Reply, bot: Bot) -> dict[str, Any]:
    if not reply.text and ("{" in turn.text or "utter_default" not in bot.domain.responses):
        return {"action": "utter_hmn"}  # only Rasa knows this fallback's text
    return {"bot": Quoted(re.sub(r"\n\s*\n", "\n", turn.text))}  # as the NLG sends it
