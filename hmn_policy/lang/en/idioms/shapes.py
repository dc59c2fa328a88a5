"""The shapes of messages: questions, follow-ups, and words that widen or narrow a search."""

import re

from hmn_policy.lang.en.idioms import whole

_LEAD_IN = r"(?:^|[,.?!] )(?:(?:and|but|so|ok|okay|also|hi|hey|then|sorry|oh)\W+)*"
YES_OR_NO = re.compile(
    rf"{_LEAD_IN}(?:is|are|was|were|does|do|did|has|have|will|would|can (?:i|we)|could (?:i|we)|got)\b"
)
OPEN_QUESTION = whole(r"what|what'?s|which|when|when'?s|where|who|who'?s|how(?! about)")
ASKS_WHAT = re.compile(r"what|how much")
FOLLOW_UP = re.compile(r"^(?:and|or)\b|\b(?:what|how) about\b")
IS_THERE = whole(r"(?:is|are) there|any|anything|something|anywhere|somewhere|which|else|others?")
WHICH_OF = whole("(?:which|any) of (?:them|those|these)|which (?:ones|are)")
AMONG_THEM = re.compile(r"^(?:(?:is|are) there )?any\b.* (?:among|in|of) (?:them|those|these)\W*$")
WHO_DOES = re.compile(r"(?:(?:and|ok|so),? )?who(?:'?s| is| are)? (?:\w+ing|\w+s)\b")
WHO_DID = re.compile(r"\bwho (\w+)")
MEASURE_OF = re.compile(
    r"\b(?:how (?:much|long|big|large|heavy|high|tall|wide|old)|what (?:size|colou?r|price))"
    r" (?:is|are|for|does|do|would|will) (?:(?:the|an?|your) )?"
    r"([a-z]+(?: [a-z]+)??)(?: costs?| be| weigh)?\W*$"
)
WHERE_IS_THE = re.compile(r"\b(?:where|who)(?:'?s| is| are) the ([a-z]+(?: [a-z]+)?)\W*$")
IS_THE = re.compile(r"(?:^|\band )(?:is|are) (?:the )?([a-z]+) [\w\0]+\W*$")
# Before a value that tells of the user, and is no wish.
BACKGROUND = re.compile(
    r"\b(?:i|we)(?:'ve| have)? (?:just |already )?(?:had|did|tried|ate|saw|live in|work in)(?: an?| the)? $"
)
LIVES = re.compile(" in (?:the )?$")
SOMETHING_ELSE = whole("different|(?:something|somewhere|anything|what) else|already|a change")
CORRECTION = whole(r"sorry|i meant?|no,? wait|wait,? no|(?:scratch|scrap) that|or rather|but now|oops")
INSTEAD_OF = re.compile(r"\b(?:instead of|rather than) (?:(?:in|the|an?) )*$")
OR_ELSE = re.compile(r",? or (?:(?:else|an?|the|in|with|one|(?:some|any)(?:thing|where)) )*")
SAME_AS = whole(r"same \w+(?: \w+)? as")
LIKE = re.compile(
    r"(?:(?:some|any)(?:thing|where)|more|others?|ones) ((?:else )?(?:like|similar to) (?:the )?)$"
)
IS_SO = re.compile(r"(?:and )?(?:is|are|has|was) (?!there|you)")
WHERE_TO = whole(
    r"where (?:does|do|is|will)(?! (?:i|we)\b)(?: \w+){1,4} (?:go|going|headed|heading|to)(?=\W*$)"
)
WANTS_TO_HEAR = whole(
    r"tell|about|info\w*|details?|what\w*|how|show|describe|interested|look\w*|want|like|love|need|find|search"
    r"|know|hear\w*|see|try|got|have|do|is|recommended"
)
THE_ONLY = whole(r"(?:the|your) only(?: \w+){1,2}")
FAR_FROM = re.compile(r"\bhow (?:far|close|near)\b.* (?:from|to) (?:the |an? )?([a-z]+(?: [a-z]+)?)\W*$")
WHO_IS = re.compile(r"who(?:'?s| is| are) (?:the|your)\b")
WHAT_X = re.compile(r"\b(?:what|which) (\w+)")
CONTENTMENT = whole(
    r"th[ae]?n?[kx]\w*|ta|ty|cheers|appreciate\w*|grateful|help\w*|great|good|perfect|brilliant|lovely|nice"
    r"|awesome|wonderful|fine|all|enough|no|nothing|kind|star"
)
FAREWELL = whole(r"\w*bye|good\w*|nice|great|lovely|see|later|th[ae]?n?[kx]\w*|cheers|done|all|night")
WHICH = whole("which|whichever")
WHAT_ELSE = whole("what else")
DO_YOU_HAVE = whole(r"(?:do you|do u|have you) (?:have|got|sell|stock|carry)")
SEEKING = whole(
    r"anything|something|(?:do|have) (?:you|u) (?:have|got|sell|stock|carry|do|run)|got an?y?"
    r"|(?:is|are) there an?y? \w+ (?:on|about|for)|(?<!do )(?:i|we) (?:need|want)|looking for"
)
# Asks about something that is taken to be known, and so is no search.
FACT_QUESTION = re.compile(
    r"(?:(?:and|but|so|ok)\W+)*(?:how(?! to)|why|when|who'?s|what'?s (?:the|his|her|its|their)|do i"
    r"|what \w+ (?:is|are|does|do) the|(?:is|are|does|do|will|was) (?:the|it|they|that|this|s?he))\b"
)
CAN_YOU = whole(r"(?:can|could|do) (?:you|u)(?! (?:tell|know|give|say))")
# A help sheet is about the customer's dealings with the business, and seldom about its goods.
ABOUT_GOODS = re.compile(r"^any\b|\bdo (?:you|u) (?:sell|stock|carry)\b")
ABOUT_A_ROW = re.compile(
    r"^(?!.*\b(?:i|my|we|you|u|need|want)\b).*\b(?:it|they|(?:is|are|does) (?:the|that))\b"
)
DO_I = re.compile(r"(?:do|will|should) (?:i|we)\b")
HOW_DO_I = whole(r"(?:how|where) (?:do|can|should) (?:i|we)")
BOUNDED = re.compile(r"\b(?:under|over|below|above|than|least|most|within|up to) \W?\d")
ANYWHERE = re.compile(r"(?:, |^)(anywhere)(?= ?(?:,|$|is fine|will do))")
ANYTHING = whole("anything|something")
IS_THERE_A = re.compile(r"(?:\w+, )?(?:(?:is|are) there (?:an?y?)|any|do (?:you|u) (?:do|sell|offer)) ")
ASKS_FOR_KIND = re.compile(
    r"(?:(?:any|do (?:you|u) (?:have|do|sell|stock)(?: any)?) (?!\w+thing)\w+(?: \w+)?|\w+ \w+s)\W*$"
)
HAS_IT = whole(r"(?:does|do) (?:it|they|that) (?:have|come with|include)|(?:has|have) (?:it|they) got")
IS_IT_SO = re.compile(r"(?:(?:is|are) (?:it|that|they|this) )?")
IT = whole(
    r"it|it'?s|they|them|those|these|that(?! (?:day|is|are|has|have|\w+s)\b)|of that|this one|the \w+ one"
)
THE_ONE = whole(r"the (?:\w+ ){1,2}one")
ON_A_STREET = re.compile(r"\b(?:on|at|in) ((?:[\w']+ ){0,3}[\w']+)\W*$")
INCLUDING = re.compile(r"\b(?:counting|including|incl\.?) (?:the |any )?$")
COMPANY = re.compile(r"\b(?:with|other|another|around|and|or|for|likes?|my|our) (?:a )?$")
BOUND = re.compile(r"\b(?:under|over|above|below|than|least|most|to|from|between|and|max|min) (?:a |size )?$")
ALSO_FINE = whole(r"fine|ok|okay|works?|do|good|consider|open|take|include|add|option")
WHERE_IS = re.compile(r"\b(?:where|when|what time)(?:'?s| is| are| does| do) (?:(?:the|your) )?(\w+)")
EXCEPT = re.compile(r"\b(?:besides|apart from|aside from|other than|except(?: for)?) (?:the )?$")
LAST_OF_PHRASE = re.compile(r" ([a-z]+)(?= ?(?:$|[?,.!]|(?:in|for|under|with|please|pls)\b))")
ONLY = whole("only|just")
THAN = whole("than|before|after")
OR = re.compile(r"\b(?:or|either)\b|/")
INSTEAD = whole(r"instead|rather|actually|(?:what|how) about|change|switch|make (?:it|that)")
NARROWING = whole(
    r"only|just|ones?|also|too|as well|still|same|then|there(?! (?:is|are))(?<!is there)(?<!are there)"
)
EVERYTHING = whole(
    r"altogether|overall|(?:in|of|on|over|across) (?:the|your) (?:whole|entire) \w+"
    r"|(?:in|on) (?:the|your) (?:shop|store|menu|range)(?=\W*$)|(?<=anything )at all"
)
GOODS = whole("things|items|products")
ALL_YOURS = whole(r"your|(?:you|u) (?:have|got|sell|stock|do|offer)|of all(?! (?:of )?(?:those|these|them))")
ONE = whole(r"(?<!with )(?<!under )an?|one|something|somewhere|recommend|suggest|pick")
