"""Which columns look secret or internal. Inference leaves them out until their owner lists them."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from statistics import median

from kb.english import privacy
from kb.english.headers import IDENTIFIERS
from kb.english.words import label_words, stem
from kb.parsing.cells import quantity, truth
from kb.parsing.units import is_currency

_LOOKED_AT = 2000  # characters of a cell
_KEY = re.compile(
    r"\$(?:2[aby]|argon2\w*|[156])\$\S{20}|pbkdf2[_:]|\beyJ[\w-]{10,99}\.eyJ|BEGIN [A-Z ]{0,12}PRIVATE KEY"
    r"|\b(?:[sr]k[_-](?:live|test|proj)[_-]|sk-(?=\w{20})|gh[pos]_|xox[bp]-|AKIA|AIza)[\w-]{8}"
    r"|://[^\s:/@]{1,64}:[^\s/@]{1,64}@"
)
_RANDOM = re.compile(r"[0-9a-f]{32,}|(?=(?:\D*\d+\D){3})(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9+/_=]{24,}")
_CARD = re.compile(r"(?<![\w/.-])[2-6]\d{3}(?:(?:[ -]?\d{4}){3}|[ -]?\d{6}[ -]?\d{5})(?![\w-])")
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b")
_OFFICIAL = re.compile(r"\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]")  # US and UK insurance numbers


def private_columns(table: Mapping[str, Sequence[str]], titles: Collection[str]) -> dict[str, str]:
    """What each private column looks like. `titles` name the table, and `table` has its filled cells."""
    subject = {stem(word) for title in titles for word in label_words(title)}
    prices = (
        header for header in table if privacy.PRICE.search(_label(header)) and not private_field(header)
    )
    price = max((_usual_amount(table[header]) for header in prices), default=0)
    reasons = {}
    for header, cells in table.items():
        different = list(dict.fromkeys(cell[:_LOOKED_AT] for cell in cells))
        if reason := _by_header(header, different, subject, price) or _by_content(header, different):
            reasons[header] = reason
    return reasons


def private_header(header: str) -> str | None:
    """What a header gives away by itself, whatever the table is about."""
    label = _label(header)
    if privacy.INTERNAL.search(label):
        return "an internal note"
    if privacy.PERSONAL.search(label):
        return "a private person's details"
    return next((reason for reason, pattern in privacy.SENSITIVE.items() if pattern.search(label)), None)


@lru_cache(maxsize=1024)
def private_field(name: str) -> bool:
    """Of a field within a cell. Its owner can't list or unlist it, so any doubt leaves it out."""
    label = _label(name)
    doubts = (privacy.SUPPLIER, privacy.PAY, privacy.BORN)
    return bool(private_header(name) or privacy.COST.fullmatch(label) or any(d.search(label) for d in doubts))


def _label(header: str) -> str:
    words = label_words(re.sub(r"(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", header))  # "APIKey"
    return " ".join(word for word in words if not is_currency(word) and not word.isdigit())


def _usual_amount(cells: Sequence[str]) -> float:
    return median([found.amount for cell in cells[:200] if (found := quantity(cell))] or [0])


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _by_header(header: str, cells: list[str], subject: set[str], price: float) -> str | None:
    label = _label(header)
    is_flag = all(truth(cell) is not None and not _has_digit(cell) for cell in cells)
    is_marked = privacy.INTERNAL.search(label) and " " in label  # "Private" alone may be said of a school
    is_indian_postcode = label == "pin code" and all(re.fullmatch(r"\d{6}", cell) for cell in cells)
    if (is_flag and not is_marked) or is_indian_postcode:
        return None
    if reason := private_header(header):
        return reason
    if privacy.COST.fullmatch(label) and price and _usual_amount(cells) <= price:
        return "a cost or margin"
    if privacy.SUPPLIER.search(label) and not privacy.SUPPLIER.search(" ".join(subject)):
        return "a supplier's details"
    if privacy.PAY.search(label) and subject.isdisjoint(privacy.JOBS):
        return "a person's pay"
    if privacy.BORN.search(label) and any(len(re.findall(r"\d", cell)) > 4 for cell in cells):
        return "a birth date"
    if privacy.ACCOUNT.search(label) and all(re.fullmatch(r"(?:\d[ -]?){12,19}", cell) for cell in cells):
        return "a card or bank number"
    if privacy.CONTACT.search(label) and subject & privacy.INDIVIDUALS:
        return "a private person's details"
    return None


def _by_content(header: str, cells: list[str]) -> str | None:
    def mostly(flags: list[object]) -> bool:
        return sum(map(bool, flags)) > len(cells) / 2

    is_code = not IDENTIFIERS.isdisjoint(label_words(header))
    if any(map(_KEY.search, cells)) or (not is_code and mostly([_RANDOM.fullmatch(c) for c in cells])):
        return "a password or key"
    # One long code in ten passes the check digit by chance, so one among many proves nothing.
    cards = [_passes_luhn(number) for cell in cells for number in _CARD.findall(cell)]
    if sum(cards) > len(cards) / 2 or any(_is_iban(code) for cell in cells for code in _IBAN.findall(cell)):
        return "a card or bank number"
    if not is_code and mostly([_OFFICIAL.fullmatch(cell) for cell in cells]):
        return "a person's official number"
    if any(map(privacy.WARNING.search, cells)) or mostly([privacy.HINT.search(cell) for cell in cells]):
        return "an internal note"
    return None


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def _is_iban(code: str) -> bool:
    code = code.replace(" ", "")
    return len(code) >= 15 and int("".join(str(int(sign, 36)) for sign in code[4:] + code[:4])) % 97 == 1
