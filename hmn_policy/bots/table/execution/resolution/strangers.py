"""Nouns that the network passed over, though they say what a message is about: "how much is breakfast?"."""

from hmn_policy.bots.table.commands import Act, Mark, Op, Unmet
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.resolution.near_words import header_stems, topic_stems
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en.idioms import scheduling, selling, shapes, topics
from hmn_policy.lang.en.messages import CHATTER, CLAUSE_END
from hmn_policy.lang.en.phrases import Sense, phrase_of
from kb.english.headers import PEOPLE, VENUES
from kb.english.words import STOP_WORDS, WORD, label_words, singular, stem, words_of
from kb.parsing.quantities import quantities
from kb.parsing.slots import has_hours
from kb.schema import TIMED, Kind


async def with_strangers(draft: Draft, table: Table) -> None:
    if not draft.has_message:
        return
    _with_unit_for_name(draft)
    if draft.unmet or draft.beyond:
        return
    if draft.act is Act.ACCEPT and shapes.WHERE_IS_THE.match(draft.lower) and not draft.points:
        draft.act = Act.TELL
    if draft.act is Act.TELL and draft.state.focus and not draft.points:
        await _with_other_subject(draft, table)
        _with_other_count(draft)
    if draft.act is Act.TELL and not draft.unmet:
        _with_rest_of_question(draft)
        _with_reviews(draft)
        _with_other_landmark(draft)
        _with_several_units(draft)
        _with_report(draft)
    elif draft.act is Act.BROWSE and not draft.clauses:
        _with_other_goods(draft)


def _with_unit_for_name(draft: Draft) -> None:
    """ "How much for three nights?" names no row that the table lacks."""
    for clause in [c for c in draft.clauses if c.op is Op.UNLISTED and draft.kind_of(c) is Kind.NAME]:
        if draft.state.focus and (stems := topic_stems(clause.said)) and stems <= topics.PAID_FOR:
            draft.drop(clause)
            draft.unmet += [Unmet(clause.said, is_question=True)] * any(quantities(draft.lower))


async def _with_other_subject(draft: Draft, table: Table) -> None:
    """The cell is still told, since the noun may be one more word for the row."""
    cues = (shapes.MEASURE_OF, shapes.WHERE_IS_THE, shapes.IS_THE)
    is_guessed_flag = any(c.is_guess and draft.kind_of(c) is Kind.YES_NO for c in draft.clauses)
    text = draft.lower if is_guessed_flag else draft.free  # the "parking free" that was taken for free entry
    match = next(filter(None, (cue.search(text) for cue in cues)), None)
    if not match or any(clause.op is not Op.ASK and not clause.is_test for clause in draft.clauses):
        return
    head = words_of(match[1])[-1:]
    cells = " ".join(cell for row in await table.rows(draft.state.focus) for cell in row.cells.values())
    known = topic_stems(cells).union(topics.PAID_FOR, *map(header_stems, table.schema.columns))
    known |= set(map(stem, CHATTER | PEOPLE | VENUES | selling.PRICE_WORDS))
    if topic_stems(" ".join(head)) - known and not draft.is_noun(head[0]):
        draft.clauses = [clause for clause in draft.clauses if not clause.is_guess]
        draft.unmet.append(Unmet(draft.said[slice(*match.span(1))], is_question=True))


def _with_other_count(draft: Draft) -> None:
    """All about the row is no answer to "how many floors?"."""
    match = selling.HOW_MANY_WHAT.search(draft.free)
    if match and match[1] in draft.unused and not (draft.clauses or draft.unmet or Mark.SAME in draft.marks):
        draft.unmet.append(Unmet(draft.said[slice(*match.span())], is_question=True))


def _with_rest_of_question(draft: Draft) -> None:
    """That it is open tonight does not settle "will it be busy tonight?"."""
    tests = {clause.column for clause in draft.clauses if clause.is_test}
    is_alone = not CLAUSE_END.search(draft.lower.rstrip("?!. "))
    if has_hours(draft.schema) and tests and tests <= TIMED and is_alone and not draft.has(scheduling.OPEN):
        idle = STOP_WORDS | CHATTER | scheduling.CALENDAR_FILLER
        said = {word for clause in draft.clauses for word in words_of(clause.said)}
        rest = [
            w for w in words_of(draft.free) if w.isalpha() and w not in idle | said and not draft.is_noun(w)
        ]
        draft.unmet += [Unmet(" ".join(rest), is_question=True)] * bool(rest)


def _with_reviews(draft: Draft) -> None:
    """A rating does not say how many gave it."""
    match = selling.HOW_MANY_WHAT.search(draft.lower)
    if match and match[1] in topics.BEHIND_A_RATING:
        asked = [draft.schema.column(c.column) for c in draft.clauses_at(match.span()) if draft.kind_of(c)]
        if any(phrase_of(c).sense is Sense.RATING and match[1] not in label_words(c.name) for c in asked):
            draft.unmet.append(Unmet(match[0], is_question=True))


def _with_other_landmark(draft: Draft) -> None:
    """Its miles to the beach don't say how far it is from the pub."""
    asked = [draft.schema.column(c.column) for c in draft.clauses if c.op is Op.ASK and draft.kind_of(c)]
    measured = [header_stems(column) for column in asked if {"to", "from"} & set(label_words(column.name))]
    match = shapes.FAR_FROM.search(draft.free) if measured else None
    if match and (place := topic_stems(match[1])) and all(map(place.isdisjoint, measured)):
        draft.unmet.append(Unmet(draft.said[slice(*match.span(1))], is_question=True))


def _with_several_units(draft: Draft) -> None:
    """The price of one would pass for that of "3 nights"."""
    match = selling.FOR_SEVERAL.search(draft.free) if draft.has(selling.HOW_MUCH) else None
    if match and not any(clause.value for clause in draft.clauses_at(match.span(1))):
        draft.unmet.append(Unmet(draft.said[slice(*match.span(1))], is_question=True))


def _with_report(draft: Draft) -> None:
    """ "I left my coat at Heron" asks for no description of Heron."""
    has_only_name = draft.names and len(draft.clauses) == len(draft.names) and not draft.marks
    if has_only_name and len(draft.unused) > 1 and not draft.has(shapes.WANTS_TO_HEAR):
        draft.unmet.append(Unmet(draft.said.rstrip("?!. "), is_question=True))


def _with_other_goods(draft: Draft) -> None:
    """ "Laptop bags" are no laptops."""
    *_, noun, head = "", "", *WORD.findall(draft.lower)
    if (
        draft.is_noun(noun)
        and head in draft.unused
        and singular(head) != head
        and stem(head) not in topics.PAID_FOR
    ):
        draft.act = Act.FIND
        draft.unmet.append(Unmet(f"{noun} {head}"))
