"""A trained model, and its folder."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from hmn_policy.dialogue import Dialogue
from hmn_policy.models import storage
from hmn_policy.models.inputs.encoding import Encoder, WordEncoder
from hmn_policy.models.inputs.goals import with_goal_spelt_out
from hmn_policy.models.inputs.vocabulary import Vocabulary
from hmn_policy.models.networks.base import Network
from hmn_policy.models.networks.default import MemoryNetwork
from hmn_policy.models.networks.ensemble import Ensemble
from hmn_policy.models.networks.paper import PaperNetwork
from hmn_policy.models.networks.pointer import PointerNetwork
from hmn_policy.models.runtime.devices import choose_device
from hmn_policy.training.settings import Settings

MODEL_FILE = "model.json"


@dataclass(frozen=True)
class Model:
    network: Network
    settings: Settings
    feature_size: int = 0  # of the word encoder that it was trained with
    extras: Mapping[str, Any] = field(default_factory=dict)  # JSON, for whoever trains and serves it
    training: Mapping[str, Any] = field(default_factory=dict)  # the epoch that was kept, and its dev score

    @classmethod
    def untrained(cls, settings: Settings, vocabulary: Vocabulary, feature_size: int = 0) -> "Model":
        members = [_network(settings, vocabulary, feature_size) for _ in range(settings.ensemble)]
        return cls(Ensemble(members) if members[1:] else members[0], settings, feature_size)

    @classmethod
    def to_learn(cls, dialogues: Sequence[Dialogue], settings: Settings, feature_size: int = 0) -> "Model":
        """Untrained, with the vocabulary of these dialogues."""
        spelt_out = [with_goal_spelt_out(dialogue, settings) for dialogue in dialogues]
        vocabulary = Vocabulary.build(
            spelt_out,
            settings.grounded,
            settings.min_count,
            settings.copies_words,
            settings.value_dropout < 1,
        )
        return cls.untrained(settings, vocabulary, feature_size)

    @classmethod
    def load(cls, folder: Path, device: str = "auto") -> "Model":
        document, weights = storage.read(folder / MODEL_FILE)
        try:
            settings, feature_size = Settings.of(document["settings"]), document["feature_size"]
            network = cls.untrained(settings, Vocabulary(**document["vocabulary"]), feature_size).network
            network.load_state_dict(weights)
            model = cls(network, settings, feature_size, document["extras"], document["training"])
        except (AttributeError, KeyError, TypeError, ValueError, RuntimeError) as error:
            cause = " ".join(repr(error).split())[:300]
            raise storage.ModelFileError(
                f"{folder / MODEL_FILE} does not describe its weights: {cause}"
            ) from error
        network.to(choose_device(device)).eval()
        return model

    def encoder(self, word_encoder: WordEncoder | None = None) -> Encoder:
        prepare = partial(with_goal_spelt_out, config=self.settings)
        return Encoder(self.network.vocabulary, word_encoder, self.settings.shortlist, prepare)

    def save(self, folder: Path) -> None:
        """Replaces the model in the folder atomically, and leaves any other files there alone."""
        document = {
            "settings": asdict(self.settings),
            "feature_size": self.feature_size,
            "training": self.training,
            "extras": self.extras,
            "vocabulary": asdict(self.network.vocabulary),
        }
        storage.write(folder / MODEL_FILE, document, self.network.state_dict())


def _network(settings: Settings, vocabulary: Vocabulary, feature_size: int) -> Network:
    if settings.network == "paper":
        return PaperNetwork(settings, vocabulary)
    kind = PointerNetwork if settings.network == "pointer" else MemoryNetwork
    return kind(settings, vocabulary, feature_size)
