"""A generating network with its settings, and the folder that holds them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from hmn_policy.dialogue import Dialogue
from hmn_policy.models import migration, storage
from hmn_policy.models.inputs.encoding import DialogueEncoder
from hmn_policy.models.inputs.goals import with_goal_spelt_out
from hmn_policy.models.inputs.vocabulary import Vocabulary
from hmn_policy.models.networks.base import Network
from hmn_policy.models.networks.default import MemoryNetwork
from hmn_policy.models.networks.ensemble import Ensemble
from hmn_policy.models.networks.paper import PaperNetwork
from hmn_policy.models.networks.pointer import PointerNetwork
from hmn_policy.models.runtime.devices import choose_device
from hmn_policy.models.settings import DefaultConfig, PaperConfig, PointerConfig, Settings

MODEL_FILE = "model.json"
CHECKPOINT = "checkpoint"  # the folder, inside a model's, that only resuming its training needs

BotKind = Literal["corpus", "corpus_lead"]  # it answers from rows, or it leads to a goal


class TrainingRecord(msgspec.Struct, frozen=True):
    epoch: int = 0  # the one that was kept
    epochs: int = 0  # that were run
    dev_score: float | None = None


class ModelDocument(msgspec.Struct, frozen=True):
    """What MODEL_FILE says of a model."""

    kind: BotKind
    settings: Settings
    training: TrainingRecord
    vocabulary: Vocabulary
    spellings: dict[str, str] = {}


@dataclass(frozen=True)
class Model:
    kind: BotKind
    network: Network
    settings: Settings
    training: TrainingRecord = field(default_factory=TrainingRecord)
    spellings: dict[str, str] = field(default_factory=dict)  # of the words that people write with capitals

    @classmethod
    def untrained(cls, dialogues: Sequence[Dialogue], settings: Settings) -> "Model":
        """With the vocabulary of these dialogues."""
        inputs, config = settings.inputs, settings.network
        vocabulary = Vocabulary.build(
            [with_goal_spelt_out(dialogue, inputs) for dialogue in dialogues],
            inputs.grounded,
            inputs.min_count,
            inputs.copies_words,
            knows_values=not (isinstance(config, DefaultConfig) and config.value_dropout == 1),
        )
        leads = any(dialogue.goal for dialogue in dialogues)
        return cls("corpus_lead" if leads else "corpus", _network(settings, vocabulary), settings)

    @classmethod
    def load(cls, folder: Path, device: str = "auto") -> "Model":
        path = folder / MODEL_FILE
        document, weights = storage.read(path)
        if document.get("kind") in ("table", "lead") or migration.is_table_bot(document):
            raise storage.ModelFileError(f"{folder} holds a table bot, which reads no corpus.")
        try:
            if document["format"] == 1:
                document, weights = migration.model_document(document), migration.renamed(weights)
            elif document["format"] == 2:
                document = migration.with_served_samples(document)
            stored = msgspec.convert(document, ModelDocument)
            network = _network(stored.settings, stored.vocabulary)
            network.load_state_dict(weights)
        except (KeyError, TypeError, ValueError, RuntimeError) as error:
            cause = " ".join(repr(error).split())[:300]
            raise storage.ModelFileError(f"{path} does not describe its weights: {cause}") from error
        network = network.to(choose_device(device)).eval()
        return cls(stored.kind, network, stored.settings, stored.training, stored.spellings)

    def save(self, folder: Path) -> None:
        """Replaces the model in the folder atomically, and leaves any other files there alone."""
        document = ModelDocument(
            self.kind, self.settings, self.training, self.network.vocabulary, self.spellings
        )
        storage.write(folder / MODEL_FILE, msgspec.to_builtins(document), self.network.state_dict())

    def encoder(self) -> DialogueEncoder:
        return DialogueEncoder(self.network.vocabulary, self.settings.inputs)


def _network(settings: Settings, vocabulary: Vocabulary) -> Network:
    def member() -> Network:
        match config := settings.network:
            case DefaultConfig():
                return MemoryNetwork(config, vocabulary)
            case PaperConfig():
                return PaperNetwork(config, vocabulary)
            case PointerConfig():
                return PointerNetwork(config, vocabulary)

    members = [member() for _ in range(settings.network.ensemble)]
    return Ensemble(members) if members[1:] else members[0]
