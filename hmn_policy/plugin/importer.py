"""Points Rasa at bot/, beside whatever the project has in the usual places, and spares it false alarms."""

import warnings
from functools import reduce
from pathlib import Path
from typing import Any

from rasa.shared.core.domain import Domain
from rasa.shared.importers.rasa import RasaFileImporter

# Named one by one: bot/ also holds the table, and example dialogues that Rasa must not train on.
DATA_FILES = ("nlu.yml", "rules.yml", "stories.yml")
DOMAIN_FILES = ("domain.yml", "responses.yml")
# Rasa's checks can't see that the policy uses these with no example, story or rule.
FALSE_ALARMS = r"The intent 'hmn' is (listed|not used) in|The utterance 'utter_(hmn_\w+|default)' is not used"


class HMNImporter(RasaFileImporter):
    def __init__(
        self,
        config_file: str,
        domain_path: str | None = None,
        training_data_paths: list[str] | str | None = None,
    ) -> None:
        warnings.filterwarnings("ignore", FALSE_ALARMS, UserWarning)
        self._project = Path(config_file).absolute().parent
        self._bot = self._project / "bot"
        paths = [training_data_paths] if isinstance(training_data_paths, str) else training_data_paths or []
        ours = [str(self._bot / name) for name in DATA_FILES if (self._bot / name).exists()]
        has_domain = domain_path and Path(domain_path).exists()
        super().__init__(config_file, domain_path if has_domain else None, [*paths, *ours])

    def get_domain(self) -> Domain:
        """Where both define a response or a slot, the project's own domain wins."""
        ours = (Domain.load(self._bot / name) for name in DOMAIN_FILES if (self._bot / name).exists())
        return reduce(Domain.merge, ours, super().get_domain())

    def get_config(self) -> dict[str, Any]:
        """Makes the policy's paths relative to config.yml, wherever `rasa train` is run."""
        config = super().get_config()
        for policy in config.get("policies") or []:
            if policy["name"].endswith(".HMNPolicy"):
                policy.setdefault("project", str(self._project))
        return config
