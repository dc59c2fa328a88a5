"""One turn as a PNG."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure, SubFigure

from hmn_policy.explain.drawing import LINE, font_for, plain
from hmn_policy.explain.reading_picture import GREY, draw_reading, draw_rows, height_of
from hmn_policy.explain.trace_picture import draw_trace, size_of
from hmn_policy.explain.turns import Explanation

WIDTH = 11  # inches, unless a long reply needs more
MOST_LINES = 4  # of one text

Panel = tuple[float, Callable[[SubFigure], None]]  # a height in inches, and what draws it


def draw(explanation: Explanation, out: Path) -> None:
    if not explanation.trace and not explanation.reading:
        raise ValueError("The network did not write that turn's reply. Choose another with --turn.")
    heights, drawers = zip(*_panels(explanation), strict=True)
    width = max(size_of(explanation.trace)[0], WIDTH) if explanation.trace else WIDTH
    with rc_context({"font.family": font_for("".join(_texts(explanation))), "font.size": 8.5}):
        figure = Figure(figsize=(width, sum(heights)), layout="constrained")
        parts = figure.subfigures(len(heights), 1, height_ratios=heights)
        for part, drawer in zip(parts, drawers, strict=True):
            drawer(part)
        figure.savefig(out, dpi=110, format="png", bbox_inches="tight", pad_inches=0.15)


def _panels(explanation: Explanation) -> Iterator[Panel]:
    lines = [
        ("" if at else label, line)
        for label, text in explanation.summary.items()
        for at, line in enumerate(textwrap.wrap(text, 125, max_lines=MOST_LINES, placeholder=" …"))
    ]
    yield 1.15 * LINE * len(lines) + 0.25, partial(_draw_lines, lines=lines)
    if trace := explanation.trace:
        yield size_of(trace)[1], partial(draw_trace, trace=trace)
    if reading := explanation.reading:
        yield height_of(reading), partial(draw_reading, reading=reading)
        if (lookup := explanation.lookup).rows:
            yield 1.15 * LINE * (len(lookup.rows) + 1) + 0.4, partial(draw_rows, lookup=lookup)


def _draw_lines(figure: SubFigure, lines: Sequence[tuple[str, str]]) -> None:
    axes = figure.add_subplot(ylim=(len(lines) - 0.5, -0.5))
    axes.set_axis_off()
    for at, (label, line) in enumerate(lines):
        axes.text(0, at, label, va="center", size=9.5, color=GREY)
        axes.text(0.09, at, plain(line), va="center", size=9.5, clip_on=True, in_layout=False)


def _texts(explanation: Explanation) -> Iterator[str]:
    yield from explanation.summary.values()
    if trace := explanation.trace:
        yield from map(str, (*trace.places, *trace.words))
    if reading := explanation.reading:
        yield from (weight.label for memory in reading.memories.values() for weight in memory.weights)
        yield from (cell for row in explanation.lookup.rows for cell in row.cells.values())
