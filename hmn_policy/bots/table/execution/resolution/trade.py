"""Words about stock and prices."""

import re
from dataclasses import replace

from hmn_policy.bots.table.commands import BOUNDS, DEGREES, SUMMARIES, Act, Clause, Mark, Op, Unmet
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.lang.en import idioms
from kb.english.roles import BAND
from kb.english.words import STOP_WORDS, label_words, stem, words_of
from kb.parsing.quantities import quantities
from kb.parsing.units import is_currency, names_money
from kb.schema import Column, Derived, Kind, Role

_ANSWERS = {True: Op.YES, False: Op.NO}
_FLAGS = (Op.YES, Op.NO)
_OTHER_PRICES = (Role.FORMER_PRICE, Role.SALE_PRICE)
_FIGURES = {"most": Op.HIGHEST, "more": Op.HIGHER, "fewest": Op.LOWEST, "fewer": Op.LOWER, "total": Op.TOTAL}
_COUNTED = (Role.STOCK, Role.CAPACITY, Role.BOOKED)


def with_prices(draft: Draft) -> None:
    """ "The price" is what the customer pays, unless the message names a former price or a band."""
    if not (prices := draft.schema.having(Role.PRICE)):
        return
    others, former = draft.schema.having(*_OTHER_PRICES), idioms.FORMER_PRICE.search(draft.free)
    if others and former and (draft.is_about_row or draft.state.focus):
        draft.marks = [mark for mark in draft.marks if mark is not Mark.OTHER]  # "what was it before?"
        draft.take([former.span()], idioms.TRADE_FILLER)
        draft.ask(Clause(Derived.ON_SALE, Op.ASK))
    elif others and (match := idioms.ON_SALE.search(draft.free)):
        _with_flag(draft, Derived.ON_SALE, match, is_true=True)

    if (free := idioms.FREE.search(draft.free)) and not draft.has(idioms.IN_STOCK):
        draft.take([free.span(1)])
        clause = Clause(prices[0].name, Op.AT_MOST, "0", free[1], is_test=True)
        (draft.ask if draft.is_about_row else draft.search)(clause)

    misread = {column.name for column in others if not (former and column.role is Role.FORMER_PRICE)}
    misread |= {column.name for column in draft.schema.columns if _is_unnamed_band(column, draft)}

    def as_paid(clause: Clause) -> Clause:
        if clause.op in _FLAGS and draft.role_of(clause) in _OTHER_PRICES:
            return replace(clause, column=Derived.ON_SALE)
        if clause.column not in (*misread, prices[0].name) and not _is_unnamed_price(clause, draft):
            return clause
        is_range = clause.op is Op.ASK and idioms.RANGE.search(clause.said)
        return replace(clause, column=prices[0].name, op=Op.RANGE if is_range else clause.op)

    draft.rewrite(as_paid)
    if (match := idioms.BY_PRICE.search(draft.free)) and not any(
        c.op in (*DEGREES, *SUMMARIES) for c in draft.clauses
    ):
        draft.take([match.span()])
        draft.clauses.append(Clause(prices[0].name, Op.LOWEST if match[1] else Op.HIGHEST, said=match[0]))
    if (len(draft.names) > 1 or Mark.EACH in draft.marks) and (match := idioms.TOGETHER.search(draft.free)):
        _with_total(draft, prices[0].name, match)


def without_guessed_flags(draft: Draft) -> None:
    """Stock and sales have their set phrases. A guess that other words mean them is seldom right."""
    for clause in [c for c in draft.clauses if c.is_guess and c.op in _FLAGS]:
        if clause.column in (Derived.ON_SALE, Derived.IN_STOCK):
            draft.drop(clause)
            draft.unmet.append(Unmet(clause.said, clause.is_test))


def _with_total(draft: Draft, price: str, match: re.Match[str]) -> None:
    """ "How much for the pump and the bag together?" """
    if all(clause.column == price or clause.value for clause in draft.clauses):
        draft.take([match.span()], idioms.TRADE_FILLER | {"cost", "price"})
        draft.clauses = [clause for clause in draft.clauses if clause.column != price]
        draft.clauses.append(Clause(price, Op.TOTAL))


