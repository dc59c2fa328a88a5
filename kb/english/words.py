"""English words: splitting, spelling-blind forms, and how ordinary a word is."""

import re
import unicodedata
from functools import cache, lru_cache
from heapq import nlargest

from spellchecker import SpellChecker


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOP_WORDS = word_set("""
    a about after again all also am an and another any anything are as at be been before best both but by
    bye can cant could did do does doesnt dont each either else every few find first for from get give go
    good goodbye great had has have he hello help her here hers hey hi him his how hows i id if ill im in
    into is isnt it its ive just last least less let lets like list look many may me more most much must my
    need neither next no none nor not nothing now of off oh ok okay on one ones only or other others our
    out over please same second see she should show so some something sure tell than thank thanks that
    thats the their them then there theres these they third this those to too under up us very want was we
    well were what whats when where wheres which who whos why will with without would yeah yes you your
""")

CORPUS_WORDS = 1.6e9  # in which `frequency` counts
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")

# A word keeps what tells values apart: "C++", "A-", "1.5", "$$".
WORD = re.compile(
    r"(?:[^\W_]|[\u0300-\u036f]|(?<=\w)['\u2019`](?=\w)|(?<=\d)\.(?=\d))+(?:[+#]+(?!\w)|(?<=\b[A-Za-z])-(?!\w))?"
    r"|&|(?<![\d$€£])[$€£]+(?![$€£]| ?\d)"
)
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
    | {"&": "and", "'": "", "\u2019": "", "`": ""}
)
_BRITISH = re.compile(r"(?<=\w{3})our(?=s?$|ite|ful|hood|ed$)|(?<=\w\w[tb])re(?=s?$)")
_SAME_WORD = {
    **{side + "ern": side for side in ("north", "south", "east", "west")},
    **{"central": "center", "centrally": "center", "grey": "gray", "saint": "st", "mount": "mt"},
    **{"men": "man", "women": "woman", "children": "child", "knives": "knife", "shelves": "shelf"},
}
# These don't mean what they seem to be made from.
_UNDERIVED = word_set("""
    barely fairly hardly highly largely lately likely nearly really shortly mostly family early daily
    news goods means glasses shorts
""")


def fold(word: str) -> str:
    """Without case, accents or apostrophes."""
    if word.isascii() and word.isalnum():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(text: str) -> list[str]:
    if text.isascii() and text.replace(" ", "").isalnum():  # most cells, and five times as fast
        return text.lower().split()
    return [fold(word) for word in WORD.findall(text)]


def plain(text: str) -> str:
    """A value without its case, accents, spacing and, unless it has digits ("<5", "1-2"), punctuation."""
    if any(map(str.isdigit, text)):
        return fold("".join(text.split()))
    return "".join(words_of(text)) or text


def label_words(header: str) -> list[str]:
    """The words of a header such as "pricePerNight" or "price_usd"."""
    return words_of(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", header))


def _american(word: str) -> str:
    return _BRITISH.sub(lambda match: "or" if match[0] == "our" else "er", word)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The form that a folded word shares with its plural, possessive, adverb and American spelling."""
    if len(word) < 4 or word in _UNDERIVED or not word.isalpha():
        return _SAME_WORD.get(word, word)
    word = _american(word)
    if word.endswith("s") and not word.endswith("ss") and word not in _SAME_WORD:
        word = word[:-1]
    word = _SAME_WORD.get(word, word)
    if word.endswith("ie"):
        word = word[:-2] + "y"
    if word.endswith("ly") and len(word) > 6:
        word = word[:-2]
    return word[:-1] if word.endswith(("she", "che", "xe", "sse", "toe", "goe", "use")) else word


@cache
def _dictionary() -> dict[str, int]:
    return SpellChecker().word_frequency.dictionary


def frequency(word: str) -> int:
    """Uses in subtitles: "heron" has 263, "lodge" 5,468 and "night" 613,333."""
    counts = _dictionary()
    return max(counts.get(word, 0), counts.get(_american(word), 0))


@cache
def common_words() -> list[str]:
    """The commonest first."""
    counts = _dictionary()
    return [word for word in nlargest(10_000, counts, key=counts.__getitem__) if word.isalpha()]


def slips(word: str) -> list[str]:
    """What the typist may have meant, likeliest slip first: swapped, missing, extra and wrong letters."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    meant = [head + tail[1] + tail[0] + tail[2:] for head, tail in cuts[:-2]]
    meant += [head + letter + tail for head, tail in cuts[1:] for letter in letters]
    meant += [head + tail[1:] for head, tail in cuts[1:-1] if len(word) > 4 or head[-1] == tail[0]]
    if len(word) > 4:
        meant += [head + letter + tail[1:] for head, tail in cuts[1:-1] for letter in letters]
    return meant


@lru_cache(maxsize=10_000)
def singular(noun: str) -> str:
    """By the regular endings, which is enough to recognise a word. `kb.english.nouns` is for writing one."""
    if noun in ("series", "species", "news") or noun.endswith(("ss", "us", "is")):
        return noun
    if noun == "people":
        return "person"
    guesses = [noun.removesuffix("s"), noun.removesuffix("es")]
    guesses += [re.sub("ies$", "y", noun), re.sub("ves$", "fe", noun), re.sub("ves$", "f", noun)]
    return max((guess for guess in guesses if plural(guess) == noun), key=frequency, default=guesses[0])


def plural(noun: str) -> str:
    if noun.endswith(("series", "species", "news", "staff", "equipment", "software", "furniture", "fish")):
        return noun
    for ending, replacement in (
        ("person$", "people"),
        ("(?<=[^aeiou])y$", "ies"),
        ("(?<=kni)fe$|(?<=shel)f$", "ves"),
        ("(s|x|z|ch|sh|tato|mato|hero)$", r"\1es"),
    ):
        if re.search(ending, noun):
            return re.sub(ending, replacement, noun)
    return noun + "s"
