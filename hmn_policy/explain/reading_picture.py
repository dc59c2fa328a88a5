"""Draws how the network for tables read a message, and the rows behind the reply."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from hmn_policy.explain.drawing import LINE, label
from hmn_policy.explain.lookup import Lookup
from hmn_policy.explain.reading import NO_COLUMN, Memory, Reading, Weight

MOST_COLUMNS = 8  # of the rows that are drawn
GREEN, BLUE, RED, LIT, GREY = "#2f9e6b", "#2f6fd0", "#d1493f", "#ffe9a8", "#59636e"


def height_of(reading: Reading) -> float:
    """In inches."""
    return LINE * _slots(reading) + 0.7


def draw_reading(figure: SubFigure, reading: Reading) -> None:
    *memories, pointers = figure.subplots(1, len(reading.memories) + 1)
    for axes, (title, memory) in zip(memories, reading.memories.items(), strict=True):
        _draw_memory(axes, title, memory, reading)
    _draw_pointers(pointers, reading)


def draw_rows(figure: SubFigure, lookup: Lookup) -> None:
    """Of a wide table, the columns that the reply copied from come first."""
    copied = {source.column for source in lookup.sources}
    kept = sorted(lookup.columns, key=lambda column: column not in copied)[:MOST_COLUMNS]
    columns = [column for column in lookup.columns if column in kept]
    longest = 150 // len(columns)  # characters
    texts = [[label(row.cells.get(column, ""), longest) for column in columns] for row in lookup.rows]
    headers = [label(column, longest) for column in columns]
    axes = figure.add_subplot()
    axes.set_axis_off()
    _title(axes, "Rows, with the reply's cells lit")
    table = axes.table(
        texts,
        [[LIT if lookup.has_copied(row, column) else "white" for column in columns] for row in lookup.rows],
        colLabels=headers,
        colWidths=[max(map(len, column)) + 3 for column in zip(headers, *texts, strict=True)],
        colColours=["#f1f3f5"] * len(columns),
        cellLoc="left",
        colLoc="left",
        bbox=(0, 0, 1, 1),
    )
    table.auto_set_font_size(False)
    for cell in table.get_celld().values():
        cell.set_edgecolor("#d9dde2")
        cell.PAD = 0.04


def _draw_memory(axes: Axes, title: str, memory: Memory, reading: Reading) -> None:
    note = f" ({memory.left_out} left out)" * bool(memory.left_out)
    _title(axes, f"Attention to {title.lower()}{note}")
    _draw_bars(axes, memory.weights, [GREEN] * len(memory.weights), reading.largest_share, _slots(reading))


def _draw_pointers(axes: Axes, reading: Reading) -> None:
    _title(axes, "Where each wish pointed")
    chances = [(pointer.said, pointer.chances[0]) for pointer in reading.pointers]
    weights = [Weight(f"“{said}” → {chance.label}", chance.share) for said, chance in chances]
    colours = [RED if chance.label == NO_COLUMN else BLUE for _, chance in chances]
    _draw_bars(axes, weights, colours, 1, _slots(reading))


def _draw_bars(
    axes: Axes, weights: Sequence[Weight], colours: Sequence[str], full: float, slots: int
) -> None:
    """Each label stands on its own pale bar, so that panels are as wide whatever their labels."""
    axes.barh(range(len(weights)), [each.share for each in weights], 0.86, color=colours, alpha=0.35)
    for at, each in enumerate(weights):
        axes.text(full * 0.02, at, label(each.label, 34), va="center")
        axes.text(full * 1.19, at, f"{each.share:.0%}", va="center", ha="right", color=GREY)
    if not weights:
        axes.text(0, 0, "none", va="center", color=GREY)
    axes.set(xlim=(0, full * 1.22), ylim=(slots - 0.5, -0.5))
    axes.set_axis_off()


def _title(axes: Axes, text: str) -> None:
    axes.set_title(text, loc="left", size=9, weight="bold")


def _slots(reading: Reading) -> int:
    return max(1, len(reading.pointers), *(len(memory.weights) for memory in reading.memories.values()))
