"""Checks which way a clause points against its words. The opposite of a wish is the worst misreading."""

from dataclasses import replace

from hmn_policy.bots.table.commands import DEGREES, Clause, Op
from hmn_policy.lang.en.cues import (
    AGAINST,
    BEGAN,
    DENIED,
    HIGH_WORDS,
    LIFTING,
    LISTS_ON,
    LOW_WORDS,
    NEED_NOT,
    NONE_OF,
    OLD_AND_YOUNG,
    RULED_OUT,
    TENURE,
)
from hmn_policy.lang.en.phrases import Sense, phrase_of
from kb.english.words import label_words
from kb.parsing.units import DATE
from kb.schema import Column, Kind

_DENIALS = {Kind.YES_NO: Op.NO, Kind.CATEGORY: Op.NOT}
_OPPOSITE = {Op.LOWEST: Op.HIGHEST, Op.LOWER: Op.HIGHER, Op.HIGHEST: Op.LOWEST, Op.HIGHER: Op.LOWER}


def with_polarity(clause: Clause, column: Column, before: str, said: str) -> Clause:
    """`before` is the message up to the clause's words, and `said` the whole of it."""
    if clause.op in (Op.IS, Op.NOT, Op.YES, Op.NO) and NEED_NOT.search(before):
        return replace(clause, op=Op.ANY)
    if column.kind in _DENIALS and _is_denied(clause, before, said):
        return replace(clause, op=_DENIALS[column.kind])
    if clause.op is Op.NOT and not AGAINST.search(said):
        return replace(clause, op=Op.IS)
    is_high = _is_high(clause.said.lower(), column) if clause.op in DEGREES else None
    if is_high is not None and is_high != (clause.op in (Op.HIGHEST, Op.HIGHER)):
        return replace(clause, op=_OPPOSITE[clause.op])
    return clause


def _is_denied(clause: Clause, before: str, said: str) -> bool:
    after = said[len(before) + len(clause.said) :]
    none_of = NONE_OF.search(before)
    # A bare "no Thai" may answer a question, and is left to the network.
    is_listed = none_of and (LISTS_ON.match(after) or none_of[0].endswith("or "))
    if clause.op is Op.ANY:
        return bool(is_listed and not LIFTING.search(said))
    return clause.op in (Op.IS, Op.YES) and bool(is_listed or DENIED.search(before) or RULED_OUT.match(after))


def _is_high(word: str, column: Column) -> bool | None:
    """None where the word doesn't settle it: the oldest has the highest age, and the lowest year."""
    if BEGAN.intersection(label_words(column.name)[-1:]):
        return next((not is_long for is_long, cue in TENURE.items() if cue.search(word)), None)
    if word in OLD_AND_YOUNG:
        is_age = "age" in label_words(column.name)
        is_dated = column.unit == DATE or phrase_of(column).sense is Sense.YEAR
        return OLD_AND_YOUNG[word] == is_age if is_age or is_dated else None
    return word in HIGH_WORDS if word in HIGH_WORDS | LOW_WORDS else None
