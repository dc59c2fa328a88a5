"""What an existing Rasa project needs in order to answer from a table as well."""

import re
from importlib import metadata
from pathlib import Path
from typing import Any

from hmn_policy.project.changes import Change, ProjectError
from hmn_policy.project.documents import EMPTY_DATA, Document, parse, template
from hmn_policy.project.tables import plan_tables
from kb.config import KBConfig

POLICY = "hmn_policy.HMNPolicy"
GENERATOR = "hmn_policy.HMNGenerator"
ROUTER = "hmn_policy.HMNRouter"
REPLY_ACTION = re.compile(rb"\butter_hmn\b")
# These never claim a message that they weren't shown. Any other classifier gives every message an intent.
MODEST_CLASSIFIERS = ("KeywordIntentClassifier", "FallbackClassifier")


def plan_addition(project: Path, table: KBConfig, link: bool) -> list[Change]:
    """Only what is still missing, so a second run changes nothing."""
    if not (project / "config.yml").is_file():
        raise ProjectError(
            f"There is no config.yml in {project.absolute()}. `hmn init` starts a new project."
        )
    config = Document(project / "config.yml")
    _add_policy(config)
    _add_router(config)
    return [
        *config.changes(),
        *_domain_changes(_domain_files(project)),
        *_endpoint_changes(project),
        *_rule_changes(project, config),
        *plan_tables(project, table, link),
    ]


def language_warning(project: Path) -> str | None:
    language = str(Document(project / "config.yml").data.get("language") or "en")
    if re.fullmatch(r"en([-_].*)?", language, re.I):
        return None
    return (
        f"Warning: this project's language is {language}, "
        "but the table bot understands and answers only English."
    )


def _add_policy(config: Document) -> None:
    if config.data.get("recipe", "default.v1") != "default.v1":
        raise ProjectError(f"{config.path} must use the recipe default.v1, not {config.data['recipe']}.")
    if config.data.get("policies") is None:  # Rasa fills in its defaults only while none is listed
        config.add("policies", _rasa_defaults()["policies"], "Rasa's default policies")
    if POLICY not in _names(config, "policies"):
        config.add("policies", [{"name": POLICY}], POLICY)


def _add_router(config: Document) -> None:
    if config.data.get("pipeline") is None:
        config.add("pipeline", _rasa_defaults()["pipeline"], "Rasa's default pipeline")
    names = _names(config, "pipeline")
    if ROUTER not in names and any("Classifier" in name and name not in MODEST_CLASSIFIERS for name in names):
        config.add("pipeline", [{"name": ROUTER}], ROUTER)


def _domain_files(project: Path) -> list[Document]:
    """The first is the one to add to."""
    if (project / "domain.yml").is_file():
        return [Document(project / "domain.yml")]
    if (folder := project / "domain").is_dir():
        return [Document(folder / "hmn.yml", EMPTY_DATA), *map(Document, folder.rglob("*.y*ml"))]
    raise ProjectError(f"There is no domain.yml or domain folder in {project.absolute()}.")


def _domain_changes(domain: list[Document]) -> list[Change]:
    """A response or slot that the project defines already stays as it is."""
    needed, intents = parse(template("domain.yml")), _intents(domain)
    if "hmn" not in intents:
        domain[0].add("intents", needed["intents"], "intent hmn")
    elif not intents["hmn"].get("is_retrieval_intent"):
        raise ProjectError(
            "The domain already has an intent named hmn. Rename it: HMNPolicy needs that name."
        )
    for section in ("responses", "slots"):
        defined = {name for file in domain for name in file.section(section, dict)}
        if missing := {name: value for name, value in needed[section].items() if name not in defined}:
            domain[0].add(section, missing, ", ".join(missing))
    return domain[0].changes()


def _intents(domain: list[Document]) -> dict[str, dict[str, Any]]:
    """The settings of each. A domain lists an intent as a name, or as a name with its settings."""
    entries = (entry for file in domain for entry in file.section("intents", list))
    pairs = (
        pair for entry in entries for pair in (entry if isinstance(entry, dict) else {entry: {}}).items()
    )
    return {name: settings or {} for name, settings in pairs}


def _endpoint_changes(project: Path) -> list[Change]:
    endpoints = Document(project / "endpoints.yml")
    nlg = endpoints.section("nlg", dict)
    if not nlg:
        endpoints.add("nlg", {"type": GENERATOR}, GENERATOR)
    elif nlg.get("type") != GENERATOR:
        raise ProjectError(
            f"{endpoints.path} already has an `nlg`. Rasa takes only one, and needs {GENERATOR}."
        )
    return endpoints.changes()


def _rule_changes(project: Path, config: Document) -> list[Change]:
    """Rasa trains no policy unless there is a rule or a story, and warns of a response that none uses."""
    path = project / "data" / "hmn.yml"
    if "RulePolicy" not in _names(config, "policies"):
        return []
    files = (file for file in (project / "data").rglob("*.y*ml") if file.is_file())
    is_used = any(REPLY_ACTION.search(file.read_bytes()) for file in files)
    return [] if is_used else [Change(path, template("rules.yml"))]


def _names(config: Document, section: str) -> list[str]:
    components = config.section(section, list)
    if not all(isinstance(component, dict) and "name" in component for component in components):
        raise ProjectError(f"{config.path}: each entry under {section} needs a `name`.")
    return [str(component["name"]) for component in components]


def _rasa_defaults() -> dict[str, Any]:
    path = metadata.distribution("rasa").locate_file("rasa/engine/recipes/config_files/default_config.yml")
    return parse(Path(str(path)).read_bytes())
