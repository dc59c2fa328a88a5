import io
import re

from hmn_policy.dialogue import Message
from hmn_policy.explain.lookup import lookup_of
from kb.config import KBConfig
from kb.local import LocalKB
from tests.inns import run
from tests.stack import ROOT


def test_a_cell_is_followed_to_the_row_that_it_names_and_back(chat_with, files):
    say = chat_with(*files)
    say("tell me about Lino Printing")
    assert "Osei Brandt" in say("who is the teacher?").text

    reply = say("what is his email?")
    assert "osei@studio.example" in reply.text
    assert (reply.metadata["table"], reply.subject.name) == ("teachers", "Osei Brandt")

    say("tell me about Life Drawing")
    assert "555 0113" in say("what is her phone number?").text


def test_a_pronoun_stands_for_a_row_in_the_table_that_refers_to_it(chat_with, files):
    say = chat_with(*files)
    say("what is the email of Osei Brandt?")
    assert "Lino Printing" in say("which classes does he teach?").text


def test_each_table_keeps_its_search_across_the_others(chat_with, files):
    say = chat_with(*files)
    first = say("I want a beginner class").subject.name
    assert say("what is the phone number of Tove Ansah?").metadata["table"] == "teachers"
    assert say("where do I park?").metadata["table"] == "help"
    assert {first, say("any other classes?").subject.name} == {"Wheel Throwing", "Lino Printing"}


def test_it_is_still_the_same_row_after_a_help_answer(chat_with, files):
    say = chat_with(*files)
    say("tell me about Raku Firing")
    reply = say("can I pay by card?")
    assert "cards and cash" in reply.text
    assert (reply.subject.name, reply.subject_table) == ("Raku Firing", "classes")
    assert "£65" in say("how much is it?").text


def test_a_help_sheet_answers_the_other_half_of_a_message(chat_with, files):
    reply = chat_with(*files)("how much is Raku Firing and where can I park?")
    assert "£65" in reply.text and "12 spaces" in reply.text
    assert (reply.unmet, reply.subject.name) == ((), "Raku Firing")


def test_help_tells_of_every_table(chat_with, files):
    text = chat_with(*files)("what can you do?").text
    assert all(words in text for words in ("classes", "teachers", "Can I cancel a booking?"))


def test_the_text_alone_gives_the_same_replies_as_the_metadata(engine, kb_yml):
    kb, cached, bare = LocalKB.open(kb_yml), [], []
    for said in ("tell me about Raku Firing", "where can I park?", "what is her email?", "how much is it?"):
        reply = run(engine.reply([*cached, Message("user", said)], kb))
        assert run(engine.reply([*bare, Message("user", said)], kb)).text == reply.text
        cached += [Message("user", said), Message("bot", reply.text, reply.metadata)]
        bare += [Message("user", said), Message("bot", reply.text)]
    assert "£65" in reply.text


def test_a_reply_is_explained_from_its_own_table(engine, kb_yml):
    kb = LocalKB.open(kb_yml)
    reply = run(engine.reply([Message("user", "what is the email of Mira Holt?")], kb))
    assert [row.cells["Hometown"] for row in run(lookup_of(reply, kb)).rows] == ["Leith"]


def test_init_copies_every_table_and_chat_takes_several(hmn, files, tmp_path, monkeypatch):
    summary = hmn("init", tmp_path / "bot", *(word for file in files for word in ("--table", file)))
    assert "[teachers]" in summary and "is a help sheet" in summary
    assert {table.source.path.parent for table in KBConfig.load(tmp_path / "bot/bot/kb.yml").tables} == {
        tmp_path / "bot/bot"
    }

    monkeypatch.setattr("sys.stdin", io.StringIO("what is the email of Mira Holt?\nwhere can I park?\n"))
    assert re.search("mira@studio.example.*12 spaces", hmn("chat", *files), re.DOTALL)


def test_a_search_is_not_taken_for_a_help_question_about_the_same_noun(chat_with):
    reply = chat_with(*sorted((ROOT / "examples/shop").glob("*.csv"), reverse=True))("a tea for children")
    assert "Children like it cold." in reply.text and "Ginger Spark" not in reply.text


def test_no_half_of_a_message_is_passed_over(chat_with, files):
    text = chat_with(*files)("how much is it and where can I park?").text
    assert "Which class" in text and "12 spaces" in text

    reply = chat_with(files[2])("where can I park and do you sell coffee?")
    assert "12 spaces" in reply.text and "“do you sell coffee”" in reply.text
    assert reply.unmet == ("do you sell coffee",)


def test_a_person_who_was_searched_for_is_her(chat_with, files):
    say = chat_with(*files)
    say("list the classes that Mira Holt teaches")
    assert "mira@studio.example" in say("what is her email?").text


def test_a_question_of_how_to_manage_goes_to_the_help_sheet(chat_with, files):
    say = chat_with(*files)
    say("tell me about Tove Ansah")
    assert "12 spaces" in say("where do I leave my car?").text


def test_a_yes_or_no_comes_from_no_column_that_the_question_is_far_from(chat_with, tmp_path):
    rows = "Ada Vey,Yes,12\nBo Lund,No,3\nCy Roe,Yes,7\nDi Holt,No,5"
    (path := tmp_path / "coaches.csv").write_text(f"Coach,Personal training,Years teaching\n{rows}")
    say = chat_with(path)
    say("tell me about Ada Vey")
    reply = say("do i need my own gloves")
    assert reply.unmet
    assert not reply.text.startswith(("Yes", "No"))
    assert say("does she do personal training?").text.startswith("Yes")
