"""Set phrases, as patterns and sets of words. All match lower case."""

import re


def whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")
