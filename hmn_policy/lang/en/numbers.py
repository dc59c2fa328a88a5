"""Words that are numbers only in some sentences: "one" is often a pronoun, and "second" a unit."""

from kb.english.words import WEEKDAYS, stem

# Those that change what a date or a time beside them means, as stems.
CALENDAR_WORDS = frozenset(
    map(
        stem,
        (*WEEKDAYS, *"today tomorrow tonight morning afternoon evening night week weekend month".split()),
    )
)
ORDINAL_WORDS = tuple("first second third fourth fifth sixth seventh eighth ninth tenth".split())
SMALL_NUMBERS = {"one": 1, "single": 1, "couple": 2, "pair": 2} | {
    word: number for number, word in enumerate(ORDINAL_WORDS, 1)
}
