"""Words one wish or one question about a column, with its markup."""

import re
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from hmn_policy.bots.table.commands import BOUNDS, Op
from hmn_policy.bots.table.parser.labels import TEST
from hmn_policy.pretraining.domains import ColumnSpec
from hmn_policy.pretraining.grammar import Grammar, Slots
from hmn_policy.pretraining.markup import span
from hmn_policy.pretraining.tables import MONEY, Table, a_number, pluralised
from kb.english.words import label_words

BEFORE, AFTER, ALONE = "before", "after", "alone"
OWN_SHARE = 0.7  # of wordings that are the column's own, where it has any
_OWN_KEYS = {BEFORE: "before", AFTER: "after", ALONE: "say"}
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve".split()
_BRACKETS = re.compile(r"\[([^\[\]]+)\]")
_OPPOSITE = {"low": "high", "high": "low"}
_EXTREME = {"low": Op.LOWEST, "high": Op.HIGHEST}
_RELATIVE = {"low": Op.LOWER, "high": Op.HIGHER}


class Phrase(NamedTuple):
    text: str
    place: str  # BEFORE or AFTER the noun, or ALONE as a sentence


class Phraser:
    """For one column. The table may lack it, and then the same words are an unmet wish."""

    def __init__(self, spec: ColumnSpec, table: Table, grammar: Grammar, random: Random) -> None:
        self.spec, self._table, self._grammar, self._random = spec, table, grammar, random
        self._column = table.columns.get(spec.key)

    def label(self) -> str:
        """The table's own header, or what another owner might have called the column."""
        is_own = self._column and self._random.random() < 0.55
        header = self._column.name if self._column and is_own else self._random.choice(self.spec.headers)
        words = label_words(re.sub(r"\s*\(.*", "", header)) or label_words(header) or [self.spec.key]
        return " ".join(words[1:] if words[0] in ("has", "is") and words[1:] else words)

    def wish(self, place: str) -> Phrase:
        """It stands elsewhere if the column has no wording for that place."""
        kind, chance = self.spec.kind, self._random.random()
        if kind == "flag":
            return self._flag(place, chance < 0.13)
        if kind in ("category", "tags"):
            return (
                self._generic("not", place, Op.NOT, value=self.value())
                if chance < 0.14
                else self._category(place)
            )
        if kind == "text":
            return self._generic("open", AFTER, Op.IS)
        return self.degree(place) if chance < 0.15 else self._comparison(place)

    def value(self) -> str:
        """One of a category's values as a user might put it, which the table need not hold."""
        value, others = self._random.choice([*self.spec.values.items()])
        for _ in range(
            12 if len(self.spec.values) > 24 and self._column and self._random.random() < 0.7 else 0
        ):
            if all(self._column and record[self._column.name] != value for record in self._table.records):
                value, others = self._random.choice([*self.spec.values.items()])
        if others and self._random.random() < 0.4:
            return self._random.choice(others)
        return value.lower() if self._random.random() < 0.5 else value

    def change(self) -> Phrase:
        """Drops the column's condition, or adds a value to it."""
        chance = self._random.random()
        if self.spec.kind not in ("category", "tags") or chance < 0.45:
            return self._generic("any", ALONE, Op.ANY)
        rule, op = ("drop_value", Op.ANY) if chance < 0.6 else ("or", Op.OR)
        if self.spec.kind == "tags" and chance > 0.85:
            rule, op = "and", Op.AND
        return self._generic(rule, ALONE, op, value=self.value())

    def degree(self, place: str, form: int = 0) -> Phrase:
        """With an adjective's plain (0), comparative (1) or superlative (2) form."""
        end = self._random.choice(["low", "high"])
        if self.spec.key in ("price", "rating", "stars") and self._random.random() < 0.6:
            end = "low" if self.spec.key == "price" else "high"
        op = (_RELATIVE if form == 1 else _EXTREME)[end]
        opposite, chance = self.adjective(_OPPOSITE[end], 0), self._random.random()
        if place == ALONE and form != 1 and (own := self._own(op.value)):
            return Phrase(self._marked(own, op), ALONE)
        if opposite and form < 2 and chance < 0.25:
            rule, place = ("too", ALONE) if form else ("not_too_after", AFTER)
            return Phrase(self._say(rule, op, adjective=opposite), place)
        if (adjective := self.adjective(end, form)) and chance < 0.85:
            return Phrase(span(adjective, self.spec.key, op.value), BEFORE)
        return self._generic(op.value, AFTER, op)

    def adjective(self, end: str, form: int) -> str:
        forms = self._own(end).split("/")
        return (
            forms[form].strip() if len(forms) == 3 and forms[form] != "good" else ""
        )  # "a good hotel" is no wish

    def question(self, row: str) -> str:
        """About a row, in the column's own words if it has any."""
        chance, kind = self._random.random(), self.spec.kind
        if kind == "flag" and (chance < 0.3 or "ask" not in self.spec.phrases):
            return self._say("flag_ask", Op.ASK, it=row)
        if self.spec.is_opening_hours and chance < 0.4:
            return self._say("open_check", TEST + Op.IS.value, it=row)
        if chance < 0.08 and (adjective := self.adjective(self._random.choice(["low", "high"]), 0)):
            return self._say("how", Op.ASK, it=row, adjective=adjective)
        if kind == "category" and chance > 0.96:
            return self._say("either", Op.ASK, it=row, value=self.value(), other=self.value())
        if kind in ("category", "tags") and chance > 0.9:
            return self._say(f"{kind}_check", TEST + Op.IS.value, it=row, value=self.value())
        if chance > 0.78 and kind not in ("flag", "text") and "$" in (check := self._own("check")):
            return self._with_value(check, is_test=True).replace("@", row)
        if ask := self._own("ask"):
            return self._marked(ask, Op.ASK).replace("@", row)
        return self._grammar.say(
            "ask_of", {"it": row, "labels": span(self.label(), self.spec.key, Op.ASK.value)}
        )

    def summary(self, op: Op) -> str:
        return self._say(op.value, op)

    def options(self) -> str:
        return self._say("options", Op.ASK, labels=pluralised(self.label()))

    def bare_number(self) -> str:
        """With nothing to say which column it is for."""
        op, number = self._random.choice([Op.IS, Op.IS, Op.IS, *BOUNDS]), self._number()
        return span(
            number if op is Op.IS else self._grammar.say(op.value, {"number": number}),
            self.spec.key,
            op.value,
        )

    def _flag(self, place: str, is_avoided: bool) -> Phrase:
        if is_avoided:
            own = self._own("avoid", OWN_SHARE)
            return Phrase(self._marked(own, Op.NO), AFTER) if own else self._generic("no", place, Op.NO)
        for each in (place, AFTER):
            if own := self._own(_OWN_KEYS[each], OWN_SHARE):
                return Phrase(self._marked(own, Op.YES), each)
        return self._generic("yes", place, Op.YES)

    def _category(self, place: str) -> Phrase:
        for each in (place, AFTER):
            if "$" in (own := self._own(_OWN_KEYS[each], OWN_SHARE)):
                return Phrase(self._with_value(own), each)
        return self._generic("category", place, Op.IS, value=self.value())

    def _comparison(self, place: str) -> Phrase:
        bound = self._random.choice([Op.AT_MOST, Op.AT_LEAST])
        if place == ALONE and (own := self._own(bound.value, 0.5)):
            return Phrase(self._marked(own.replace("$", self._number(own)), bound), ALONE)
        end = self._random.choice(["low", "high"])
        if self.spec.kind == "number" and self._random.random() < 0.15 and (more := self.adjective(end, 1)):
            bound = Op.BELOW if end == "low" else Op.ABOVE
            if self._random.random() < 0.25:
                more, bound = f"no {more}", Op.AT_LEAST if end == "low" else Op.AT_MOST
            return Phrase(span(f"{more} than {self._number()}", self.spec.key, bound.value), AFTER)
        has_unit = self.spec.key in MONEY or self.spec.cell != "$" or self.spec.kind != "number"
        is_unnamed = has_unit and self._random.random() < 0.4
        for each in () if is_unnamed else (place, AFTER):
            if re.search(r"\[[^\]]*\$.*\]", own := self._own(_OWN_KEYS[each], OWN_SHARE)):
                return Phrase(self._with_value(own), each)
        rule, place = ("measure", AFTER if place == BEFORE else place) if has_unit else ("number", place)
        if has_unit and not is_unnamed and self.spec.kind == "number" and place != BEFORE:
            rule = "number"
        template = self._grammar.say(f"{rule}_{place}", {"value": "$", "label": self.label()})
        return Phrase(self._with_value(template.replace("<", "[").replace(">", "]")), place)

    def _with_value(self, template: str, is_test: bool = False) -> str:
        """Fills a template's `$`, and labels its span."""
        prefix, key, chance = TEST * is_test, self.spec.key, self._random.random()
        if self.spec.kind in ("category", "tags"):
            is_both = self.spec.kind == "tags" and not is_test and chance < 0.15
            values = [span(self.value(), key, prefix + Op.IS.value)]
            if chance < 0.06 or is_both:
                values += [
                    "and" if is_both else "or",
                    span(self.value(), key, "and" if is_both else prefix + "is"),
                ]
            return re.sub(r"[][]", "", template).replace("$", " ".join(values), 1)
        if self.spec.kind != "number":
            op, when = self._moment()
            return self._marked(template.replace("$", when), prefix + op.value)

        number = self._number(template)
        template, is_small = re.sub(r"[£€](?=\$)", "", template), self.spec.levels[1] <= 12
        if chance < (0.45 if is_small else 0.12):
            return self._marked(template.replace("$", number), prefix + Op.IS.value)
        if chance > 0.93 and not is_test and self._column and re.search(r"\[[^\]]*\$", template):
            low, high = sorted((a_number(self.spec, self._random) for _ in range(2)), key=float)
            start, joint = self._random.choice([("between ", "and"), ("", "to"), ("from ", "to")])
            first, second = template.split("$", 1)
            return self._marked(f"{first}{start}{low}]", Op.AT_LEAST) + self._marked(
                f" {joint} [{high}{second}", Op.AT_MOST
            )
        op = self._random.choice(BOUNDS)
        if op in (Op.AT_MOST, Op.AT_LEAST) and self._random.random() < 0.35:
            template = template.replace("]", f" {self._grammar.say(f'{op.value}_suffix')}]", 1)
        else:
            number = self._grammar.say(op.value, {"number": number})
        return self._marked(template.replace("$", number), prefix + op.value)

    def _number(self, template: str = "$ ") -> str:
        """With its unit, unless the template goes on to give one."""
        number, chance = a_number(self.spec, self._random), self._random.random()
        if len(number.partition(".")[0]) > 2 and self._random.random() < 0.7:
            number = f"{float(f'{float(number):.2g}'):{self._random.choice(['', '', ','])}.0f}"
        if re.search(r"\$(\]|$)", template) and self.spec.cell != "$" and chance < 0.7:
            before, _, after = self.spec.cell.rpartition("$")
            return before + number + (after.strip() if chance < 0.15 else after)
        return (
            _SPELT[int(number)]
            if number.isdigit() and int(number) < len(_SPELT) and chance > 0.55
            else number
        )

    def _moment(self) -> tuple[Op, str]:
        whole, bare = ("day", "bare_day") if self.spec.kind == "date" else ("time_of_day", "clock")
        words = {"before": Op.BELOW, "after": Op.ABOVE, "by": Op.AT_MOST, "no earlier than": Op.AT_LEAST}
        if self._random.random() < (0.7 if self.spec.kind == "date" else 0.45):
            return Op.IS, self._grammar.say(whole)
        word = self._random.choice(["before", "after", *words])
        return words[word], f"{word} {self._grammar.say(bare)}"

    def _own(self, key: str, share: float = 1.0) -> str:
        lines = self.spec.phrases.get(key)
        return self._random.choice(lines) if lines and self._random.random() < share else ""

    def _generic(self, rule: str, place: str, op: Op, **slots: str) -> Phrase:
        place = next(each for each in (place, AFTER, ALONE) if self._grammar.has(f"{rule}_{each}"))
        return Phrase(self._say(f"{rule}_{place}", op, **slots), place)

    def _say(self, rule: str, role: Op | str, **given: str) -> str:
        slots: Slots = {"label": self.label, **given}
        name = role.value if isinstance(role, Op) else role
        return re.sub(
            "<(.+?)>", lambda match: span(match[1], self.spec.key, name), self._grammar.say(rule, slots)
        )

    def _marked(self, template: str, role: Op | str) -> str:
        name = role.value if isinstance(role, Op) else role
        return _BRACKETS.sub(lambda match: span(match[1], self.spec.key, name), template)


def phrasers(table: Table, grammar: Grammar, random: Random) -> Mapping[str, Phraser]:
    return {key: Phraser(spec, table, grammar, random) for key, spec in table.specs.items()}
