import pytest

from kb.config import KBConfig
from kb.local import LocalKB
from tests.talk import Talk


@pytest.fixture
def talk():
    return Talk()


@pytest.fixture
def talk_about(tmp_path):
    """A talk with the table that `hmn init` makes of some lines, by way of its kb.yml."""

    def start(lines, name="things.csv", edit=lambda text: text):
        (tmp_path / name).write_text("\n".join(map(str.strip, lines.strip().splitlines())), encoding="utf-8")
        (tmp_path / "kb.yml").write_text(
            edit(KBConfig.infer(tmp_path / name).to_yaml(tmp_path)), encoding="utf-8"
        )
        return Talk(LocalKB(KBConfig.load(tmp_path / "kb.yml")))

    return start
