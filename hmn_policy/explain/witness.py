"""A bot whose network is watched, so that what is shown is what the real engine did."""

from collections.abc import Sequence

from hmn_policy.bots.corpus.inference_queue import InferenceQueue
from hmn_policy.bots.engine import Engine
from hmn_policy.bots.table.commands import PastTurn
from hmn_policy.bots.table.parser import Parse, Parser
from hmn_policy.dialogue import Dialogue
from hmn_policy.explain.reading import Reading
from hmn_policy.explain.trace import Trace, trace
from hmn_policy.models.decoding.search import Hypothesis
from hmn_policy.models.model import Model
from kb.interface import KnowledgeBase


class _WatchedParser(Parser):
    def __init__(self, parser: Parser, parses: dict[tuple[str, str], Parse]) -> None:
        self._parser, self._parses = parser, parses
        self.embed, self.match, self.close = parser.embed, parser.match, parser.close

    async def parse(self, said: str, history: Sequence[PastTurn], kb: KnowledgeBase) -> Parse:
        parse = self._parses[said, (await kb.schema()).name] = await self._parser.parse(said, history, kb)
        return parse


class _WatchedQueue(InferenceQueue):
    def __init__(self, model: Model, written: list[tuple[Dialogue, Hypothesis]]) -> None:
        super().__init__(model)
        self._written = written

    async def generate(self, dialogue: Dialogue) -> Hypothesis:
        self._written.append((dialogue, reply := await super().generate(dialogue)))
        return reply


class Witness:
    """A reply may replay earlier turns first, so it is the network's latest work that explains it."""

    def __init__(self, engine: Engine) -> None:
        self._parses: dict[tuple[str, str], Parse] = {}  # by message and table
        self._written: list[tuple[Dialogue, Hypothesis]] = []
        if engine.model:
            self.engine = Engine.of_model(engine.model, _WatchedQueue(engine.model, self._written))
        else:
            assert engine.stored and engine.parser
            self.engine = Engine.of(engine.stored, _WatchedParser(engine.parser, self._parses))

    def forget(self) -> None:
        self._parses.clear()
        self._written.clear()

    def reading(self, said: str, table: str) -> Reading | None:
        """None where the bot needed no network for the message, as for one that sets a goal."""
        return Reading.of(parse) if (parse := self._parses.get((said, table))) else None

    def trace(self) -> Trace | None:
        if not (model := self.engine.model) or not self._written:
            return None
        dialogue, reply = self._written[-1]
        return trace(model.network, model.encoder().encode([dialogue], last_turn_only=True)[0], reply)
