"""Actions that run inside Rasa in place of its own, for a domain that has `utter_hmn`.

Rasa 3.6 has no registry for these: it builds each action in `action_for_name_or_text`. `install` wraps that
one function, which is why the version of Rasa is pinned.
"""

import logging
from functools import wraps

from rasa.core.actions import action as stock
from rasa.core.actions.forms import FormAction
from rasa.core.channels import OutputChannel
from rasa.core.nlg import NaturalLanguageGenerator
from rasa.shared.core.constants import ACTION_LISTEN_NAME, DEFAULT_ACTION_NAMES
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import Event, FollowupAction, UserUtteranceReverted
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.utils.endpoints import EndpointConfig

from hmn_policy.plugin.conversation import REPLY_ACTION, notes_on, slot_changes
from hmn_policy.plugin.deadline import within
from hmn_policy.plugin.generator import FAILED, HMNGenerator
from hmn_policy.plugin.responses import Responding

logger = logging.getLogger(__name__)

_stock_action = stock.action_for_name_or_text


class ReplyFromTable(stock.ActionRetrieveResponse):
    """Needs no prediction before or after it, which the API and `rasa interactive` would skip."""

    async def run(
        self,
        output_channel: OutputChannel,
        nlg: NaturalLanguageGenerator,
        tracker: DialogueStateTracker,
        domain: Domain,
    ) -> list[Event]:
        if not isinstance(nlg, HMNGenerator):
            logger.error("No reply: endpoints.yml lacks `nlg: {type: hmn_policy.HMNGenerator}`.")
        said = await stock.ActionBotResponse.run(self, output_channel, nlg, tracker, domain)
        tracker.update_with_events(said, domain)  # an action is given a copy
        return [*said, *slot_changes(tracker)]


class ExtractSlots(stock.ActionExtractSlots):
    """The one asynchronous step between a message and the policies, so the table is consulted here."""

    async def run(
        self,
        output_channel: OutputChannel,
        nlg: NaturalLanguageGenerator,
        tracker: DialogueStateTracker,
        domain: Domain,
    ) -> list[Event]:
        named = await nlg.listen(tracker, output_channel.name()) if isinstance(nlg, HMNGenerator) else []
        return [*named, *await super().run(output_channel, nlg, tracker, domain)]


class GuardedAction(stock.Action):
    """A custom action or form. If it runs on the KB server and that fails, the turn ends with an apology.

    Left alone, Rasa waits five minutes, and then goes on with the rule as though the action had worked.
    """

    def __init__(self, action: stock.RemoteAction | FormAction) -> None:
        self._action = action

    def name(self) -> str:
        return self._action.name()

    async def run(
        self,
        output_channel: OutputChannel,
        nlg: NaturalLanguageGenerator,
        tracker: DialogueStateTracker,
        domain: Domain,
    ) -> list[Event]:
        endpoint = self._action.action_endpoint
        if not (isinstance(nlg, HMNGenerator) and nlg.is_kb_server(endpoint)):
            return await self._action.run(output_channel, nlg, tracker, domain)
        if not notes_on(tracker).get("failed"):  # or the user would wait a second time
            timeout = float(endpoint.kwargs.get("timeout", nlg.timeout))
            try:
                return await within(timeout, self._action.run(output_channel, nlg, tracker, domain))
            except stock.ActionExecutionRejection:
                raise
            except Exception as error:
                logger.error("The action %s failed: %s", self.name(), error)
        apology = Responding(nlg, tracker, output_channel.name()).apology(FAILED)
        # So that saying it again works. An active form just waits, and Rasa would take back all its turns.
        taken_back = [] if tracker.active_loop_name else [UserUtteranceReverted()]
        return [stock.create_bot_utterance(apology), *taken_back, FollowupAction(ACTION_LISTEN_NAME)]


@wraps(_stock_action)
def _action_for(name: str, domain: Domain, action_endpoint: EndpointConfig | None) -> stock.Action:
    action = _stock_action(name, domain, action_endpoint)
    if REPLY_ACTION not in domain.responses:
        return action
    if name == REPLY_ACTION:
        return ReplyFromTable(name)
    if isinstance(action, stock.ActionExtractSlots):
        return ExtractSlots(action_endpoint)
    is_validated_form = isinstance(action, FormAction) and f"validate_{name}" in domain.user_actions
    is_custom = isinstance(action, stock.RemoteAction) and name not in DEFAULT_ACTION_NAMES
    return GuardedAction(action) if is_custom or is_validated_form else action


def install() -> None:
    stock.action_for_name_or_text = _action_for
