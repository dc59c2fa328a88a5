"""How a bot that leads speaks English: it answers as a table bot does, and then moves towards its target."""

from dataclasses import replace
from typing import TYPE_CHECKING

import msgspec

from hmn_policy.bots.lead.bot import LeadTurn
from hmn_policy.bots.lead.goals import sets_goal
from hmn_policy.bots.lead.reactions import Reaction, reaction_to
from hmn_policy.bots.lead.remarks import Remarks
from hmn_policy.bots.table.cache import cache_of, cached_state
from hmn_policy.bots.table.commands import Op, PastTurn, ReplyKind
from hmn_policy.bots.table.outcomes import Outcome, Result
from hmn_policy.bots.table.prose.passages import Embed
from hmn_policy.bots.table.rendering import render
from hmn_policy.bots.table.rendering.composer import Composer
from hmn_policy.bots.table.rendering.rich import cards_of
from hmn_policy.bots.table.state import Cursor, Prompt, State
from hmn_policy.bots.table.turn import answer, today
from hmn_policy.dialogue import Reply, Source, Wordings
from kb.interface import KnowledgeBase
from kb.query import Row

if TYPE_CHECKING:
    from hmn_policy.bots.table.parser import Parse, Parser

LAST_DELAY = 2  # the number, from 0, of the reply that arrives whatever the user says
_HURRIES = (Reaction.OBJECTS, Reaction.WANTS_ANOTHER, Reaction.LEAVES)
_ACKNOWLEDGED = (Reaction.AGREES, Reaction.OBJECTS, Reaction.GREETS, Reaction.THANKS, Reaction.STRAYS)


class EnglishSpeech:
    def __init__(self, parser: "Parser") -> None:
        self._parser = parser

    async def next_reply(self, turn: LeadTurn, kb: KnowledgeBase, wordings: Wordings) -> Reply:
        draft, said = _Draft(turn, wordings), turn.exchanges[-1].said
        parse = None if sets_goal(said) else await self._parser.parse(said, draft.state.history, kb)
        if parse is None or (turn.number == 0 and not _asks_for_details(parse)):
            draft.present(draft.remarks.opening(), turn.lead.topic, is_new=True)
            return draft.finished()

        reaction = reaction_to(said, parse.command, draft.state, turn)
        if reaction is Reaction.ASKS:
            reaction = await draft.answer(parse, kb, self._parser.match)
        else:
            draft.acknowledge(reaction, parse)
        draft.move_on(reaction)
        return draft.finished()


