"""What an existing Rasa project needs in order to answer from a table as well."""

import asyncio
import filecmp
import re
from importlib import metadata
from pathlib import Path
from typing import Any

from ruamel.yaml.scalarstring import LiteralScalarString

from hmn_policy.pretraining.simulator import sample_questions
from hmn_policy.project.changes import Change, ProjectError
from hmn_policy.project.documents import EMPTY_DATA, FORMAT_VERSION, Document, dump, parse, template
from hmn_policy.project.new import BOT_FOLDER, plan_bot_folder
from kb.config import KBConfig
from kb.local import LocalKB
from kb.sources import Source

POLICY = "hmn_policy.HMNPolicy"
GENERATOR = "hmn_policy.HMNGenerator"
INTENT_EXAMPLES = 50  # more routed no better, and drew more messages away from the project's own intents
# These never claim a message that they weren't shown. Any other classifier gives every message an intent.
MODEST_CLASSIFIERS = ("KeywordIntentClassifier", "FallbackClassifier")
ANSWER_INTENTS = ("affirm", "deny")  # as `rasa init` names them
MARKUP = re.compile(r"[\[\]{}\n]")  # Rasa would read these as an entity or as another example
INTENT_HEADER = """\
# Simulated questions about the table, so that the intent classifier passes such messages on.
# Add any that it misses.
"""


def plan_addition(project: Path, table: KBConfig, link: bool) -> list[Change]:
    """Only what is still missing, so a second run changes nothing."""
    if not (project / "config.yml").is_file():
        raise ProjectError(
            f"There is no config.yml in {project.absolute()}. `hmn init` starts a new project."
        )
    config = Document(project / "config.yml")
    _add_policy(config)
    domain = _domain_files(project)
    return [
        *config.changes(),
        *_domain_changes(domain),
        *_endpoint_changes(project),
        *_intent_changes(project, config, domain, table),
        *_table_changes(project, table, link),
    ]


def _add_policy(config: Document) -> None:
    if config.data.get("recipe", "default.v1") != "default.v1":
        raise ProjectError(f"{config.path} must use the recipe default.v1, not {config.data['recipe']}.")
    if config.data.get("policies") is None:  # Rasa fills in its defaults only while none is listed
        config.add("policies", _rasa_defaults()["policies"], "Rasa's default policies")
    if POLICY not in _names(config, "policies"):
        config.add("policies", [{"name": POLICY}], POLICY)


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


def _intent_changes(project: Path, config: Document, domain: list[Document], table: KBConfig) -> list[Change]:
    path = project / "data" / "hmn.yml"
    if not _has_classifier(config) or "hmn" in _trained_intents(path):
        return []
    questions = asyncio.run(sample_questions(LocalKB(table), INTENT_EXAMPLES))
    examples = "".join(f"- {text}\n" for text in dict.fromkeys(questions) if not MARKUP.search(text))
    data = {"version": FORMAT_VERSION, "nlu": [{"intent": "hmn", "examples": LiteralScalarString(examples)}]}
    if "RulePolicy" in _names(config, "policies"):  # without it, HMNPolicy takes the intent by itself
        answers = [_answer_rule(intent) for intent in ANSWER_INTENTS if intent in _intents(domain)]
        data["rules"] = parse(template("rules.yml"))["rules"] + answers
    return [Change(path, (INTENT_HEADER + dump(data)).encode())]


def _answer_rule(intent: str) -> dict[str, Any]:
    """The network asks questions such as "Would you like to see it?", so it must hear the yes or no."""
    steps = [{"action": "utter_hmn"}, {"intent": intent}, {"action": "utter_hmn"}]
    return {"rule": f"{intent} straight after a reply from the table", "steps": steps}


def _table_changes(project: Path, table: KBConfig, link: bool) -> list[Change]:
    kb_yml = project / BOT_FOLDER / "kb.yml"
    if not kb_yml.exists():
        return plan_bot_folder(project, table, link)
    current = KBConfig.load(kb_yml).source
    if not _same_table(current, table.source):
        raise ProjectError(
            f"A bot has one table. {kb_yml} names {current}, which differs from {table.source}."
        )
    return []


def _same_table(one: Source, other: Source) -> bool:
    same_place = filecmp.cmp(one.path, other.path) if one.path and other.path else one.path == other.path
    return same_place and one.table == other.table


def _has_classifier(config: Document) -> bool:
    if config.data.get("pipeline") is None:
        return True  # Rasa's default pipeline has DIET
    return any("Classifier" in name and name not in MODEST_CLASSIFIERS for name in _names(config, "pipeline"))


def _trained_intents(path: Path) -> list[str | None]:
    return [entry.get("intent") for entry in Document(path).section("nlu", list) if isinstance(entry, dict)]


def _names(config: Document, section: str) -> list[str]:
    components = config.section(section, list)
    if not all(isinstance(component, dict) and "name" in component for component in components):
        raise ProjectError(f"{config.path}: each entry under {section} needs a `name`.")
    return [str(component["name"]) for component in components]


def _rasa_defaults() -> dict[str, Any]:
    path = metadata.distribution("rasa").locate_file("rasa/engine/recipes/config_files/default_config.yml")
    return parse(Path(str(path)).read_bytes())
