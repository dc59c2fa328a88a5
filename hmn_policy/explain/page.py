"""A whole conversation as one HTML page, which loads nothing and runs no script."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from hmn_policy.explain.reading import NO_COLUMN
from hmn_policy.explain.turns import Explanation


def write_page(explanations: Sequence[Explanation], title: str, out: Path) -> None:
    templates = Environment(
        loader=PackageLoader("hmn_policy.explain", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template("page.html").render(turns=explanations, title=title, NO_COLUMN=NO_COLUMN)
    out.write_text(page, encoding="utf-8", errors="replace")
