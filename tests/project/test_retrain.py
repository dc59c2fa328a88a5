import re

import yaml

from hmn_policy.cli.project import init
from tests.agents import load, say
from tests.stack import rasa

SEARCH = "I need a hostel near the harbour"
UNUSABLE_EXAMPLE = """\
- story: nowhere
  steps:
  - user: what's the phone number of Alder House?
  - bot: Ring Birch Court on 01632 960005.
"""


def test_a_project_trains_without_warnings_then_unchanged_after_an_edit_and_with_finetune(
    table, tmp_path, monkeypatch
):
    project = tmp_path / "mybot"
    init(project, [str(table)])
    monkeypatch.chdir(project)
    assert not re.findall(r".*(?:UserWarning| WARNING ).*", rasa("train", cwd=project).stdout)

    assert "HMNPolicy' from cache" in rasa("train", cwd=project).stdout

    domain = yaml.safe_load((project / "domain.yml").read_text())
    domain["responses"]["utter_hmn_offer_only"] = [{"text": "You would love {name}."}]
    (project / "domain.yml").write_text(yaml.safe_dump(domain))
    assert "UserWarning" not in rasa("train", cwd=project).stdout
    assert say(load(project / "models"), SEARCH) == ["You would love Cedar Bunks."]

    with (project / "bot/dialogues/examples.yml").open("a") as examples:
        examples.write(UNUSABLE_EXAMPLE)
    last_lines = rasa("train", "--finetune", cwd=project).stdout.splitlines()[-8:]
    assert any(re.search(r"examples.yml, line \d+: skipped", line) for line in last_lines)
    assert len(list((project / "models").glob("*.tar.gz"))) == 4
