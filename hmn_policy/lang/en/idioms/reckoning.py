"""Words that ask for a sum, an average or a comparison."""

import re

from hmn_policy.lang.en.idioms import whole
from kb.english.words import word_set

TOGETHER = whole(r"together|altogether|total|combined|comes? to|add up|sum|all in")

# A message has one of these if it wants more than a cell.
SUMMARY_WORDS = {
    "average": whole(r"average|avg|mean|typical(?:ly)?|usual(?:ly)?|ballpark|roughly|normally|generally"),
    "total": whole(rf"{TOGETHER.pattern}|all|both|overall|across|each|between"),
    "range": whole(r"rang\w+|from|between|lowest|min|max|spread|var(?:y|ies)|span|cheapest|sort of|kind of"),
}
ALL_OF_THEM = whole("all|every\\w*|both|each|them|those|these|across|overall|altogether|combined|sum")
LESS = whole(r"cheaper|less|lower|shorter|quicker|lighter|smaller|fewer|younger|worse")
MORE = whole(r"dearer|pricier|more|higher|longer|heavier|bigger|larger|older|better")
MORE_OR_LESS = re.compile(r"\0 (more|less) than\b")  # straight after a name, so it is of the price
AVERAGE = whole("average|avg|mean")
BARE_AVERAGE = re.compile(rf"(?:(?:and|ok|so|what'?s|what|is|about|the|their|on),? )*({AVERAGE.pattern})\W*")
ROUGHLY = re.compile(r"(?:\b(?:around|(?<!what )(?<!how )about|roughly|approx\w*\.?|circa) |~ ?)\W?$")
OF_GROUPS = whole(r"(?:which|what) (\w+) (?:ha(?:s|ve) the (?:most|fewest|least) (\w+)|.* on average)")
NOT_THE_MOST = whole(
    r"not (?:the |your )?(?:very )?(?:(?:most|least) \w+|cheapest|dearest|priciest|\w+(?:gg|ll|i)est)"
)
OF_ONE_OUTING = whole("how (?:far|long) (?:is|does|would|will|do) (?:it|i|we)")
IN_EACH = whole(r"(?:in|for|from|of) (?:each|every) (\w+)|per (\w+)")
PER_MEASURE = whole(
    r"per (?:100 ?)?(g|gram|kg|kilo|l|litre|liter|ml|oz|ounce|lb|metre|meter|square \w+|sq ?\w+)"
)
_UNDER, _OVER = r"(?:under|below|less than) \W?\d[\w.]*", r"(?:over|above|more than) \W?\d[\w.]*"
EITHER_END = whole(rf"{_UNDER},? or {_OVER}|{_OVER},? or {_UNDER}")
BARE_DEGREES = word_set("lowest highest most least top best")
