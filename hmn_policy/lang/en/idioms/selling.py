"""Set phrases about stock and prices."""

import re

from hmn_policy.lang.en.idioms import whole
from kb.english.prose import CONTRACTED_NOT
from kb.english.words import word_set

# Stock
_PLACES = r"(?:seat|space|place|spot|slot|ticket)s?"
_LEFT = "(?:left|available|free|remaining|remains?|spare)"
_NOW = r"(?: (?:right )?now| at the mo(?:ment)?| atm| this week| only)?"
NEGATION = re.compile(rf"\b(?:not|no|nothing|without|hide|exclude|skip|{CONTRACTED_NOT})(?: \w+){{0,3}} $")
SOLD_OUT = whole(
    rf"(?:sold[ -]?out|out of stock|fully[ -]booked|(?:all )?booked (?:up|out)|unavailable|none left"
    r"|(?:run|ran|(?<=is )|(?<=are )|(?<=you )|(?<=you're )) ?out(?: of)?(?=\W*$)"
    rf"|(?:completely |already )?full(?= ?(?:$|[?,.!]|up|yet|already|on|now|today|tomorrow))){_NOW}"
)
IN_STOCK = whole(
    rf"(?:in[ -]?stock|(?:free|open|spare|available) {_PLACES}|{_PLACES} (?:are )?(?:still )?{_LEFT}"
    r"|(?:ha(?:ve|s)|got|with|get|book|there|any) (?:still )?(?:any |an? |some )?"
    rf"(?:{_PLACES}|room(?= (?:in|on|for|left)|\W*$))(?: {_LEFT})?"
    r"|(?:any|some|are|is) left|any of (?:that|this|those|them|these)(?: one)? left"
    r"|on hand|any openings|still (?:book|get (?:in|on)(?:to)?|join|sign up)|bookable"
    rf"|available(?! (?:from|for|to|with))|availability){_NOW}"
)
ANY_PLACES = re.compile(
    rf"(?:and |ok,? )?(?:(?:is|are) there )?(?:still )?(?:any|a) (?:{_PLACES}|room|openings)\b"
)
INDIFFERENCE = whole(r"matter|mind|care|whether|either|regardless|even|includ\w+|forget|drop|or not|too")
HOW_MANY = whole(r"how (?:many|much)|number of|most|fewest|least|more|fewer|total|average|top")
HOW_MUCH = whole("how much|price|cost|quote")
HOW_MANY_OF = whole("how many|number of")
SOLD = whole(
    r"how many (?:\w+ ){0,4}(?:sold(?![ -]?out| in| per)|did (?:you|u) sell"
    r"|are (?:going|attending)|signed up)"
)
SIZE_OF_DISCOUNT = whole(r"half[ -]price|\d+ ?(?:%|per ?cent) off")
NUMBER_WANTED = whole(
    rf"(?<!size )(?:[2-9]|[1-9]\d|two|three|four|five|six)"
    rf" (?:of (?:us|the|them|those|these)|{_PLACES} (?:for|on|in))"
)
FOR_SEVERAL = whole(r"for ((?:[2-9]|[1-9]\d|two|three|four|five|six) (?:[a-z]{2,}s|people))")
TOTAL_STOCK = whole(r"total (?:\w+ )?(?:in )?stock")
UNITS_SOLD = word_set("pair pairs ball balls bottles packs bags boxes units pieces copies tins jars rolls")
PLACES = whole(r"(?:seat|space|spot|slot)s?|places")
TAKEN_OR_MOST = whole(r"book\w*|enrol\w*|sign\w*|regist\w*|taken|sold|going|max\w*|cap\w*|total|size|most")
HOW_MANY_WHAT = whole(r"how many (\w+)")
HOW_MANY_PLACES = whole(rf"how many {_PLACES}")
FIGURE_OF_PLACES = whole(
    rf"(?<!any )(?<!at )(most|more|fewest|fewer|total) (?:free |spare |open )?"
    rf"(?:(?:place|space|spot)s(?: {_LEFT})?|seats (?:still )?(?:{_LEFT}|open)|(?<=open )seats)"
)
ALL_VARIANTS = whole(r"(?:in |across )?(?:all|both) (?:the )?\w+s|all ?together|(?:in )?total|in all")
EACH_VARIANT = whole(r"(?:all|both|each|every) (?:the )?(?:size|colou?r|finish|flavou?r|variant)(?:e?s)?")
PARTY = whole(r"(?:party|group|team) of \d+|\d+ (?:of us|people|guests|staff)")
RANKED = whole(r"most|fewest|least|more|fewer|less|top|lowest|highest|\w{3,}iest|biggest|smallest")
LEFT = whole(_LEFT)
# What a business may do with goods, other than sell them.
SERVICE = whole(
    r"(?:you|u|i|we|to) (?:also )?((?<=you )buy|rent|hire|lease|lend|borrow|repair|fix|mend|service|install"
    r"|deliver|ship|return|exchange|recycle|engrave|personali[sz]e|wrap|clean)"
)

# Prices
ON_SALE = whole(
    rf"(?:[oi]n (?:promo(?:tion)?|clearance)|on (?:sale|offer|special(?: offer)?|discount)|discounted|reduced"
    rf"|marked down|in the sale|(?:(?<=any )|(?<=what )|(?<=have ))(?:deals|offers|discounts|bargains)"
    rf"(?: are (?:on|there))?|sale (?:items?|stuff)){_NOW}"
)
FORMER_PRICE = whole(
    r"(?:original|old|former|previous|regular|usual|normal|full|list|was|compare[ -]at) price|rrp|msrp|mrp"
    r"|(?:was|were|cost) (?:it |they |that )?(?:before|originally|previously|normally|usually)(?: the \w+)?"
    r"|(?:normally|usually|originally)(?= ?\??$)|before the (?:sale|discount|offer)"
    r"|(?:reduced|down) from|used? to (?:be|cost)|how much (?:off|(?:do|would|will) i save)"
)
RANGE = whole("range")
PRICE_WORDS = word_set(
    "price cost cheap cheaper cheapest expensive dearest priciest average range tenner fiver"
)
BY_PRICE = whole("(cheapest|least expensive)|priciest|dearest|most expensive")

FREE = re.compile(
    r"(?:^|\b(?:any|anything|something|for|are|what'?s|that'?s|it) )(free)\b(?! (?:of|from|on|at)\b)"
)
TRADE_FILLER = word_set("still currently got get left stock buy order completely right")
