"""The English of a bot that leads, other than its responses."""

import re

# Why there is no goal. The response utter_hmn_no_goal takes the place of all four.
NO_GOAL = "Name one of my {plural} that you like, and I will suggest another."
NO_TARGET = "To lead on from {topic}, I need a different {noun} to arrive at."
MALFORMED_GOAL = "Sorry, I can't read that goal. It takes the form {usage}."
UNKNOWN_ROW = 'Sorry, I don\'t know any {noun} called "{name}".'

# A question or a request, which must not be passed over in silence.
QUESTION = re.compile(
    r"\?|(?:^|[,.;!] *|\b(?:but|and|so) )(?:who|what|when|where|why|how|which|is|are|was|were|do|does|did|can"
    r"|could|will|would|should|has|have|any|tell|give|show|book|please)"
    r"(?:['\u2019]?s)?\b(?!['\u2019]t| an? \w+$)",
    re.IGNORECASE,
)
GREETING = re.compile(
    r"\b(?:h[ae]llo|hi+|hiya|hey+a?|howdy|yo|greetings|morning|afternoon|evening)\b", re.IGNORECASE
)
ANOTHER = re.compile(
    r"\b(?:else|(?:an)?other|similar|different|alternative|recommend|suggest|more|next|(?:some|any)thing)",
    re.IGNORECASE,
)
# Not knowing a row is no objection to it.
OBJECTION = re.compile(
    r"(?:\b(?:no|not|nope|nah|too|hate|dislike|boring|dull|awful|meh|pass|dont|wouldnt)\b|n['\u2019]t\b)"
    r"(?! (?:bad|wait|know|heard|seen|tried|been|read)\b)",
    re.IGNORECASE,
)
