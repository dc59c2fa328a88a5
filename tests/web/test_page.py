"""The real command, in a real browser."""

import json

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser import MARKUP
from tests.stack import rasa

expect.set_options(timeout=60_000)


@pytest.fixture
def say(page, server):
    page.goto(server.url)
    page.wait_for_selector("tbody tr")

    def say(text):
        count = page.locator(".turn").count()
        page.get_by_label("Message").fill(text)
        page.keyboard.press("Enter")
        return page.locator(".turn .bot").nth(count).text_content()

    return say


def click(page, title):
    page.get_by_role("button", name=title).last.click()


def test_a_wrong_reply_is_mended_and_kept_as_a_story_that_rasa_passes(page, say, project):
    wrong = say("gimme the zorbly for Cedar Rest")
    click(page, "This is wrong")
    page.fill("#correction", "what is the phone number of Cedar Rest?")
    click(page, "Try it")
    expect(page.locator("#repair-mended")).to_contain_text("555 0020")
    assert not (project / "bot/dialogues/corrections.yml").exists()

    click(page, "Save as an example")
    expect(page.locator(".turn .bot")).not_to_have_text(wrong)
    expect(page.locator(".lit")).to_have_text(["Cedar Rest", "555 0020"])
    expect(page.locator("#status")).to_contain_text("bot/dialogues/corrections.yml")
    assert "555 0031" in say("gimme the zorbly for Damson Yard")
    say("Who painted the moon?")
    say("no: 007 ${HOME} # yes")
    click(page, "Keep as a test")
    expect(page.locator("#status")).to_contain_text("tests/test_recorded.yml")

    [story] = yaml.safe_load((project / "tests/test_recorded.yml").read_text())["stories"]
    clock, *steps = story["steps"]
    assert "hmn_now" in clock["slot_was_set"][0]
    assert [step["bot"] for step in steps[1::2]] == page.locator(".turn .bot").all_text_contents()
    rasa("train", cwd=project)
    rasa("test", "--fail-on-prediction-errors", cwd=project)
    report = json.loads((project / "results/story_report.json").read_text())
    assert report[steps[1]["bot"]]["recall"] == 1


def test_a_reply_lights_its_cells_and_its_buttons_answer(page, say):
    assert "Alder Yard" in say("the cheapest inn in Heath with a swimming pool")
    expect(page.locator("tbody tr").first.locator(".lit").first).to_have_text("Alder Yard")
    expect(page.locator(".query")).to_have_text("Inns where Area is Heath, lowest Price first")
    expect(page.locator(".unmet")).to_contain_text("pool")
    assert page.locator(".card a").get_attribute("href") == "https://pictures.invalid/1.jpg"

    click(page, "Something else")
    expect(page.locator(".lit").first).to_have_text("Alder Nook")
    page.get_by_role("button", name="Show in table").first.click()
    expect(page.locator(".lit").first).to_have_text("Alder Yard")

    page.get_by_label("Only rows that fit").check()
    expect(page.locator("#range")).to_contain_text("50 of 60")
    click(page, "Next")
    expect(page.locator("tbody tr")).to_have_count(10)


def test_text_stays_text_and_nothing_is_loaded_from_elsewhere(page, say, server):
    say("tell me about Alder Rest")
    say(MARKUP)

    assert page.locator(".turn .user").last.text_content() == MARKUP
    assert MARKUP in page.locator("td").all_text_contents()
    assert (page.locator("body img, body script").count(), page.title()) == (0, "Inns · hmn chat")
    assert all(address.startswith(server.url) for address in page.requested)
    assert "secret" not in page.content()


def test_a_phone_shows_one_side_at_a_time(page, say):
    page.set_viewport_size({"width": 360, "height": 700})
    say("what is the phone number of Cedar Rest?")
    expect(page.locator("#sheet")).to_be_hidden()

    click(page, "Show in table")
    expect(page.locator(".lit").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
