"""Lets `rasa test`, which runs no action and no NLG, check what the bot says.

Rasa compares a `bot:` step with the name that a retrieval action has selected (`rasa.core.test`). So for
a story the policy generates at once, and selects the text itself as that name.
"""

import asyncio
import copy
from concurrent.futures import ThreadPoolExecutor

from rasa.core.actions.action import create_bot_utterance
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, BotUttered, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.utils.endpoints import EndpointConfig

from hmn_policy.plugin.conversation import NAME, REPLY_ACTION, slot_changes
from hmn_policy.plugin.generator import HMNGenerator
from hmn_policy.plugin.responder import Responder
from hmn_policy.plugin.responses import Response, first_variations

CHANNEL = "rest"
NO_HURRY = EndpointConfig(timeout=600)  # nobody is waiting, and a large table is read at the first step


def play_story_step(tracker: DialogueStateTracker, domain: Domain, responder: Responder) -> None:
    """Adds to a story's tracker what a live one would hold by now."""
    repeatable = copy.copy(domain)
    repeatable.responses = first_variations(domain.responses)
    nlg = HMNGenerator(NO_HURRY, repeatable, responder)

    step = tracker.get_last_event_for((UserUttered, BotUttered, ActionExecuted))
    selected = tracker.latest_message.parse_data.setdefault("response_selector", {})
    if NAME not in selected:
        with ThreadPoolExecutor(1) as thread:  # this thread's event loop is busy calling us
            response = thread.submit(asyncio.run, _respond(nlg, tracker, domain)).result()
        name = response.get("text") or REPLY_ACTION
        selected[NAME] = {"response": {"utter_action": name}, "generated": response}

    if not isinstance(step, ActionExecuted):
        return
    if step.action_name == selected[NAME]["response"]["utter_action"]:
        step.action_name = REPLY_ACTION  # a passed step is named by its text, which no rule would match
    if step.action_name == REPLY_ACTION:
        said = selected[NAME]["generated"]
    elif step.action_text:  # after a failed step, the story goes on from the text that it expected
        said = {"text": step.action_text}
    else:
        said = nlg.generate_from_slots(step.action_name, tracker.current_slot_values(), CHANNEL)
    if said:
        tracker.update(create_bot_utterance(dict(said)))
        tracker.update_with_events(slot_changes(tracker), domain)


async def _respond(nlg: HMNGenerator, tracker: DialogueStateTracker, domain: Domain) -> Response:
    if tracker.latest_message.is_empty():  # the story starts with an action
        return {}
    tracker.update_with_events(await nlg.listen(tracker, CHANNEL), domain)
    return await nlg.generate(REPLY_ACTION, tracker, CHANNEL) or {}
