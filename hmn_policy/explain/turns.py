"""The turns to explain: of a corpus dialogue, or of a conversation that a bot really had."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from hmn_policy.assistant import Assistant
from hmn_policy.bots.engine import MessageTooLongError
from hmn_policy.dialogue import Dialogue, Message, Utterance
from hmn_policy.explain.lookup import Lookup, lookup_of
from hmn_policy.explain.reading import Reading
from hmn_policy.explain.trace import Trace, trace
from hmn_policy.explain.witness import Witness
from hmn_policy.models.decoding.search import generate
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.model import Model


@dataclass(frozen=True)
class Explanation:
    user: str
    reply: str
    recorded: str = ""  # the gold reply, or what the bot really said if that was something else
    confidence: float | None = None  # None where a rule or a form replied
    lookup: Lookup = field(default_factory=Lookup)
    trace: Trace | None = None  # from a generating network
    reading: Reading | None = None  # from the network for tables

    @property
    def summary(self) -> dict[str, str]:
        """The turn in labelled lines, without those that have nothing to say."""
        own = self.reading.meaning if self.reading else ""
        lookup = replace(self.lookup, meaning=self.lookup.meaning or own)
        is_written = self.confidence is not None
        lines = {
            "User": self.user,
            "Bot": self.reply,
            "Recorded": self.recorded,
            **lookup.summary,
            "Untaught": own if own != lookup.meaning else "",
            "Confidence": f"{self.confidence:.3g}" if is_written else "The network did not write this.",
        }
        return {label: text for label, text in lines.items() if text}


def explain_dialogue(model: Model, dialogue: Dialogue) -> list[Explanation]:
    """Each reply is written after the gold history, as in `hmn eval --unmasked` without samples."""
    explanations, config = [], model.settings.changed(samples=0).decoding
    for t, turn in enumerate(dialogue.turns):
        [encoded] = model.encoder().encode([replace(dialogue, turns=dialogue.turns[: t + 1], given=t)])
        [[[best, *_]]] = generate(model.network, collate([encoded]).to(model.network.device), config)
        traced = trace(model.network, encoded, best)
        user, reply, gold = map(_text, (turn.user, best.tokens, turn.reply))
        explanations.append(
            Explanation(user, reply, gold, traced.probability, Lookup(rows=turn.rows), traced)
        )
    return explanations


async def explain_conversation(assistant: Assistant, messages: Sequence[Message]) -> list[Explanation]:
    """Has the bot answer each message again, after the conversation as it really went."""
    starts = [at for at, message in enumerate(messages) if message.speaker == "user"]
    witness = Witness(assistant.engine)
    with closing(witness.engine):
        return [
            await _explain(messages[: at + 1], messages[at + 1 : end], assistant, witness)
            for at, end in zip(starts, [*starts[1:], len(messages)], strict=True)
        ]


async def _explain(
    messages: Sequence[Message], answers: Sequence[Message], assistant: Assistant, witness: Witness
) -> Explanation:
    said, recorded = messages[-1].text, "\n".join(answer.text for answer in answers)
    if not any(answer.metadata for answer in answers):
        return Explanation(said, recorded)  # a rule or a form replied
    witness.forget()
    try:
        reply = await witness.engine.reply(messages, assistant.kb, assistant.wordings)
    except MessageTooLongError:
        return Explanation(said, recorded)
    fell_back = any(answer.metadata.get("fallback") for answer in answers)
    is_same = reply.text in [answer.text for answer in answers] or (fell_back and not reply.text)
    text, original = (recorded, "") if is_same else (reply.text or "(the fallback)", recorded)
    lookup = await lookup_of(reply, assistant.kb)
    return Explanation(
        said,
        text,
        original,
        reply.confidence,
        lookup,
        witness.trace(),
        witness.reading(said, reply.metadata.get("table") or (await assistant.kb.schema()).name),
    )


def _text(utterance: Utterance) -> str:
    return " ".join(token.text for token in utterance)