def _is_unnamed_price(clause: Clause, draft: Draft) -> bool:
    """A bare "how much?" is not about the students' price, unless the talk was."""
    if draft.kind_of(clause) is not Kind.NUMBER or draft.role_of(clause) or not draft.has_message:
        return False
    column = draft.schema.column(clause.column)
    words = {stem(word) for word in words_of(clause.said) if word.isalpha() and word not in STOP_WORDS}
    header = set(map(stem, label_words(column.name))) - idioms.PRICE_WORDS
    is_named = not header.isdisjoint(stem(word) for word in words_of(draft.lower) if word.isalpha())
    was_asked = any(column.name in (*turn.asked, *turn.searched) for turn in draft.state.history[-1:])
    is_bare = words <= idioms.PRICE_WORDS and (clause.op in DEGREES or not (draft.unused or draft.unmet))
    return is_currency(column.unit) and is_bare and not (is_named or was_asked)


def _is_unnamed_band(column: Column, draft: Draft) -> bool:
    words = label_words(column.name)
    is_band = column.kind is Kind.NUMBER and names_money(column.name) and re.fullmatch(BAND, " ".join(words))
    return bool(is_band) and words[-1] not in draft.lower


def with_stock(draft: Draft) -> None:
    if not draft.schema.has_stock:
        return
    left = _column_of_figures(draft)
    if left and _with_figure_of_places(draft, left):
        return
    sold_out, in_stock = idioms.SOLD_OUT.search(draft.free), idioms.IN_STOCK.search(draft.free)
    speaks_of_left = draft.has(idioms.LEFT) or bool(in_stock)
    counted = [clause for clause in draft.clauses if draft.role_of(clause) in _COUNTED]
    booked = [clause for clause in counted if draft.role_of(clause) is Role.BOOKED]
    if (
        booked
        and draft.has(idioms.TAKEN_OR_MOST)
        and not (speaks_of_left or sold_out)
        and _counts_one_thing(draft)
    ):  # "how many have booked?"
        draft.drop(booked[0])
        draft.ask(Clause(booked[0].column, Op.ASK))
    elif not any(_is_figure(clause, draft) for clause in counted) or _totals_one_thing(draft):
        if left and not sold_out and (in_stock or _counts_one_thing(draft)) and _asks_figure(draft):
            draft.breadth = draft.breadth._replace(all_variants=draft.has(idioms.ALL_VARIANTS))
            cues = (idioms.IN_STOCK, idioms.HOW_MANY_PLACES, idioms.HOW_MANY_OF, idioms.ALL_VARIANTS)
            draft.take(
                [each.span() for cue in cues for each in cue.finditer(draft.free)],
                idioms.TRADE_FILLER | idioms.UNITS_SOLD,
            )
            draft.clauses = [c for c in draft.clauses if c not in counted and not _says_stock(c)]
            draft.ask(Clause(left, Op.ASK))
        elif (match := sold_out or in_stock) and _with_flag(draft, Derived.IN_STOCK, match, not sold_out):
            draft.clauses = [c for c in draft.clauses if c not in counted]

    means_left = draft.has(idioms.PLACES) and not draft.has(idioms.TAKEN_OR_MOST)  # "how many seats?"

    def as_left(clause: Clause) -> Clause:
        if draft.role_of(clause) in (Role.CAPACITY, Role.BOOKED) and left and (speaks_of_left or means_left):
            clause = replace(clause, column=left, is_guess=False)
        return (
            replace(clause, column=Derived.IN_STOCK)
            if clause.op in _FLAGS and clause.column == left
            else clause
        )

    draft.rewrite(as_left)
    _with_own_flag(draft)


def _says_stock(clause: Clause) -> bool:
    """ "Pairs" and "all sizes" only say what is counted."""
    return clause.op in SUMMARIES or clause.said.lower() in idioms.UNITS_SOLD


def _with_figure_of_places(draft: Draft, left: str) -> bool:
    """ "Which has the most places?" and "total seats left"."""
    if not (match := idioms.FIGURE_OF_PLACES.search(draft.free)) or (match[1] == "total" and draft.points):
        return False
    draft.take([match.span()], idioms.TRADE_FILLER)
    draft.clauses = [clause for clause in draft.clauses if draft.role_of(clause) not in _COUNTED]
    draft.clauses.append(Clause(left, _FIGURES[match[1]], said=match[0]))
    return True


def _is_figure(clause: Clause, draft: Draft) -> bool:
    """A bound, a sum or an order, and not only a wish that there be any."""
    if clause.op in BOUNDS:
        return any(quantities(clause.value))
    return clause.op in SUMMARIES or (clause.op in DEGREES and draft.has(idioms.RANKED))


def _totals_one_thing(draft: Draft) -> bool:
    return bool(draft.schema.variants) and draft.has(idioms.ALL_VARIANTS) and _counts_one_thing(draft)


