"""Words in cells that show what sort of value they are."""

from kb.english.words import word_set

STREETS = (
    "street|st|road|rd|avenue|ave?|lane|ln|drive|dr|way|boulevard|blvd|highway|hwy|parkway|pkwy|place|pl|square"
    "|sq|court|ct|close|crescent|terrace|parade|row|walk|hill|quay|wharf|yard|gardens|mews|pike|plaza|broadway"
)
# By the words that people ask for them with.
SORTS = {
    ("colour",): word_set("""
        black white grey gray red blue green yellow orange pink purple brown navy cream beige ivory teal olive
        tan charcoal burgundy khaki sage blush coral lilac mustard maroon turquoise silver gold rust indigo
    """),
    ("finish", "colour"): word_set("brass chrome nickel copper bronze pewter matt matte gloss satin brushed"),
    ("size",): word_set("xxs xs s m l xl xxl 2xl 3xl small medium large single double king queen"),
}
