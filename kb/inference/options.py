"""Shops export a variant's option as two columns: "Option1 Name" holds "Size", and "Option1 Value" "M"."""

import re
from collections.abc import Mapping
from dataclasses import replace

from kb.english.roles import OPTION_NAME, OPTION_VALUE
from kb.inference.identity import Table
from kb.schema import Column, Kind

_MOST_OPTIONS = 8  # that one pair of columns holds between them


def option_pairs(table: Table) -> dict[str, str]:
    """For each column of values, the one that says what they are."""
    names = {m[1].lower(): header for header in table if (m := re.fullmatch(OPTION_NAME, header))}
    return {
        header: name
        for header in table
        if (m := re.fullmatch(OPTION_VALUE, header)) and (name := names.get(m[1].lower()))
    }


def with_options(columns: Mapping[str, Column], table: Table) -> dict[str, Column]:
    """Users then call a column of values by the options' names."""
    named = dict(columns)
    for values, name in option_pairs(table).items():
        words = tuple(dict.fromkeys(cell.lower() for cell in table[name]))[:_MOST_OPTIONS]
        column = columns[values] if columns[values].kind is Kind.CATEGORY else Column(values, Kind.CATEGORY)
        named[values] = replace(
            column, label=words[0] if len(words) == 1 else "option", words=words, phrase="comes in {value}"
        )
    return named
