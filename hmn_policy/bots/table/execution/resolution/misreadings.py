"""Makes unmet words of what the network placed too boldly, or passed over."""

from dataclasses import replace

from hmn_policy.bots.table.commands import Act, Clause, Op, Unmet
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.resolution.near_words import header_stems, topic_stems
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.calendar import parts_in
from hmn_policy.lang.en.messages import CHILD
from kb.english.words import words_of
from kb.parsing.slots import calendar_of
from kb.schema import Kind, Role

_LONGEST_ASIDE = 2  # words that say something, in a thank-you that has no word of thanks


def without_false_thanks(draft: Draft) -> None:
    """ "Your machine broke my mirror" gets no "My pleasure"."""
    if draft.act is Act.THANK and len(draft.unused) > _LONGEST_ASIDE and not draft.has(idioms.CONTENTMENT):
        draft.act = Act.DECLINE


def without_false_farewell(draft: Draft) -> None:
    """ "Evenings only" is a wish."""
    is_timed = calendar_of(draft.schema) and parts_in(draft.lower)
    if draft.act is Act.BYE and is_timed and not draft.has(idioms.FAREWELL):
        draft.act = Act.FIND


def without_party(draft: Draft) -> None:
    """ "There are 6 of us" is no price, and asks for no fewer than six places."""
    if not (party := idioms.PARTY.search(draft.lower)):
        return
    for clause in (each for each in draft.clauses_at(party.span()) if each.op is Op.IS):
        if draft.role_of(clause) in (Role.PRICE, Role.BOOKED):
            draft.drop(clause)
            draft.unmet.append(Unmet(party[0]))
        elif draft.role_of(clause) in (Role.STOCK, Role.CAPACITY):
            draft.clauses[draft.clauses.index(clause)] = replace(clause, op=Op.AT_LEAST)


def without_wild_questions(draft: Draft) -> None:
    """A cell that is only related would pass for the answer."""
    for clause in [c for c in draft.clauses if (c.op is Op.ASK or c.is_test) and draft.kind_of(c)]:
        if not draft.has_message or not (span := draft.span_of(clause)) or not topic_stems(clause.said):
            continue
        before = draft.lower[: span[0]]
        is_wild = _asks_for_thing(clause, before, draft) or _asks_how(clause, draft)
        is_wild |= _tests_for_feature(clause, draft)
        if is_wild:
            draft.drop(clause)
        if is_wild or _asks_for_tag(clause, before, draft):
            draft.unmet.append(Unmet(clause.said, is_question=True))


def without_empty_questions(draft: Draft) -> None:
    """A question that hangs on the "on" of "how many metres on a ball?" has passed over what was asked."""
    for clause in [c for c in draft.clauses if c.op is Op.ASK and c.said.lower() in idioms.JOINTS]:
        if passed_over := " ".join(draft.unused):
            draft.drop(clause)
            draft.unmet.append(Unmet(passed_over, is_question=True))


def with_child(draft: Draft) -> None:
    """The network takes "for my 6 year old" for small talk."""
    child = CHILD.search(draft.free)
    is_met = any(draft.role_of(clause) is Role.DESCRIPTION for clause in draft.clauses)
    if child and draft.act in (Act.FIND, Act.LIST) and not (is_met or draft.clauses_at(child.span())):
        is_named = any(words_of(child[0])[-1] in words_of(unmet.said) for unmet in draft.unmet)
        draft.unmet += [Unmet(draft.said[slice(*child.span())])] * (not is_named)


def _asks_for_thing(clause: Clause, before: str, draft: Draft) -> bool:
    """ "Do you do Russian?" is not "which language is it?"."""
    is_weak = clause.is_guess or draft.kind_of(clause) is Kind.CATEGORY
    return is_weak and _is_foreign_ask(clause, draft) and bool(idioms.IS_THERE_A.fullmatch(before))


def _asks_for_tag(clause: Clause, before: str, draft: Draft) -> bool:
    """The tags are told, but they don't settle "is it halal?"."""
    is_tags = draft.schema.column(clause.column).several and not draft.role_of(clause)
    is_quality = idioms.IS_IT_SO.fullmatch(before) and not clause.said.endswith("s")
    return bool(is_tags and is_quality) and _is_foreign_ask(clause, draft) and not draft.is_open_question


def _asks_how(clause: Clause, draft: Draft) -> bool:
    """No yes or no answers "how do I book?"."""
    return clause.is_test and len(draft.clauses) == 1 and bool(idioms.HOW_DO_I.match(draft.lower))


def _tests_for_feature(clause: Clause, draft: Draft) -> bool:
    """That it is a keyboard does not settle "does it have MIDI?"."""
    return (
        idioms.is_of_kinds(clause.column) and clause.is_test and clause.is_guess and draft.has(idioms.HAS_IT)
    )


def _is_foreign_ask(clause: Clause, draft: Draft) -> bool:
    header = header_stems(draft.schema.column(clause.column))
    return clause.op is Op.ASK and header.isdisjoint(topic_stems(clause.said))
