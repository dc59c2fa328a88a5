"""The queue through which a bot runs its network."""

import asyncio
import tempfile
from dataclasses import replace

import pytest
import torch

from hmn_policy.bots.corpus.inference_queue import InferenceQueue
from hmn_policy.models.decoding.consensus import words_of
from hmn_policy.models.model import Model
from hmn_policy.models.settings import Settings
from hmn_policy.research.experiment import answer
from tests.dialogues import read_dialogues


@pytest.fixture(scope="module")
def dialogues(tmp_path_factory):
    return read_dialogues(tmp_path_factory.mktemp("corpus"), 8)


@pytest.fixture(scope="module")
def model(dialogues):
    torch.manual_seed(0)
    model = Model.untrained(dialogues, Settings().changed(size=16, code=8, longest=6, samples=3))
    model.network.eval()
    return model


def serve(queue, dialogues):
    """The reply to every turn, with all of them waiting at once."""

    async def replies(dialogue):
        starts = (replace(dialogue, turns=dialogue.turns[: t + 1]) for t in range(len(dialogue.turns)))
        return [words_of(reply.tokens) for reply in await asyncio.gather(*map(queue.generate, starts))]

    async def everything():
        return await asyncio.gather(*map(replies, dialogues))

    return asyncio.run(everything())


def test_a_bot_exports_as_it_loads_and_writes_what_an_evaluation_scores(model, dialogues, monkeypatch):
    assert {bool(turn.rows) for each in dialogues for turn in each.turns} == {True, False}
    scored = answer(model, dialogues)
    assert scored != answer(replace(model, settings=model.settings.changed(samples=0)), dialogues)
    queue = InferenceQueue(model)
    # Both a later export and a search in PyTorch would have to call this.
    monkeypatch.setattr(model.network, "start", None)
    assert serve(queue, dialogues) == scored
    assert [serve(queue, [each])[0] for each in dialogues] == scored
    queue.close()


def test_a_failed_export_costs_a_warning_and_no_reply(model, dialogues, tmp_path, monkeypatch, caplog):
    scored = answer(model, dialogues)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))  # as on a read-only file system
    queue = InferenceQueue(model)
    assert "export to ONNX failed" in caplog.text
    caplog.clear()
    assert serve(queue, dialogues) == scored
    assert not caplog.records
    queue.close()


def test_greedy_replies_are_scored_for_all_turns_at_once_and_are_still_the_bots(model, dialogues):
    greedy = replace(model, settings=model.settings.changed(samples=0))
    queue = InferenceQueue(greedy)
    assert serve(queue, dialogues) == answer(greedy, dialogues) != answer(greedy, dialogues, grounded=False)
    queue.close()
