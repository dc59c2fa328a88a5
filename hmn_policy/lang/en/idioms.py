"""Set phrases about stock, prices and the calendar, and the shapes of questions. All match lower case."""

import re

from kb.english.prose import CONTRACTED_NOT
from kb.english.words import label_words, word_set
from kb.query import Operator


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


# The shape of a message
_LEAD_IN = r"(?:^|[,.?!] )(?:(?:and|but|so|ok|okay|also|hi|hey|then|sorry|oh)\W+)*"
YES_OR_NO = re.compile(
    rf"{_LEAD_IN}(?:is|are|was|were|does|do|did|has|have|will|would|can (?:i|we)|could (?:i|we)|got)\b"
)
OPEN_QUESTION = _words(r"what|what'?s|which|when|when'?s|where|who|who'?s|how(?! about)")
ASKS_WHAT = re.compile(r"what|how much")
FOLLOW_UP = re.compile(r"^(?:and|or)\b|\b(?:what|how) about\b")
IS_THERE = _words(r"(?:is|are) there|any|anything|something|anywhere|somewhere|which|else|others?")
WHICH_OF = _words("(?:which|any) of (?:them|those|these)|which (?:ones|are)")
AMONG_THEM = re.compile(r"^(?:(?:is|are) there )?any\b.* (?:among|in|of) (?:them|those|these)\W*$")
WHO_DOES = re.compile(r"(?:(?:and|ok|so),? )?who(?:'?s| is| are)? (?:\w+ing|\w+s)\b")
WHO_IS = re.compile(r"who(?:'?s| is| are) (?:the|your)\b")
WHAT_X = re.compile(r"\b(?:what|which) (\w+)")
CONTENTMENT = _words(
    r"th[ae]?n?[kx]\w*|ta|ty|cheers|appreciate\w*|grateful|help\w*|great|good|perfect|brilliant|lovely|nice"
    r"|awesome|wonderful|fine|all|enough|no|nothing|kind|star"
)
FAREWELL = _words(r"\w*bye|good\w*|nice|great|lovely|see|later|th[ae]?n?[kx]\w*|cheers|done|all|night")
WHICH = _words("which|whichever")
WHAT_ELSE = _words("what else")
DO_YOU_HAVE = _words(r"(?:do you|do u|have you) (?:have|got|sell|stock|carry)")
SEEKING = _words(
    r"anything|something|(?:do|have) (?:you|u) (?:have|got|sell|stock|carry|do|run)|got an?y?"
    r"|(?:is|are) there an?y? \w+ (?:on|about|for)|(?<!do )(?:i|we) (?:need|want)|looking for"
)
# Asks about something that is taken to be known, and so is no search.
FACT_QUESTION = re.compile(
    r"(?:(?:and|but|so|ok)\W+)*(?:how(?! to)|why|when|who'?s|what'?s (?:the|his|her|its|their)|do i"
    r"|what \w+ (?:is|are|does|do) the|(?:is|are|does|do|will|was) (?:the|it|they|that|this|s?he))\b"
)
CAN_YOU = _words(r"(?:can|could|do) (?:you|u)(?! (?:tell|know|give|say))")
# A help sheet is about the customer's dealings with the business, and seldom about its goods.
ABOUT_GOODS = re.compile(r"^any\b|\bdo (?:you|u) (?:sell|stock|carry)\b")
ABOUT_A_ROW = re.compile(
    r"^(?!.*\b(?:i|my|we|you|u|need|want)\b).*\b(?:it|they|(?:is|are|does) (?:the|that))\b"
)
DO_I = re.compile(r"(?:do|will|should) (?:i|we)\b")
HOW_DO_I = _words(r"(?:how|where) (?:do|can|should) (?:i|we)")
BOUNDED = re.compile(r"\b(?:under|over|below|above|than|least|most|within|up to) \W?\d")
ANYWHERE = re.compile(r"(?:, |^)(anywhere)(?= ?(?:,|$|is fine|will do))")
ANYTHING = _words("anything|something")
IS_THERE_A = re.compile(r"(?:\w+, )?(?:(?:is|are) there (?:an?y?)|any|do (?:you|u) (?:do|sell|offer)) ")
ASKS_FOR_KIND = re.compile(r"(?:any|do (?:you|u) (?:have|do|sell)(?: any)?) (?!\w+thing)\w+(?: \w+)?\W*$")
HAS_IT = _words(r"(?:does|do) (?:it|they|that) (?:have|come with|include)|(?:has|have) (?:it|they) got")
IS_IT_SO = re.compile(r"(?:(?:is|are) (?:it|that|they|this) )?")
IT = _words(
    r"it|it'?s|they|them|those|these|that(?! (?:day|is|are|has|have|\w+s)\b)|of that|this one|the \w+ one"
)
THE_ONE = _words(r"the (?:\w+ ){1,2}one")
ON_A_STREET = re.compile(r"\b(?:on|at|in) ((?:[\w']+ ){0,3}[\w']+)\W*$")
INCLUDING = re.compile(r"\b(?:counting|including|incl\.?) (?:the |any )?$")
COMPANY = re.compile(r"\b(?:with|other|another|around|and|or|for|likes?|my|our) (?:a )?$")
BOUND = re.compile(r"\b(?:under|over|above|below|than|least|most|to|from|between|and|max|min) (?:a |size )?$")
ALSO_FINE = _words(r"fine|ok|okay|works?|do|good|consider|open|take|include|add|option")
WHERE_IS = re.compile(r"\b(?:where|when|what time)(?:'?s| is| are| does| do) (?:(?:the|your) )?(\w+)")
THAN = _words("than|before|after")
OR = re.compile(r"\b(?:or|either)\b|/")
INSTEAD = _words(r"instead|rather|actually|(?:what|how) about|change|switch|make (?:it|that)")
NARROWING = _words(
    r"only|just|ones?|also|too|as well|still|same|then|there(?! (?:is|are))(?<!is there)(?<!are there)"
)
EVERYTHING = _words(
    r"altogether|overall|(?:in|of|on|over|across) (?:the|your) (?:whole|entire) \w+"
    r"|(?:in|on) (?:the|your) (?:shop|store|menu|range)(?=\W*$)|(?<=anything )at all"
)
GOODS = _words("things|items|products")
ALL_YOURS = _words(r"your|(?:you|u) (?:have|got|sell|stock|do|offer)|of all(?! (?:of )?(?:those|these|them))")
ONE = _words(r"(?<!with )(?<!under )an?|one|something|somewhere|recommend|suggest|pick")
EVERY_VARIANT = _words(r"comes? in|available|others?|else|all|both|in total|different|dates|times|options")
OTHER_DATES = _words(
    r"(?:other|more|different|all(?: the)?) (?:dates|times|days|showings|slots)|when else|(?<=on )again"
)
LETTER_SIZES = {
    _words("(?:extra|x)[ -]small"): "XS",
    _words("(?:extra|x)[ -]large"): "XL",
    _words("smalls?"): "S",
    _words("mediums?|med"): "M",
    _words("larges?"): "L",
}
HAVE_IT = _words(r"got|have|get|buy|order")
COMES_IN = _words(r"comes?|made|make|do (?:it|them|that|this)|exist")

