"""Draws the first paper's Figure 6."""

import numpy as np
from matplotlib.figure import SubFigure
from matplotlib.patches import Rectangle

from hmn_policy.explain.drawing import LINE, label
from hmn_policy.explain.trace import Trace


def size_of(trace: Trace) -> tuple[float, float]:
    """In inches."""
    return LINE * (len(trace.encoder) + len(trace.words)) + 3.4, LINE * len(trace.places) + 2


def draw_trace(figure: SubFigure, trace: Trace) -> None:
    axes, reading = figure.add_subplot(), len(trace.encoder)
    # Each memory is scaled to its own largest weight, since a softmax over many places is pale everywhere.
    memories = [own / max(own.max(), 1e-6) for own in trace.encoder.values()]
    weights = np.column_stack([*memories, trace.decoder])
    is_decoder = np.broadcast_to(np.arange(weights.shape[1]) >= reading, weights.shape)
    for hidden, colours in ((is_decoder, "Greens"), (~is_decoder, "Blues")):
        axes.imshow(np.ma.masked_array(weights, hidden), cmap=colours, vmin=0, vmax=1, aspect="auto")
    for word, place in enumerate(trace.origins, reading):
        axes.add_patch(
            Rectangle((word - 0.5, place - 0.5), 1, 1, fill=False, color="darkorange", linewidth=1.5)
        )
    for at in range(1, len(trace.places)):
        if trace.places[at].group != trace.places[at - 1].group:
            axes.axhline(at - 0.5, color="grey", linewidth=0.5)
    axes.axvline(reading - 0.5, color="black", linewidth=0.8)
    axes.set_xticks(range(weights.shape[1]), map(label, (*trace.encoder, *trace.words)), rotation=90)
    axes.set_yticks(range(len(trace.places)), map(label, trace.places))
    note = f"\n{trace.left_out} places of least weight are left out" * bool(trace.left_out)
    axes.set_title(f"Reply, p = {trace.probability:.2g}{note}")
