"""Which columns look secret or internal. Inference leaves them out until their owner lists them."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median

from kb.english import privacy
from kb.english.headers import IDENTIFIERS
from kb.english.words import label_words, stem
from kb.parsing.cells import quantity, truth
from kb.parsing.shapes import Shape, shape_of
from kb.parsing.units import is_currency

_LOOKED_AT = 2000  # characters of a cell
_REMARK = re.compile(r"[(\[].*")  # "Secret (live)"
_KEY = re.compile(
    r"\$(?:2[aby]|argon2\w*|[156])\$\S{20}|pbkdf2[_:]|\beyJ[\w-]{10,99}\.eyJ|BEGIN [A-Z ]{0,12}PRIVATE KEY"
    r"|\b(?:[sr]k[_-](?:live|test|proj)[_-]|sk-(?=\w{20})|gh[pos]_|xox[bp]-|AKIA|AIza)[\w-]{8}"
    r"|://[^\s:/@]{1,64}:[^\s/@]{1,64}@|[?&](?:password|secret|api_?key|access_token)=\w|\bBearer [\w.-]{16}"
    r"|hooks\.slack\.com/services/|discord\.com/api/webhooks/"
)
_RANDOM = re.compile(r"[0-9a-f]{32,}|(?=(?:\D*\d+\D){3})(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9+/_=]{24,}")
_CARD = re.compile(r"(?<![\w/.-])(?:[2-6]\d{3}(?:[ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5})(?![\w-])")
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b")
_OFFICIAL = re.compile(r"\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]")  # US and UK insurance numbers


@dataclass(frozen=True)
class _Context:
    """What the rest of a table says about a column."""

    subject: set[str]  # the stems of its titles
    price: float  # what customers pay, or 0 if no column says
    is_about_people: bool


def private_columns(table: Mapping[str, Sequence[str]], titles: Collection[str]) -> dict[str, str]:
    """What each private column looks like. `titles` name the table, and `table` has its filled cells."""
    table = {header: list(dict.fromkeys(c[:_LOOKED_AT] for c in cells)) for header, cells in table.items()}
    context = _context(table, titles)
    reasons = {
        header: _by_header(header, cells, context) or _by_content(header, cells)
        for header, cells in table.items()
    }
    return {header: reason for header, reason in reasons.items() if reason}


def private_header(header: str, cells: Sequence[str] = ()) -> str | None:
    """What a header gives away, whatever the table is about. An ambiguous one needs a cell to bear it out."""
    labels = _label(header), _label(_REMARK.sub("", header))
    for reason, pattern in privacy.SENSITIVE.items():
        if any(map(pattern.search, labels)):
            return reason
    for reason, pattern, telltale in privacy.AMBIGUOUS:
        if any(map(pattern.search, labels)) and any(telltale.fullmatch(cell[:100]) for cell in cells):
            return reason
    return None


@lru_cache(maxsize=1024)
def private_field(name: str) -> bool:
    """Of a field within a cell. Its owner can't list or unlist it, so any doubt leaves it out."""
    label = _label(name)
    doubts = (privacy.SUPPLIER, privacy.PAY, *(pattern for _, pattern, _ in privacy.AMBIGUOUS))
    return bool(private_header(name) or _is_cost(label) or any(doubt.search(label) for doubt in doubts))


def _label(header: str) -> str:
    words = label_words(re.sub(r"(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", header.replace("#", " no ")))  # "APIKey"
    return " ".join(word for word in words if not is_currency(word) and not word.isdigit())


def _context(table: Mapping[str, Sequence[str]], titles: Collection[str]) -> _Context:
    words = [word for title in titles for word in label_words(title)]
    prices = [_usual_amount(cells) for header, cells in table.items() if _is_price(header)]
    is_titled = any(  # but not "guest houses"
        stem(word) in privacy.INDIVIDUALS and not privacy.PLACES.search(after)
        for word, after in pairwise([*words, ""])
    )
    names_people = any(
        privacy.WHOSE.fullmatch(_label(header)) and not _usual_amount(cells) and not _is_flag(cells)
        for header, cells in table.items()
    )
    return _Context(set(map(stem, words)), max(prices, default=0), is_titled or names_people)


def _is_cost(label: str) -> bool:
    return bool(privacy.COST.search(label) and not privacy.CHARGE.search(label))


def _is_price(header: str) -> bool:
    label = _label(header)
    return bool(
        privacy.PRICE.search(label) and not privacy.OTHER_PRICE.search(label) and not private_field(header)
    )


def _is_flag(cells: Sequence[str]) -> bool:
    return all(truth(cell) is not None and not re.search(r"\d", cell) for cell in cells)


def _usual_amount(cells: Sequence[str]) -> float:
    return median([found.amount for cell in cells[:200] if (found := quantity(cell))] or [0])


def _by_header(header: str, cells: Sequence[str], context: _Context) -> str | None:
    label = _label(header)
    is_marked = privacy.INTERNAL.search(label) and " " in label  # "Internal" alone may be said of a door
    is_indian_postcode = label == "pin code" and all(re.fullmatch(r"\d{6}", cell) for cell in cells)
    if (_is_flag(cells) and not is_marked) or is_indian_postcode:
        return None
    if reason := private_header(header, cells):
        return reason
    if _is_cost(label) and 0 < _usual_amount(cells) <= context.price:
        return privacy.MARGIN
    if privacy.SUPPLIER.search(label) and not privacy.SUPPLIER.search(" ".join(context.subject)):
        return "a supplier's details"
    if (
        privacy.PAY.search(label)
        and context.subject.isdisjoint(privacy.JOBS)
        and re.search(r"\d", "".join(cells))
    ):
        return "a person's pay"
    if not context.is_about_people or privacy.OF_BUSINESS.search(label):
        return None
    is_contact = privacy.CONTACT.search(label) or shape_of(cells) in (Shape.EMAIL, Shape.PHONE, Shape.ADDRESS)
    return privacy.DETAILS if is_contact else None


def _by_content(header: str, cells: Sequence[str]) -> str | None:
    def mostly(test: Callable[[str], object]) -> bool:
        return sum(map(bool, map(test, cells))) > len(cells) / 2

    is_code = not IDENTIFIERS.isdisjoint(label_words(header))
    if any(map(_KEY.search, cells)) or (not is_code and mostly(_RANDOM.fullmatch)):
        return privacy.KEY
    # One long code in ten passes the check digit by chance, so one among many proves nothing.
    cards = [_passes_luhn(number) for cell in cells for number in _CARD.findall(cell)]
    if sum(cards) > len(cards) / 2 or any(_is_iban(code) for cell in cells for code in _IBAN.findall(cell)):
        return privacy.BANK
    if not is_code and mostly(_OFFICIAL.fullmatch):
        return privacy.OFFICIAL
    is_warned = any(map(privacy.WARNING.search, cells)) or mostly(privacy.HINT.search)
    return privacy.NOTE if is_warned and not privacy.USAGE.search(_label(header)) else None


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def _is_iban(code: str) -> bool:
    code = code.replace(" ", "")
    return len(code) >= 15 and int("".join(str(int(sign, 36)) for sign in code[4:] + code[:4])) % 97 == 1
