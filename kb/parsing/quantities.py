"""Amounts, clock times and dates, in a cell or in a sentence."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from text_to_num import text2num

from kb.english.measures import CURRENCY_CODES
from kb.english.numbers import LARGE, MONEY_MULTIPLES, MONTHS, MULTIPLES, SMALL
from kb.parsing.units import DATE, TIME, UNITS, factor, is_currency


class Style(NamedTuple):
    """How to read what can be read two ways: "1,200" and "01/02/2024"."""

    decimal_comma: bool = False
    day_first: bool = True


@dataclass(frozen=True)
class Quantity:
    start: int
    end: int
    amount: float
    unit: str = ""
    days: int = 1  # of a date: "March 2024" lasts 31
    yearless: bool = False  # a date such as "5 March", counted in LEAP_YEAR
    half_day_open: bool = False  # a time such as "7:30", which may be morning or evening


ENGLISH = Style()
LEAP_YEAR = 2000
LONGEST_QUANTITY = 200  # characters of a cell that holds one
_MONTH = "(?:sept|" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS.split()) + r")\b"
ZERO_TO_TWELVE = SMALL.split("|")[:13]
_HOURS = "|".join(ZERO_TO_TWELVE)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_GROUPING = "[,.'\u2019\u00a0\u202f]"
_SIGN = rf"(?:us|nz|[ac])?\$|[€£¥₹]|(?:{'|'.join(sorted(CURRENCY_CODES))}|kr|rs)\.?"

_CLUE = re.compile(rf"\d|\b(?:{SMALL}|{LARGE}|{_MONTH}|noon|midday|midnight|half|dozen|an hour|a kilo)\b")
_QUANTITY = re.compile(
    rf"""(?<!\w)(?:
      (?P<date>(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?(?P<mark>[-/.])\d\d?(?P=mark)(?:\d{{4}}|\d\d))(?![-/.]?\d)
        |{_DAY}(?:\ of\ |[ -]|\.\ ){_MONTH}(?:,?\ \d{{4}}\b|-\d{{4}}\b|-\d\d\b)?
        |{_MONTH}\.?\ {_DAY}\b(?:,?\ \d{{4}}\b)?
        |{_MONTH}(?:\ \d{{4}}\b)?)
        (?:[t ](?P<date_time>\d\d?:\d\d)(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:\d\d)?)?
    | (?:(?P<past>half|quarter)\ past\ |(?P<to>quarter\ to\ )|(?:(?<=at\ )|(?<=til\ )|(?<=till\ ))half\ )
        (?P<spoken_hour>\d\d?|{_HOURS})\b
    | (?P<hour>\d\d?|{_HOURS})(?:[:.](?P<minute>[0-5]\d)(?::[0-5]\d)?)?
        \s?(?P<half_day>[ap]\.m\b\.?|[ap]m\b|o['\u2019]?clock\b)
    | (?P<clock>\d{{1,3}}:[0-5]\d(?::[0-5]\d)?(?!\d)|(?:noon|midday|midnight)\b)
    | (?P<minus>(?<![\d%€$£.-])[-\u2212])?(?:(?P<sign>{_SIGN})\s?)?
        (?P<digits>[1-9]\d{{0,2}}(?:{_GROUPING}\d{{3}}(?!\d))+(?:[.,]\d+)?
          |[1-9]\d{{0,2}}(?:\ \d00(?!\d)|(?:\ \d{{3}})+(?=[.,]\d|\ ?[€$£]))(?:[.,]\d+)?
          |\d+(?:[.,]\d+)?(?:e[+-]\d\d?\b)?|(?<!\.)\.\d+)
    | (?P<spelt>(?:a\ (?:{LARGE})|{SMALL}|{LARGE})\b
        (?:(?:[ -]|(?:(?<=hundred)|(?<=thousand))\ and\ )(?:{SMALL}|{LARGE})\b){{0,8}})
    | (?P<idiom>half\ an?(?=\ (?:hour|kilo|mile|lit|day))|an?(?=\ (?:hour|kilo)\b)|a\ dozen\b)
    )""",
    re.VERBOSE,
)
_SUFFIX = re.compile(r"""[ \u00a0\u202f-]?(km/h|°[cf]?|[%€$£¥₹"]|m2|[^\W\d_]+(?![\w'\u2019]))""")
_AND_A_HALF = re.compile(r" and a half\b")
_DECIMALS = re.compile(rf" point ({SMALL})\b")
_MINUTES = re.compile(r"(?: and | ?)(\d\d?)(?: ?(?:minutes?|mins?|m)\b|(?<=h\d\d)\b)")
_PRONOUN_BEFORE = re.compile(
    r"\b(?:the|which|that|this|another|other|each|any|first|second|third|fourth|fifth|last|\w+est) $"
)
_COMPARISON_BEFORE = re.compile(r"\b(?:than|least|most|under|over|above|below|between|exactly|up to) $")
_RANGE_AFTER = re.compile(rf" (?:or|to|and) (?:\d|(?:{SMALL}|more|less|fewer)\b)")
_DATE_BEFORE = re.compile(r"\b(?:in|before|after|since|until|from|during|by|between|and|to) $|^$")


def quantities(text: str, nouns: frozenset[str] = frozenset(), style: Style = ENGLISH) -> Iterator[Quantity]:
    """Every quantity in a text. `nouns` are further words that count as units: "stars", "pages"."""
    lower = text.lower()
    if len(lower) != len(text):  # "İ" grows, which would shift every offset
        lower = "".join(letter.lower()[0] for letter in text)
    at = 0 if _CLUE.search(lower) else len(text)
    while match := _QUANTITY.search(lower, at):
        if match["date"]:
            found = _date(match, style)
        elif match["hour"] or match["spoken_hour"] or match["clock"]:
            found = _time(match)
        else:
            found = _amount(match, text, nouns, style)
        at = found.end if found else match.end()
        if found:
            yield found


def read_cell(cell: str, style: Style = ENGLISH) -> Quantity | None:
    """The one quantity that a cell holds, in any unit: "€78", "from 12 pages", "4.5/5", "$9 per night"."""
    if len(cell) > LONGEST_QUANTITY:
        return None
    if re.fullmatch(r"-?\d{1,15}(?:\.\d\d?)?", cell):
        return Quantity(0, len(cell), float(cell))
    if re.fullmatch("[★⭐\ufe0f]+☆*", cell):
        return Quantity(0, len(cell), cell.count("★") + cell.count("⭐"))
    cell = re.sub(r"(?<=\d) (?=\d{3}\b)", "\u00a0", cell)  # within one cell, "1 250" is one number
    cell = re.sub(r"^\(([€$£]?[\d.,]+)\)$", r"-\1", cell)  # as accountants write it
    cell = re.sub(r"^([€$£])-", r"-\1", cell)
    cell = re.sub(r"^(?:(US|NZ)|(A)U?|(C)A?) ?\$", r"\1\2\3$", cell)  # "AU $89"
    cell = re.sub(r"^(\d+) of \d+$", r"\1", cell)  # "2 of 24" places
    found = next(quantities(cell, frozenset(re.findall(r"[^\W\d_]+", cell.lower())), style), None)
    if found is None or not re.fullmatch(
        r"(?:from|about|approx\.?|ca?\.|[~≈+])? ?", cell[: found.start].lower()
    ):
        return None
    rest = r"[+*.]?|[.,]-| ?(?:/|out of) ?(?:5|10|100)| ?(?:/|per |an? ) ?[a-z]+| (?:each|pp|old|ft)"
    return found if re.fullmatch(rest, cell[found.end :].lower()) else None


def with_shared_unit(text: str, low: Quantity, high: Quantity) -> str | None:
    """The lower end of "1 to 2 hours", "6-8pm" or "20-30k", with what is written only after the upper end."""
    if low.unit or not re.fullmatch(r" ?[-\u2013] ?| (?:to|and|or) ", text[low.end : high.start].lower()):
        return None
    upper = re.fullmatch(rf"([\d.,]+|(?:{SMALL})\b)([ -]?[^\d:]+)", text[high.start : high.end].lower())
    if upper is None or high.unit == DATE:
        return None
    completed = text[low.start : low.end] + upper[2]
    whole = read_cell(completed)
    return completed if whole and whole.unit == high.unit.lower() and whole.amount <= high.amount else None


def decimal_mark(cell: str) -> str | None:
    """The decimal mark that a cell proves: "4,5" and "1.200.000" prove a comma, "1,200" nothing."""
    digits = re.search(r"\d[\d.,]*\d", cell)
    return _proven_mark(digits[0]) if digits else None


def day_comes_first(cell: str) -> bool | None:
    """What a date such as 25/03/2024 proves about its column."""
    parts = re.match(r"(\d\d?)([-/.])(\d\d?)\2\d\d", cell)
    if parts and (int(parts[1]) > 12 or parts[2] == "."):
        return True
    return False if parts and int(parts[3]) > 12 else None


def _proven_mark(digits: str) -> str | None:
    marks = re.findall("[.,]", digits)
    if not marks or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        return None
    if marks.count(marks[-1]) > 1:
        return "." if marks[-1] == "," else ","
    return marks[-1]


def _from_digits(digits: str, style: Style) -> float:
    mark = _proven_mark(digits) or ("," if style.decimal_comma else ".")
    return float(re.sub(rf"[^\de+\-{mark}]", "", digits).replace(",", "."))


def _from_words(match: re.Match[str]) -> tuple[float, int]:
    """The longest run of the words that is one number, and its end: "two three" is two numbers."""
    words = match["spelt"]
    while True:
        try:
            return text2num(re.sub("^a ", "one ", words), "en"), match.start() + len(words)
        except ValueError:
            words = re.sub(r"(?: and)?[ -]\w+$", "", words)


def _amount(match: re.Match[str], text: str, nouns: frozenset[str], style: Style) -> Quantity | None:
    lower, start, end = match.string, match.start(), match.end()
    if match["digits"]:
        amount = _from_digits(match["digits"], style) * (-1 if match["minus"] else 1)
    elif match["spelt"]:
        amount, end = _from_words(match)
        if decimals := _DECIMALS.match(lower, end):
            amount, end = float(f"{amount}.{text2num(decimals[1], 'en')}"), decimals.end()
    else:
        amount = 0.5 if "half" in match["idiom"] else 12 if "dozen" in match["idiom"] else 1
    if half := _AND_A_HALF.match(lower, end):
        amount, end = amount + 0.5, half.end()

    unit = text[match.start("sign") : match.end("sign")].rstrip(".") if match["sign"] else ""
    multiples = MULTIPLES | MONEY_MULTIPLES if unit else MULTIPLES
    if (suffix := _SUFFIX.match(lower, end)) and suffix[1] in multiples:
        amount, end = amount * multiples[suffix[1]], suffix.end()
        suffix = _SUFFIX.match(lower, end)
    if suffix and _is_unit(suffix, unit, nouns):
        unit, end = unit or text[suffix.start(1) : suffix.end()], suffix.end()
    if factor(unit, "h") == 1:
        if minutes := _MINUTES.match(lower, end):
            amount, unit, end = amount * 60 + int(minutes[1]), "min", minutes.end()
        elif half := _AND_A_HALF.match(lower, end):
            amount, end = amount + 0.5, half.end()

    if lower[end : end + 1].isalnum():  # "2nd", "4x4", "221b"
        return None
    if match["spelt"] == "one" and amount == 1 and not _one_counts(lower, start, end, unit):
        return None
    if match["digits"] and not unit and re.search(r"[a-z]-$", lower[max(start - 2, 0) : start]):
        return None  # "covid-19"
    return Quantity(start, end, amount, unit)


def _is_unit(suffix: re.Match[str], sign: str, nouns: frozenset[str]) -> bool:
    word, rest = suffix[1], suffix.string[suffix.end() :]
    if word in "€$£¥₹" and rest[:1].isdigit():  # the next number's: "50-€100"
        return False
    if sign:
        return is_currency(word)
    if word == "in":  # "under 50 in the north"
        return not rest or suffix[0] == word
    return word in UNITS or word in nouns


def _one_counts(lower: str, start: int, end: int, unit: str) -> bool:
    """Whether "one" is a number, as in "one star" and "more than one", and not a pronoun."""
    before = lower[max(start - 20, 0) : start]
    if unit:
        return not _PRONOUN_BEFORE.search(before) or lower[start + 3] == "-"
    if _PRONOUN_BEFORE.search(before):
        return False
    return bool(_COMPARISON_BEFORE.search(before) or _RANGE_AFTER.match(lower, end))


def _time(match: re.Match[str]) -> Quantity | None:
    if clock := match["clock"]:
        clock = {"noon": "12:00", "midday": "12:00", "midnight": "24:00"}.get(clock, clock)
        return Quantity(*match.span(), _minutes(clock), TIME, half_day_open=clock[1] == ":")
    written = match["hour"] or match["spoken_hour"]
    hour = int(written) if written.isdigit() else ZERO_TO_TWELVE.index(written)
    if match["spoken_hour"]:
        minutes = -15 if match["to"] else 15 if match["past"] == "quarter" else 30
        return Quantity(*match.span(), hour * 60 + minutes, TIME, half_day_open=True)
    is_open = match["half_day"][0] == "o"
    if not is_open:
        hour = hour % 12 + (12 if match["half_day"][0] == "p" or hour > 12 else 0)
    return Quantity(*match.span(), hour * 60 + int(match["minute"] or 0), TIME, half_day_open=is_open)


def _minutes(clock: str) -> float:
    return sum(int(part) * size for part, size in zip(clock.split(":"), (60, 1, 1 / 60), strict=False))


def _date(match: re.Match[str], style: Style) -> Quantity | None:
    written = match["date"]
    numbers = [int(digits) for digits in re.findall(r"\d+", written)]
    year: int | None
    day: int | None
    if name := re.search(_MONTH, written):
        if not numbers and not _is_month(match):
            return None
        month = [full[:3] for full in MONTHS.split()].index(name[0][:3]) + 1
        day = numbers.pop(0) if numbers and numbers[0] < 100 else None
        year = numbers[0] if numbers else None
    elif re.match(r"\d{4}", written):
        year, month, day = numbers
    else:
        proven = day_comes_first(written)
        day, month, year = numbers
        if not (style.day_first if proven is None else proven):
            day, month = month, day
    if year is not None and year < 100:
        year += 2000 if year < 69 else 1900
    try:
        first = date(year or LEAP_YEAR, month, 1 if day is None else day)
    except ValueError:
        return None
    days = 1 if day else calendar.monthrange(first.year, month)[1]
    amount = first.toordinal() + _minutes(match["date_time"] or "0") / 1440
    return Quantity(*match.span(), amount, DATE, days, yearless=year is None)


def _is_month(match: re.Match[str]) -> bool:
    """Whether a month's name without day or year is one: "in May", but not "may I"."""
    before = match.string[max(match.start() - 10, 0) : match.start()]
    if match["date"] == "may" and match.string.startswith((" i ", " we "), match.end()):
        return False
    return match["date"] in MONTHS.split() and bool(_DATE_BEFORE.search(before))
