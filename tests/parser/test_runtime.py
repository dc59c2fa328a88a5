"""The encoder's files, and the same answers from ONNX Runtime, PyTorch and a GPU."""

import asyncio
import subprocess
import sys

import numpy as np
import pytest
import torch

from hmn_policy.bots.table.commands import PastTurn, ReplyKind
from hmn_policy.bots.table.parser import Parser
from hmn_policy.bots.table.parser.features import encode_message
from hmn_policy.bots.table.parser.labels import LABELS
from hmn_policy.models.table.clues import CLUES
from hmn_policy.models.table.functions import Functions
from hmn_policy.models.table.hub import ENCODER, Published, encoder_files
from hmn_policy.models.table.inputs import collate
from hmn_policy.models.table.matcher import RANK
from hmn_policy.models.table.sessions import Sessions
from hmn_policy.models.table.weights import SHIPPED, Pretrained
from tests.inns import inns, run
from tests.stack import ENVIRONMENT, ROOT

MESSAGES = ["hi", "a cheap Thai place that is not in the centre", "what's their number?"]
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


def test_the_encoder_gives_its_publishers_similarities(parser):
    # The figures in the Quickstart of sentence-transformers, for all-MiniLM-L6-v2.
    vectors = run(
        parser.embed(["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."])
    )
    assert vectors[1:] @ vectors[0] == pytest.approx([0.6660, 0.1046], abs=1e-3)


def test_the_shipped_weights_speak_the_present_command_language_and_are_small():
    assert Pretrained.load().config == LABELS
    assert SHIPPED.stat().st_size < 15e6


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
def test_the_stored_graphs_compute_what_the_pytorch_code_does(device, parser, demo_kb):
    published, pretrained = Published.load(), Pretrained.load()
    functions, sessions = Functions.load(published, pretrained).to(device), Sessions(published, pretrained)
    inputs = [
        encode_message(
            said,
            published.tokenizer.encode(said),
            run(kb.find([said]))[0],
            history,
            run(parser.encoded(kb)),
            LABELS,
        )
        for said in MESSAGES
        for kb, history in ((demo_kb, [PastTurn(ReplyKind.OFFER, ("area",))] * 5), (inns(), []))
    ]
    batch, clues = collate(inputs), np.random.default_rng(0).random((5, CLUES), np.float32)
    encoding = {"pieces": batch["pieces"], "gate": np.ones(LABELS.rank + RANK, np.float32)}
    for name, arrays in {
        "encode": encoding,
        "predict": {"states": sessions.run("encode", **encoding)[0], **batch},
        "link": {"clues": clues},
    }.items():
        for ours, theirs in zip(sessions.run(name, **arrays), functions.run(name, **arrays), strict=True):
            np.testing.assert_allclose(ours, theirs, atol=2e-3)


def test_conversations_that_wait_together_get_what_each_would_alone(parser, demo_kb):
    asked = [(said, [], kb) for said in MESSAGES for kb in (demo_kb, inns())]

    async def together():
        return await asyncio.gather(*(parser.parse(*each) for each in asked))

    assert [parse.command for parse in run(together())] == [
        run(parser.parse(*each)).command for each in asked
    ]


def test_a_table_bot_on_a_cpu_imports_no_pytorch():
    program = (
        "import sys; from hmn_policy import Assistant\n"
        "chat = Assistant.from_table('bot/kb.yml', device='cpu').chat()\n"
        "print(chat.say('a Thai place').subject.cells['cuisine'])\n"
        "print(sorted({'torch', 'rasa', 'spacy'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "Thai\n[]\n"


def test_a_local_folder_stands_in_for_the_hub_and_a_bad_one_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"`encoder` folder .* lacks tokenizer\.json, model\.safetensors"):
        Parser.load("cpu", tmp_path)
    tokenizer, weights = encoder_files()
    (tmp_path / tokenizer.name).symlink_to(tokenizer)
    (tmp_path / weights.name).write_bytes(b"half a download")
    with pytest.raises(ValueError, match=f"does not hold {ENCODER}"):
        Published.load(tmp_path)
    (tmp_path / weights.name).unlink()
    (tmp_path / weights.name).symlink_to(weights)
    assert Published.load(tmp_path).weights["words"].shape == (30522, 384)


def test_a_failed_download_names_the_model_and_the_setting(tmp_path):
    closed_hub = {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    program = "from hmn_policy.models.table.hub import encoder_files; encoder_files()"
    failed = subprocess.run(
        [sys.executable, "-c", program], env=ENVIRONMENT | closed_hub, capture_output=True, text=True
    )
    assert ENCODER in failed.stderr.splitlines()[-1]
    assert "`encoder` setting" in failed.stderr.splitlines()[-1]
