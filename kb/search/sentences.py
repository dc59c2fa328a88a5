"""Cuts prose into sentences, and a sentence down to what it affirms."""

from kb.english.prose import CONTRAST, NEGATION, SENTENCE_END


def sentences_of(text: str) -> list[str]:
    return [sentence for sentence in SENTENCE_END.split(text) if sentence]


def whole_sentence(sentence: str) -> str:
    """A search for this very sentence. The index ignores the quotes, which only tell it from loose words."""
    return f'"{affirmed(sentence)}"'


def is_whole_sentence(value: str) -> bool:
    return value.startswith('"')


def affirmed(sentence: str) -> str:
    """Without each phrase that has a negation, or the rest of its clause: "not for rain, snow or hail"."""
    if not NEGATION.search(sentence):
        return sentence
    kept = []
    for clause in CONTRAST.split(sentence):
        denial = NEGATION.search(clause)
        kept.append(clause[: denial.start()].rpartition(",")[0] if denial else clause)
    return " ".join(kept).strip()
