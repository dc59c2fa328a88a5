"""Bounds on what a source can cost. A small file gets little time and memory, however it is made."""

MEGABYTES = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", ".jsonl", ".ndjson"), 300),
    **{".xlsx": 50, ".xlsm": 50, ".json": 100, ".yml": 10, ".yaml": 10},
}
MAX_ROWS = 2_000_000
MAX_WIDTH = 500  # columns of a source, whether they are read or not
MAX_HEADER = 500  # characters
MAX_CELL = 131_072  # characters; also the csv module's limit
MAX_DEPTH = 50  # of YAML's nesting


def most_unpacked(size: int) -> int:
    """How far a file of `size` bytes may grow through compression, aliases, shared strings or views."""
    return 3_000_000 + 60 * size