class _Draft:
    """A reply as it grows, and the state that it leads to."""

    def __init__(self, turn: LeadTurn, wordings: Wordings) -> None:
        self._turn = turn
        self._wordings = wordings
        self._today = today(turn.now, turn.schema)
        self._reply = Reply("", 1.0, subject=turn.subject)
        self.state = _state_before(turn)
        told = (
            source
            for exchange in turn.earlier
            for source in msgspec.convert(exchange.metadata.get("sources", ()), list[Source])
        )
        self.remarks = Remarks(turn.lead, Composer(turn.schema, wordings, turn.number, self._today), told)

    async def answer(self, parse: "Parse", kb: KnowledgeBase, embed: Embed) -> Reaction:
        """As a table bot would. Returns what the message turned out to do."""
        turn = self._turn
        answered = await answer(
            parse.command,
            self.state,
            kb,
            self._wordings,
            confidence=parse.confidence,
            now=turn.now,
            said=turn.exchanges[-1].said,
            embed=embed,
        )
        outcome = answered.outcome
        if outcome.result is Result.OFFER_ANY and not (outcome.columns or outcome.gaps):
            return Reaction.WANTS_ANOTHER  # any row would do, and so the target will
        # After a search that named no row, "it" is still what the bot was talking about.
        focus = answered.state.focus if outcome.rows else answered.state.focus or self.state.focus
        self._reply, self.state = answered.reply, replace(answered.state, focus=focus)
        if outcome.result in (Result.NOTHING_USABLE, Result.GO_ON) and not turn.has_arrived:
            # The target is a better next step than a question about how to search.
            gaps = render(replace(outcome, result=Result.GAPS), turn.schema, self._wordings, self._today)
            self._reply = replace(self._reply, text=gaps.text, buttons=())
            return Reaction.WANTS_ANOTHER
        is_general = outcome.result in (Result.FACTS, Result.ACCEPT) and not (outcome.columns or outcome.gaps)
        if is_general and outcome.rows[0].key in turn.lead.keys:
            self._reply = replace(self._reply, text="", sources=())
            if outcome.result is Result.ACCEPT:
                self._add(self.remarks.say(Reaction.AGREES.value))
                return Reaction.AGREES
            if turn.has_arrived or outcome.rows[0].key != turn.lead.target.key:
                self._add(self.remarks.more(outcome.rows[0]))  # and not what the user has heard
        return Reaction.ASKS

    def acknowledge(self, reaction: Reaction, parse: "Parse") -> None:
        self._reply = replace(self._reply, confidence=parse.confidence)
        if reaction in _ACKNOWLEDGED:
            self._add(self.remarks.say(reaction.value))

    def move_on(self, reaction: Reaction) -> None:
        turn, target = self._turn, self._turn.lead.target
        if not turn.has_arrived:
            is_named = target.key in self.state.mentioned
            is_due = turn.number >= LAST_DELAY or reaction in _HURRIES or is_named
            if not is_due and reaction is Reaction.ASKS:
                return
            if not is_due and (fact := self.remarks.new_fact(turn.lead.topic)):
                self.present(fact, turn.lead.topic)
            else:
                self.present(self.remarks.bridge(), target, is_new=True)
        elif reaction is Reaction.LEAVES:
            self.present(self.remarks.say("goodbye", target), target)
        elif reaction is not Reaction.ASKS:
            fact = None if reaction is Reaction.THANKS else self.remarks.new_fact(target)
            self.present(fact or self.remarks.say("closing", target), target)

    def present(self, text: str, row: Row, *, is_new: bool = False) -> None:
        """Ends the reply with a remark on this row, which becomes "it"."""
        self._add(text)
        self.state = replace(self.state.naming([row]), prompt=Prompt()).after(PastTurn(ReplyKind.OFFER))
        self._reply = replace(self._reply, subject=row, buttons=(), has_arrived=row is self._turn.lead.target)
        if is_new:
            cards = cards_of(Outcome(Result.OFFER, self.state, rows=(row,)), self._turn.schema)
            image = cards[0].get("image") if cards else None
            self._reply = replace(self._reply, image=image, custom={"cards": cards} if cards else None)

    def finished(self) -> Reply:
        reply = self._reply
        return replace(
            reply,
            text=reply.text or None,
            sources=tuple(dict.fromkeys((*reply.sources, *self.remarks.sources))),
            metadata={**reply.metadata, **cache_of(self.state, self._turn.schema)},
        )

    def _add(self, text: str) -> None:
        self._reply = replace(self._reply, text=f"{self._reply.text or ''} {text}".strip())


def _state_before(turn: LeadTurn) -> State:
    """Metadata of version 1 has no state, but says which rows were named."""
    if turn.earlier and (state := cached_state(turn.earlier[-1], turn.schema)):
        return state
    topic, target = turn.lead.topic, turn.lead.target
    state = State(cursor=Cursor(skipped=turn.lead.keys))
    for row in (topic, *[target] * turn.has_arrived, turn.subject):
        state = state.naming([row])
    return state.after(PastTurn(ReplyKind.OFFER)) if turn.number else state


def _asks_for_details(parse: "Parse") -> bool:
    is_unmet = any(unmet.is_question for unmet in parse.command.unmet)
    return is_unmet or any(clause.op is Op.ASK or clause.is_test for clause in parse.command.clauses)
