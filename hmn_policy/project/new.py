"""A new Rasa project for a table."""

from collections.abc import Sequence
from pathlib import Path

from hmn_policy.project.changes import Change, ProjectError
from hmn_policy.project.documents import template
from kb.config import KBConfig

BOT_FOLDER = "bot"
FILES = {
    "config.yml": "config.yml",
    "endpoints.yml": "endpoints.yml",
    "credentials.yml": "credentials.yml",
    "domain.yml": "domain.yml",
    "data/rules.yml": "rules.yml",
    "tests/test_routing.yml": "routing.yml",
}
PROACTIVE_FILES = {"config.yml": "proactive-config.yml", "domain.yml": "proactive-domain.yml"}


def plan_project(project: Path, table: KBConfig, link: bool, proactive: bool = False) -> list[Change]:
    files = FILES | PROACTIVE_FILES if proactive else FILES
    changes = [Change(project / path, template(name)) for path, name in files.items()]
    if not (project / ".gitignore").exists():
        changes.append(Change(project / ".gitignore", template("gitignore")))
    return changes + plan_bot_folder(project, table, link, examples=not proactive)


def plan_bot_folder(project: Path, table: KBConfig, link: bool, examples: bool = True) -> list[Change]:
    """kb.yml, a place for example dialogues, and a copy of each table's file unless it is linked."""
    folder = project / BOT_FOLDER
    changes, tables = plan_copies(folder, table.tables, link)
    config = KBConfig.of({each.schema.name: each for each in tables})
    changes.append(Change(folder / "kb.yml", config.to_yaml(folder).encode()))
    if examples and not (folder / "dialogues").exists():
        changes.append(Change(folder / "dialogues" / "examples.yml", template("examples.yml")))
    return changes


def plan_copies(folder: Path, tables: Sequence[KBConfig], link: bool) -> tuple[list[Change], list[KBConfig]]:
    """A copy of each file that the folder lacks, and the tables as they are read from there."""
    copies: dict[Path, bytes] = {}
    moved = []
    for table in tables:
        if (original := table.source.path) and not link:
            copy, content = (
                folder / ("table.yml" if original.name == "kb.yml" else original.name),
                original.read_bytes(),
            )
            if copies.setdefault(copy, content) != content:
                raise ProjectError(f"Two of the files are called {copy.name}. Rename one, or use --link.")
            table = table.with_path(copy)
        moved.append(table)
    new = [
        Change(path, data)
        for path, data in copies.items()
        if not (path.is_file() and path.read_bytes() == data)
    ]
    return new, moved
