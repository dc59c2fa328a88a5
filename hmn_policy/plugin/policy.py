"""The policy: trains or packs the network, and decides which turns it answers."""

import hashlib
import json
import logging
import shutil
from pathlib import Path
from typing import Any

from rasa.core.policies.policy import Policy, PolicyPrediction, confidence_scores_for
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, BotUttered, UserUttered
from rasa.shared.core.generator import TrackerWithCachedStates
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException

from hmn_policy.plugin.conversation import NAME, REPLY_ACTION, row_slot_changes
from hmn_policy.plugin.responder import ModelError, Responder, load_engine
from hmn_policy.plugin.settings import DEFAULTS, PolicySettings, user_errors
from hmn_policy.plugin.stories import play_story_step

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
STATE_FILE = "policy.json"
MODEL_FOLDER = "model"
CONFIDENCE = 0.9  # below rules, forms and memorised stories; above RulePolicy's fallback


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True)
class HMNPolicy(Policy):
    """Predicts `utter_hmn` for each message whose intent, if it has one, no rule or story deals with."""

    _responder: Responder
    _taken_intents: frozenset[str]

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return dict(DEFAULTS)

    def __init__(
        self,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> None:
        super().__init__(config, model_storage, resource, execution_context)
        if "end_to_end_features_provider" in execution_context.graph_schema.nodes:
            logger.warning(
                "TEDPolicy learns from end-to-end stories here, and such predictions override rules and "
                "HMNPolicy. Move stories with user: and bot: text to %s.",
                config["dialogues"],
            )

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str | None:
        """Rasa's cache sees only this class's source and its config, not the files that those name."""
        if isinstance(config.get("output"), Resource):
            return None  # after a cache hit Rasa asks again, with the cached result in place of the config
        settings = PolicySettings.parse(config)
        with user_errors():
            if settings.model:
                files = sorted(path for path in settings.model.rglob("*") if path.is_file())
                contents = " ".join(hashlib.sha256(path.read_bytes()).hexdigest() for path in files)
            else:
                from hmn_policy.teaching import fingerprint  # serving never loads the trainer

                contents = fingerprint(settings.kb, settings.dialogues, settings.overrides)
        return f"{settings.project} {contents}"

    def train(
        self, training_trackers: list[TrackerWithCachedStates], domain: Domain, **kwargs: Any
    ) -> Resource:
        if NAME not in domain.retrieval_intents or REPLY_ACTION not in domain.responses:
            raise InvalidConfigException(
                f"HMNPolicy needs the intent `{NAME}: {{is_retrieval_intent: true}}` "
                f"and the response `{REPLY_ACTION}` in the domain."
            )
        settings = PolicySettings.parse(self.config)
        events = (event for tracker in training_trackers for event in tracker.events)
        intents = {event.intent_name for event in events if isinstance(event, UserUttered)} - {None, NAME}
        state = {
            "version": FORMAT_VERSION,
            "project": str(settings.project),
            "taken_intents": sorted(intents),
        }
        with self._model_storage.write_to(self._resource) as folder, user_errors():
            _write_model(settings, folder / MODEL_FOLDER)
            (folder / STATE_FILE).write_text(json.dumps(state))
        return self._resource

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "HMNPolicy":
        policy = cls(config, model_storage, resource, execution_context)
        with model_storage.read_from(resource) as folder:
            state = json.loads((folder / STATE_FILE).read_text())
            if state["version"] != FORMAT_VERSION:
                raise ModelError("This model was packed by another version of hmn-policy. Run `rasa train`.")
            # A project may have moved since it was trained, or be started from another folder.
            kb_yml = Path(config["kb"])
            kb_yml = kb_yml.absolute() if kb_yml.exists() else state["project"] / kb_yml
            policy._responder = Responder(folder / MODEL_FOLDER, config["device"], kb_yml)
        policy._taken_intents = frozenset(state["taken_intents"])
        return policy

    def predict_action_probabilities(
        self,
        tracker: DialogueStateTracker,
        domain: Domain,
        rule_only_data: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> PolicyPrediction:
        if tracker.sender_source:  # only stories have one
            play_story_step(tracker, domain, self._responder)
        else:
            # Also on turns that we lose: a rule or a FollowupAction may still hand them over.
            self._responder.mark(tracker)
            _warn_if_placeholder_was_sent(tracker)
        action, confidence = self._next_action(tracker, domain)
        # A prediction's events are logged whichever policy wins, so any replica finds the slots set.
        return self._prediction(confidence_scores_for(action, confidence, domain), row_slot_changes(tracker))

    def _next_action(self, tracker: DialogueStateTracker, domain: Domain) -> tuple[str, float]:
        previous = tracker.latest_action_name
        if previous == ACTION_LISTEN_NAME and not tracker.latest_message.is_empty():
            return (
                REPLY_ACTION,
                0.0 if tracker.latest_message.intent_name in self._taken_intents else CONFIDENCE,
            )

        passed_story_step = tracker.sender_source and previous not in domain.action_names_or_texts
        if previous == REPLY_ACTION or passed_story_step:
            step = next(event for event in reversed(tracker.events) if isinstance(event, ActionExecuted))
            # TED has no story for a turn that we took, so don't let it guess how that goes on.
            ours = passed_story_step or step.policy == type(self).__name__
            return tracker.active_loop_name or ACTION_LISTEN_NAME, 1.0 if ours else CONFIDENCE
        return ACTION_LISTEN_NAME, 0.0


def _write_model(settings: PolicySettings, out: Path) -> None:
    from hmn_policy.teaching import train_table_model
    from hmn_policy.models.model import CHECKPOINT

    if settings.model:
        load_engine(settings.model, "cpu").close()  # refuse now what would fail when served
        shutil.copytree(settings.model, out, ignore=shutil.ignore_patterns(CHECKPOINT), dirs_exist_ok=True)
    else:
        train_table_model(settings.kb, settings.dialogues, out, settings.overrides, settings.device)


def _warn_if_placeholder_was_sent(tracker: DialogueStateTracker) -> None:
    last = tracker.events[-1] if tracker.events else None
    metadata = last.metadata if isinstance(last, BotUttered) else {}
    if metadata.get("utter_action") == REPLY_ACTION and NAME not in metadata:
        logger.error("No reply: endpoints.yml lacks `nlg: {type: hmn_policy.HMNGenerator}`.")
