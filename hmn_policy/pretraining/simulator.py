"""A user who sends one message about a table, after a few earlier turns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from hmn_policy.bots.table.commands import ORDINALS, SUMMARIES, Act, Mark, Op, PastTurn, ReplyKind
from hmn_policy.bots.table.parser.labels import LIMIT, RANK
from hmn_policy.lang.en.numbers import ORDINAL_WORDS
from hmn_policy.pretraining.domains import Domain
from hmn_policy.pretraining.grammar import Grammar, Slots
from hmn_policy.pretraining.markup import NAME, NO_COLUMN, SPAN, Draft, as_typed, span
from hmn_policy.pretraining.phrases import AFTER, ALONE, BEFORE, Phrase, Phraser, phrasers
from hmn_policy.pretraining.tables import TYPE, Table, pluralised

ABSENT_SHARE = 0.2  # of wishes and questions that are about a column which the table lacks
SEARCHABLE = ("category", "tags", "flag", "number", "date", "time")
ORDERED = ("number", "date", "time")
_SMALL_TALK = {
    "greet": (Act.GREET,),
    "thank": (Act.THANK,),
    "accept": (Act.ACCEPT,),
    "acknowledge": (Act.AFFIRM,),
    "agree": (Act.AFFIRM,),
    "refuse": (Act.DENY,),
    "bye": (Act.BYE,),
    "help": (Act.HELP,),
    "reset": (Act.RESET,),
    "undo": (Act.UNDO,),
    "recap": (Act.RECAP,),
    "recommend": (Act.FIND,),
    "more": (Act.MORE,),
    "list_them": (Act.LIST,),
    "count_them": (Act.COUNT,),
    "describe_it": (Act.TELL,),
}


class NothingToSayError(Exception):
    """The table has no column that suits the request."""


class User:
    def __init__(
        self,
        table: Table,
        grammar: Grammar,
        strangers: Sequence[Domain],
        names: Sequence[str],
        random: Random,
    ) -> None:
        """`strangers` are unrelated kinds of table, and `names` those of their rows."""
        self._table, self._grammar, self._random = table, grammar, random
        self._strangers, self._names = strangers, names
        self._phrasers = phrasers(table, grammar, random)
        self._used: set[str] = set()
        self._requests: dict[Callable[[], Draft], float] = {
            self._search: 27,
            self._question: 27,
            self._follow_up: 7,
            self._extreme: 6,
            self._relative: 2,
            self._change: 2.5,
            self._same_column: 1.5,
            self._search_and_question: 2,
            self._about_row: 5,
            self._comparison: 1.5,
            self._summary: 1,
            self._options: 1.2,
            self._browse: 3,
            self._small_talk: 8,
            self._stray: 1,
        }

    def message(self) -> Draft:
        while True:
            self._used.clear()
            try:
                draft = self._random.choices([*self._requests], [*self._requests.values()])[0]()
            except NothingToSayError:
                continue
            return replace(draft, text=as_typed(self._padded(draft), self._random))

    def restate(self, draft: Draft) -> Draft:
        """A message that was written for this kind of table, with a row and a history filled in."""
        self._used = {match[2] for match in SPAN.finditer(draft.text)}
        row = self._name() if Mark.SAME in draft.marks or self._chance(0.4) else self._say("it")
        text = draft.text.replace("@", row, 1).replace(
            "@", self._name() if draft.text.count("@") > 1 else row
        )
        history = self.history(0.5 if draft.acts[0] in (Act.FIND, Act.BROWSE, Act.LIST, Act.GREET) else 0.95)
        return replace(draft, text=as_typed(text, self._random), history=history)

    def introduction(self) -> Draft:
        """Asks to hear about a row by name."""
        return Draft(self._say("describe_name", it=self._name(0.15)), (Act.TELL,), (), self.history(0.35))

    def history(self, share: float = 0.6) -> tuple[PastTurn, ...]:
        keys = [key for key in self._table.columns if key != NAME]
        turns = []
        for _ in range(self._random.choice([1, 1, 2, 3, 4]) if self._chance(share) else 0):
            kind = self._random.choice([ReplyKind.OFFER] * 4 + [ReplyKind.FACTS] * 3 + [*ReplyKind])
            count = 0 if kind is ReplyKind.CHAT else min(self._random.choice([0, 1, 1, 1, 2]), len(keys))
            columns = tuple(self._table.columns[key].name for key in self._random.sample(keys, count))
            is_asked = kind in (ReplyKind.FACTS, ReplyKind.WHICH, ReplyKind.PROMPT)
            turns.append(PastTurn(kind, asked=columns) if is_asked else PastTurn(kind, columns))
        return tuple(turns)

    # Searches

    def _search(self) -> Draft:
        rules = {"find": 12, "terse": 1.5, "list": 2.5, "count": 2, "more_with": 1.5}
        rule = self._random.choices([*rules], [*rules.values()])[0]
        text = self._request(rule, self._wishes())
        acts = {"list": (Act.LIST,), "count": (Act.COUNT,), "more_with": (Act.MORE,)}.get(rule, (Act.FIND,))
        if self._chance(0.04):
            return Draft(self._say("fresh", request=text), acts, (Mark.FRESH,), self.history(0.95))
        return Draft(text, acts, (), self.history(0.95 if rule == "more_with" else 0.45))

    def _follow_up(self) -> Draft:
        wishes = self._wishes(self._random.choice([1, 1, 1, 2]))
        if self._chance(0.3):
            wishes = [self._pick(SEARCHABLE, fresh=False).wish(ALONE)]
        rule = self._random.choice(["follow_up", "change", "change", "terse"])
        return Draft(self._request(rule, wishes), (Act.FIND,), (), self.history(0.95))

    def _extreme(self) -> Draft:
        phraser = self._pick(ORDERED, ("price", "rating"))
        best = phraser.degree(self._random.choice([BEFORE] * 6 + [ALONE]), 2)
        wishes, chance = self._wishes(self._random.choice([0, 0, 1])), self._random.random()
        if best.place == ALONE:
            return Draft(self._request("find", [*wishes, best]), (Act.FIND,), (), self.history())
        if chance < 0.08:
            order = span(
                phraser.label(), phraser.spec.key, "highest" if phraser.spec.key == "rating" else "lowest"
            )
            return Draft(self._say("sorted", label=order), (Act.LIST,), (), self.history())
        if chance < 0.28:
            count = span(
                self._random.choice(["2", "3", "3", "4", "5", "10", "two", "three", "five"]), NO_COLUMN, LIMIT
            )
            if chance < 0.16:
                end = self._random.choice(["top", "top", "best", "bottom"])
                order = span(phraser.label(), phraser.spec.key, "lowest" if end == "bottom" else "highest")
                text = self._request("top_by", wishes, count=f"{end} {count}", label=order)
            else:
                text = self._request(
                    "list_best", [Phrase(self._random.choice([count, f"top {count}"]), BEFORE), best, *wishes]
                )
            return Draft(text, (Act.LIST,), (), self.history())
        if chance < 0.36:
            wishes = [
                Phrase(span(self._random.choice(["2nd", *ORDINAL_WORDS[1:3] * 2]), NO_COLUMN, RANK), BEFORE),
                *wishes,
            ]
        said = best.text if best.place == BEFORE else f"the one {best.text}"
        text = self._request("find_best", [*wishes[:1], best, *wishes[1:]], best=said)
        if chance > 0.93:
            return Draft(self._say("fresh_best", request=text), (Act.FIND,), (Mark.FRESH,), self.history(0.9))
        return Draft(text, (Act.FIND,), (), self.history())

    def _relative(self) -> Draft:
        wish = self._pick(ORDERED, ("price", "rating")).degree(AFTER, 1)
        text = wish.text if wish.place == ALONE else self._say("relative", bare=wish.text)
        return Draft(text, (Act.FIND,), (), self.history(1))

    def _change(self) -> Draft:
        change = self._pick(SEARCHABLE, absent_share=0).change()
        return Draft(
            self._request("change", [*self._wishes(self._random.choice([0, 0, 0, 1])), change]),
            (Act.FIND,),
            (),
            self.history(1),
        )

    def _same_column(self) -> Draft:
        """Only the turn before says which column a bare number is for."""
        phraser = self._pick(("number",), absent_share=0)
        last = PastTurn(
            self._random.choice([ReplyKind.OFFER, ReplyKind.NO_MATCH, ReplyKind.COUNT]),
            (self._table.columns[phraser.spec.key].name,),
        )
        return Draft(
            self._say("same_column", bare=phraser.bare_number()),
            (Act.FIND,),
            (),
            (*self.history(0.4)[:3], last),
        )

    def _search_and_question(self) -> Draft:
        wishes = self._wishes(1)
        if self._chance(0.3):
            wishes = [self._pick(ORDERED, ("price", "rating")).degree(BEFORE, 2)]
        slots = self._noun_phrases(wishes)
        asked = self._pick()
        labels = span(asked.label(), asked.spec.key, Op.ASK.value)
        text = self._say(
            "also_tell",
            request=self._request("find", wishes),
            question=asked.question("it"),
            labels=labels,
            **slots,
        )
        if not all(wish.text in text for wish in wishes):
            raise NothingToSayError
        return Draft(text, (Act.FIND, Act.TELL), (), self.history(0.4))

    def _summary(self) -> Draft:
        text = self._pick(("number",), ("price", "rating")).summary(
            self._random.choice([Op.AVERAGE, *SUMMARIES])
        )
        wishes = [wish for wish in self._wishes(self._random.choice([0, 1])) if wish.place != ALONE]
        if wishes or self._chance(0.3):
            text += f" {self._random.choice(['of', 'of the', 'for', 'across'])} {self._noun_phrases(wishes)['many']}"
        return Draft(text, (Act.COUNT,), (), self.history())

    def _options(self) -> Draft:
        return Draft(
            self._pick(("category", "tags"), absent_share=0.1).options(), (Act.OPTIONS,), (), self.history()
        )

    def _browse(self) -> Draft:
        if TYPE in self._table.columns:
            return Draft(self._request("find", []), (Act.FIND,), (), self.history(0.3))
        text = self._random.choice(self._table.domain.opens) if self._chance(0.55) else self._say("browse")
        return Draft(text, (Act.BROWSE,), (), self.history(0.2))

    # Particular rows

    def _question(self) -> Draft:
        row, marks = self._row()
        count = self._random.choices([1, 2, 3], [15, 4, 0.6])[0]
        asked = [self._pick() for _ in range(count)]
        if self._chance(0.27):
            labels = f" {self._say('and')} ".join(
                span(each.label(), each.spec.key, Op.ASK.value) for each in asked
            )
            is_pronoun = not marks and "[" not in row
            text = self._say("ask" if is_pronoun and self._chance(0.75) else "ask_of", it=row, labels=labels)
        else:
            questions = [asked[0].question(row), *(each.question(self._say("it")) for each in asked[1:])]
            text = self._say("indirectly", question=f" {self._say('then')} ".join(questions))
        if row not in text and (marks or "[" in row):
            text = f"{self._say('naming', it=row)} {text}"
        return Draft(text, (Act.TELL,), marks, self.history(0.55 if "[" in row else 0.95))

    def _about_row(self) -> Draft:
        chance, history = self._random.random(), self.history(0.95)
        if chance < 0.45:
            return self.introduction()
        row, marks = self._row(pronoun_share=0)
        if chance < 0.55:
            return Draft(self._say("describe", it=row), (Act.TELL,), marks, history)
        if chance < 0.72:
            return Draft(self._say("choose", it=row), (Act.ACCEPT,), marks, history)
        if chance < 0.85:
            asks_again = bool(history) and history[-1].reply in (ReplyKind.FACTS, ReplyKind.WHICH)
            acts = (Act.TELL,) if marks or f"({NAME} " in row else (Act.TELL, Act.FIND)
            return Draft(row, acts, (*marks, *[Mark.SAME] * asks_again), history)
        if not marks and f"({NAME} " not in row:
            raise NothingToSayError  # "what about the one in the south" is a search
        return Draft(self._say("same", it=row), (Act.TELL,), (*marks, Mark.SAME), history)

    def _comparison(self) -> Draft:
        first, second, chance = self._name(), self._name(), self._random.random()
        if chance < 0.15:
            return Draft(
                self._say("compare_all", first=first, second=second), (Act.TELL,), (), self.history()
            )
        if chance < 0.35:
            if first not in (text := self._pick().question(f"{first} and {second}")):
                raise NothingToSayError
            return Draft(text, (Act.TELL,), (), self.history())
        phraser, end = self._pick(ORDERED, ("price", "rating")), self._random.choice(["low", "high"])
        if not (forms := [phraser.adjective(end, form) for form in (1, 2)])[0]:
            raise NothingToSayError
        comparative, best = (span(form, phraser.spec.key, f"{end}est") for form in forms)
        slots = {"first": first, "second": second, "comparative": comparative, "the": f"the {best}"}
        if chance < 0.7:
            return Draft(self._say("compare", **slots), (Act.TELL,), (), self.history())
        return Draft(self._say("among", **slots), (Act.TELL,), (Mark.EACH,), self.history(1))

    def _row(self, pronoun_share: float = 0.55) -> tuple[str, tuple[Mark, ...]]:
        if self._chance(pronoun_share):
            return self._say("it"), ()
        chance = self._random.random()
        if chance < 0.66:
            return self._name(), ()
        if chance < 0.8:
            place = self._random.choices(range(len(ORDINALS)), [5, 5, 3, 1, 1])[0]
            rule = "nth" if self._chance(0.85) else "numbered"
            return self._say(rule, ordinal=ORDINAL_WORDS[place], digit=str(place + 1)), (ORDINALS[place],)
        if chance < 0.9:
            mark = self._random.choice([Mark.LAST, Mark.OTHER, Mark.EACH])
            return self._say(mark.value), (mark,)
        wish = self._pick(("category",), absent_share=0).wish(self._random.choice([BEFORE, AFTER]))
        if self._chance(0.25) and wish.place == AFTER:
            return f"{self._name()} {wish.text}", ()
        return f"the {wish.text} one" if wish.place == BEFORE else f"the one {wish.text}", ()

    def _name(self, unknown_share: float = 0.08) -> str:
        name = self._random.choice(self._names if self._chance(unknown_share) else self._table.names)
        if self._chance(0.08) and len(words := name.removeprefix("The ").split()) > 1:
            name = " ".join(words[:-1])
        return span(name.lower() if self._chance(0.35) else name, NAME, Op.IS.value)

    # Everything else

    def _small_talk(self) -> Draft:
        rule = self._random.choice([*_SMALL_TALK, "more", "more", "accept"])
        return Draft(
            self._say(rule), _SMALL_TALK[rule], (), self.history(0.2 if rule in ("greet", "help") else 0.95)
        )

    def _stray(self) -> Draft:
        return Draft(
            self._random.choice(self._random.choice(self._strangers).opens),
            (Act.DECLINE,),
            (),
            self.history(0.5),
        )

    def _padded(self, draft: Draft) -> str:
        """With the greetings, thanks and reasons that people put around a request."""
        if "[" not in draft.text and draft.acts[0] not in (Act.BROWSE, Act.MORE, Act.LIST, Act.TELL):
            return draft.text
        before = self._say("lead_in") if self._chance(0.22) else ""
        return f"{before} {draft.text} {self._say('tail') if self._chance(0.14) else ''}"

    def _pick(
        self,
        kinds: Sequence[str] = (),
        favoured: Sequence[str] = (),
        absent_share: float = ABSENT_SHARE,
        fresh: bool = True,
    ) -> Phraser:
        """A column that this message has not spoken of yet."""
        table = self._table
        if self._chance(absent_share):
            keys = [
                key
                for key in (table.domain.columns if self._chance(0.7) else table.specs)
                if key not in table.columns
            ]
        else:
            keys = [key for key in table.columns if key not in (NAME, TYPE)]
        keys = [
            key
            for key in keys
            if not kinds or table.specs[key].kind in kinds or (key, kinds) == ("hours", SEARCHABLE)
        ]
        keys = [key for key in keys if key not in self._used or not fresh]
        if not keys:
            raise NothingToSayError
        # Every kind of table shares the common columns, so each needs less practice with them.
        weights = [
            3 if key in favoured else 1 if table.specs[key].is_common and key != "price" else 2.5
            for key in keys
        ]
        [key] = self._random.choices(keys, weights)
        self._used.add(key)
        return self._phrasers[key]

    def _wishes(self, count: int | None = None) -> list[Phrase]:
        count = self._random.choices([1, 2, 3], [10, 6, 2])[0] if count is None else count
        return [
            self._pick(SEARCHABLE).wish(self._random.choice([BEFORE, BEFORE, AFTER, AFTER, AFTER, ALONE]))
            for _ in range(count)
        ]

    def _request(self, rule: str, wishes: Sequence[Phrase], **slots: str) -> str:
        """A frame around the wishes that can stand beside a noun, and then the others as sentences."""
        sentences = [wish.text for wish in wishes if wish.place == ALONE]
        inside = [wish for wish in wishes if wish.place != ALONE]
        if (
            inside
            or not sentences
            or rule in ("list", "count", "more_with")
            or (rule == "find" and self._chance(0.6))
        ):
            for _ in range(20):  # some frames have no room for some wishes
                text = self._say(rule, **self._noun_phrases(inside), **slots)
                if all(wish.text in text for wish in inside) and "\0" not in text:
                    break
            else:
                raise NothingToSayError
            sentences.insert(0 if self._chance(0.8) else len(sentences), text)
        return self._random.choice([". ", ". ", ", ", " and ", ", and "]).join(sentences)

    def _noun_phrases(self, wishes: Sequence[Phrase]) -> dict[str, str]:
        """A slot that can't hold these wishes is a NUL."""
        before = " ".join(wish.text for wish in wishes if wish.place == BEFORE)
        after = self._random.choice([" ", " ", " and ", ", "]).join(
            wish.text for wish in wishes if wish.place == AFTER
        )
        one, many = self._say("kind"), self._say("kinds")
        if TYPE in self._table.columns and (not wishes or self._chance(0.7)):
            noun = self._random.choice(self._table.domain.nouns) if wishes else self._phrasers[TYPE].value()
            one, many = (span(word, TYPE, Op.IS.value) for word in (noun, pluralised(noun)))
        thing = f"{before} {one} {after}".strip()
        article = "" if thing.startswith("one") else "an" if thing.lstrip("[")[0].lower() in "aeiou" else "a"
        bare = self._random.choice([" ", ", ", " and "]).join(filter(None, (before, after)))
        return {
            "thing": thing,
            "a": f"{self._say('something')} {bare}" if bare and self._chance(0.2) else f"{article} {thing}",
            "the": f"the {thing}",
            "many": f"{before} {many} {after}",
            "bare": bare or "\0",
            "after": bare or "\0",
        }

    def _say(self, rule: str, **given: str) -> str:
        domain, choice = self._table.domain, self._random.choice
        noun = "one" if TYPE in self._table.columns else choice([*domain.nouns, *domain.nouns[:1] * 3])
        slots: Slots = {
            "noun": noun,
            "plural": pluralised(noun),
            "aside": lambda: choice(domain.asides),
            **given,
        }
        return self._grammar.say(rule, slots)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share
