"""Works out what a table's columns mean, how its cells are written, and what to leave out."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from kb.english.headers import ROW_TYPES, SLUGS
from kb.english.nouns import plural
from kb.inference.identity import Table, infer_key, infer_name, infer_noun
from kb.inference.kinds import infer_column
from kb.inference.labels import with_labels
from kb.inference.options import option_pairs, with_options
from kb.inference.profile import Profile
from kb.inference.prose import help_columns, with_descriptions
from kb.inference.roles import with_roles
from kb.inference.synonyms import with_synonyms
from kb.inference.variants import infer_variants
from kb.interface import TableError
from kb.parsing.cells import BLANKS, amount
from kb.parsing.notation import DateOrder, DecimalMark, Notation, is_two_way_date, shown_dates, shown_decimal
from kb.parsing.privacy import private_columns
from kb.parsing.units import DATE, TIME, UNITS, is_currency, names_money
from kb.schema import MAX_COLUMNS, Column, Kind, Schema
from kb.sources import Reading, read_records
from kb.sources.headers import UNNAMED
from kb.sources.records import Record, Typed

_SAMPLE = 10_000  # rows, at least, that are looked at in a longer table
_RUN = 20
_FORTNIGHT = 14


@dataclass(frozen=True)
class LeftOut:
    column: Column  # how it would be listed, with nothing that comes from its cells but a known unit
    reason: str


@dataclass(frozen=True)
class Findings:
    schema: Schema
    notation: Notation
    column_notations: dict[str, Notation]  # where a column differs from the table
    left_out: tuple[LeftOut, ...]


def infer(reading: Reading, noun: str | None) -> Findings:
    """Guesses that the user should look at become notes of the reading."""
    asked = reading.source.table
    rows = _sample(read_records(reading))
    source = reading.source
    titles = [title for title in (source.path and source.path.stem, source.table) if title]
    table = _filled_columns(rows, reading)
    columns = with_options({header: infer_column(header, filled) for header, filled in table.items()}, table)

    reasons = _reasons_to_leave_out(table, len(rows), titles, reading)
    left_out = tuple(LeftOut(_bare(columns.pop(header)), reason) for header, reason in reasons.items())
    if not columns:
        raise TableError(
            f"Every column of {source} looks private or is hidden. List those to tell in a kb.yml."
        )
    table = {header: table[header] for header in columns}

    columns |= (of_help := help_columns(columns, table, titles))
    name = next(iter(of_help), None) or infer_name(list(columns.values()), table, len(rows), titles)
    columns[name] = Column(name, Kind.NAME)
    notation, column_notations = _notations(columns, table, reading)
    # A list is named for its rows, but a sheet that nobody asked for may be named "Summer".
    if source.table and (asked or source.encoding):
        noun = noun or infer_noun([source.table], name, table, len(rows))
    noun = noun or infer_noun(titles, name, table, len(rows)) or "option"
    key = infer_key(name, list(columns.values()), [row for row in rows if row.get(name)])
    profiles = [Profile(c, rows, column_notations.get(c.name, notation)) for c in columns.values()]
    columns = columns if of_help else with_descriptions(with_roles(profiles), table)
    variants = infer_variants(name, list(columns.values()), rows)
    columns = columns if of_help else with_synonyms(with_labels(columns, profiles), profiles, variants)
    return Findings(
        Schema(noun, plural(noun), tuple(columns.values()), key, variants=variants),
        notation,
        column_notations,
        left_out,
    )


def _sample(records: Iterable[Record]) -> list[Record]:
    """Evenly spaced runs, since a sorted table's first rows are all alike, and variants stand together."""
    rows, step = [], 1
    for number, record in enumerate(records):
        if number // _RUN % step == 0:
            rows.append(record)
            if len(rows) == 2 * _SAMPLE:
                rows, step = [row for at, row in enumerate(rows) if at // _RUN % 2 == 0], step * 2
    return rows


def _is_row_number(header: str, filled: list[str]) -> bool:
    unnamed = re.fullmatch(r"Column \d+|Unnamed: \d+|#|index|row|no\.?", header, re.IGNORECASE)
    return bool(unnamed) and filled[0] in ("0", "1") and all(map(str.isdigit, filled))


def _filled_columns(rows: list[Record], reading: Reading) -> dict[str, list[str]]:
    table: dict[str, list[str]] = defaultdict(list, {header: [] for header in reading.headers})
    for row in rows:
        for header, cell in row.items():
            if cell not in BLANKS:
                table[header].append(cell)
    unused = {
        header: None for header, filled in table.items() if not filled or _is_row_number(header, filled)
    }
    named = [
        repr(h) for h in unused if not UNNAMED.fullmatch(h) and h not in reading.unsaved | reading.hidden
    ]
    if named:
        reading.note(f"Left out as empty, or as only counting the rows: {', '.join(named[:MAX_COLUMNS])}.")
    if (count := len(table) - len(unused)) > MAX_COLUMNS:
        raise TableError(f"{reading.source} has {count} columns, and the limit is {MAX_COLUMNS}.")
    if not count:
        raise TableError(f"{reading.source} has no rows.")
    return {header: filled for header, filled in table.items() if header not in unused}


def _reasons_to_leave_out(
    table: Table, row_count: int, titles: list[str], reading: Reading
) -> dict[str, str]:
    private, option_names = private_columns(table, titles), option_pairs(table).values()
    reasons = {}
    for header, filled in table.items():
        if header in reading.hidden:
            reasons[header] = "is hidden in the sheet"
        elif header in private:
            reasons[header] = f"looks like {private[header]}"
        elif header in option_names:
            reasons[header] = "only says what the values beside it are"
        elif header.lower() in SLUGS and all(re.fullmatch(r"[a-z\d]+(?:-[a-z\d]+)*", c) for c in filled):
            reasons[header] = "is only a part of a web address"
        elif header.lower().endswith("type") and ROW_TYPES.issuperset(filled):
            reasons[header] = "only says how the shop's software stores the row"
        elif UNNAMED.fullmatch(header) and len(filled) <= row_count / 2:
            reasons[header] = "has no header and few cells"
    return reasons


def _bare(column: Column) -> Column:
    is_known = column.unit.lower() in UNITS or column.unit in (DATE, TIME)
    return Column(column.name, column.kind, column.unit if is_known else "", column.several)


def _notations(
    columns: dict[str, Column], table: Table, reading: Reading
) -> tuple[Notation, dict[str, Notation]]:
    """The table's, and the columns' own. Dates that can't be settled become text in `columns`."""
    numeric = [column for column in columns.values() if column.kind is Kind.NUMBER]
    written = {c.name: {cell for cell in table[c.name] if not isinstance(cell, Typed)} for c in numeric}
    dates = {column.name: written[column.name] for column in numeric if column.unit == DATE}
    amounts = {column.name: written[column.name] for column in numeric if column.unit not in (DATE, TIME)}
    notation = Notation(
        shown_decimal(set().union(*amounts.values())) or _guess_decimal(columns, amounts, reading),
        shown_dates(set().union(*dates.values())) if dates else None,
    )
    own = {name: Notation(mark) for name, cells in amounts.items() if (mark := shown_decimal(cells))}
    for name, cells in dates.items():
        if (order := shown_dates(cells)) and (order != "year-first" or notation.dates is None):
            own[name] = Notation(dates=order)
        elif notation.dates is None and (order := _order_of_programme(name, columns, table)):
            own[name] = Notation(dates=order)
            reading.note(
                f"The dates in {name!r} are read {order}, as they then fall on days close together."
                " If that is wrong, change `dates` in kb.yml."
            )
        elif notation.dates is None:
            columns[name] = Column(name, Kind.TEXT, DATE)
            example = min(filter(is_two_way_date, cells), default=min(cells))
            reading.note(
                f"{example!r} in {name!r} could be day/month or month/day, so it is"
                " only told. To search it, give it `kind: number` in kb.yml and add `dates: day-first` or"
                " `month-first`."
            )
    return notation, {name: its for name, its in own.items() if its | notation != notation}


def _order_of_programme(name: str, columns: dict[str, Column], table: Table) -> DateOrder | None:
    """Events that share a few dates are on days in a row, and not on one day in each of several months."""
    days = {cell.split()[0] for cell in table[name]}
    has_times = any(":" in cell for column in columns for cell in table[column][:1])
    if not has_times or not 1 < len(days) <= len(table[name]) / 2:
        return None
    for order in ("day-first", "month-first"):
        read = [number for day in days if (number := amount(day, DATE, Notation(dates=order).style))]
        if read and max(read) - min(read) < _FORTNIGHT:
            return order
    return None


def _guess_decimal(columns: dict[str, Column], amounts: dict[str, set[str]], reading: Reading) -> DecimalMark:
    """Where no cell shows the mark. Prices have no third decimal, so the dot of €1.200 groups thousands."""
    for name, cells in amounts.items():
        if dotted := [cell for cell in cells if re.search(r"\d\.\d{3}\b", cell)]:
            is_money = is_currency(columns[name].unit) or names_money(name)
            # But prices that are all like 1.459 are those of fuel, unless the file is a continental one.
            is_fine = len(dotted) == len(cells) and not all(re.search(r"\.\d\d0\b", cell) for cell in dotted)
            groups = is_money and (reading.source.separator == ";" or not is_fine)
            meaning, other = ("thousands", "point") if groups else ("a decimal point", "comma")
            reading.note(
                f"The dot of {min(dotted)!r} in {name!r} is read as {meaning}."
                f" If that is wrong, put `decimal: {other}` in kb.yml."
            )
            return "comma" if groups else "point"
    grouped = [(cell, name) for name, cells in amounts.items() for cell in cells if re.search(r"\d,\d", cell)]
    if grouped and reading.source.separator == ";":
        reading.note(
            "The comma of {!r} in {!r} is read as thousands.".format(*min(grouped))
            + " If that is wrong, put `decimal: comma` in kb.yml."
        )
    return "point"
