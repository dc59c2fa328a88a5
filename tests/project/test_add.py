from pathlib import Path

import pytest
import yaml

from hmn_policy.cli.project import add, init
from hmn_policy.project.changes import ProjectError
from kb.config import KBConfig

EDITED = ("config.yml", "domain.yml", "endpoints.yml")
OWN_CONFIG = """\
language: "en"  # for now
pipeline:
  - name: KeywordIntentClassifier  # quick

# Order is kept.
policies:
  - name: RulePolicy
    core_fallback_threshold: 0.40
"""

pytestmark = pytest.mark.usefixtures("stock_project")


def read(name):
    return yaml.safe_load(Path(name).read_text(encoding="utf-8"))


def policies():
    return [policy["name"] for policy in read("config.yml")["policies"]]


def test_add_keeps_every_line_of_the_stock_project_in_order(table):
    before = {name: Path(name).read_text().splitlines() for name in EDITED}

    add([str(table)])

    for name, lines in before.items():
        after = iter(Path(name).read_text().splitlines())
        assert all(line in after for line in lines), name


def test_add_lists_each_file_that_it_touched(table, stock_project, contents, capsys):
    before = contents(stock_project)

    add([str(table)])

    touched = {
        path for path, content in contents(stock_project).items() if content not in (False, before.get(path))
    }
    listed = [
        line.split()[1] for line in capsys.readouterr().out.splitlines() if line[:7] in ("created", "edited ")
    ]
    assert {stock_project / name.rstrip(":") for name in listed} == touched


def test_rasas_default_policies_stay_beside_ours(table):
    add([str(table)])

    assert {"hmn_policy.HMNPolicy", "MemoizationPolicy", "RulePolicy", "TEDPolicy"} <= set(policies())
    assert read("endpoints.yml") == {"nlg": {"type": "hmn_policy.HMNGenerator"}}


def test_an_intent_classifier_gets_the_router_and_no_invented_examples(table):
    add([str(table)])

    *stock, ours = (component["name"] for component in read("config.yml")["pipeline"])
    assert "DIETClassifier" in stock
    assert ours == "hmn_policy.HMNRouter"
    assert read("data/hmn.yml").keys() == {"version", "rules"}


@pytest.mark.parametrize(("language", "is_warned"), [("de", True), ("en-GB", False)])
def test_a_project_in_another_language_is_warned(language, is_warned, table, capsys):
    Path("config.yml").write_text(f"language: {language}\n")

    add([str(table)])

    assert ("only English" in capsys.readouterr().err) == is_warned


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_config_gains_one_line_in_its_own_style_and_keywords_need_no_router(line_end, table):
    Path("config.yml").write_text(OWN_CONFIG, newline=line_end)

    add([str(table)])

    expected = OWN_CONFIG + "  - name: hmn_policy.HMNPolicy\n"
    assert Path("config.yml").read_bytes().decode() == expected.replace("\n", line_end)


@pytest.mark.parametrize(
    "text",
    [
        "policies: [{name: RulePolicy}]  # mine",
        "policies:  # mine\n  [{name: RulePolicy}]",
        "policies: null  # mine\nlanguage: en",
        "policies: &shared  # mine\n- name: RulePolicy",
        "---\npolicies:\n    # mine\n    -   name: RulePolicy\n        priority: 6\n\n# next\nlanguage: en",
        "language: en  # mine\rpolicies:\r- name: RulePolicy\r",
        "\ufefflanguage: en  # mine",
        '# mine\n{"language": "en", "policies": [{"name": "RulePolicy"}]}',
    ],
)
def test_any_yaml_style_is_extended_and_keeps_its_comment(text, table):
    Path("config.yml").write_text(text, encoding="utf-8")

    add([str(table)])

    assert "RulePolicy" in policies()
    assert policies()[-1] == "hmn_policy.HMNPolicy"
    assert "# mine" in Path("config.yml").read_text(encoding="utf-8")


