"""How the words of a message join its requests and point at rows."""

import re

from kb.english.words import stem, word_set, words_of

_ASKING = r"(?:how|what|when|where|which|who|why|can|could|do|does|is|are|will|if)(?:'?s)?\b"
QUESTION = re.compile(_ASKING, re.IGNORECASE)
# Between two requests: "how much is it, and how long does delivery take?"
_NEXT_REQUEST = re.compile(
    r"(?<=[?.!;])\s+|,?\s+(?:and(?: also)?|also|plus)\s+"
    rf"(?={_ASKING})",
    re.IGNORECASE,
)
PRONOUN = re.compile(r"\b(?:she|he|they|her|him|his|them|their|there|it)\b", re.IGNORECASE)
HE_OR_SHE = re.compile(r"\b(?:s?he|her|him|his)\b", re.IGNORECASE)
IS_IT = re.compile(
    r"(?:and |ok,? )?(?:is|are|does|do|will|would|can|has|when'?s) (?:it|they|that)\b", re.IGNORECASE
)
# Asks for the rows that a person or a place is named in.
DOINGS = re.compile(
    r"\b(?:what|which|when|where)(?:'?s)?\b.*"
    r"\b(?:teach|run|lead|present|host|do|giv|tak|talk|on)(?:e|ing|ning)?\b(?! since)"
    r"(?: about| in there| there| (?:on|this|next) \w+| today| tomorrow| tonight)*\W*$",
    re.IGNORECASE,
)
CHILD = re.compile(r"\b(1[0-7]|[1-9])[ -]?(?:(?:years?|yrs?)[ -]olds?|y/?o)\b", re.IGNORECASE)
CLAUSE_END = re.compile(r"[,.;?!]|\b(?:but|that|which)\b", re.IGNORECASE)
YES_OR_NO = re.compile(r"\W*(?:yes|no|sure|certainly|absolutely|of course|not)\b", re.IGNORECASE)

# What people call the same kind of row.
_SAME_NOUNS = (
    word_set("store shop branch outlet location"),
    word_set("product item"),
    word_set("class course lesson session workshop activity"),
    word_set("teacher instructor tutor trainer coach"),
    word_set("session talk"),
    word_set("speaker presenter"),
    word_set("film movie showing screening"),
)
# Words round a wish that a description need not repeat: "something that is good for walking".
FILLER = word_set("""
    suitable suited ideal perfect nice decent something stuff thing things kind sort type use using used
    come comes got really quite able fit fits take takes keep keeps help helps work works
""")
# Words that leave a request as it is.
CHATTER = FILLER | word_set("""
    pls plz u ur ya lol guys folks wondering know looking interested recommend suggest suggestion suggestions
    actually maybe perhaps possibly right still ever even anyway sorry cheers thx hiya morning cool fine
    sounds think thought say said mean meant love prefer fancy hoping trying try wanted needs needed going
    youre youve weve theyre wont didnt arent wasnt whens whatre somewhere anywhere anyone someone everything
    place places sell stock carry offer available details info information called name named please bit
    remind filter filters search searching
""")
_MANNERS = word_set("hi hello hey hiya there please pls plz thanks thank you thx cheers ok okay sorry hmm um")
# A wish with one of these is a bound or a ranking, which no sentence can settle.
DEGREE_WORDS = word_set("under over below above less more least most than within best top cheapest biggest")
EXCLUSION = re.compile(r"\b(?:but|than|apart from)\s+(?:\w+\s+)?$", re.IGNORECASE)  # just before a wish
# Words that are used alike, though at most one of a set is true of a thing.
_RIVALS = """
    one two three four five six seven eight nine ten twelve single double,
    wide narrow, heavy light, long short, big large small tiny, high low, thick thin, deep shallow,
    hot warm cold cool, wet dry oily, hard soft firm, fast slow, loud noisy quiet, dark bright, loose tight,
    strong mild weak, sweet bitter sour salty, indoor outdoor, old new modern, easy difficult,
    spring summer autumn winter, day night morning evening, sun shade, left right,
    man woman boy girl, adult child kid baby, dog cat, beginner intermediate advanced expert
"""
RIVALS = tuple(frozenset(map(stem, words.split())) for words in _RIVALS.split(","))


def requests_in(said: str) -> list[str]:
    """The parts of a message, less those that are only manners: "Hi!", "Thanks."."""
    return [part for part in _NEXT_REQUEST.split(said.strip()) if not _MANNERS.issuperset(words_of(part))]


def without_ages(said: str) -> str:
    return CHILD.sub(lambda age: "young child" if int(age[1]) < 13 else "teenager", said)


def nouns_for(noun: str) -> frozenset[str]:
    """What people may call a row."""
    own = noun.lower().split()[-1:]
    return frozenset(own).union(*(same for same in _SAME_NOUNS if same.intersection(own)))
