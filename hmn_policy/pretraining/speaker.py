"""The parts of a simulated user's utterance: noun phrases, and ways to point at a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from hmn_policy.bots.table.commands import DEGREES, ORDINALS, Clause, Mark, Op, is_ordered
from hmn_policy.pretraining.grammar import Grammar, Slots
from hmn_policy.pretraining.voices import Voice
from hmn_policy.pretraining.wishes import Draft, Saying, Wish, Wisher
from kb.english.words import plural
from kb.query import Row
from kb.schema import Kind, Schema

ORDINAL_WORDS = (
    ("first", "1st", "top"),
    ("second", "2nd"),
    ("third", "3rd"),
    ("fourth", "4th"),
    ("fifth", "5th"),
)


@dataclass(frozen=True)
class World:
    """What a simulated user knows of the table."""

    schema: Schema
    rows: Sequence[Row]
    voices: Sequence[Voice]
    grammar: Grammar
    random: Random

    @cached_property
    def searchable(self) -> list[Voice]:
        """A category with one value tells no rows apart, and people use its value as the noun."""
        filled = {column for row in self.rows for column in row.numbers}
        return [v for v in self.voices if len(v.values) > 1 or (not v.values and v.column.name in filled)]

    @cached_property
    def categories(self) -> list[Voice]:
        return [voice for voice in self.searchable if voice.column.kind is Kind.CATEGORY]

    @cached_property
    def ordered(self) -> list[Voice]:
        return [voice for voice in self.searchable if is_ordered(voice.column)]

    @cached_property
    def values(self) -> set[str]:
        return {value.lower() for voice in self.categories for value in voice.values}


class Speaker:
    """Writes one utterance, and notes in `draft` what it means."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.random = world.random
        self.draft = Draft()
        self.subject: Saying = self.pronoun
        self.wisher = Wisher(
            self.random, self.draft, lambda: self.subject(), lambda: invented_word(self.random)
        )

    def say(self, rule: str, slots: Slots | None = None) -> str:
        return self.world.grammar.say(rule, slots)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def conditions(self, count: int, row: Row | None = None, plain: bool = False) -> list[Wish]:
        """On different columns, mostly such that one row meets them all."""
        row = row or self.random.choice(self.world.rows)
        voices = self.random.sample(self.world.searchable, min(count, len(self.world.searchable)))
        return [self.wisher.condition(voice, self.row_with(voice, row), plain) for voice in voices]

    def row_with(self, voice: Voice, row: Row | None = None) -> Row:
        """A row whose number in this column can be read."""
        while row is None or (voice.column.kind is Kind.NUMBER and voice.column.name not in row.numbers):
            row = self.random.choice(self.world.rows)
        return row

    def degree(self, ops: Sequence[Op]) -> Wish:
        # Columns with adjectives of their own have more ways to be asked for.
        weights = [1 + 2 * voice.grammar.has("how") for voice in self.world.ordered]
        return self.wisher.valueless(
            self.random.choices(self.world.ordered, weights)[0], self.random.choice(ops)
        )

    def request(self, rule: str, wishes: Sequence[Wish], slots: Slots | None = None) -> str:
        """A sentence of this rule about the wishes. Some of them may get sentences of their own."""
        apart = [w for w in wishes[1:] if "alone" in w.sayings and self.chance(0.2)]
        inside = [wish for wish in wishes if wish not in apart]
        leads = self.chance(0.5)
        sentences = [wish.sayings["alone"]() for wish in apart if leads]
        sentences.append(self.say(rule, {**self.phrases(inside), **(slots or {})}))
        sentences += [wish.sayings["alone"]() for wish in apart if not leads]
        return self.random.choice((". ", ", ", " and ", ", and ", " but ", " ")).join(sentences)

    def phrases(self, wishes: Sequence[Wish]) -> dict[str, Saying]:
        def indefinite() -> str:
            if self.chance(0.3):
                return self.noun_phrase(wishes, "something")
            phrase = self.noun_phrase(wishes, "kind")
            return (
                f"{'an' if phrase[:1].lower() in 'aeiou' else 'a'} {phrase}" if self.chance(0.9) else phrase
            )

        return {
            "a": indefinite,
            "thing": lambda: self.noun_phrase(wishes, "kind"),
            "the": lambda: f"the {self.noun_phrase(wishes, 'kind')}",
            "many": lambda: self.noun_phrase(wishes, "kinds"),
            "best": lambda: f"the {self.noun_phrase(wishes, '')}",
            "bare": lambda: self.noun_phrase(wishes, ""),
            "after": lambda: self._joined([wish.sayings["after"]() for wish in wishes]),
        }

    def noun_phrase(self, wishes: Sequence[Wish], noun: str) -> str:
        def goes_before(wish: Wish) -> bool:
            if "before" not in wish.sayings:
                return False
            if wish.voice.column.kind is Kind.YES_NO and not noun and len(wishes) == 1:
                return False  # "Parking?" asks, and doesn't search
            return self.chance(0.8 if wish.op in DEGREES else 0.6 if wish.op is Op.IS else 0.25)

        before = sorted(filter(goes_before, wishes), key=lambda wish: wish.op not in DEGREES)
        after = [wish for wish in wishes if wish not in before]
        words = [wish.sayings["before"]() for wish in before]
        if noun == "something":
            words.insert(0, self.say(noun))
        elif noun and before and before[-1].op is Op.IS and before[-1].voice.values and self.chance(0.4):
            words[-1] = plural(words[-1]) if noun == "kinds" and self.chance(0.7) else words[-1]  # "a hostel"
        elif noun:
            words.append(self._noun_as_value(noun, wishes) or self._noun(noun))
        if noun and self.chance(0.06):
            words.append(self.say("purpose"))
        words.append(self._joined([wish.sayings["after"]() for wish in after]))
        return (" " if noun or self.chance(0.7) else ", ").join(filter(None, words))

    def pronoun(self) -> str:
        return self.say("it")

    def name(self, row: Row | None = None, op: Op = Op.IS) -> str:
        name = (row or self.random.choice(self.world.rows)).name
        self.draft.clauses.append(Clause(self.world.schema.name_column.name, op, name))
        return f"the {name}" if self.chance(0.12) else name

    def unknown_name(self) -> str:
        self.draft.names_unknown = True
        word = self.random.choice(self.random.choice(self.world.rows).name.split())
        return self.say("unknown_name", {"name_word": word, "invented": invented_word(self.random)})

    def place_in_list(self) -> str:
        if self.chance(0.25):
            mark = self.random.choice((Mark.LAST, Mark.LAST, Mark.OTHER))
            self.draft.marks.append(mark)
            return self.say(mark.value)
        place = self.random.choices(range(len(ORDINALS)), (4, 4, 3, 2, 2))[0]
        self.draft.marks.append(ORDINALS[place])
        if self.chance(0.12):
            return self.say("numbered", {"digit": str(place + 1)})
        words = ORDINAL_WORDS[place]
        return self.say("nth", {"ordinal": words[0] if self.chance(0.7) else self.random.choice(words)})

    def each(self) -> str:
        self.draft.marks.append(Mark.EACH)
        return self.say("each")

    def picked(self, row: Row | None = None) -> str:
        """ "The Thai one", "the one in Harbour"."""
        voice = self.random.choice(self.world.categories)
        sayings = self.wisher.condition(voice, row or self.row_with(voice), plain=True).sayings
        return self.say(
            "picked", {"before": sayings.get("before", sayings["after"]), "after": sayings["after"]}
        )

    def _noun_as_value(self, rule: str, wishes: Sequence[Wish]) -> str | None:
        """In a table of hotels and hostels, "the cheapest hotel" sets a condition."""
        for voice in self.world.categories:
            for value in voice.values if all(wish.voice is not voice for wish in wishes) else ():
                if value.lower() == self.world.schema.noun and self.chance(0.3):
                    said = self.wisher.slot(voice, Op.IS, value)()
                    return plural(said) if rule == "kinds" else said
        return None

    def _noun(self, rule: str) -> str:
        """Never a word that is one of the table's values, since that would be a condition."""
        while True:
            noun = self.say(rule)
            if not any({word, word.removesuffix("s")} & self.world.values for word in (noun, *noun.split())):
                return noun

    def _joined(self, phrases: Sequence[str]) -> str:
        joints = ["", *(self.random.choice((" ", " ", " ", ", ", " and ")) for _ in phrases[1:])]
        return "".join(joint + phrase for joint, phrase in zip(joints, phrases, strict=False))


def invented_word(random: Random) -> str:
    onsets = "b br d f fl g gr k l m n p qu r s sn t v w z".split()
    syllables = (random.choice(onsets) + random.choice("aeiou") for _ in range(random.choice((1, 2, 2, 3))))
    return "".join(syllables) + random.choice(("", "x", "n", "rp", "mb", "ck", "sh", "l", "rg", "th"))
