"""What the words of a header, or of a file's name, say about its contents."""

from kb.english.words import label_words, stem, word_set

IDENTIFIERS = word_set("id uuid guid sku isbn ean upc plu ref reference code serial")
CONTACTS = word_set("""
    phone telephone tel mobile fax postcode zip zipcode postal url website link email mail address street
    coordinates coords latitude longitude lat lon lng gps extension ext
""")
PROSE = word_set("""
    description desc notes note summary comment comments details introduction about bio synopsis review
    remarks instructions directions abstract answer blurb tagline overview plot tip tips image
    photo
""")
LISTS = word_set("tags features amenities ingredients genres allergens skills languages facilities keywords")
LISTS |= word_set("dietary diets categories sizes colours colors")
VAGUE = word_set("""
    data dataset table sheet book1 file export list db database kb knowledge base catalog catalogue inventory
    sample test example final new copy my our all the of info input output row record entry untitled main
    demo temp tmp result clean raw latest menu stock guide directory schedule timetable name title
    help faq price detail header column private public hidden rate tariff
    text label button caption display till
""")
SEASONS = word_set("spring summer autumn winter")
PEOPLE = word_set("""
    author writer director artist composer actor cast star singer painter poet editor narrator illustrator
    teacher instructor tutor lecturer professor trainer coach doctor chef owner manager host speaker guide
    presenter agent contact designer architect creator producer leader lead by
    facilitator therapist practitioner stylist
""")
NAMES = word_set("name title model product item label question")
# What a menu or a programme lists, even where one comes up in many rows, and where a programme has it on.
LISTED = word_set("""
    dish drink class lesson course film movie show event session talk workshop tour trip activity act
    performance play concert gig match fixture treatment programme program topic excursion cruise
""")
VENUES = word_set("room screen stage hall venue studio theatre theater court pitch tent site place space")
# These describe a row, so they don't name it even where no two rows are alike.
ATTRIBUTES = word_set("""
    status state stage colour color size type kind category genre brand material condition priority level
    grade area region district city town country location gender carrier method
""")
ROW_TYPES = word_set("simple variable variation configurable")  # as shop software sorts its own rows
SLUGS = word_set("handle slug")
NUMBERED = word_set("number no num nr")  # as the last word: "Order number"
COUNTS = word_set("""
    number num count qty quantity total stock left remaining score rating stars votes reviews views likes
    sold sales discount tax points level floor age bedrooms bathrooms beds baths seats rooms
""")
FLAGS = word_set("""
    is has can in accepts allows offers available allowed included enabled active online friendly
""")
DATES = word_set("""
    date dated created updated opened founded joined expiry expires released published deadline
""")
# Sheets that go with a table, and are not the table.
ASIDES = word_set("""
    note notes readme instructions about cover summary legend lookup lookups settings changelog internal
    private confidential staff admin archive old costs margins passwords
""")
# The field that names an object in a list, likeliest first.
LABEL_FIELDS = ("name", "title", "label", "value", "text")
TOTALS = r"(?:grand |sub-? ?)?totals?:?|sum:?"
# People search for these by name, however long or rare the names are.
WORKS = word_set("album series show film book venue brand publisher studio company school starring")
FOOTNOTES = (
    r"[*†]|(?:sources?|notes?|nb|n\.b\.|last updated|updated) ?:|(?:generated|exported) (?:on|by|at) "
    r"|(?:all )?prices (?:are|include|exclude|subject)\b"
)
# What an export puts before the word that matters.
PADDING = word_set("default variant reporting product item attribute")
# Words by which a header says what its cells look like, and those that leave it open.
SAYS_SHAPE = {
    "email": word_set("email mail e"),
    "phone": word_set("phone telephone tel ph mobile cell line"),
    "link": word_set("link url website web site webpage page homepage www"),
    "image": word_set("image photo picture thumbnail poster cover src url link file"),
    "address": word_set("address street where location line"),
}
VAGUE_CONTACTS = word_set("contact info detail more main primary call find reach us get touch address direct")


def names_people(header: str) -> bool:
    return any(stem(word) in PEOPLE for word in label_words(header))
