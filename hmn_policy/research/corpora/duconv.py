"""Reads DuConv's JSON Lines: whole sessions, or samples of a history and one response."""

import json
from itertools import zip_longest
from pathlib import Path
from typing import Any

from hmn_policy.dialogue import Dialogue, Fact, Goal, Token, Turn, Utterance
from hmn_policy.research.corpora.files import NEEDS_KB, CorpusError, read_text


def read_duconv(path: Path) -> list[Dialogue]:
    dialogues = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                dialogues.append(_dialogue(json.loads(line)))
        except KeyError as error:
            raise CorpusError(f"{path}:{number}: the line lacks {error}. {NEEDS_KB}") from error
        except (TypeError, ValueError, RecursionError) as error:
            raise CorpusError(f"{path}:{number}: not in DuConv's format: {error}") from error
    return dialogues


def _dialogue(entry: Any) -> Dialogue:
    (_, topic, target), *links = map(_fact, entry["goal"])
    facts = (fact for fact in map(_fact, entry["knowledge"]) if fact.value)  # a few have none
    goal = Goal(topic, target, tuple(links), tuple(facts))
    is_session = "conversation" in entry
    said = _texts(entry["conversation"]) if is_session else _texts([*entry["history"], entry["response"]])
    if not said or (not is_session and len(said) % 2 == 0):
        raise ValueError("the bot speaks first, so expected a conversation, or a history of even length")
    utterances = [(), *map(_words, said)]
    pairs = zip_longest(utterances[::2], utterances[1::2])
    turns = tuple(Turn(user, reply) for user, reply in pairs if reply is not None)
    # A sample's history may hold other samples' responses, so only its own is ever scored or learnt.
    return Dialogue(turns, goal=goal, given=0 if is_session else len(turns) - 1)


def _fact(triple: Any) -> Fact:
    if len(parts := [" ".join(text.split()) for text in _texts(triple)]) != 3 or not all(parts[:2]):
        raise ValueError(f"expected a triple of texts, found {str(triple)[:60]}")
    return Fact(*parts)


def _texts(value: Any) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise ValueError(f"expected a list of texts, found {str(value)[:60]}")
    return value


def _words(text: str) -> Utterance:
    return tuple(map(Token, text.split()))
