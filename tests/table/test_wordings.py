import re

import pytest

from hmn_policy.bots.table.commands import Act, Clause, Op, Unmet
from hmn_policy.bots.table.outcomes import RESPONSE_PREFIX, Lack, Result
from hmn_policy.bots.table.rendering.wordings import (
    check_wordings,
    default_wordings,
    placeholder,
    read_wordings,
)
from hmn_policy.dialogue import Source
from kb.schema import Column, Kind
from tests.inns import SCHEMA
from tests.stack import ROOT
from tests.talk import PHONE, QUAY, Talk, named, table


def overriding(**texts):
    return check_wordings({RESPONSE_PREFIX + name: [{"text": text}] for name, text in texts.items()}, SCHEMA)


def test_every_result_has_a_response_that_would_pass_as_an_override():
    silent = {Result.GAPS, Result.TAUGHT, Result.DECLINE}
    names = {RESPONSE_PREFIX + member.value for member in (*Result, *Lack) if member not in silent}
    responses = {name: [{"text": text} for text in default_wordings()[name]] for name in names}
    assert check_wordings(responses).keys() == names


def test_the_manual_names_every_response_of_a_table_bot():
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs/wording.md").read_text(encoding="utf-8")))
    names = {name.removeprefix(RESPONSE_PREFIX) for name in default_wordings()}
    assert {name for name in names if not name.startswith("lead_")} <= documented


def test_an_override_takes_cells_and_gives_way_where_one_is_empty():
    talk = Talk(wordings=overriding(offer="Ring {name} on {row.Phone}.", offer_another="Or {row.Phone}."))
    assert talk(Act.FIND, QUAY) == "Ring Alder Rest on 555 0101."
    assert [source.column for source in talk.reply.sources] == ["Name", "Phone"]
    assert talk(Act.MORE).startswith("Another option is Birch Yard.")


def test_an_override_cannot_hide_an_answer_or_an_unmet_wish():
    talk = Talk(wordings=overriding(offer="Try {name}."))
    text = talk(Act.FIND, QUAY, PHONE, Unmet("quiet"))
    assert text == "I can't check “quiet”. Try Alder Rest. It can be reached on 555 0101."


def test_values_that_look_like_placeholders_stay_as_they_are():
    talk = Talk(table([Column("Code {x}", Kind.TEXT)], ("{facts} {{", "{name} \\1 {0.__class__}")))
    template = "{{{name}}}: " + placeholder("Code {x}")
    text = talk(Act.TELL, named("{facts} {{"), Unmet("{noun}"), template=template)
    assert text == "{{facts} {{}: {name} \\1 {0.__class__} I can't check “{noun}”."
    assert Source("{facts} {{", "Code {x}", "{name} \\1 {0.__class__}") in talk.reply.sources


def test_a_taught_wording_is_not_used_for_several_rows(talk):
    text = talk(Act.TELL, named("Fennel Barn"), Clause("Phone", Op.ASK), template="Ring {row.Phone}.")
    assert all(phone in text for phone in ("555 0106", "555 0107"))


@pytest.mark.parametrize(
    ("name", "variations", "error"),
    [
        ("ofer", [{"text": "x"}], "no response called utter_hmn_ofer. Did you mean utter_hmn_offer"),
        ("offer", [{"text": "{nmae}"}], "unknown placeholder {nmae}. It can have {count}, {facts}"),
        ("offer", [{"text": "{row.Fax}"}], "{row.Fax}, which is no column"),
        ("greet", [{"text": "{name}"}], "unknown placeholder {name}"),
        ("unmet_wish", [{"text": "Pardon?"}], "must have {words}"),
        ("greet", [{"text": "Hi", "channel": "slack"}], "unknown field `channel`"),
        ("greet", "Hi", "must be a list"),
        ("greet", [], "needs some text"),
    ],
)
def test_a_bad_override_is_refused_with_its_cause(name, variations, error):
    with pytest.raises(ValueError, match=re.escape(error)):
        check_wordings({RESPONSE_PREFIX + name: variations}, SCHEMA)


def test_a_domain_s_other_responses_are_left_alone():
    assert (
        check_wordings(
            {
                "utter_hmn": [{"text": "{x}"}],
                "utter_hmn_error": [{"image": "x"}],
                "utter_greet": [{"image": "x"}],
            }
        )
        == {}
    )


def test_responses_yml_is_optional_and_its_errors_name_it(tmp_path):
    path = tmp_path / "responses.yml"
    assert read_wordings(path) == {}
    path.write_text("responses:\n  utter_hmn_bye:\n  - text: Ciao\n  - text: Tschüss\n", encoding="utf-8")
    talk = Talk(wordings=read_wordings(path))
    assert [talk(Act.BYE), talk(Act.BYE)] == ["Ciao", "Tschüss"]
    for broken in ("responses:\n  utter_bye:\n  - text: Ciao\n", "responses: [", "utter_hmn_bye: []"):
        path.write_text(broken)
        with pytest.raises(ValueError, match=r"responses\.yml: "):
            read_wordings(path)
