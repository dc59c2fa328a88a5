from hmn_policy import Assistant
from hmn_policy.cli.project import init
from tests.stack import rasa


def test_a_project_trains_again_unchanged_after_an_edit_and_with_finetune(table, tmp_path):
    project = tmp_path / "mybot"
    init(project, str(table))
    config, domain = project / "config.yml", project / "domain.yml"
    policy = "- name: hmn_policy.HMNPolicy"
    config.write_text(config.read_text().replace(policy, policy + "\n  settings: {dialogues: 50, epochs: 1}"))
    rasa("train", cwd=project)

    assert "HMNPolicy' from cache" in rasa("train", cwd=project).stdout

    domain.write_text(domain.read_text().replace("Sorry,", "Apologies,"))
    rasa("train", cwd=project)
    rasa("train", "--finetune", cwd=project)

    assert len(list((project / "models").glob("*.tar.gz"))) == 4
    Assistant(project / "models", project / "bot/kb.yml")
