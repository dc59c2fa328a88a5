"""The little English grammar that replies need."""

import re
from collections.abc import Sequence
from datetime import date

from kb.english.words import word_set

_IRREGULAR = {"is": "are", "has": "have", "does": "do", "was": "were", "goes": "go"}
_AUXILIARIES = word_set("is are was were can will may must")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_NUMBER_WORDS = word_set("""
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    million half dozen
""")
# Not `strftime`, which follows the machine's locale.
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = "January February March April May June July August September October November December".split()
_COMPASS = re.compile(r"(north|south)?[ -]?(east|west)?|(city |town )?cent(re|er)", re.IGNORECASE)
_PEOPLE = word_set("""
    person doctor dentist teacher tutor trainer coach employee staff member player artist author lawyer
    therapist nurse contact customer student candidate consultant agent driver actor musician physician
    professor instructor expert colleague volunteer plumber electrician sitter babysitter photographer vet
    psychologist counsellor counselor stylist surgeon accountant
""")


def joined(items: Sequence[str], conjunction: str = "and") -> str:
    """ "a, b and c", with a comma before the last where an item has a conjunction of its own."""
    if len(items) < 2:
        return "".join(items)
    comma = "," if any(" and " in item or " or " in item for item in items[:-1]) else ""
    return f"{', '.join(items[:-1])}{comma} {conjunction} {items[-1]}"


def either(items: Sequence[str]) -> str:
    return joined(items, "or")


def shortened(items: Sequence[str], count: int, conjunction: str = "and") -> str:
    """The first items of `count`: "a, b and 3 more"."""
    return joined([*items, f"{count - len(items)} more"] if count > len(items) else items, conjunction)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def with_article(noun: str) -> str:
    starts_with_vowel = re.match(
        r"(?!uni|us[eu]|eu|one)[aeiou]|hour|(?-i:[AEFHILMNORSX][A-Z])", noun, re.IGNORECASE
    )
    return f"{'an' if starts_with_vowel else 'a'} {noun}"


def as_place(value: str) -> str:
    return f"the {value}" if value and _COMPASS.fullmatch(value) else value


def in_plural(predicate: str) -> str:
    """ "serves Thai food" becomes "serve Thai food"."""
    verb, space, rest = predicate.partition(" ")
    return _base_form(verb) + space + rest


def negated(predicate: str) -> str | None:
    """None where the predicate doesn't start with a verb that it knows how to negate."""
    verb, space, rest = predicate.partition(" ")
    if verb in _AUXILIARIES:
        return ("cannot" if verb == "can" else f"{verb} not") + space + rest
    return f"does not {in_plural(predicate)}" if _base_form(verb) != verb else None


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def bare_number(said: str) -> str:
    """ "4 stars" is "4", for a phrase that brings its own noun."""
    first, *rest = re.split(r"\s+|(?<=\w)-(?=[a-z])", said.strip())
    return first if rest and not _NUMBER_WORDS.intersection(rest) and all(map(str.isalpha, rest)) else said


def spoken_date(day: date, today: date) -> str:
    """Far from today the weekday says nothing, and within this year the year goes without saying."""
    weekday = f"{_DAYS[day.weekday()]} " if abs((day - today).days) < 366 else ""
    return f"{weekday}{day.day} {_MONTHS[day.month - 1]}" + ("" if day.year == today.year else f" {day.year}")


def is_person(noun: str) -> bool:
    return noun.lower().rpartition(" ")[2] in _PEOPLE


def _base_form(verb: str) -> str:
    if verb in _IRREGULAR or verb.endswith("ss"):
        return _IRREGULAR.get(verb, verb)
    return re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|s$", "", re.sub(r"(?<=\w\w)ies$", "y", verb))
