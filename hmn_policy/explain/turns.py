"""The turns to explain: of a corpus dialogue, or of a conversation that a bot really had."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from hmn_policy.bots.corpus.inference_queue import InferenceQueue
from hmn_policy.bots.engine import Engine, MessageTooLongError
from hmn_policy.dialogue import Dialogue, Message, Utterance
from hmn_policy.explain.trace import Trace, trace
from hmn_policy.models.decoding.search import Hypothesis, generate
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.model import Model
from hmn_policy.models.table.reader import Reader
from kb.interface import KnowledgeBase
from kb.query import Query, Row


@dataclass(frozen=True)
class Explanation:
    user: str
    reply: str
    recorded: str = ""  # the gold reply, or what the bot really said if that was something else
    confidence: float | None = None
    query: Query | None = None
    rows: Sequence[Row] = ()
    traces: Mapping[str, Trace] | None = None  # by title, for each time that the network wrote


def explain_dialogue(model: Model, dialogue: Dialogue) -> list[Explanation]:
    """Each reply is written after the gold history, as in `hmn eval` without samples."""
    explanations, config = [], model.settings.changed(samples=0).decoding
    for t, turn in enumerate(dialogue.turns):
        [encoded] = model.encoder().encode([replace(dialogue, turns=dialogue.turns[: t + 1], given=t)])
        [[[best, *_]]] = generate(model.network, collate([encoded]).to(model.network.device), config)
        traced = trace(model.network, encoded, best)
        user, reply, gold = map(_text, (turn.user, best.tokens, turn.reply))
        explanations.append(
            Explanation(user, reply, gold, traced.probability, None, turn.rows, {"Reply": traced})
        )
    return explanations


class _Witness(InferenceQueue):
    def __init__(self, model: Model, reader: Reader | None) -> None:
        super().__init__(model)
        self.written: list[tuple[Dialogue, Hypothesis]] = []

    async def generate(self, dialogue: Dialogue) -> Hypothesis:
        reply = await super().generate(dialogue)
        said = dialogue.turns[-1].user
        if not said or not said[0].text.startswith("<="):
            self.written.clear()  # what came before was for an earlier turn, which had to be replayed
        self.written.append((dialogue, reply))
        return reply


async def explain_conversation(
    model: Model, reader: Reader | None, messages: Sequence[Message], kb: KnowledgeBase
) -> list[Explanation]:
    """Has the engine answer each message again, after the conversation as it really went."""
    witness = _Witness(model, reader)
    engine, encoder = Engine(model, reader, witness), model.encoder(reader)
    starts = [at for at, message in enumerate(messages) if message.speaker == "user"]
    explanations = []
    for at, end in zip(starts, [*starts[1:], len(messages)], strict=True):
        said, answers = messages[at].text, messages[at + 1 : end]
        recorded = "\n".join(message.text for message in answers)
        if not any(message.metadata for message in answers):
            explanations.append(Explanation(said, recorded))  # a rule or a form replied
            continue
        witness.written.clear()
        try:
            reply = await engine.reply(messages[: at + 1], kb)
        except MessageTooLongError:
            explanations.append(Explanation(said, recorded))
            continue
        traces = {
            title: trace(model.network, encoder.encode([seen], last_turn_only=True)[0], written)
            for title, (seen, written) in zip(_titles(model), witness.written, strict=False)
        }
        rows = list({row.key: row for seen, _ in witness.written for row in seen.turns[-1].rows}.values())
        is_same = reply.text in [m.text for m in answers] or (not reply.text and _fell_back(answers))
        text = recorded if is_same else reply.text or ""
        explanations.append(
            Explanation(said, text, "" if is_same else recorded, reply.confidence, reply.query, rows, traces)
        )
    engine.close()
    return explanations


def _titles(model: Model) -> Iterator[str]:
    """A bot made from a table first decides what to do, and may then write more than once."""
    if model.feature_size:
        yield "Plan" if model.extras["proactive"] else "Command"
    yield "Reply"
    yield from (f"Reply {number}" for number in count(2))


def _fell_back(answers: Sequence[Message]) -> bool:
    return any(message.metadata.get("fallback") for message in answers)


def _text(utterance: Utterance) -> str:
    return " ".join(token.text for token in utterance)
