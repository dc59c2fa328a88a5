"""The few words that the parser needs to know beside what the network tells it."""

from hmn_policy.lang.en.phrases import Sense
from kb.english.words import WEEKDAYS, stem
from kb.schema import Role

PLAIN_HEADERS: dict[Role | Sense | None, str] = {
    Role.PRICE: "price",
    Role.FORMER_PRICE: "original price",
    Role.SALE_PRICE: "sale price",
    Role.DURATION: "duration",
    Role.DESCRIPTION: "description",
    Sense.ADDRESS: "address",
}
# Those that change what a date or a time beside them means, as stems.
CALENDAR_WORDS = frozenset(
    map(
        stem,
        (*WEEKDAYS, *"today tomorrow tonight morning afternoon evening night week weekend month".split()),
    )
)
# Stop words that can be a whole wish or question.
TELLING_STOP_WORDS = frozenset(
    "where wheres when who whos much many best first second third last next now before after one good".split()
)
ORDINAL_WORDS = tuple("first second third fourth fifth sixth seventh eighth ninth tenth".split())
# Numbers only in some sentences: "one" is often a pronoun, and "second" a unit.
SMALL_NUMBERS = {"one": 1, "single": 1, "couple": 2, "pair": 2} | {
    word: number for number, word in enumerate(ORDINAL_WORDS, 1)
}
