"""Works out what a table's columns mean from their headers and cells."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import mean

from kb.english.scales import everyday_words, scale_of
from kb.english.words import frequency, label_words, plain, plural, singular, stem, word_set
from kb.interface import TableError
from kb.parsing import cells
from kb.parsing.quantities import read_cell
from kb.parsing.units import DATE, TIME, UNITS, factor, header_unit, is_currency, names_money
from kb.schema import MAX_COLUMNS, Column, Kind, Schema
from kb.sources.records import Record

_SAMPLE = 10_000  # rows, at least, that are looked at in a longer table
_IDENTIFIERS = word_set("id uuid guid sku isbn ean upc ref reference code serial")
_CONTACTS = word_set("""
    phone telephone tel mobile fax postcode zip zipcode postal url website link email mail address street
    coordinates coords latitude longitude lat lon lng gps extension ext
""")
_PROSE = word_set("""
    description desc notes note summary comment comments details introduction about bio synopsis review
    remarks instructions directions blurb tagline overview plot tip tips image photo
""")
_LISTS = word_set("tags features amenities ingredients genres allergens skills languages facilities keywords")
_VAGUE = word_set("""
    data dataset table sheet book1 file export list db database kb knowledge base catalog catalogue inventory
    sample test example final new copy my our all the of info input output row record entry untitled main
    demo temp tmp result clean raw latest menu stock guide directory schedule timetable name title
""")
_CODED = re.compile(
    r"https?://\S+|www\.\S+|\S+@\S+\.\S+"  # links and mail
    r"|-?\d+\.\d{3,}, ?-?\d+\.\d{3,}"  # coordinates
    r"|0\d{2,}|\+\d{7,}|\d{12,}"  # codes
    r"|(?=(?:\D*\d){7})(?:[+(0][\d ()./-]+|\d{3}[ .-](?:\d{3}[ .-])?\d{4})"  # phones
)


@dataclass
class Findings:
    schema: Schema
    decimal_comma: bool
    day_first: bool | None
    notes: list[str] = field(default_factory=list)  # guesses that the user should look at


def infer(records: Iterable[Record], title: str, noun: str | None, where: str) -> Findings:
    """`title` is the name of the file or table, which often says what a row is."""
    rows = _sample(records)
    headers = list(dict.fromkeys(header for row in rows for header in row))
    if len(headers) > MAX_COLUMNS:
        raise TableError(f"{where} has {len(headers)} columns, and the limit is {MAX_COLUMNS}.")
    table = {
        header: [cell for row in rows if (cell := row.get(header, "")) not in cells.BLANKS]
        for header in headers
    }
    table = {
        header: filled for header, filled in table.items() if filled and not _is_row_number(header, filled)
    }
    if not table:
        raise TableError(f"{where} has no rows.")

    columns = {header: _column(header, filled) for header, filled in table.items()}
    name = max(table, key=lambda header: _name_score(columns[header], table[header], len(rows), title))
    columns[name] = Column(name, Kind.NAME)
    notes = [
        f"{header!r} is left out: it is empty or only counts rows."
        for header in headers
        if header not in table
    ]

    numeric = [column for column in columns.values() if column.kind is Kind.NUMBER]
    day_first = cells.proven_day_first({cell for c in numeric if c.unit == DATE for cell in table[c.name]})
    for column in numeric:
        filled = table[column.name]
        undecided = column.unit == DATE and day_first is None and cells.proven_day_first(filled) is None
        if undecided and (example := cells.two_way_date(filled)):
            columns[column.name] = Column(column.name, Kind.TEXT, DATE)
            notes.append(
                f"{example!r} in {column.name!r} could be day/month or month/day, so it is only told."
                " To search it, give it `kind: number` in kb.yml and add `dates: day-first` or `month-first`."
            )
    decimal_comma = _decimal_comma([column for column in numeric if column.unit != DATE], table, notes)

    noun = noun or _noun(title, name, table, len(rows))
    key = _key(name, list(columns.values()), [row for row in rows if row.get(name)])
    return Findings(Schema(noun, plural(noun), tuple(columns.values()), key), decimal_comma, day_first, notes)


def _sample(records: Iterable[Record]) -> list[Record]:
    """Evenly spaced rows, since a sorted table's first rows are all alike."""
    rows, step = [], 1
    for number, record in enumerate(records):
        if number % step == 0:
            rows.append(record)
            if len(rows) == 2 * _SAMPLE:
                rows, step = rows[::2], step * 2
    return rows


def _is_row_number(header: str, filled: list[str]) -> bool:
    unnamed = re.fullmatch(r"Column \d+|Unnamed: \d+|#|index|row|no\.?", header, re.IGNORECASE)
    return bool(unnamed) and filled[0] in ("0", "1") and all(map(str.isdigit, filled))


