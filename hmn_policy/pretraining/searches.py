"""Simulated messages that search the table."""

import re

from hmn_policy.bots.table.commands import SUMMARIES, Act, Mark, Op, PastTurn, ReplyKind
from hmn_policy.bots.table.parser.labels import LIMIT, RANK
from hmn_policy.lang.en.cues import ORDINAL_WORDS
from hmn_policy.pretraining.markup import NO_COLUMN, Draft, span
from hmn_policy.pretraining.phrases import AFTER, ALONE, BEFORE, Phrase
from hmn_policy.pretraining.tables import TYPE
from hmn_policy.pretraining.user import ORDERED, SEARCHABLE, NothingToSayError, User

_MAY_SERVE_A_NEED = re.compile(
    "(?i)allerg|diet|nut|vegan|gluten|pet|dog|kid|child|family|access|use|activit|occasion|season|suit|level|for"
)


def search(user: User) -> Draft:
    rules = {"find": 12, "terse": 1.5, "list": 2.5, "count": 2, "more_with": 1.5}
    rule = user.random.choices([*rules], [*rules.values()])[0]
    text = user.request(rule, user.wishes())
    acts = {"list": (Act.LIST,), "count": (Act.COUNT,), "more_with": (Act.MORE,)}.get(rule, (Act.FIND,))
    if user.chance(0.04):
        return Draft(user.say("fresh", request=text), acts, (Mark.FRESH,), user.history(0.95))
    return Draft(text, acts, (), user.history(0.95 if rule == "more_with" else 0.45))


def with_need(user: User) -> Draft:
    """States a need or a purpose that no column serves, perhaps beside a wish that one does."""
    if any(_MAY_SERVE_A_NEED.search(f"{key} {column.name}") for key, column in user.table.columns.items()):
        raise NothingToSayError
    rule, place = user.random.choice([("need", ALONE), ("use", AFTER)])
    need = re.sub("<(.+?)>", lambda words: span(words[1], NO_COLUMN, Op.YES.value), user.say(rule))
    wishes = [Phrase(need, place), *user.wishes(user.random.choice([0, 1, 1]))]
    return Draft(user.request("find", wishes), (Act.FIND,), (), user.history(0.4))


def follow_up(user: User) -> Draft:
    wishes = user.wishes(user.random.choice([1, 1, 1, 2]))
    if user.chance(0.3):
        wishes = [user.pick(SEARCHABLE, fresh=False).wish(ALONE)]
    rule = user.random.choice(["follow_up", "change", "change", "terse"])
    return Draft(user.request(rule, wishes), (Act.FIND,), (), user.history(0.95))


def extreme(user: User) -> Draft:
    phraser = user.pick(ORDERED, ("price", "rating"))
    best = phraser.degree(user.random.choice([BEFORE] * 6 + [ALONE]), 2)
    wishes, chance = user.wishes(user.random.choice([0, 0, 1])), user.random.random()
    if best.place == ALONE:
        return Draft(user.request("find", [*wishes, best]), (Act.FIND,), (), user.history())
    if chance < 0.08:
        order = span(
            phraser.label(), phraser.spec.key, "highest" if phraser.spec.key == "rating" else "lowest"
        )
        return Draft(user.say("sorted", label=order), (Act.LIST,), (), user.history())
    if chance < 0.28:
        count = span(
            user.random.choice(["2", "3", "3", "4", "5", "10", "two", "three", "five"]), NO_COLUMN, LIMIT
        )
        if chance < 0.16:
            end = user.random.choice(["top", "top", "best", "bottom"])
            order = span(phraser.label(), phraser.spec.key, "lowest" if end == "bottom" else "highest")
            text = user.request("top_by", wishes, count=f"{end} {count}", label=order)
        else:
            text = user.request(
                "list_best", [Phrase(user.random.choice([count, f"top {count}"]), BEFORE), best, *wishes]
            )
        return Draft(text, (Act.LIST,), (), user.history())
    if chance < 0.36:
        wishes = [
            Phrase(span(user.random.choice(["2nd", *ORDINAL_WORDS[1:3] * 2]), NO_COLUMN, RANK), BEFORE),
            *wishes,
        ]
    said = best.text if best.place == BEFORE else f"the one {best.text}"
    text = user.request("find_best", [*wishes[:1], best, *wishes[1:]], best=said)
    if chance > 0.93:
        return Draft(user.say("fresh_best", request=text), (Act.FIND,), (Mark.FRESH,), user.history(0.9))
    return Draft(text, (Act.FIND,), (), user.history())


def relative(user: User) -> Draft:
    wish = user.pick(ORDERED, ("price", "rating")).degree(AFTER, 1)
    than = f" than {user.name(unknown_share=0)}" if user.chance(0.2) else ""
    text = wish.text if wish.place == ALONE else user.say("relative", bare=wish.text + than)
    return Draft(text, (Act.FIND,), (), user.history(1))


def change(user: User) -> Draft:
    change = user.pick(SEARCHABLE, absent_share=0).change()
    if user.chance(0.2):
        best = user.pick(ORDERED, ("price", "rating")).degree(BEFORE, 2)
        if best.place == BEFORE:
            text = f"{change.text}, {user.request('find_best', [best], best=best.text)}"
            return Draft(text, (Act.FIND,), (), user.history(1))
    return Draft(
        user.request("change", [*user.wishes(user.random.choice([0, 0, 0, 1])), change]),
        (Act.FIND,),
        (),
        user.history(1),
    )


def same_column(user: User) -> Draft:
    """Only the turn before says which column a bare number is for."""
    phraser = user.pick(("number",), absent_share=0)
    last = PastTurn(
        user.random.choice([ReplyKind.OFFER, ReplyKind.NO_MATCH, ReplyKind.COUNT]),
        (user.table.columns[phraser.spec.key].name,),
    )
    return Draft(
        user.say("same_column", bare=phraser.bare_number()),
        (Act.FIND,),
        (),
        (*user.history(0.4)[:3], last),
    )


def search_and_question(user: User) -> Draft:
    wishes = user.wishes(1)
    if user.chance(0.3):
        wishes = [user.pick(ORDERED, ("price", "rating")).degree(BEFORE, 2)]
    slots = user.noun_phrases(wishes)
    asked = user.pick()
    labels = span(asked.label(), asked.spec.key, Op.ASK.value)
    text = user.say(
        "also_tell",
        request=user.request("find", wishes),
        question=asked.question("it"),
        labels=labels,
        **slots,
    )
    if not all(wish.text in text for wish in wishes):
        raise NothingToSayError
    return Draft(text, (Act.FIND, Act.TELL), (), user.history(0.4))


def summary(user: User) -> Draft:
    text = user.pick(("number",), ("price", "rating")).summary(user.random.choice([Op.AVERAGE, *SUMMARIES]))
    wishes = [wish for wish in user.wishes(user.random.choice([0, 1])) if wish.place != ALONE]
    if wishes or user.chance(0.3):
        text = " ".join(
            [text, user.random.choice(["of", "of the", "for", "across"]), user.noun_phrases(wishes)["many"]]
        )
    return Draft(text, (Act.COUNT,), (), user.history())


def options(user: User) -> Draft:
    return Draft(
        user.pick(("category", "tags"), absent_share=0.1).options(), (Act.OPTIONS,), (), user.history()
    )


def browse(user: User) -> Draft:
    if TYPE in user.table.columns:
        return Draft(user.request("find", []), (Act.FIND,), (), user.history(0.3))
    text = user.random.choice(user.table.domain.opens) if user.chance(0.55) else user.say("browse")
    return Draft(text, (Act.BROWSE,), (), user.history(0.2))
