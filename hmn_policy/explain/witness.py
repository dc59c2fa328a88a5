"""A bot whose network is watched, so that what is shown is what the real engine did."""

from collections.abc import Sequence
from pathlib import Path

from hmn_policy.bots.corpus.bot import CorpusBot
from hmn_policy.bots.corpus.inference_queue import InferenceQueue
from hmn_policy.bots.engine import Engine
from hmn_policy.bots.lead.bot import LeadBot
from hmn_policy.bots.lead.corpus import CorpusSpeech
from hmn_policy.bots.migration import is_trained_table_bot, migrated
from hmn_policy.bots.stored import StoredBot, is_stored_bot, read_document
from hmn_policy.bots.table.commands import PastTurn
from hmn_policy.bots.table.parser import Parse, Parser
from hmn_policy.dialogue import Dialogue
from hmn_policy.explain.reading import Reading
from hmn_policy.explain.trace import Trace, trace
from hmn_policy.models.decoding.search import Hypothesis
from hmn_policy.models.model import Model
from hmn_policy.models.table.runner import Runner
from kb.interface import KnowledgeBase


class _WatchedParser(Parser):
    latest: tuple[str, Parse] | None = None

    async def parse(self, said: str, history: Sequence[PastTurn], kb: KnowledgeBase) -> Parse:
        self.latest = said, await super().parse(said, history, kb)
        return self.latest[1]


class _WatchedQueue(InferenceQueue):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.model = model
        self.latest: tuple[Dialogue, Hypothesis] | None = None

    async def generate(self, dialogue: Dialogue) -> Hypothesis:
        self.latest = dialogue, await super().generate(dialogue)
        return self.latest[1]


class Witness:
    """A reply may replay earlier turns first, so only the network's latest work is kept."""

    def __init__(self, folder: Path, device: str, encoder: Path | None, kb_yml: Path, examples: Path) -> None:
        self._parser: _WatchedParser | None = None
        self._queue: _WatchedQueue | None = None
        document = read_document(folder)
        if is_stored_bot(document) or is_trained_table_bot(document):
            self._parser = parser = _WatchedParser(Runner(device, encoder))
            stored = StoredBot.of(document) if is_stored_bot(document) else None
            self.engine = Engine.of(stored or migrated(document, kb_yml, examples, parser), parser)
        else:
            self._queue = queue = _WatchedQueue(model := Model.load(folder, device))
            leads = model.kind == "corpus_lead"
            self.engine = Engine(
                LeadBot(CorpusSpeech(model, queue)) if leads else CorpusBot(model, queue), queue.close
            )

    def take_reading(self, said: str) -> Reading | None:
        """None where the bot needed no network for the message, as for one that sets a goal."""
        if not self._parser or not (latest := self._parser.latest):
            return None
        self._parser.latest = None
        return Reading.of(latest[1]) if latest[0] == said else None

    def take_trace(self) -> Trace | None:
        if not self._queue or not (latest := self._queue.latest):
            return None
        (dialogue, written), model, self._queue.latest = latest, self._queue.model, None
        return trace(model.network, model.encoder().encode([dialogue], last_turn_only=True)[0], written)
