"""Rasa's own trainer and agent, in this process to spare the seconds that each command takes to start."""

import asyncio
import logging

import pytest
import rasa
import rasa.core.test
import yaml
from rasa.core.agent import load_agent
from rasa.core.utils import AvailableEndpoints
from rasa.utils.endpoints import EndpointConfig
from rasa.utils.log_utils import configure_structlog

configure_structlog(logging.INFO)  # as `rasa` does, or it prints every conversation's states for each message


def train(project, **options):
    data = [str(path) for path in project.glob("data")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RASA_CACHE_DIRECTORY", str(project / ".rasa"))
        return rasa.train(
            str(project / "domain.yml"), str(project / "config.yml"), data, str(project / "models"), **options
        )


def load(archive, nlg="hmn_policy.HMNGenerator", **settings):
    store = EndpointConfig(type="hmn_policy.HMNTrackerStore")
    endpoints = AvailableEndpoints(nlg=EndpointConfig(type=nlg, **settings), tracker_store=store)
    return asyncio.run(load_agent(str(archive), endpoints=endpoints))


def send(agent, text, sender="default"):
    return asyncio.run(agent.handle_text(text, sender_id=sender))


def say(agent, text, sender="default"):
    return [reply["text"] for reply in send(agent, text, sender) if "text" in reply]


def tracker_of(agent, sender="default"):
    return asyncio.run(agent.tracker_store.retrieve(sender))


def play(agent, stories, folder):
    """Runs lists of steps as `rasa test` does, and raises at the first that fails."""
    path = folder / "test_played.yml"
    named = [{"story": f"story {number}", "steps": steps} for number, steps in enumerate(stories)]
    path.write_text(yaml.safe_dump({"version": "3.1", "stories": named}))
    result = asyncio.run(rasa.core.test.test(str(path), agent, e2e=True, fail_on_prediction_errors=True))
    assert len(result["actions"]) >= len(stories)
