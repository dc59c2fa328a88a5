from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.bots.table.parser.labels import ROLES
from hmn_policy.pretraining.domains import Catalogue
from hmn_policy.pretraining.grammar import Grammar
from hmn_policy.pretraining.lines import written_messages
from hmn_policy.pretraining.markup import NAME, NO_COLUMN, as_typed, unmarked
from hmn_policy.pretraining.simulator import message, restated
from hmn_policy.pretraining.tables import invent_table
from hmn_policy.pretraining.user import User

NAMES = [f"Row {letter}" for letter in "ABCDEFGH"]


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue.read()


def test_every_kind_of_table_gives_messages_whose_labels_exist(catalogue):
    random, written, domains = Random(0), written_messages(), [*catalogue.domains.values()]
    grammar = Grammar(random)
    for domain in domains:
        table = invent_table(domain, catalogue, NAMES, random)
        user = User(table, grammar, domains, NAMES, random)
        for draft in (
            *(message(user) for _ in range(15)),
            *(restated(user, each) for each in written[domain.key]),
        ):
            text, spans = unmarked(draft.text)
            assert "](" not in text and "\0" not in text
            assert all(span.column in (NAME, NO_COLUMN, *table.specs) for span in spans), draft.text
            assert all(role in ROLES for span in spans for role in span.roles), draft.text


def test_the_domains_of_the_scripted_checks_are_kept_out(catalogue):
    nouns = {domain.nouns[0] for domain in catalogue.domains.values()}
    checks = "houseplant, plant, job, job opening, vacancy, meeting room, car, used car"
    assert not nouns & set(checks.split(", "))


@settings(derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True))
def test_typing_slips_leave_the_labels_whole(random):
    text, spans = unmarked(as_typed("i'd like somewhere [quiet](noise lowest) in [leeds](city is)", random))
    assert [(span.column, span.roles) for span in spans] == [("noise", ["lowest"]), ("city", ["is"])]
    assert [text[span.start].lower() for span in spans] == ["q", "l"]