def _share(flags: Iterable[object]) -> float:
    return mean(1.0 if flag else 0.0 for flag in flags)


def _column(header: str, filled: list[str]) -> Column:
    words = label_words(header) or [""]
    different = list(dict.fromkeys(filled))
    if _is_yes_no(words, different, filled):
        return Column(header, Kind.YES_NO)
    is_contact = words[-1] in _CONTACTS or (
        words[0] in _CONTACTS and words[-1] in ("number", "no", "code", "1", "2")
    )
    is_identifier = words[-1] in _IDENTIFIERS or (len(words) > 1 and words[-1] in ("number", "no"))
    if is_contact or (is_identifier and (len(different) > 0.9 * len(filled) or filled[0].isdigit())):
        return Column(header, Kind.TEXT)
    if _share(_CODED.fullmatch(cell) and not _is_date(cell) for cell in different) > 0.3:
        return Column(header, Kind.TEXT)
    if (unit := _unit(header, filled)) is not None:
        return Column(header, Kind.NUMBER, unit)
    return Column(header, Kind.TEXT) if words[-1] in _PROSE else _category(header, filled, different)


def _is_date(cell: str) -> bool:
    found = read_cell(cell)
    return found is not None and found.unit == DATE


def _is_yes_no(words: list[str], different: list[str], filled: list[str]) -> bool:
    if _share(cells.truth(cell) is not None for cell in filled) < 0.9:
        return False
    spelt = {cell.lower() for cell in different}
    if spelt <= {"0", "1", "0.0", "1.0"}:
        return len(spelt) == 2 or words[0] in ("is", "has")
    if any(cell.isdigit() and cell not in "01" for cell in spelt):
        return False
    return spelt not in ({"f"}, {"n"}, {"t"}, {"none"})


def _unit(header: str, filled: list[str]) -> str | None:
    """The unit of a column of numbers, "" if it has none, and None for any other column."""
    worded = [cell for cell in filled if not any(letter.isdigit() or letter in "★⭐" for letter in cell)]
    read = {cell: read_cell(cell) for cell in set(filled).difference(worded)}
    found = [quantity for cell in filled if (quantity := read.get(cell))]
    # A few words among the numbers are normal: "free", "on request".
    if not found or len(found) < 0.85 * (len(filled) - len(worded)) or len(found) < 0.6 * len(filled):
        return None
    units = Counter(quantity.unit for quantity in found if quantity.unit)
    if not units:
        if "date" in label_words(header) and all(map(cells.is_serial_date, read)):
            return DATE
        return header_unit(header)
    unit = units.most_common(1)[0][0]
    agreeing = sum(uses for other, uses in units.items() if factor(other, unit))
    if unit == "m" and any(factor(other, "min") for other in units if other != unit):
        return "min"
    if agreeing < 0.9 * units.total() or (len(unit) == 1 and unit.isalpha() and unit.lower() not in UNITS):
        return None  # "12 Mill Lane", "4B", or prices in several currencies
    if unit in (TIME, DATE) and agreeing < len(found) / 2:
        return header_unit(header)
    stated = header_unit(header)
    return stated if stated and factor(unit, stated) and units.total() < len(found) else unit


def _category(header: str, filled: list[str], different: list[str]) -> Column:
    """Short values can be searched for, even if each occurs once. Sentences and addresses can't."""
    split = [cells.split_values(cell) for cell in different]
    several = _holds_lists(header, different, split)
    spellings = Counter(
        value for cell in filled for value in (cells.split_values(cell) if several else [cell])
    )
    values = list({plain(value): value for value, _ in reversed(spellings.most_common())}.values())
    if not values:
        return Column(header, Kind.TEXT)
    length = mean(len(value.split()) for value in values)
    repeats = len(values) <= 0.6 * spellings.total()
    if length > (6 if repeats else 3.5) or len(values) > _SAMPLE / 2:
        return Column(header, Kind.TEXT)
    if _share(re.search(r"\d(?::\d\d|\s?[ap]m)|\w{3}[.!?]$", value) for value in values) > 0.5:
        return Column(header, Kind.TEXT)  # opening hours, or short sentences
    if not repeats and _share(re.search(r"\d", value) for value in values) > 0.7:
        return Column(header, Kind.TEXT)
    scale = () if several else scale_of(values)
    return Column(header, Kind.CATEGORY, "", several, scale, (), everyday_words(header, values, scale))