# Stock
_PLACES = r"(?:seat|space|place|spot|slot|ticket)s?"
_LEFT = "(?:left|available|free|remaining|remains?|spare)"
_NOW = r"(?: (?:right )?now| at the mo(?:ment)?| only)?"
NEGATION = re.compile(rf"\b(?:not|no|nothing|without|hide|exclude|skip|{CONTRACTED_NOT})(?: \w+){{0,3}} $")
SOLD_OUT = _words(
    rf"(?:sold[ -]?out|out of stock|fully[ -]booked|(?:all )?booked (?:up|out)|unavailable|none left"
    rf"|(?:completely |already )?full(?= ?(?:$|[?,.!]|up|yet|already|on|now|today|tomorrow))){_NOW}"
)
IN_STOCK = _words(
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
INDIFFERENCE = _words(r"matter|mind|care|whether|either|regardless|even|includ\w+|forget|drop|or not|too")
HOW_MANY = _words(r"how (?:many|much)|number of|most|fewest|least|more|fewer|total|average|top")
HOW_MUCH = _words("how much|price|cost|quote")
HOW_MANY_OF = _words("how many|number of")
TOTAL_STOCK = _words(r"total (?:\w+ )?(?:in )?stock")
UNITS_SOLD = word_set("pair pairs ball balls bottles packs bags boxes units pieces copies tins jars rolls")
PLACES = _words(r"(?:seat|space|spot|slot)s?|places")
TAKEN_OR_MOST = _words(r"book\w*|enrol\w*|sign\w*|regist\w*|taken|sold|going|max\w*|cap\w*|total|size|most")
HOW_MANY_WHAT = _words(r"how many (\w+)")
HOW_MANY_PLACES = _words(rf"how many {_PLACES}")
FIGURE_OF_PLACES = _words(
    rf"(?<!any )(?<!at )(most|more|fewest|fewer|total) (?:free |spare |open )?"
    rf"(?:(?:place|space|spot)s(?: {_LEFT})?|seats (?:still )?(?:{_LEFT}|open)|(?<=open )seats)"
)
ALL_VARIANTS = _words(r"(?:in |across )?(?:all|both) (?:the )?\w+s|all ?together|(?:in )?total|in all")
EACH_VARIANT = _words(r"(?:all|both|each|every) (?:the )?(?:size|colou?r|finish|flavou?r|variant)(?:e?s)?")
PARTY = _words(r"(?:party|group|team) of \d+|\d+ (?:of us|people|guests|staff)")
RANKED = _words(r"most|fewest|least|more|fewer|less|top|lowest|highest|\w{3,}iest|biggest|smallest")
LEFT = _words(_LEFT)

# Prices
ON_SALE = _words(
    rf"(?:[oi]n (?:promo(?:tion)?|clearance)|on (?:sale|offer|special(?: offer)?|discount)|discounted|reduced"
    rf"|marked down|in the sale|(?<=any )(?:deals|offers|discounts|bargains)|sale (?:items?|stuff)){_NOW}"
)
FORMER_PRICE = _words(
    r"(?:original|old|former|previous|regular|usual|normal|full|list|was|compare[ -]at) price|rrp|msrp|mrp"
    r"|(?:was|were|cost) (?:it |they |that )?(?:before|originally|previously|normally|usually)(?: the \w+)?"
    r"|(?:normally|usually|originally)(?= ?\??$)|before the (?:sale|discount|offer)"
    r"|(?:reduced|down) from|used? to (?:be|cost)|how much (?:off|(?:do|would|will) i save)"
)
RANGE = _words("range")
PRICE_WORDS = word_set(
    "price cost cheap cheaper cheapest expensive dearest priciest average range tenner fiver"
)
BY_PRICE = _words("(cheapest|least expensive)|priciest|dearest|most expensive")

TOGETHER = _words(r"together|altogether|total|combined|comes? to|add up|sum|all in")

FREE = re.compile(
    r"(?:^|\b(?:any|anything|something|for|are|what'?s|that'?s|it) )(free)\b(?! (?:of|from|on|at)\b)"
)

# Figures. A message has one of these if it wants more than a cell.
SUMMARY_WORDS = {
    "average": _words(r"average|avg|mean|typical(?:ly)?|usual(?:ly)?|ballpark|roughly|normally|generally"),
    "total": _words(rf"{TOGETHER.pattern}|all|both|overall|across|each|between"),
    "range": _words(r"rang\w+|from|between|lowest|min|max|spread|var(?:y|ies)|span|cheapest|sort of|kind of"),
}
ALL_OF_THEM = _words("all|every\\w*|both|each|them|those|these|across|overall|altogether|combined|sum")
LESS = _words(r"cheaper|less|lower|shorter|quicker|lighter|smaller|fewer|younger|worse")
MORE = _words(r"dearer|pricier|more|higher|longer|heavier|bigger|larger|older|better")
MORE_OR_LESS = re.compile(r"\0 (more|less) than\b")  # straight after a name, so it is of the price
AVERAGE = _words("average|avg|mean")
BARE_DEGREES = word_set("lowest highest most least top best")
IDLE = word_set("""
    thing stuff item gear supply kit product option pair style kind sort different actually whole menu range
    average total food complete absolute ex
""")  # stems that name no wish
JOINTS = word_set("a an the on in of to for at do does is are it")
ASIDES = word_set("rn atm sz ye u ya pls plz")
CONTENT = _words(
    r"what(?:'?s| is| are) (?:(?:in|inside|on) (?:it|them)|in that|included(?=\W*$)"
    r"|(?:it|that|they) (?:about|(?:(?:good |used )?for|like)(?=\W*$)))"
    r"|what (?:does|do) (?:it|that|they) (?:include|involve|cover|do)(?=\W*$)"
)

# Diets
ALLERGY = _words(r"allerg\w+|intoleran\w+|co?eliac|free|can'?t (?:eat|have)|avoid\w*")
CONTENTS = word_set("allergen allergens contains ingredients")  # of a column that lists what is in a row
SAME_ALLERGEN = {"dairy": "milk", "lactose": "milk", "milk": "dairy", "soy": "soya", "soya": "soy"}
DENIAL = _words(rf"not?|non|without|except|{CONTRACTED_NOT}")
FREE_OF = re.compile(r"(\w+)[ -]free|(?:no|without|zero) (\w+)")
DIETS = word_set("vegan vegetarian halal kosher gluten nut dairy allergy pescatarian keto")
IMPLIED_BY = {"vegetarian": "vegan"}

# The calendar
NOW = _words(
    r"(?:right |(?<=\bon )|(?<=open )|(?<=closed )|(?<=shut )|(?<=ing ))"
    r"(?:now|at the (?:mo|moment|minute)|at present|atm)"
    r"|rn|currently (?=on|open|closed|\w+ing)|in progress|under ?way"
)
THAT_DAY = _words(r"(?:on )?(?:that|the same) (?:day|date)|that(?= (?:morning|afternoon|evening|night))")
ANY_TIME = _words(r"any ?time|all day|whenever")
# "I work till 5, what's on after that?" Up to the time, the words only say why.
FREE_FROM = re.compile(r"[^,.?!]*\b(?:at|till?|until) (?=[^,.?!]+[,.?!].*\b(after that|after(?:wards)?\W*$))")
BARE_HOUR = re.compile(r"[12]?\d(?:\.[0-5]\d)?")
LAST_NOW = re.compile(r"\bnow(?=\W*$)")
ONE_OF_ITS_DATES = _words(
    r"(?:is there|got|have you|any) (?:one|another)|the \w+day(?:'?s)? \w+|(?:on|in|for) (?:that|it)"
)
TIME_BOUND = re.compile(r"(?:after|before|until|till)\b")
NEXT = _words(r"(?:up )?next(?! (?:to|door|page))|soonest|as soon as possible|asap")
UPCOMING = _words(
    r"upcoming|coming up|still to come|rest of|later(?= (?:on\b|\0))"
)  # a day that was read is \0
SOON = _words(r"(?:with)?in the next (?:(\d{1,3}) )?(hour|minute|min)s?")
NEXT_PAGE = re.compile(r"(?:(?:ok|and|show|me|the) )*next(?: \w+)?(?: please)?\W*")
FIRST = _words(r"first(?!,| (?:i|of all|time|aid|class|floor)\b)|earliest")
LAST = _words(r"(?:(second|third)[ -](?:to[ -])?)?(?:last(?! (?:minute|name)\b)|latest|final)")
WHEN = _words(
    r"when|when'?s|(?:what|which) (?:day|date)s?|what times?|what time'?s|how (?:late|early)"
    r"|hours|(?:opening|closing) times?|^time(?=\W*$)"
)
IN_THE_PAST = _words("when (?:did|was|were)")
OPEN = _words(r"open|opens|opening|closed?|closes|closing|shuts?|(?<!\d )hours")
ONLY_OPEN = re.compile(r"(?:and )?(?:still )?(?:open|closed|shut)\b")  # "is it" goes without saying
WHOLE_WEEK = _words("hours|times|days|week|usually|normally")
SHUT = _words(r"closed|(?:is|are|be)(?: \w+){0,3} shut|(?:not|isn'?t|aren'?t|don'?t|doesn'?t) open")
STARTS = _words(r"start(?:s|ing)?|begin(?:s|ning)?|leav(?:es?|ing)|depart(?:s|ing)?|opens|kicks? off")
ENDS = _words(
    r"end(?:s|ing)?|finish(?:es|ing|ed)?|over by|done|arriv(?:es?|ing)|clos(?:es?|ing)|shuts?"
    r"|(?:be|gets?|comes?|lets?) (?:back|out)|(?:it|be) over|wraps? up"
)
ARRIVING = _words(r"still (?:catch|make|see)|(?:i|we)(?:'ll)? (?:only )?(?:arrive|get in|get there)")
HOW_LONG = _words(
    r"how long(?! (?:until|till|before|to|ago))"
    r"(?: (?:is|does|do|will) (?:it|that|they)(?: (?:run|last|take|go on))?(?: for)?)?"
)
LENGTH = _words(r"(long|short|quick)(er|est)")
LENGTH_BOUNDS = {
    Operator.AT_MOST: re.compile(r"\b(?:at most|up to|no (?:longer|more) than) $"),
    Operator.AT_LEAST: re.compile(r"\bat least $"),
    Operator.ABOVE: re.compile(r"\b(?:(?:longer|more) than|over) $"),
    Operator.BELOW: re.compile(r"\b(?:(?:shorter|less) than|under) $"),
}
UNTIL = _words("until|till?")
EARLIER_OR_LATER = _words("(before|earlier)|after|later")
RECALLING = _words("asked|showed|shown|said|mentioned|suggested|gave|told|listed")
AFTER_IT = _words(r"(?:straight |right |just )?(after|before) (?:it|that|this)(?: one)?|(after)wards")
CLASH = _words(r"clash(?:es)?|overlaps?|conflicts?|at the same time")

# Beside a day or a time, these say nothing more.
CALENDAR_FILLER = word_set("""
    open opens opening close closed closes closing shut shuts hours start starts starting begin begins end
    ends ending finish finishes finishing leave leaves leaving depart departs departing arrive arrives
    arriving happening running run runs playing showing going scheduled still right till til until between
    around time got catch make free times day date early late earlier later during speaking teaching held take
    yet did say takes place stay stays straight whens back
""")
LENGTH_FILLER = word_set("long last lasts lasting run runs take takes")
TRADE_FILLER = word_set("still currently got get left stock buy order completely right")
KINDS = word_set(
    "type category categories kind format dept department section range course path"
)  # of a column whose values are nouns for its rows
# What else a header may say, by the stem that a user says.
HEADER_SYNONYMS = {
    "size": word_set("volume format pack capacity"),
    "make": word_set("brand vendor manufacturer maker"),
    "room": word_set("venue location where"),
    "contact": word_set("email mail phone"),
}
HEADER_FILLER = word_set("number id limit name")  # beside the word of a header: "age limit"
TAGS = word_set("tag tags features amenities facilities keywords labels")


def is_of_kinds(column: str) -> bool:
    """Whether the column's values are nouns for the rows."""
    return not KINDS.isdisjoint(label_words(column)[-1:])
