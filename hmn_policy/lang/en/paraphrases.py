"""The English that it takes to tell whether a message says the same as an example."""

import re
from functools import lru_cache

from kb.english.words import STOP_WORDS, WEEKDAYS, word_set

ROW = "it"  # stands for a row's name, and for any other way of pointing at a row

NEGATIONS = word_set("no not dont doesnt isnt cant wont never neither nor none without")

# A message may add these to an example's words and still ask for the same thing.
FILLERS = STOP_WORDS - NEGATIONS - word_set(
    "best first last least less many more most much next over second third under why"
) | word_set("""
        able actually allowed among anyone around ask available between chance come could curious currently
        exactly getting going gonna got happen happens id info information know looking maybe mean moment
        offer perhaps pls plz possible quick quickly really regarding right say send somebody someone sorry
        take takes thing things think wanna wanted way wonder wondering
    """)

# Capitalised, and yet nobody's name.
CALENDAR_WORDS = WEEKDAYS | word_set(
    "january february march april may june july august september october november december"
)
# What a count of rows may be followed by, beside the table's own words: "3 places", but not "3 days".
COUNTED = FILLERS | word_set("choices matches matching options places results spots total")

# "What about X?" and "and for X?" mean whatever the turn before makes them mean.
ELLIPSIS = re.compile(rf"(?:(?:and|ok|okay|so|now|then|also|same|for|please|(?:what|how) about|{ROW})\b ?)+")


@lru_cache(maxsize=64)
def references(noun: str) -> re.Pattern[str]:
    """Ways of pointing at a row. The group is the word that says which one, if there is such a word."""
    thing = rf"(?:one|place|{re.escape(noun)})"
    return re.compile(
        rf"\b(?:the (first|second|third|fourth|fifth|last|other) {thing}|(?:that|this) {thing}"
        r"|it|them|they|he|she|him|her)\b",
        re.IGNORECASE,
    )


def verdict_of(reply: str) -> bool | None:
    """Whether a reply opens with a yes or a no."""
    opening = re.match(r"(?:(yes|yeah|yep)|no|nope)\s*(?:[^\w\s]|$)", reply, re.IGNORECASE)
    return bool(opening[1]) if opening else None
