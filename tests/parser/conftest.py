import pytest

from hmn_policy.bots.table.commands import PastTurn, ReplyKind
from kb.local import LocalKB
from tests.inns import run
from tests.stack import ROOT

AFTER_AN_OFFER = (PastTurn(ReplyKind.OFFER),)


@pytest.fixture(scope="module")
def demo_kb():
    return LocalKB.open(ROOT / "bot/kb.yml")


@pytest.fixture
def parse(parser, demo_kb):
    """The command for a message about the demo's restaurants, or another table."""
    return lambda said, history=AFTER_AN_OFFER, kb=demo_kb: run(parser.parse(said, history, kb)).command