def _holds_lists(header: str, different: list[str], split: list[list[str]]) -> bool:
    lists = [values for values in split if len(values) > 1]
    if not lists:
        return False
    if _LISTS.intersection(label_words(header)) or any(re.search("[;|]", cell) for cell in different):
        return True
    # "Austen, Jane" and "Portland, OR" are single values: their halves never stand alone or swap places.
    firsts = {plain(values[0]) for values in split if values}
    laters = {plain(value) for values in lists for value in values[1:]}
    is_plural = any(singular(word) != word for word in label_words(header)[-1:])
    return bool(firsts & laters) or is_plural or _share(len(values) > 2 for values in lists) > 0.2


def _name_score(column: Column, filled: list[str], row_count: int, title: str) -> float:
    """Ties go to the leftmost column."""
    words = [stem(word) for word in label_words(column.name)]
    subject = {stem(word) for word in label_words(title)}
    score = 3 * len(set(filled)) / row_count + 2 * len(filled) / row_count
    score = round(score * 2) / 2  # a duplicate or two must not outweigh coming first
    if words in (["name"], ["title"], ["full", "name"]):
        score += 4 if words != ["title"] else 3
    elif words and subject.issuperset(set(words) - {"name", "title"}):
        score += 3
    elif {"name", "title", "model", "product", "item", "label"}.intersection(words[-1:]):
        score += 1.5
    if (
        column.kind in (Kind.NUMBER, Kind.YES_NO)
        or _share(re.search(r"[^\W\d]", cell) for cell in filled) < 0.5
    ):
        score -= 4
    if {*_CONTACTS, *_PROSE}.intersection(label_words(column.name)[-1:]) or mean(map(len, filled)) > 60:
        score -= 3
    return score - 2 * bool(_IDENTIFIERS.intersection(label_words(column.name)[-1:])) - column.several


def _decimal_comma(numeric: Sequence[Column], table: dict[str, list[str]], notes: list[str]) -> bool:
    proven = cells.proven_decimal_comma({cell for column in numeric for cell in table[column.name]})
    if proven is not None:
        return proven
    for column in numeric:
        filled = table[column.name]
        dotted = [cell for cell in filled if re.search(r"\d\.\d{3}\b", cell)]
        if dotted and cells.proven_decimal_comma(filled) is None:
            is_money = is_currency(column.unit) or names_money(column.name)  # prices have no third decimal
            reading, other = ("thousands", "point") if is_money else ("a decimal point", "comma")
            notes.append(
                f"The dot of {dotted[0]!r} in {column.name!r} is read as {reading}."
                f" If that is wrong, put `decimal: {other}` in kb.yml."
            )
            return is_money
    return False


def _noun(title: str, name: str, table: dict[str, list[str]], row_count: int) -> str:
    """From a plain file name, a column such as type=restaurant, or a header such as "Dish name"."""
    constants = [
        filled[0]
        for header, filled in table.items()
        if header.lower() in ("type", "kind", "category") and len(set(filled)) == 1 < len(filled) == row_count
    ]
    from_title = [word for word in re.split(r"[\W_\d]+", title) if word]
    if any(not word.islower() and not word.istitle() and not word.isupper() for word in from_title):
        from_title = []  # "CamRestDB"
    plurals = [word for word in from_title if singular(word.lower()) != word.lower()]
    for words in (plurals, *(label_words(value) for value in constants), label_words(name), from_title):
        nouns = [noun for word in words if (noun := singular(word.lower())) not in _VAGUE | _IDENTIFIERS]
        if nouns and len(nouns[-1]) > 2 and frequency(nouns[-1]) and nouns[-1] != "column":
            return nouns[-1]
    return "option"


def _key(name: str, columns: list[Column], rows: list[Record]) -> tuple[str, ...]:
    """The name, with as few other columns as make it unique, preferring those that are seldom edited."""

    def is_unique(key: tuple[str, ...]) -> bool:
        return len({tuple(row.get(column, "") for column in key) for row in rows}) == len(rows)

    steady = [
        column for column in columns if column.kind in (Kind.CATEGORY, Kind.TEXT) and not column.several
    ]
    # An id that only counts the rows may be renumbered when they are sorted.
    counting = [str(number) for number in range(1, len(rows) + 1)]
    steady = [column for column in steady if [row.get(column.name) for row in rows] != counting]
    steady.sort(key=lambda c: (_IDENTIFIERS.isdisjoint(label_words(c.name)[-1:]), c.kind is Kind.TEXT))
    others = [column.name for column in steady if _PROSE.isdisjoint(label_words(column.name)[-1:])][:8]
    keys = ((name, *extra) for count in range(3) for extra in combinations(others, count))
    return next(filter(is_unique, keys), (name,))
