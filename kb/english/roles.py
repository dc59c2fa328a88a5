"""Headers that show what a column is for. Each pattern must fit all of a header's words."""

from kb.english.words import word_set

_PLACES = r"(?:seats?|spaces?|places?|spots?|slots?|tickets?|units?|copies|items?|rooms?|beds?)"
BARE_PLACES = r"seats|spaces|places|spots|tickets|units|copies"  # what is left, if some rows have none
_LEFT = r"(?:left|available|avail|remaining|free|open|in stock|on hand)"
_AMOUNT = r"(?:quantity|qty|count|levels?|status|units)"
_MONEY = r"(?:price|cost|fee|fare|rate|rent)"
_WHEN = r"(?: date)?(?: ?time| at| on)?"
_EVENT = r"(?:(?:event|class|session|show|course|tour|performance|screening|workshop|match|trip|talk) )?"

PHONE = r"(?:.+ )?(?:phone|telephone|tel|mobile)(?: number| no)?|cell|contact (?:number|no)"
CODE = r"(?:.+ )?(?:barcode|plu|gtin|mpn|asin|vin)"
NOT_AN_ID = r"(?:.+ )?(?:post|postal|zip|area|country|dress|colou?r|currency) code"
FORMER_PRICE = (
    rf"(?:variant )?(?:compare(?: at)?|former|old|list|was|original|regular|previous|full|normal|usual)"
    rf"(?: {_MONEY})?|rrp|msrp|mrp|retail|standard|{_MONEY} (?:was|before.*)"
)
SALE_PRICE = (
    rf"(?:\w+ )?(?:sale|offer|special|promo|promotional|discount|discounted|reduced|deal|clearance)"
    rf" {_MONEY}|now|special|promo|deal|reduced|sale|offer|clearance"
    rf"|{_MONEY} (?:on sale|on offer)"
)
PLAIN_PRICE = rf"(?:(?:variant|unit|retail|selling|current|our|ticket|now) )?{_MONEY}(?: now)?"
PRICE = rf"(?:.+ )?{_MONEY}(?: (?:per|for|a) .+| now)?"
CURRENCY_ALONE = "a|us|nz|"  # what is left of "A$" or "GBP"
# A price, if it is in a currency.
PAID_FOR = rf"(?:adult )?(?:tickets?|admission|entry)|drop in|tuition|charge|each|per \w+|{CURRENCY_ALONE}"
# Words in the header of a price that only some rows have.
LOWER = word_set("sale offer special promo promotion deal discount discounted reduced clearance markdown now")
HIGHER = word_set(
    "was rrp msrp mrp list retail compare old before former previous original regular normal usual full"
)
BAND = r"(?:.+ )?(?:range|band|level|tier|bracket|category|class)"
STOCK = (
    r"(?:variant |is |current |warehouse |online |total )?(?:(?:in )?stock|instock|inventory)"
    rf"(?: {_AMOUNT}| {_LEFT})?|quantity|qty|vacancies|availability|{_LEFT} (?:{_PLACES}|{_AMOUNT})"
    rf"|(?:(?:{_PLACES}|{_AMOUNT}|is|no|number) )?(?!free$|open$){_LEFT}"
)
SOLD_OUT = r"(?:is )?(?:sold ?out|out of stock|full|fully booked)"
CAPACITY = rf"capacity|(?:(?:max|maximum|total) )?{_PLACES}|max(?:imum)?(?: \w+)?|class size|limit"
BOOKED = rf"(?:{_PLACES} )?(?:booked|bookings|enrolled|registered|taken|sold|reserved|signed up|attendees)"
DATE = rf"{_EVENT}(?:dates?|days?|weekdays?|day of (?:the )?week|when|schedule)|(?:runs|meets|held)(?: on)?"
RECORDED = r"(?:.+ )?(?:created|updated|modified|added|released?|published|birth|expiry|posted)(?: .+)?"
OPEN_DAYS = r"(?:open|opening|closed|closing) (?:days?|on)|days? (?:open|closed|off)|closed"
DEPARTURE = r"(?:departs?|departure|leaves|dep)"
START = (
    rf"{_EVENT}(?:(?:starts?|starting|begins?|from|kick ?off|doors|{DEPARTURE}){_WHEN}"
    r"|(?:date (?:and )?)?times?|datetime|hour|(?:time ?)?slot|show ?times?|first day)"
)
END = (
    rf"{_EVENT}(?:ends?|ending|finish(?:es)?|until|till|to|arrives?|arrival|arr){_WHEN}"
    r"|last day"
)
DURATION = (
    r"(?:(?:(?:\w+ )?(?:duration|length)|runtime|(?:run|running|travel) time|lasts|journey|crossing)"
    r"(?: in)? ?)?"
    r"(?:mins?|minutes|hours|hrs)?"
)
HOURS = r"(?:.+ )?(?:hours|hrs)|open|opening(?: times)?|open times"
OPENS = r"open(?:s|ing)?(?: time| at| from)?"
CLOSES = r"clos(?:es?|ing)(?: time| at)?|open until"

# What a cell says of stock. The first is tried first, since "not available" holds "available".
NONE_LEFT = (
    r"sold ?out|out ?of ?stock|\b(?:out|oos|no|none|full|fully booked|unavailable|discontinued)\b|\bnot\b"
    r"|wait(?:ing)? ?list|back ?order|pre-? ?order|coming soon|cancell?ed"
)
SOME_LEFT = r"in ?stock|available|\b(?:yes|low|limited|few|last|left|open|spaces|plenty)\b|selling fast"

OPTION_NAME = r"(?i)((?:option|attribute) ?\d) name"
OPTION_VALUE = r"(?i)((?:option|attribute) ?\d) value(?:\(s\))?"
# What the rows of one product differ in, and what its branches do.
OPTIONS = word_set("""
    size colour color colourway shade flavour flavor scent material finish fit width length weight volume
    capacity storage pack grind format edition binding option option1 option2 option3 attribute variant
    variation
""")
BRANCHES = word_set("area city town region district address location branch postcode phone artist author")
