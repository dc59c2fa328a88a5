"""The wrong replies beside the gold ones, for reading."""

from collections.abc import Iterable, Iterator, Sequence

from hmn_policy.dialogue import Dialogue
from hmn_policy.research.evaluation.metrics import Replies, gold_words


def wrong_replies(dialogues: Sequence[Dialogue], replies: Replies) -> Iterator[str]:
    """A paragraph for each. Its numbers are those that `hmn explain` takes."""
    for number, (dialogue, own) in enumerate(zip(dialogues, replies, strict=True), 1):
        for t, (turn, reply) in enumerate(zip(dialogue.asked, own, strict=True), dialogue.given + 1):
            if list(reply) != gold_words(turn):
                lines: dict[str, Iterable[str]] = {
                    "user": (token.text for token in turn.user),
                    "gold": gold_words(turn),
                    "wrote": reply,
                    "missed": sorted(turn.entities - set(reply)),
                }
                filled = {name: text for name, words in lines.items() if (text := " ".join(words))}
                body = "".join(f"  {name + ':':<8}{text}\n" for name, text in filled.items())
                yield f"dialogue {number}, turn {t}\n{body}\n"
