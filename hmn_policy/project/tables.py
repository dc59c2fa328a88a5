"""Adds tables to a project's kb.yml, and keeps what its owner wrote there."""

import filecmp
from pathlib import Path

from hmn_policy.project.changes import Change
from hmn_policy.project.new import BOT_FOLDER, plan_bot_folder, plan_copies
from kb.config import KBConfig
from kb.config.editing import join_documents, with_reference
from kb.config.several import together
from kb.text import read_text


def plan_tables(project: Path, config: KBConfig, link: bool) -> list[Change]:
    folder = project / BOT_FOLDER
    kb_yml = folder / "kb.yml"
    if not kb_yml.exists():
        return plan_bot_folder(project, config, link)
    old = KBConfig.load(kb_yml).tables
    new = [table for table in config.tables if not any(_is_same(known, table, folder) for known in old)]
    if not new:
        return []

    tables = together([*old, *new]).tables
    copies, added = plan_copies(folder, tables[len(old) :], link)
    text = read_text(kb_yml)
    if not old[0].schema.name:
        text = join_documents({tables[0].schema.name: text})
    text = join_documents({table.schema.name: table.to_yaml(folder) for table in added}, onto=text)
    for before, after in zip(old, tables, strict=False):
        for column in after.schema.columns:
            if column.refers_to != before.schema.column(column.name).refers_to:
                text = with_reference(text, after.schema.name, column)
    return [*copies, Change(kb_yml, text.encode(), tuple(f"the table {t.schema.name}" for t in added))]


def _is_same(known: KBConfig, table: KBConfig, folder: Path) -> bool:
    """An older kb.yml may not name its sheet or list."""
    one, other = known.source, table.source
    if one.path and other.path:
        same_place = filecmp.cmp(one.path, other.path)
    else:
        same_place = known.to_entry(folder).url == table.to_entry(folder).url
    return same_place and one.table in (None, other.table)
