"""Words in cells that show what sort of value they are."""

from kb.english.words import word_set

STREETS = "street|st|road|rd|avenue|ave?|lane|ln|boulevard|blvd|highway|hwy|parkway|pkwy|crescent|quay"
# These end other things too: "4 Wheel Drive", "10 Mile Walk".
MAYBE_STREETS = "drive|dr|way|place|pl|square|sq|court|ct|close|terrace|parade|row|walk|hill|wharf|yard|mews"
# A country, and then the words for what comes from it.
COUNTRIES = """
    Argentina Argentinian Argentine, Australia Australian, Austria Austrian, Belgium Belgian, Brazil
    Brazilian, Canada Canadian, Chile Chilean, China Chinese, Colombia Colombian, Cuba Cuban, Denmark
    Danish, Egypt Egyptian, England English, Ethiopia Ethiopian, Finland Finnish, France French, Germany
    German, Greece Greek, Guatemala Guatemalan, Hungary Hungarian, India Indian, Indonesia Indonesian, Iran
    Iranian, Ireland Irish, Italy Italian, Jamaica Jamaican, Japan Japanese, Kenya Kenyan, Korea Korean,
    Lebanon Lebanese, Mexico Mexican, Morocco Moroccan, Netherlands Dutch, Norway Norwegian, Peru Peruvian,
    Poland Polish, Portugal Portuguese, Scotland Scottish, Spain Spanish, Sweden Swedish, Switzerland Swiss,
    Taiwan Taiwanese, Thailand Thai, UK British, USA American, Vietnam Vietnamese, Wales Welsh
"""
# By the words that people ask for them with.
SORTS = {
    ("colour",): word_set("""
        black white grey gray red blue green yellow orange pink purple brown navy cream beige ivory teal olive
        tan charcoal burgundy khaki sage blush coral lilac mustard maroon turquoise silver gold rust indigo
    """),
    ("finish", "colour"): word_set("brass chrome nickel copper bronze pewter matt matte gloss satin brushed"),
    ("size",): word_set("xxs xs s m l xl xxl 2xl 3xl small medium large single double king queen"),
}
