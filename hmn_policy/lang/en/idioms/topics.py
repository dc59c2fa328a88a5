"""Words that name no wish, and what headers are about."""

from hmn_policy.lang.en.idioms import whole
from kb.english.words import label_words, stem, word_set

IDLE = word_set("""
    thing stuff item gear supply kit product option pair style kind sort different actually whole menu range
    average total food complete absolute ex
""")  # stems that name no wish
JOINTS = word_set("a an the on in of to for at do does is are it")
ASIDES = word_set("rn sz ye u ya pls plz name names their either right")
CONTENT = whole(
    r"what(?:'?s| is| are) (?:(?:in|inside|on) (?:it|them)|in that|included(?=\W*$)"
    r"|(?:it|that|they) (?:about|(?:(?:good |used )?for|like)(?=\W*$)))"
    r"|what (?:does|do) (?:it|that|they) (?:include|involve|cover|do)(?=\W*$)"
)
KINDS = word_set(
    "type category categories kind format dept department section range course path"
)  # of a column whose values are nouns for its rows
# What else a header may say, by the stem that a user says.
HEADER_SYNONYMS = {
    "size": word_set("volume format pack capacity"),
    "make": word_set("brand vendor manufacturer maker"),
    "room": word_set("venue location where"),
    "cast": word_set("starring stars actors"),
    "actor": word_set("starring stars cast"),
    "company": word_set("operator carrier airline provider employer"),
    "contact": word_set("email mail phone"),
}
# Work that has its own name, by the stem of its verb. Nobody else's name answers "who wrote it?".
DOERS = {
    **dict.fromkeys(("wrote", "write", "written"), word_set("writer author written composer poet by")),
    **dict.fromkeys(("star", "act"), word_set("star starring cast actor lead")),
    "produc": word_set("producer produced maker"),
    "direct": word_set("director directed by"),
    "compos": word_set("composer music artist by"),
    "narrat": word_set("narrator narrated read"),
    "illustrat": word_set("illustrator illustrated artist"),
    "translat": word_set("translator translated"),
    "publish": word_set("publisher published"),
    "sponsor": word_set("sponsor sponsored"),
    "found": word_set("founder founded"),
}
BEHIND_A_RATING = word_set("reviews ratings votes reviewers")
HOW_OLD = whole("how old|age")
OF_TENURE = word_set("since joined experience service us")
# What a row's price is for, and other words for any row.
_PAID_FOR = word_set("""
    night day week month year hour person adult head ticket tix seat spot entry admission fare fee rate rent
    room stay flat unit house home trip ride journey crossing tour visit session lesson class course meal
    model version appointment treatment service booking listing result choice detail recommendation
    location address building office property entrance joint establishment
""")
PAID_FOR = frozenset(map(stem, _PAID_FOR))
HEADER_FILLER = word_set("number id limit name")  # beside the word of a header: "age limit"
TAGS = word_set("tag tags features amenities facilities keywords labels")


def is_of_kinds(column: str) -> bool:
    """Whether the column's values are nouns for the rows."""
    return not KINDS.isdisjoint(label_words(column)[-1:])
