"""A pipeline component that keeps the NLU examples for routing. Rasa shows them to no policy."""

import json
from collections import defaultdict
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent, GraphSchema
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.constants import INTENT, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from hmn_policy.bots.engine import MAX_MESSAGE_LENGTH

EXAMPLES_FILE = "examples.json"
MOST_EXAMPLES = 200  # of one intent: they are encoded when a message first gets it


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class HMNRouter(GraphComponent):
    """With this in the pipeline, HMNPolicy takes table questions whatever intent they are given."""

    def __init__(self, model_storage: ModelStorage, resource: Resource) -> None:
        self._model_storage, self._resource = model_storage, resource

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "HMNRouter":
        return cls(model_storage, resource)

    def train(self, training_data: TrainingData) -> Resource:
        examples = defaultdict(list)
        for example in training_data.intent_examples:
            if text := example.get(TEXT):
                examples[example.get(INTENT)].append(text[:MAX_MESSAGE_LENGTH])
        spread = {name: texts[:: len(texts) // (MOST_EXAMPLES + 1) + 1] for name, texts in examples.items()}
        with self._model_storage.write_to(self._resource) as folder:
            (folder / EXAMPLES_FILE).write_text(json.dumps(spread))
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        return messages


def stored_examples(graph: GraphSchema, model_storage: ModelStorage) -> dict[str, list[str]] | None:
    """None if the pipeline has no HMNRouter."""
    for node in graph.nodes.values():
        if node.uses is HMNRouter and node.resource:
            with model_storage.read_from(node.resource) as folder:
                return json.loads((folder / EXAMPLES_FILE).read_text())
    return None
