"""The names of the tables that one source holds."""

from kb.english.headers import ASIDES
from kb.english.words import label_words
from kb.sources import checked_size, documents
from kb.sources.source import Reading, Source


def tables_in(source: Source) -> tuple[list[str], list[str]]:
    """Those to read, and those that are hidden or look internal. A source that is one table has neither."""
    hidden: list[str] = []
    if source.path is None:
        from kb.sources import database

        names = database.table_names(source)
    else:
        checked_size(source.path)
        if source.path.suffix.lower() in (".xlsx", ".xlsm"):
            from kb.sources import excel

            names, hidden = excel.sheet_names(source.path)
        else:
            names = documents.list_names(Reading(source))
    asides = [name for name in names if name in hidden or ASIDES.intersection(label_words(name))]
    return [name for name in names if name not in asides], asides
