"""Cuts prose into sentences, and a sentence down to what it affirms."""

import re

from kb.english.prose import CONTRAST, NEGATION, SENTENCE_END

# "An oil-free balm for lips" denies only the oil. "Egg and nut-free" denies more.
_FREE_OF_ONE = re.compile(r"(?<!and )(?<!or )(?<![,&/-] )(?<![/-])\b\w+-free\b", re.IGNORECASE)
_ASIDE = re.compile(r"with no\b", re.IGNORECASE)  # which leaves what comes before it affirmed


def sentences_of(text: str) -> list[str]:
    return [sentence for sentence in SENTENCE_END.split(text) if sentence]


def whole_sentence(sentence: str) -> str:
    """A search for this very sentence. The quotes tell it from loose words, which must be affirmed."""
    return f'"{sentence}"'


def is_whole_sentence(value: str) -> bool:
    return value.startswith('"')


def affirmed(sentence: str) -> str:
    """Without each phrase that has a negation, or the rest of its clause: "not for rain, snow or hail"."""
    if not NEGATION.search(sentence):
        return sentence
    kept = []
    for clause in CONTRAST.split(_FREE_OF_ONE.sub("", sentence)):
        denial = NEGATION.search(clause)
        before = clause[: denial.start()] if denial else clause
        is_aside = not denial or _ASIDE.match(clause, max(denial.start() - len("with "), 0))
        kept.append(before if is_aside else before.rpartition(",")[0])
    return " ".join(kept).strip()
