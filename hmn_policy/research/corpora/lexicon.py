"""Which words are values, and of which columns."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from hmn_policy.dialogue import Token, Utterance
from hmn_policy.research.corpora.files import CorpusError, read_json, read_text
from hmn_policy.research.corpora.rows import NAME, column_name
from kb.query import Row

Lexicon = Mapping[str, tuple[str, ...]]  # value -> its columns


def read_lexicon(path: Path) -> Lexicon:
    """Reads an entity list (JSON: column -> values) or a KB file (`N name column value` lines)."""
    return _index(_listed_entities(path) if path.suffix == ".json" else _kb_entities(path))


def lexicon_of(rows: Iterable[Row]) -> Lexicon:
    return _index(cell for row in rows for cell in row.cells.items())


def tag(words: Iterable[str], *lexicons: Lexicon) -> Utterance:
    return tuple(
        Token(word, tuple(dict.fromkeys(column for lexicon in lexicons for column in lexicon.get(word, ()))))
        for word in words
    )


def _index(cells: Iterable[tuple[str, str]]) -> Lexicon:
    lexicon: dict[str, tuple[str, ...]] = {}
    for column, value in dict.fromkeys(cells):
        lexicon[value] = (*lexicon.get(value, ()), column)
    return lexicon


def _listed_entities(path: Path) -> list[tuple[str, str]]:
    try:
        # SMD lists its places as whole records, where the other lists hold bare values.
        return [
            (column_name(column), value.lower().replace(" ", "_"))
            for heading, entries in read_json(path).items()
            for entry in entries
            for column, value in (entry if isinstance(entry, dict) else {heading: entry}).items()
        ]
    except (AttributeError, TypeError) as error:
        raise CorpusError(f"{path}: expected an object that maps each column to a list of texts") from error


def _kb_entities(path: Path) -> Iterable[tuple[str, str]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        match line.split():
            case [_, name, column, value]:
                yield from ((NAME, name), (column, value))
            case [_, *_]:
                raise CorpusError(f"{path}:{number}: expected 'N name column value'")
