"""Buttons, whose payloads are messages that a user could have typed."""

from hmn_policy.dialogue import Button
from hmn_policy.lang.en.grammar import ordinal

YES = Button("Yes", "yes")
NO = Button("No", "no")
DETAILS = Button("Tell me more", "tell me more about it")
ANOTHER = Button("Something else", "anything else?")
NEXT_PAGE = Button("Show more", "show me more")
START_OVER = Button("Start over", "start over")


def about(name: str) -> Button:
    return Button(name, f"tell me about {name}")


def at_place(title: str, place: int) -> Button:
    return Button(title, f"the {ordinal(place)} one")


def wanting(value: str) -> Button:
    return Button(value, f"I'd like {value}")
