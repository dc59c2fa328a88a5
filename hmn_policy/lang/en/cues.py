"""The few words that the parser needs to know beside what the network tells it."""

import re

from hmn_policy.lang.en.phrases import Sense
from kb.english.prose import CONTRACTED_NOT
from kb.english.words import WEEKDAYS, stem, word_set
from kb.schema import Role

# What the network is told that a column is headed, by what it is for or else by its own header.
PLAIN_HEADERS: dict[Role | Sense | str | None, str] = {
    Role.PRICE: "price",
    Role.FORMER_PRICE: "original price",
    Role.SALE_PRICE: "sale price",
    Role.DURATION: "duration",
    Role.DESCRIPTION: "description",
    Sense.ADDRESS: "address",
    **dict.fromkeys(("vendor", "mfr", "manufacturer"), "brand"),
    **dict.fromkeys(("dept", "department"), "category"),
    **dict.fromkeys(("cals", "kcal"), "calories"),
    **dict.fromkeys(("cert", "bbfc", "mpaa"), "age rating"),
    **dict.fromkeys(("tel", "cell", "mob"), "phone"),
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
SMALL_NUMBERS = {"one": 1, "single": 1, "fiver": 5, "tenner": 10, "couple": 2, "pair": 2} | {
    word: number for number, word in enumerate(ORDINAL_WORDS, 1)
}
# A message that rules a value out has one of these.
AGAINST = re.compile(
    rf"\b(?:no[nt]?|nor|nope|nah|never|no(?:thing|where|body|ne)|{CONTRACTED_NOT}|cannot|without|except|but|other|else"
    r"|apart|aside|besides?|outside|away|out|off|free|too|instead|rather|enough|over|done|bar|minus|sans|less"
    r"|(?:exclud|avoid|skip|hat|dislik|allerg|intoleran|sick|tir|bor|fed|troubl|problem|bad|steer|ditch|drop|remov"
    r"|rid|hid|omit|ignor|forget|stop|quit|scar|afraid|alread|awful|terribl)\w*)\b",
    re.IGNORECASE,
)
DENIED = re.compile(
    r"\b(?:is|are)n['\u2019]?t (?:being )?$|\b(?:not|non)[ -](?:being |very |too |so |that )?$", re.IGNORECASE
)
HOW_FAR = re.compile(
    r"^(?!.*\b(?:where|address|area)\b).*\b(?:how (?:far|close|near)|distance)\b", re.IGNORECASE
)
# And one that lifts a condition has one of these, unless it only says "any" and the column.
LIFTING = re.compile(
    r"\b(?:matter|mind|care|whatever|whichever|wherever|regardless|either|fine|ok|okay|works?|will do"
    r"|would do|bother|forget|drop|remov|ignor|skip|scrap|lose|clear|rid|worr|relax|leave|prefer|fuss|flexib"
    r"|easy|pick|limit|need|necessar|essential|important|must|requir|option|relevan|issue|concern|object"
    r"|all|every|anyw|anyo|anyt|have to)",
    re.IGNORECASE,
)
ASKS = re.compile(
    r"\b(?:who|what|where|when|which|how)\b[^,.?!]*?(?=[,.?!]|$| and (?:wh|how))", re.IGNORECASE
)
HIGH_WORDS = word_set("""
    biggest bigger largest larger longest longer heaviest heavier tallest taller highest higher
    priciest pricier dearest dearer
""")
LOW_WORDS = word_set(
    "smallest smaller shortest shorter lightest lighter lowest lower fewest cheapest cheaper"
)
OLD_AND_YOUNG = dict.fromkeys(("oldest", "older"), True) | dict.fromkeys(
    ("youngest", "younger", "newest", "newer"), False
)
