"""The words by which prose is recognised, cut into sentences, and known to deny something."""

import re

from kb.english.words import word_set

# Words of headers, in the singular.
QUESTIONS = word_set("question q faq query ask enquiry inquiry")
TOPICS = word_set("topic subject issue problem heading keyword term situation policy article symptom intent")
ANSWERS = word_set("answer a ans response reply solution resolution fix guidance policy advice say tell")
BODIES = word_set("body content text wording detail info information explanation message html")
# In the name of a help sheet, or of a column that a help desk adds to it.
HELP = word_set("help faq kb knowledge support policy article helpful vote troubleshooting")
ASKING = re.compile(
    r"(?:how|what|where|when|why|can|do|does|is|are) (?:\w+ )?(?:i|we|you|my|your)\b|.*\?$", re.IGNORECASE
)
ADDRESSING = re.compile(r"\b(?:we|our|us|you|your|please)\b", re.IGNORECASE)  # as a business does a customer
# Text that is told and never searched, however wordy it is.
NOT_DESCRIPTIONS = word_set("""
    image photo picture thumbnail location venue directions hours opening contact file path
""")

SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DMS][rt]\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bapprox\.)\s+|\s*[\n•]\s*"
)
# "Don't" and "dont", but not "want" or "different".
CONTRACTED_NOT = (
    r"\b(?:is|are|was|were|do|does|did|has|have|had|ca|wo|ai|could|would|should|need|must)n['\u2019]?t"
)
NEGATION = re.compile(
    r"\b(?:no|not|non|never|none|nor|neither|without|cannot|avoid\w*|except|exclud\w+|lack(?:s|ing)?|instead"
    r"|unsuitable|unlike|separately|free|zero|toxic|harmful|unsafe|prohibited|forbidden|hate|allergic"
    rf"|{CONTRACTED_NOT})\b",
    re.IGNORECASE,
)
CONTRAST = re.compile(r";|\b(?:but|yet|though|although|however)\b", re.IGNORECASE)  # ends what is denied
