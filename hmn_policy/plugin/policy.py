"""The policy: packs the bot, and decides which turns it answers."""

import hashlib
import json
import logging
import shutil
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from rasa.core.constants import RULE_POLICY_PRIORITY
from rasa.core.policies.policy import Policy, PolicyPrediction, confidence_scores_for
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.graph_components.providers.responses_provider import Responses
from rasa.shared.core.constants import ACTION_LISTEN_NAME, ACTION_UNLIKELY_INTENT_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted
from rasa.shared.core.generator import TrackerWithCachedStates
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.utils.cli import print_error, print_success

from hmn_policy.bots.build import build_table_bot, fingerprint
from hmn_policy.bots.engine import Engine
from hmn_policy.plugin import actions
from hmn_policy.plugin.conversation import NAME, REPLY_ACTION, is_triggered, notes_on, slot_changes
from hmn_policy.plugin.intent_examples import stored_examples
from hmn_policy.plugin.responder import ModelError, Responder
from hmn_policy.plugin.responses import check_responses
from hmn_policy.plugin.routing import Intents, Router
from hmn_policy.plugin.settings import DEFAULTS, PolicySettings, user_errors
from hmn_policy.plugin.stories import play_story_step
from kb.config import KBConfig

logger = logging.getLogger(__name__)

FORMAT_VERSION = 2
STATE_FILE = "policy.json"
MODEL_FOLDER = "model"
CONFIDENCE = 0.9  # below rules, forms and memorised stories; above RulePolicy's fallback


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True)
class HMNPolicy(Policy):
    """Predicts `utter_hmn` for each message that is about the table, or that no rule or story deals with."""

    _responder: Responder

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
                contents = fingerprint(settings.kb, settings.dialogues, settings.overrides)
        return f"{FORMAT_VERSION} {settings.project} {contents}"

    def train(
        self,
        training_trackers: list[TrackerWithCachedStates],
        domain: Domain,
        responses: Responses,
        **kwargs: Any,
    ) -> Resource:
        if NAME not in domain.retrieval_intents or REPLY_ACTION not in domain.responses:
            raise InvalidConfigException(
                f"HMNPolicy needs the intent `{NAME}: {{is_retrieval_intent: true}}` "
                f"and the response `{REPLY_ACTION}` in the domain."
            )
        settings = PolicySettings.parse(self.config)
        state = {
            "version": FORMAT_VERSION,
            "project": str(settings.project),
            "intents": Intents.used_in(training_trackers),
        }
        with self._model_storage.write_to(self._resource) as folder, user_errors():
            is_table_bot = not (settings.model or settings.generate)
            check_responses(responses.data, KBConfig.load(settings.kb).schema if is_table_bot else None)
            _write_model(settings, folder / MODEL_FOLDER)
            (folder / STATE_FILE).write_bytes(msgspec.json.encode(state, order="sorted"))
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
        if execution_context.is_finetuning:
            return policy  # `train` builds the bot anew
        examples = stored_examples(execution_context.graph_schema, model_storage)
        with model_storage.read_from(resource) as folder:
            state = _migrated(json.loads((folder / STATE_FILE).read_text(encoding="utf-8")))
            locate = partial(_locate, trained_in=Path(state["project"]))
            kb_yml, dialogues = (locate(config[key] or DEFAULTS[key]) for key in ("kb", "dialogues"))
            load_engine = partial(
                Engine.load,
                folder / MODEL_FOLDER,
                config["device"],
                config.get("encoder") and locate(config["encoder"]),
                kb_yml=kb_yml,
                examples=dialogues if dialogues.exists() else None,
            )
            router = Router(msgspec.convert(state["intents"], Intents), examples)
            policy._responder = Responder(load_engine, kb_yml, router)
        actions.install()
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
        action, confidence = self._next_action(tracker, domain)
        # A custom action can send our reply without the slots. These events are logged whichever policy wins.
        prediction = self._prediction(
            confidence_scores_for(action, confidence, domain), slot_changes(tracker)
        )
        if confidence and notes_on(tracker).get("claimed"):
            prediction.policy_priority = RULE_POLICY_PRIORITY + 1  # over the rule for the wrong intent
            prediction.hide_rule_turn = True  # stories go on afterwards as though it had not been said
        return prediction

    def _next_action(self, tracker: DialogueStateTracker, domain: Domain) -> tuple[str, float]:
        previous, message = tracker.latest_action_name, tracker.latest_message
        if previous in (ACTION_LISTEN_NAME, ACTION_UNLIKELY_INTENT_NAME) and not message.is_empty():
            if notes_on(tracker).get("claimed"):
                return REPLY_ACTION, 1.0
            is_taken = message.intent_name in self._responder.router.intents.taken
            return ACTION_LISTEN_NAME if is_triggered(
                message
            ) else REPLY_ACTION, 0.0 if is_taken else CONFIDENCE

        passed_story_step = tracker.sender_source and previous not in domain.action_names_or_texts
        if previous == REPLY_ACTION or passed_story_step:
            step = next(event for event in reversed(tracker.events) if isinstance(event, ActionExecuted))
            # TED has no story for a turn that we took, so don't let it guess how that goes on.
            ours = passed_story_step or step.policy == type(self).__name__
            return tracker.active_loop_name or ACTION_LISTEN_NAME, 1.0 if ours else CONFIDENCE
        return ACTION_LISTEN_NAME, 0.0


def _write_model(settings: PolicySettings, out: Path) -> None:
    if settings.model:
        from hmn_policy.models.model import CHECKPOINT  # imports PyTorch, which a table bot does without

        # Refuses now what would fail when served.
        Engine.load(
            settings.model, "cpu", settings.encoder, kb_yml=settings.kb, examples=settings.dialogues
        ).close()
        shutil.copytree(settings.model, out, ignore=shutil.ignore_patterns(CHECKPOINT), dirs_exist_ok=True)
    elif settings.generate and settings.dialogues:
        from hmn_policy.conversations.training import train_on_conversations
        from hmn_policy.models.model import CHECKPOINT

        print_success(
            train_on_conversations(
                settings.dialogues, settings.kb, out, settings.overrides, device=settings.device
            )
        )
        shutil.rmtree(out / CHECKPOINT)
    else:
        skipped = build_table_bot(
            settings.kb,
            settings.dialogues,
            out,
            settings=settings.overrides,
            device=settings.device,
            encoder=settings.encoder,
        )
        if skipped:  # in red and apart from the log, where Rasa's own warnings would bury them
            print_error(
                "\n".join(["", "These examples were skipped, so the bot has not learnt them:", *skipped, ""])
            )


def _migrated(state: dict[str, Any]) -> dict[str, Any]:
    if state["version"] == 1:
        return {**state, "intents": {"taken": state["taken_intents"]}}
    if state["version"] != FORMAT_VERSION:
        raise ModelError("This model was packed by a newer hmn-policy. Upgrade it, or run `rasa train`.")
    return state


def _locate(path: str, trained_in: Path) -> Path:
    """A project may have moved since it was trained, or be started from another folder."""
    return Path(path).absolute() if Path(path).exists() else trained_in / path
