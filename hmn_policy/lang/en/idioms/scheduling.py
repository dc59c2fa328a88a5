"""Set phrases about the calendar and opening hours."""

import re

from hmn_policy.lang.en.idioms import whole
from kb.english.words import word_set
from kb.query import Operator

NOW = whole(
    r"(?:right |(?<=\bon )|(?<=open )|(?<=closed )|(?<=shut )|(?<=ing ))"
    r"(?:now|at the (?:mo|moment|minute)|at present|atm)"
    r"|rn|currently (?=on|open|closed|\w+ing)|in progress|under ?way"
)
THAT_DAY = whole(r"(?:on )?(?:that|the same) (?:day|date)|that(?= (?:morning|afternoon|evening|night))")
EVERY_DAY = whole(r"open (?:every ?day|daily|(?:7|seven) days(?: a week)?|all week(?:end)?)")
OPEN_LONGER = whole(r"(?:opens?|closes?) (?:later|earlier|longer) than(?! \W?\d| noon| mid)")
ANY_TIME = whole(r"any ?time|all day|whenever")
# "I work till 5, what's on after that?" Up to the time, the words only say why.
FREE_FROM = re.compile(r"[^,.?!]*\b(?:at|till?|until) (?=[^,.?!]+[,.?!].*\b(after that|after(?:wards)?\W*$))")
BARE_HOUR = re.compile(r"[12]?\d(?:\.[0-5]\d)?")
LAST_NOW = re.compile(r"\bnow(?=\W*$)")
ONE_OF_ITS_DATES = whole(
    r"(?:is there|got|have you|any) (?:one|another)|the \w+day(?:'?s)? \w+|(?:on|in|for) (?:that|it)"
)
TIME_BOUND = re.compile(r"(?:after|before|until|till)\b")
NEXT = whole(r"(?:up )?next(?! (?:to|door|page))|soonest|as soon as possible|asap")
UPCOMING = whole(
    r"upcoming|coming up|still to come|rest of|later(?= (?:on\b|\0))"
)  # a day that was read is \0
SOON = whole(r"(?:with)?in the next (?:(\d{1,3}) )?(hour|minute|min)s?")
NEXT_PAGE = re.compile(r"(?:(?:ok|and|show|me|the) )*next(?: \w+)?(?: please)?\W*")
FIRST = whole(r"first(?!,| (?:i|of all|time|aid|class|floor)\b)|earliest")
LAST = whole(r"(?:(second|third)[ -](?:to[ -])?)?(?:last(?! (?:minute|name)\b)|latest|final)")
WHEN = whole(
    r"when|when'?s|(?:what|which) (?:day|date)s?|what times?|what time'?s|how (?:late|early)"
    r"|hours|(?:opening|closing) times?|^time(?=\W*$)"
)
ITS_MAKING = whole(
    r"(?:where|when) (?:was|were|did) \w+ (filmed|shot|made|written|recorded|built|founded|born|come out)"
)
IN_THE_PAST = whole("when (?:did|was|were)")
OPEN = whole(r"open|opens|opening|closed?|closes|closing|shuts?|(?<!\d )hours")
ONLY_OPEN = re.compile(r"(?:and )?(?:still )?(?:open|closed|shut)\b")  # "is it" goes without saying
WHOLE_WEEK = whole("hours|times|days|week|usually|normally")
SHUT = whole(r"closed|(?:is|are|be)(?: \w+){0,3} shut|(?:not|isn'?t|aren'?t|don'?t|doesn'?t) open")
STARTS = whole(r"start(?:s|ing)?|begin(?:s|ning)?|leav(?:es?|ing)|depart(?:s|ing)?|opens|kicks? off")
ENDS = whole(
    r"end(?:s|ing)?|finish(?:es|ing|ed)?|over by|done|arriv(?:es?|ing)|clos(?:es?|ing)|shuts?"
    r"|(?:be|gets?|comes?|lets?) (?:back|out)|(?:it|be) over|wraps? up"
)
ARRIVING = whole(r"still (?:catch|make|see)|(?:i|we)(?:'ll)? (?:only )?(?:arrive|get in|get there)")
HOW_LONG = whole(
    r"how long(?! (?:until|till|before|to|ago))"
    r"(?: (?:is|does|do|will) (?:it|that|they)(?: (?:run|last|take|go on))?(?: for)?)?"
)
LENGTH = whole(r"(long|short|quick)(er|est)")
LENGTH_BOUNDS = {
    Operator.AT_MOST: re.compile(r"\b(?:at most|up to|no (?:longer|more) than) $"),
    Operator.AT_LEAST: re.compile(r"\bat least $"),
    Operator.ABOVE: re.compile(r"\b(?:(?:longer|more) than|over) $"),
    Operator.BELOW: re.compile(r"\b(?:(?:shorter|less) than|under) $"),
}
UNTIL = whole("until|till?")
UNTIL_WHEN = re.compile(r"(?:(?:and|open) )*(?:until|till?)(?: when| what time)?\W*")
EARLIER_OR_LATER = whole("(before|earlier)|after|later")
RECALLING = whole("asked|showed|shown|said|mentioned|suggested|gave|told|listed")
LATER_THAT_DAY = whole(r"(later) (?:on )?(?:that|the same) day")
AFTER_IT = whole(r"(?:straight |right |just )?(after|before) (?:it|that|this)(?: one)?|(after)wards")
CLASH = whole(r"clash(?:es)?|overlaps?|conflicts?|at the same time")

# Beside a day or a time, these say nothing more.
CALENDAR_FILLER = word_set("""
    open opens opening close closed closes closing shut shuts hours start starts starting begin begins end
    ends ending finish finishes finishing leave leaves leaving depart departs departing arrive arrives
    arriving happening running run runs playing showing going scheduled still right till til until between
    around time got catch make free times day date early late earlier later during speaking teaching held take
    yet did say takes place stay stays straight whens back visit serving trading operating
    pop drop into eat go
""")
LENGTH_FILLER = word_set("long last lasts lasting run runs take takes")
