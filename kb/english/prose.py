"""The words by which prose is recognised, cut into sentences, and known to deny something."""

import re

from kb.english.words import word_set

QUESTIONS = word_set("question questions q faq faqs query")
TOPICS = word_set("topic topics subject issue problem heading keyword keywords term situation")
ANSWERS = word_set("answer answers a ans response reply solution resolution guidance policy advice")
# Text that is told and never searched, however wordy it is.
NOT_DESCRIPTIONS = word_set("""
    image photo picture thumbnail location venue directions hours opening contact file path
""")

SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DMS][rt]\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bapprox\.)\s+|\s*[\n•]\s*"
)
NEGATION = re.compile(
    r"\b(?:no|not|non|never|none|nor|neither|without|cannot|avoid\w*|except|exclud\w+|lack(?:s|ing)?|instead"
    r"|unsuitable|unlike|separately|free|zero|toxic|harmful|unsafe|prohibited|forbidden|hate|allergic"
    r"|(?:is|are|do|does|ca|wo)nt)\b|n['\u2019]t\b",
    re.IGNORECASE,
)
CONTRAST = re.compile(r";|\b(?:but|yet|though|although|however)\b", re.IGNORECASE)  # ends what is denied
