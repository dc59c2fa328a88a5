"""The Rasa project round a kb.yml, as far as it bears on replies. It is read without Rasa."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hmn_policy.bots.stored import RESPONSES
from hmn_policy.project.documents import Document
from hmn_policy.project.existing import MODEST_CLASSIFIERS, POLICY


@dataclass(frozen=True)
class Domain:
    responses: dict[str, Any] = field(default_factory=dict)
    slots: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Project:
    folder: Path
    examples: Path  # a folder, which may not exist yet, or one file
    leads: bool
    is_exclusive: bool  # `simulate: false`
    pipeline: tuple[str, ...]  # the components' names

    @classmethod
    def of(cls, kb_yml: Path) -> "Project | None":
        """The one whose policy answers from this file with the pretrained network, if there is one."""
        for folder in (Path.cwd(), *kb_yml.absolute().parents):
            if not (folder / "config.yml").is_file():
                continue
            config = Document(folder / "config.yml")
            for policy in config.section("policies", list):
                is_ours = policy.get("name") == POLICY and not policy.get("model")
                if is_ours and (folder / (policy.get("kb") or "bot/kb.yml")).resolve() == kb_yml.resolve():
                    return cls(
                        folder,
                        examples=folder / (policy.get("dialogues") or "bot/dialogues"),
                        leads=bool(policy.get("proactive")),
                        is_exclusive=not (policy.get("settings") or {}).get("simulate", True),
                        pipeline=tuple(each.get("name", "") for each in config.section("pipeline", list)),
                    )
        return None

    @property
    def has_classifier(self) -> bool:
        """One that gives every message an intent."""
        return any("Classifier" in name and name not in MODEST_CLASSIFIERS for name in self.pipeline)

    def keywords(self) -> list[str]:
        """Those for which Rasa's keyword classifier would give a message an intent."""
        if "KeywordIntentClassifier" not in self.pipeline:
            return []
        files = (self.folder / "bot/nlu.yml", *self.folder.glob("data/**/*.y*ml"))
        intents = (item for file in files for item in Document(file).section("nlu", list) if "intent" in item)
        lines = (line for intent in intents for line in str(intent.get("examples", "")).splitlines())
        return [keyword for line in lines if (keyword := line.strip().removeprefix("-").strip())]

    @property
    def domain_files(self) -> list[Path]:
        """In the importer's order of precedence, lowest first."""
        folder = self.folder
        paths = (
            folder / "bot/domain.yml",
            folder / "bot" / RESPONSES,
            *sorted(folder.glob("domain/**/*.y*ml")),
        )
        return [path for path in (*paths, folder / "domain.yml") if path.is_file()]

    def domain(self) -> Domain:
        files = [Document(path) for path in self.domain_files]
        return Domain(
            {name: found for file in files for name, found in file.section("responses", dict).items()},
            frozenset(name for file in files for name in file.section("slots", dict)),
        )
