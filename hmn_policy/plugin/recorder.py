"""Chats with a trained bot in this process, and gives each conversation back as a test story's steps."""

import asyncio
import logging
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rasa.core.agent import Agent
from rasa.shared.core.events import ActionExecuted, BotUttered, Event, UserUttered
from rasa.shared.core.training_data.story_writer.yaml_story_writer import YAMLStoryWriter
from rasa.shared.core.training_data.structures import Story
from rasa.shared.exceptions import RasaException
from rasa.shared.utils.io import read_yaml
from rasa.utils.endpoints import EndpointConfig, read_endpoint_config
from rasa.utils.log_utils import configure_structlog

from hmn_policy.plugin.conversation import NAME, REPLY_ACTION, is_our_slot
from hmn_policy.plugin.responses import first_variations

ENDPOINTS = Path("endpoints.yml")


class RecordingError(ValueError):
    """The bot can't be loaded, or gave a reply that no test should expect."""


class Recorder:
    """Like `rasa test`, it reads the table itself and stays out of the project's tracker store and broker."""

    def __init__(self, model: Path) -> None:
        logging.basicConfig(format="%(message)s")
        configure_structlog(logging.WARNING)  # or Rasa prints its debug log among the replies
        try:
            actions = read_endpoint_config(str(ENDPOINTS), "action_endpoint") if ENDPOINTS.exists() else None
            generator = EndpointConfig(type="hmn_policy.HMNGenerator")
            self._agent = Agent.load(model, generator=generator, action_endpoint=actions)
        except RasaException as error:
            raise RecordingError(f"{model} can't be loaded: {error}") from error
        self._agent.nlg.responses = first_variations(self._agent.nlg.responses)
        self._loop = asyncio.new_event_loop()
        self._sender = uuid.uuid4().hex

    def say(self, text: str) -> list[str]:
        replies = self._loop.run_until_complete(self._agent.handle_text(text, sender_id=self._sender))
        return [reply["text"] for reply in replies if "text" in reply]

    def end_story(self) -> list[dict[str, Any]]:
        """The conversation's steps. The next message starts a new one."""
        tracker = self._loop.run_until_complete(self._agent.tracker_store.retrieve(self._sender))
        self._sender = uuid.uuid4().hex
        story = Story.from_events(list(_with_reply_texts(list(tracker.events))), "recorded")
        return read_yaml(YAMLStoryWriter().dumps(story.story_steps, is_test_story=True))["stories"][0][
            "steps"
        ]


def _with_reply_texts(events: list[Event]) -> Iterator[Event]:
    has_acted = False
    for event in events:
        if isinstance(event, UserUttered | ActionExecuted):
            has_acted = isinstance(event, ActionExecuted)
        if isinstance(event, BotUttered) and NAME in event.metadata:
            if event.metadata[NAME].get("error") == "failed":
                raise RecordingError("The bot failed to answer, so this conversation can't be a test.")
            yield ActionExecuted(action_text=event.text)
        elif isinstance(event, ActionExecuted) and event.action_name == REPLY_ACTION:
            continue  # its text stands in for it
        elif not (
            has_acted and is_our_slot(event)
        ):  # the policy sets those, but too late for a rule's first step
            yield event
