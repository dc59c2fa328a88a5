"""Words that choose among a thing's sizes, colours and dates."""

import re

from hmn_policy.lang.en.idioms import whole

EVERY_VARIANT = whole(r"comes? in|available|others?|else|all|both|in total|different|dates|times|options")
OTHER_DATES = whole(
    r"(?:other|more|different|all(?: the)?) (?:dates|times|days|showings|slots)|when else|(?<=on )again"
)
LETTER_SIZES = {
    whole("(?:extra|x)[ -]small"): "XS",
    whole("(?:extra|x)[ -]large"): "XL",
    whole("smalls?"): "S",
    whole("mediums?|med"): "M",
    whole("larges?"): "L",
}
BEFORE_A_CHOICE = re.compile(r"\b(?:the|an?|in|size) $")
ONE_UNIT = whole("(?<!half )(?<!of )(?<!than )(?<!under )(?<!over )(?:the|a) (kilo|litre|liter|metre|meter)")
HAVE_IT = whole(r"got|have|get|buy|order")
COMES_IN = whole(r"comes?|made|make|do (?:it|them|that|this)|exist")
