"""A simulated user's ways of speaking about one table: of its columns, its rows and its noun."""

from collections.abc import Sequence
from random import Random

from hmn_policy.bots.table.commands import ORDINALS, Mark, Op, PastTurn, ReplyKind
from hmn_policy.lang.en.cues import ORDINAL_WORDS
from hmn_policy.pretraining.domains import Domain
from hmn_policy.pretraining.grammar import Grammar, Slots
from hmn_policy.pretraining.markup import NAME, span
from hmn_policy.pretraining.phrases import AFTER, ALONE, BEFORE, Phrase, Phraser, phrasers
from hmn_policy.pretraining.tables import TYPE, Table, pluralised

ABSENT_SHARE = 0.2  # of wishes and questions that are about a column which the table lacks
SEARCHABLE = ("category", "tags", "flag", "number", "date", "time")
ORDERED = ("number", "date", "time")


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
        self.table, self._grammar, self.random = table, grammar, random
        self.strangers, self.names = strangers, names
        self.phrasers = phrasers(table, grammar, random)
        self.used: set[str] = set()

    def history(self, share: float = 0.6) -> tuple[PastTurn, ...]:
        keys = [key for key in self.table.columns if key != NAME]
        turns = []
        for _ in range(self.random.choice([1, 1, 2, 3, 4]) if self.chance(share) else 0):
            kind = self.random.choice([ReplyKind.OFFER] * 4 + [ReplyKind.FACTS] * 3 + [*ReplyKind])
            count = 0 if kind is ReplyKind.CHAT else min(self.random.choice([0, 1, 1, 1, 2]), len(keys))
            columns = tuple(self.table.columns[key].name for key in self.random.sample(keys, count))
            is_asked = kind in (ReplyKind.FACTS, ReplyKind.WHICH, ReplyKind.PROMPT)
            turns.append(PastTurn(kind, asked=columns) if is_asked else PastTurn(kind, columns))
        return tuple(turns)

    def row(self, pronoun_share: float = 0.55) -> tuple[str, tuple[Mark, ...]]:
        if self.chance(pronoun_share):
            return self.say("it"), ()
        chance = self.random.random()
        if chance < 0.66:
            return self.name(), ()
        if chance < 0.8:
            place = self.random.choices(range(len(ORDINALS)), [5, 5, 3, 1, 1])[0]
            rule = "nth" if self.chance(0.85) else "numbered"
            return self.say(rule, ordinal=ORDINAL_WORDS[place], digit=str(place + 1)), (ORDINALS[place],)
        if chance < 0.9:
            mark = self.random.choice([Mark.LAST, Mark.OTHER, Mark.EACH])
            return self.say(mark.value), (mark,)
        wish = self.pick(("category",), absent_share=0).wish(self.random.choice([BEFORE, AFTER]))
        if self.chance(0.25) and wish.place == AFTER:
            return f"{self.name()} {wish.text}", ()
        return f"the {wish.text} one" if wish.place == BEFORE else f"the one {wish.text}", ()

    def name(self, unknown_share: float = 0.08) -> str:
        name = self.random.choice(self.names if self.chance(unknown_share) else self.table.names)
        if self.chance(0.08) and len(words := name.removeprefix("The ").split()) > 1:
            name = " ".join(words[:-1])
        return span(name.lower() if self.chance(0.35) else name, NAME, Op.IS.value)

    def pick(
        self,
        kinds: Sequence[str] = (),
        favoured: Sequence[str] = (),
        absent_share: float = ABSENT_SHARE,
        fresh: bool = True,
    ) -> Phraser:
        """A column that this message has not spoken of yet."""
        table = self.table
        if self.chance(absent_share):
            keys = [
                key
                for key in (table.domain.columns if self.chance(0.7) else table.specs)
                if key not in table.columns
            ]
        else:
            keys = [key for key in table.columns if key not in (NAME, TYPE)]
        keys = [
            key
            for key in keys
            if not kinds
            or table.specs[key].kind in kinds
            or (kinds == SEARCHABLE and table.specs[key].is_opening_hours)
        ]
        keys = [key for key in keys if not kinds or key != "was_price"]  # nobody searches by it
        keys = [key for key in keys if key not in self.used or not fresh]
        if not keys:
            raise NothingToSayError
        # Every kind of table shares the common columns, so each needs less practice with them.
        weights = [
            3 if key in favoured else 1 if table.specs[key].is_common and key != "price" else 2.5
            for key in keys
        ]
        [key] = self.random.choices(keys, weights)
        self.used.add(key)
        return self.phrasers[key]

    def wishes(self, count: int | None = None) -> list[Phrase]:
        count = self.random.choices([1, 2, 3], [10, 6, 2])[0] if count is None else count
        return [
            self.pick(SEARCHABLE).wish(self.random.choice([BEFORE, BEFORE, AFTER, AFTER, AFTER, ALONE]))
            for _ in range(count)
        ]

    def request(self, rule: str, wishes: Sequence[Phrase], **slots: str) -> str:
        """A frame around the wishes that can stand beside a noun, and then the others as sentences."""
        sentences = [wish.text for wish in wishes if wish.place == ALONE]
        inside = [wish for wish in wishes if wish.place != ALONE]
        if (
            inside
            or not sentences
            or rule in ("list", "count", "more_with")
            or (rule == "find" and self.chance(0.6))
        ):
            for _ in range(20):  # some frames have no room for some wishes
                text = self.say(rule, **self.noun_phrases(inside), **slots)
                if all(wish.text in text for wish in inside) and "\0" not in text:
                    break
            else:
                raise NothingToSayError
            sentences.insert(0 if self.chance(0.8) else len(sentences), text)
        return self.random.choice([". ", ". ", ", ", " and ", ", and "]).join(sentences)

    def noun_phrases(self, wishes: Sequence[Phrase]) -> dict[str, str]:
        """A slot that can't hold these wishes is a NUL."""
        before = " ".join(wish.text for wish in wishes if wish.place == BEFORE)
        after = self.random.choice([" ", " ", " and ", ", "]).join(
            wish.text for wish in wishes if wish.place == AFTER
        )
        one, many = self.say("kind"), self.say("kinds")
        if TYPE in self.table.columns and (not wishes or self.chance(0.7)):
            noun = self.random.choice(self.table.domain.nouns) if wishes else self.phrasers[TYPE].value()
            one, many = (span(word, TYPE, Op.IS.value) for word in (noun, pluralised(noun)))
        thing = f"{before} {one} {after}".strip()
        article = "" if thing.startswith("one") else "an" if thing.lstrip("[")[0].lower() in "aeiou" else "a"
        bare = self.random.choice([" ", ", ", " and "]).join(filter(None, (before, after)))
        return {
            "thing": thing,
            "a": f"{self.say('something')} {bare}" if bare and self.chance(0.2) else f"{article} {thing}",
            "the": f"the {thing}",
            "many": f"{before} {many} {after}",
            "bare": bare or "\0",
            "after": bare or "\0",
        }

    def say(self, rule: str, **given: str) -> str:
        domain, choice = self.table.domain, self.random.choice
        noun = "one" if TYPE in self.table.columns else choice([*domain.nouns, *domain.nouns[:1] * 3])
        slots: Slots = {
            "noun": noun,
            "plural": pluralised(noun),
            "aside": lambda: choice(domain.asides),
            **given,
        }
        return self._grammar.say(rule, slots)

    def chance(self, share: float) -> bool:
        return self.random.random() < share