def test_a_second_run_changes_nothing_and_keeps_the_users_edits(table, stock_project, contents, capsys):
    add([str(table)])
    with Path("bot/kb.yml").open("a") as file:
        file.write("    words: [telephone]\n")
    before = contents(stock_project)

    add([str(table)])

    assert contents(stock_project) == before
    assert "Nothing to change" in capsys.readouterr().out


def test_a_project_from_init_lacks_nothing(table, tmp_path, monkeypatch, contents):
    init(tmp_path / "mybot", [str(table)])
    monkeypatch.chdir(tmp_path / "mybot")
    before = contents(tmp_path)

    add([str(table)])

    assert contents(tmp_path) == before


def test_a_split_domain_gets_a_file_of_its_own_without_what_it_defines(table, capsys):
    Path("domain").mkdir()
    Path("domain.yml").rename("domain/main.yml")
    Path("domain/sorry.yml").write_text("responses:\n  utter_default:\n  - text: Pardon?\n")

    add([str(table)])

    assert set(read("domain/hmn.yml")["responses"]) == {"utter_hmn", "utter_hmn_error"}
    assert "rasa train --domain domain" in capsys.readouterr().out


def test_a_private_linked_file_stays_private_and_linked(table, tmp_path):
    secret = Path("endpoints.yml").rename(tmp_path / "secret.yml")
    secret.chmod(0o600)
    Path("endpoints.yml").symlink_to(secret)

    add([str(table)])

    assert "nlg" in read(secret)
    assert secret.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("endpoints.yml", "nlg:\n  url: http://127.0.0.1:5056/nlg\n", "already has an `nlg`"),
        ("domain.yml", "intents:\n- greet\n slots: [\n", "domain.yml, line 3"),
        ("domain.yml", "intents: [hmn]\n", "intent named hmn"),
        ("domain.yml", "version: '3.1'\nresponses: none\n", "line 2: responses should hold"),
        ("config.yml", "recipe: graph.v1\n", "default.v1"),
        ("config.yml", "policies: [RulePolicy]\n", "needs a `name`"),
        ("data/hmn.yml", "stories: []\n", "overwrite data/hmn.yml"),
        ("bot", "a file, where the folder should be", "bot"),
    ],
)
def test_a_failure_names_its_cause_and_changes_nothing(name, text, cause, table, stock_project, contents):
    Path(name).write_text(text)
    before = contents(stock_project)

    with pytest.raises((ProjectError, OSError), match=cause):
        add([str(table)])
    assert contents(stock_project) == before


@pytest.mark.parametrize("written", ["Area: category", "Area: {kind: category}", "Area:\n    kind: category"])
def test_further_tables_join_kb_yml_and_what_its_owner_wrote_stays(table, tmp_path, written):
    add([str(table)])
    kb_yml = Path("bot/kb.yml")
    kb_yml.write_text(
        f"version: 1\nfile: hotels.csv\nnoun: inn  # mine\ncolumns:\n  Name: name\n  {written}\n"
    )
    (areas := tmp_path / "areas.csv").write_text("Name,Buses\nHarbour,3\nOld Town,5\n")
    (faq := tmp_path / "faq.csv").write_text("Question,Answer\nIs there wifi?,In every room.\n")

    add([str(areas)])
    add([str(faq), str(table)])

    config = KBConfig.load(kb_yml)
    assert config.schema.tables == ("hotels", "areas", "faq")
    assert config.schema.column("Area").refers_to == "areas"
    assert config.table("faq").source.path == Path("bot/faq.csv").absolute()
    assert "noun: inn  # mine" in kb_yml.read_text()


def test_another_table_never_replaces_a_file_of_the_same_name(table):
    add([str(table)])
    table.write_text("Name,Price\nAssam,4\nSencha,6\n")

    with pytest.raises(ProjectError, match="would overwrite"):
        add([str(table)])


def test_outside_a_project_add_points_to_init(table):
    Path("config.yml").unlink()

    with pytest.raises(ProjectError, match="hmn init"):
        add([str(table)])
