"""Section 3.2 of the pointer paper: lays a goal and its facts out as an utterance, and replaces the names.

A replaced name is one token that the network knows only by a placeholder, such as `person_topic_a`, which
stands where a table value has its column. The token keeps the name's text, so copying it restores it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hmn_policy.dialogue import Dialogue, Fact, Goal, Token, Turn, Utterance
from hmn_policy.models.settings import InputConfig

# Best-known work, star, friend, director, partner, husband, wife and family.
ENTITY_RELATIONS = ("代表作", "主演", "好友", "导演", "搭档", "丈夫", "妻子", "家人")
FIELD, FILM = "领域", "电影"
DATE = re.compile(r"(\d{4}) ?- ?0?(\d\d?) ?- ?0?(\d\d?)")
GOAL, KNOWLEDGE = Token("<goal>"), Token("<knowledge>")

Names = Mapping[tuple[str, ...], Token]  # by their words


def with_goal_spelt_out(dialogue: Dialogue, config: InputConfig) -> Dialogue:
    """The bot speaks first, so the goal and facts take the place of the user's first utterance."""
    if (goal := dialogue.goal) is None:
        return dialogue
    names = _names(goal, config)

    def words(text: str) -> Utterance:
        return _replaced(text.split(), names)

    def fact(triple: Fact) -> Utterance:
        date = DATE.fullmatch(triple.value) if config.spoken_dates else None
        value = date.expand(r"\1年\2月\3日") if date else triple.value
        return (*words(triple.subject), Token("".join(triple.relation.split())), *words(value))

    def said(utterance: Utterance) -> Utterance:
        return words(" ".join(token.text for token in utterance))

    source = (
        *(GOAL, *words(goal.topic), *words(goal.target)),
        *(token for link in goal.links for token in fact(link)),
        KNOWLEDGE,
        *(token for triple in goal.facts for token in fact(triple)),
    )
    turns = [Turn(said(turn.user), said(turn.reply)) for turn in dialogue.turns]
    return replace(dialogue, turns=(replace(turns[0], user=source), *turns[1:]))


def _names(goal: Goal, config: InputConfig) -> Names:
    placeholders = {}
    sides = {goal.target: "b", goal.topic: "a"}
    for subject, relation, value in goal.facts if config.replace_entities else ():
        if relation in ENTITY_RELATIONS and value not in sides:
            side = "shared" if value in placeholders else sides.get(subject, "other")
            placeholders[value] = f"{relation}_{side}"
    for name, side in sides.items() if config.replace_topics else ():
        placeholders[name] = f"{'video' if (name, FIELD, FILM) in goal.facts else 'person'}_topic_{side}"
    return {tuple(name.split()): Token(name, (placeholder,)) for name, placeholder in placeholders.items()}


def _replaced(words: Sequence[str], names: Names) -> Utterance:
    """The longest name wins."""
    lengths = sorted({len(name) for name in names}, reverse=True)
    tokens, at = [], 0
    while at < len(words):
        found = next((name for n in lengths if (name := tuple(words[at : at + n])) in names), ())
        tokens.append(names[found] if found else Token(words[at]))
        at += len(found) or 1
    return tuple(tokens)
