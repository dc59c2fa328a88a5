"""What the page can ask for. Each call takes JSON and gives JSON."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import msgspec

from hmn_policy.bots.engine import MAX_MESSAGES
from hmn_policy.bots.lead.bot import LeadBot
from hmn_policy.dialogue import Button
from hmn_policy.explain.lookup import lookup_of
from hmn_policy.lang.en.grammar import capitalised
from hmn_policy.lang.en.lead import NO_GOAL
from hmn_policy.web import corrections, stories
from hmn_policy.web.bot import Answered, Turn, Workbench
from hmn_policy.web.corrections import Correction
from hmn_policy.web.project import Project
from hmn_policy.web.rows import RowsRequest, page_of
from kb.query import Query

Json = dict[str, Any]

OPENERS = (Button("What can you do?", "what can you do?"),)


class Chat(msgspec.Struct):
    turns: list[Turn] = []
    said: str = ""  # the next message


class Api:
    def __init__(self, workbench: Workbench) -> None:
        self._workbench = workbench
        # By name: the type of the request's body, and what answers it.
        self.calls: dict[str, tuple[type, Callable[[Any], Awaitable[Json]]]] = {
            "about": (dict, self._about),
            "say": (Chat, self._say),
            "rows": (RowsRequest, lambda request: page_of(request, workbench.kb)),
            "try": (Correction, self._try),
            "teach": (Correction, self._teach),
            "keep": (Chat, self._keep),
        }

    async def _about(self, _: Json) -> Json:
        bot, project = await self._workbench.bot(), self._workbench.project
        schema, leads = await bot.kb.schema(), isinstance(bot.engine.bot, LeadBot)
        names = [row.name for row in (await bot.kb.query(Query(limit=2))).rows]
        return {
            "title": capitalised(schema.plural),
            "note": f"Project {project.folder.name}"
            if project
            else "To mend replies and keep tests, make a project with hmn init.",
            "welcome": NO_GOAL.format(plural=schema.plural) if leads else f"Ask about the {schema.plural}.",
            "buttons": [Button(name, name) for name in names] if leads else OPENERS,
            "is_project": project is not None,
            "can_teach": project is not None and not leads,
            "turns_read": MAX_MESSAGES // 2,
        }

    async def _say(self, chat: Chat) -> Json:
        bot = await self._workbench.bot()
        return await self._shown(await bot.say(chat.turns, chat.said))

    async def _try(self, correction: Correction) -> Json:
        _, mended = await corrections.try_out(correction, self._workbench, self._teachable)
        return {"text": mended.text}

    async def _teach(self, correction: Correction) -> Json:
        """Gives the whole chat anew, since a mended turn changes those after it."""
        story, _ = await corrections.try_out(correction, self._workbench, self._teachable)
        file = corrections.save(story, self._project)
        answered = await (await self._workbench.bot()).replay(correction.turns)
        return {"file": self._named(file), "turns": [await self._shown(each) for each in answered]}

    async def _keep(self, chat: Chat) -> Json:
        return {
            "file": self._named(await stories.keep(chat.turns, await self._workbench.bot(), self._project))
        }

    async def _shown(self, answered: Answered) -> Json:
        turn, reply = answered
        lookup = await lookup_of(reply, self._workbench.kb)
        return {
            **msgspec.structs.asdict(turn),
            "buttons": reply.buttons,
            "cards": (reply.custom or {}).get("cards", []),
            "account": lookup.summary,
            "table": reply.metadata.get("table", ""),
            "query": reply.query,
            "rows": [row.key for row in lookup.rows],
            "sources": reply.sources,
        }

    @property
    def _project(self) -> Project:
        if self._workbench.project is None:
            raise ValueError("This table is in no project. Make one with `hmn init`.")
        return self._workbench.project

    @property
    def _teachable(self) -> Project:
        if self._project.leads:
            raise ValueError("A bot that leads takes no examples.")
        return self._project

    def _named(self, file: Path) -> str:
        folder = self._project.folder
        return str(file.relative_to(folder) if file.is_relative_to(folder) else file)
