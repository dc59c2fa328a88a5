"""One turn of a bot that has several tables, or a help sheet."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain
from typing import TYPE_CHECKING

from hmn_policy.bots.exchanges import Exchange, exchanges_of
from hmn_policy.bots.table.cache import cache_of, cached
from hmn_policy.bots.table.commands import Act
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import RESPONSE_PREFIX, Lack, Result
from hmn_policy.bots.table.prose.help_sheets import MARGIN, HelpMatch, HelpSheet
from hmn_policy.bots.table.prose.passages import Embed
from hmn_policy.bots.table.rendering.composer import Composer
from hmn_policy.bots.table.several.choice import Candidate, is_spoken_of
from hmn_policy.bots.table.several.conversation import Conversation
from hmn_policy.bots.table.several.references import followed, holds_people, with_name
from hmn_policy.bots.table.state import State
from hmn_policy.bots.table.turn import as_json, today
from hmn_policy.dialogue import Message, Reply, Wordings
from hmn_policy.lang.en.grammar import either, joined
from hmn_policy.lang.en.messages import DOINGS, QUESTION, requests_in
from hmn_policy.lang.en.statements import quoted
from kb.interface import KnowledgeBase
from kb.query import Query
from kb.schema import Schema

if TYPE_CHECKING:
    from hmn_policy.bots.table.bot import TableBot

MOST_REQUESTS = 3  # in a message, for it to be answered in parts
QUESTIONS_SUGGESTED = 2
_SMALL_TALK = (Result.GREET, Result.THANK, Result.BYE, Result.HELP, Result.OKAY, Result.RESET, Result.TAUGHT)

Turn = tuple[Reply, Conversation]


@dataclass(frozen=True)
class Desk:
    bot: "TableBot"  # answers from any one table
    embed: Embed
    tables: Mapping[str, Table]
    wordings: Wordings

    @classmethod
    async def of(cls, bot: "TableBot", embed: Embed, first: KnowledgeBase, wordings: Wordings) -> "Desk":
        kbs = [await first.table(name) for name in (await first.schema()).tables] or [first]
        schemas = [await kb.schema() for kb in kbs]
        return cls(bot, embed, {s.name: Table(kb, s) for kb, s in zip(kbs, schemas, strict=True)}, wordings)

    async def reply(self, messages: Sequence[Message]) -> Reply:
        *earlier, latest = messages
        reply, conversation = await self._respond(latest.text, await self._recall(earlier), latest.time)
        topic, subject = conversation.topic, reply.subject
        if reply.text and not subject:  # a help sheet's answer leaves the row under discussion as it was
            subject = next(iter(await self.tables[topic].rows(conversation.state(topic).focus[:1])), None)
        metadata = {**reply.metadata, **cache_of(conversation, *self._schemas)}
        return replace(reply, subject=subject, subject_table=topic if subject else "", metadata=metadata)

    @property
    def _schemas(self) -> list[Schema]:
        return [table.schema for table in self.tables.values()]

    @property
    def _sheets(self) -> list[Table]:
        return [table for table in self.tables.values() if table.schema.is_help_sheet]

    @property
    def _searched(self) -> list[Table]:
        return [table for table in self.tables.values() if not table.schema.is_help_sheet]

    async def _recall(self, messages: Sequence[Message]) -> Conversation:
        conversation, unknown = Conversation((self._searched or self._sheets)[0].schema.name), []
        for exchange in reversed(exchanges_of(messages)):
            if (known := cached(exchange, Conversation, *self._schemas)) and known.topic in self.tables:
                conversation = known
                break
            unknown.append(exchange)
        for exchange in reversed(unknown if self._searched else []):
            conversation = await self._replay(exchange, conversation)
        return conversation

    async def _replay(self, exchange: Exchange, before: Conversation) -> Conversation:
        reply, after = await self._respond(exchange.said, before, exchange.time)
        if reply.text in exchange.replies or not exchange.replies:
            return after
        # A rule replied, or the wording has changed. The table works out what was really named.
        topic = after.topic if reply.subject else before.topic
        state = await self.bot.replay(exchange, before.state(topic), self.tables[topic], self.wordings)
        return before.after(topic, state)

    async def _respond(self, said: str, conversation: Conversation, now: datetime | None) -> Turn:
        if in_parts := await self._in_parts(said, conversation, now):
            return in_parts
        best = await self._best(said, conversation, now)
        if match := await self._match(said, self._to_beat(best)):
            return self._help(match), conversation.after_aside()
        return await self._from_table(best, conversation)

    async def _in_parts(self, said: str, conversation: Conversation, now: datetime | None) -> Turn | None:
        """For a message with requests that a help sheet answers, beside others."""
        parts = requests_in(said)
        if not self._sheets or not 1 < len(parts) <= MOST_REQUESTS:
            return None
        helps, rest, likeness = {}, [], 0.0
        for part in parts:
            match = await self._match(part)
            if match and match.likeness >= self._to_beat(await self._best(part, conversation, now)):
                helps[match.rows[0].key] = self._help(match)
                likeness = max(likeness, match.likeness)
            else:
                rest.append(part)
        replies = list(helps.values())
        if not helps or not rest:
            return (_together(replies), conversation.after_aside()) if len(replies) > 1 else None
        best = await self._best(" and ".join(rest), conversation, now)
        if self._searched and (best.answer.reply.sources or best.answer.command.clauses):
            reply, conversation = await self._from_table(best, conversation)
            return _together([reply, *replies]), conversation
        if (whole := await self._match(said)) and whole.likeness > likeness - MARGIN:
            return None  # the rest only says more of the same
        if unmet := tuple(part.rstrip("?") for part in rest if QUESTION.match(part)):
            words = {"words": lambda: either([quoted(part) for part in unmet])}
            text = self._composer(best.table.schema).say(RESPONSE_PREFIX + Lack.QUESTION.value, words)
            return _together([*replies, Reply(text, 1.0, unmet=unmet)]), conversation.after_aside()
        return None  # the rest only leads up to the question

    async def _best(self, said: str, conversation: Conversation, now: datetime | None) -> Candidate:
        topic, at_hand = self.tables[conversation.topic], conversation.state(conversation.topic)

        async def candidates(table: Table) -> list[Candidate]:
            state = conversation.state(table.schema.name)
            if table is not topic:
                state = await followed(topic, at_hand, table, state)
            answer = await self.bot.respond(said, state, table.kb, self.wordings, now)
            found = [Candidate(table, said, answer, is_of_people=holds_people(table.schema, self._schemas))]
            if table is not topic and (named := await with_name(said, topic, at_hand, table)):
                answer = await self.bot.respond(named, State(state.turns), table.kb, self.wordings, now)
                reworded = Candidate(table, said, answer, is_reworded=True)
                # With a name in it, almost any message would pass for a search.
                found += [reworded] * bool(reworded.says_noun or DOINGS.search(said))
            return found

        if len(self._searched) < 2:
            return (await candidates(topic))[0]

        # Every table costs a whole turn, so the others are asked only if the likely ones leave a doubt.
        likely = [table for table in self._searched if table is topic or await is_spoken_of(table, said)]
        found: list[Candidate] = []
        for tables in (likely, [table for table in self._searched if table not in likely]):
            found += chain.from_iterable(await asyncio.gather(*map(candidates, tables)))
            best = max(found, key=lambda one: one.score(conversation.topic))
            if best.is_sure:
                break
        return best

    async def _match(self, said: str, least: float = 0.0) -> HelpMatch | None:
        matches = [
            await HelpSheet(sheet.kb, sheet.schema, self.embed).match(said, least) for sheet in self._sheets
        ]
        return max(filter(None, matches), key=lambda match: match.likeness, default=None)

    def _to_beat(self, best: Candidate) -> float:
        return best.likeness_to_beat if self._searched or _is_small_talk(best) else 0.0

    def _help(self, match: HelpMatch) -> Reply:
        return _from(match.schema.name, match.reply(self._composer(match.schema)))

    async def _from_table(self, best: Candidate, conversation: Conversation) -> Turn:
        reply, result, name = best.answer.reply, best.answer.outcome.result, best.table.schema.name
        if not self._searched and not _is_small_talk(best):
            return Reply(
                None, reply.confidence, metadata={"command": {"act": Act.DECLINE.value}}
            ), conversation
        if reply.text is None:
            return _from(name, reply), conversation.after_aside()
        if result is Result.HELP or (not self._searched and result in (Result.GREET, Result.RESET)):
            reply = replace(reply, text=await self._introduction(best), buttons=())
        if best.answer.command.act is Act.RESET:
            conversation = Conversation(name)
        return _from(name, reply), conversation.after(name, best.answer.state)

    async def _introduction(self, best: Candidate) -> str:
        """What the bot can do, with all its tables."""
        composer, lines = self._composer(best.table.schema), []
        if self._searched:
            lines.append(best.answer.reply.text or "")
        elif best.answer.outcome.result is Result.GREET:
            lines.append(composer.say(f"{RESPONSE_PREFIX}help_greet", {}))
        if others := [table.schema.plural for table in self._searched if table is not best.table]:
            lines.append(composer.say(f"{RESPONSE_PREFIX}other_tables", {"choices": lambda: joined(others)}))
        pages = [await sheet.kb.query(Query(limit=QUESTIONS_SUGGESTED)) for sheet in self._sheets]
        if questions := [quoted(row.name) for page in pages for row in page.rows]:
            lines.append(
                composer.say(f"{RESPONSE_PREFIX}help_topics", {"choices": lambda: either(questions)})
            )
        return " ".join(lines)

    def _composer(self, schema: Schema) -> Composer:
        return Composer(schema, self.wordings, 0, today(None, schema))


def _is_small_talk(candidate: Candidate) -> bool:
    return candidate.is_whole and candidate.answer.outcome.result in _SMALL_TALK


def _from(table: str, reply: Reply) -> Reply:
    return replace(reply, metadata={**reply.metadata, "table": table}) if table else reply


def _together(replies: Sequence[Reply]) -> Reply:
    """The first, with the text, the sources and the unmet words of them all."""
    sources = tuple(source for reply in replies for source in reply.sources)
    unmet = tuple(words for reply in replies for words in reply.unmet)
    return replace(
        replies[0],
        unmet=unmet,
        text="\n".join(reply.text or "" for reply in replies),
        sources=sources,
        metadata={**replies[0].metadata, "sources": as_json(sources), "unmet": list(unmet)},
    )
