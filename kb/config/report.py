"""How a table is read, for a person to check."""

from kb.config.document import column_lines
from kb.config.table import KBConfig, column_entry
from kb.schema import Column, Role


def describe(config: KBConfig) -> str:
    return "\n\n".join(map(_describe, config.tables))


def _describe(config: KBConfig) -> str:
    schema, source = config.schema, config.source
    place = f"{source.table!r} in {source}" if source.path and source.table else source
    width = max(len(column.name) for column in schema.columns)
    lines = [f"Each row of {place} is one {schema.noun}, known by {' and '.join(schema.key)}."]
    if answers := schema.having(Role.ANSWER):
        lines = [
            f"{place} is a help sheet: {schema.name_column.name} is matched, and {answers[0].name} is given."
        ]
    if schema.name:
        lines[0] = f"[{schema.name}] {lines[0]}"
    lines += [f"  {column.name:<{width}}  {_details(column)}" for column in schema.columns]
    if schema.variants:
        lines.append(f"Rows that share a name count as one, and differ in {' and '.join(schema.variants)}.")
    if config.left_out:
        lines.append("Left out, and never told. To add one, put its line under `columns` in kb.yml:")
    for left in config.left_out:
        lines.append(
            "\n".join(column_lines(left.column.name, column_entry(left.column))) + f"  # {left.reason}"
        )
    return "\n".join(lines + [f"Note: {note}" for note in config.notes])


def _details(column: Column) -> str:
    details = [column.kind.value, column.unit, "several a cell" * column.several, " < ".join(column.scale)]
    details.append(column.refers_to and f"refers to {column.refers_to}")
    details += [
        f"role: {column.role.value}" if column.role else "",
        column.label and f"called “{column.label}”",
    ]
    return ", ".join(filter(None, details))