def _column_of_figures(draft: Draft) -> str | None:
    counts = [column.name for column in draft.schema.having(Role.STOCK) if column.kind is Kind.NUMBER]
    return counts[0] if counts else Derived.LEFT if draft.schema.having(Role.BOOKED) else None


def _asks_figure(draft: Draft) -> bool:
    """ "How many are in stock?" and "seats left?", of a row."""
    is_yes_or_no = draft.has(idioms.YES_OR_NO) or draft.lower.startswith("any ")
    is_bare = draft.has(idioms.LEFT) and not (is_yes_or_no or draft.is_open_question)
    is_of_row = draft.is_about_row or draft.act is Act.TELL or _counts_one_thing(draft)
    return is_of_row and (draft.has(idioms.HOW_MANY) or is_bare)


def _counts_one_thing(draft: Draft) -> bool:
    """ "How many of those have you got?", where one product is under discussion."""
    wishes = [c for c in draft.clauses if c.value and c.column not in draft.schema.variants]
    wishes = [clause for clause in wishes if clause.said.lower() not in idioms.UNITS_SOLD]
    wishes = [clause for clause in wishes if not idioms.ALL_VARIANTS.fullmatch(clause.said.lower())]
    wishes = [clause for clause in wishes if draft.role_of(clause) not in (*_COUNTED, Role.DATE)]
    is_of_it = any(map(draft.has, (idioms.IT, idioms.LEFT, idioms.ALL_VARIANTS, idioms.HOW_MANY_PLACES)))
    is_of_it |= draft.follows_facts or any(clause.column in draft.schema.variants for clause in draft.clauses)
    is_only = draft.state.focus and is_of_it and not wishes and not draft.names_table
    is_stock = any(map(draft.has, (idioms.HAVE_IT, idioms.LEFT, idioms.IN_STOCK, idioms.HOW_MANY_PLACES)))
    # A bare "how many in pink?" counts no products, so long as nothing else is asked for.
    is_other = any(c.op is Op.ASK and draft.role_of(c) not in _COUNTED for c in draft.clauses)
    is_bare = draft.act is Act.COUNT and not (
        is_other or draft.unmet or set(draft.unused) - idioms.UNITS_SOLD
    )
    is_stock |= bool(is_only and draft.schema.variants and (is_bare or draft.has(idioms.EACH_VARIANT)))
    asks = draft.has(idioms.HOW_MANY_OF) or draft.has(idioms.TOTAL_STOCK)
    return asks and is_stock and bool(draft.names or is_only)


def _with_own_flag(draft: Draft) -> None:
    """Where one yes/no column says it all, a search names that column."""
    stocks = draft.schema.having(Role.STOCK, Role.SOLD_OUT, Role.BOOKED)
    if [column.kind for column in stocks] != [Kind.YES_NO] or draft.act is Act.TELL or draft.schema.variants:
        return
    for at, clause in enumerate(draft.clauses):
        if clause.column == Derived.IN_STOCK:
            is_turned = stocks[0].role is Role.SOLD_OUT and clause.op in _FLAGS
            op = _ANSWERS[clause.op is Op.NO] if is_turned else clause.op
            draft.clauses[at] = replace(clause, column=stocks[0].name, op=op)


def _with_flag(draft: Draft, column: str, match: re.Match[str], is_true: bool) -> bool:
    """False where the words are about something else: "is parking available?"."""
    if draft.is_in_other_question([match.span()], idioms.TRADE_FILLER):
        return False
    negation = idioms.NEGATION.search(draft.free, 0, match.start())
    start, ops = (negation or match).start(), {clause.op for clause in draft.clauses_at(match.span())}
    is_lifted = Op.ANY in ops and (draft.has(idioms.INDIFFERENCE) or not draft.has_message)
    op = Op.ANY if is_lifted else _ANSWERS[is_true != bool(negation)]
    is_of_it = draft.follows_facts and idioms.ANY_PLACES.match(draft.lower) and not draft.names_table
    draft.take([(start, match.end())], idioms.TRADE_FILLER)
    clause = Clause(column, op, said=draft.said[start : match.end()])
    is_question = draft.act is Act.TELL and draft.has(idioms.YES_OR_NO) and not draft.has(idioms.IS_THERE)
    if op is not Op.ANY and (draft.is_about_row or is_question or is_of_it):
        draft.ask(replace(clause, is_test=True))
    else:
        draft.search(clause)
    return True
