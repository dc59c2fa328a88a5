"""Finishes a simulated user's words: dresses them as people do, and ties the command to their values."""

import re
from random import Random

from hmn_policy.bots.table.commands import Act, Clause, Command, Mark, Op
from hmn_policy.bots.table.teaching.lessons import Phrasing
from hmn_policy.dialogue import NUMBER, Utterance
from hmn_policy.pretraining.moves import COURTESIES, Said
from hmn_policy.pretraining.speaker import Speaker
from hmn_policy.pretraining.wishes import Draft
from kb.parsing.units import is_currency
from kb.schema import Kind, Schema

_SKIPPABLE = re.compile(r"\b(?:a|an|the|is|are|do|does|i|me|that) ")
_I_WANT = re.compile(r"\b(?:i|we) (don't |do not )?(want|need|like|love|prefer|hate|mind|care)\b")
_SHORTHAND = {
    "you": "u",
    "are": "r",
    "please": "pls",
    "with": "w/",
    "something": "smth",
    "what's": "wats",
    "and": "n",
}


def dressed(act: Act, text: str, speaker: Speaker) -> str:
    random = speaker.random
    if speaker.chance(0.15):
        text = _I_WANT.sub(lambda found: _third_person(found, speaker.say("person_who")), text, count=1)
    if speaker.chance(0.12):
        text = _SKIPPABLE.sub(lambda word: "" if random.random() < 0.6 else word[0], text)
    if act not in COURTESIES:
        # After a word or two, "thanks" or "no" would be the message, and not its wrapping.
        share = 1.0 if len(text) > 8 else 0.3
        if speaker.chance(0.25 * share):
            text = f"{speaker.say('lead_in')} {text}"
        if speaker.chance(0.17 * share):
            text = f"{text} {speaker.say('tail')}"
    if speaker.chance(0.25):
        text = re.sub(r"\b(what|that|it|i|don|doesn|can|isn|let|who|where|how)'(?=[smtdv])", r"\1", text)
    if speaker.chance(0.03):
        text = " ".join(_SHORTHAND.get(word, word) for word in text.split())
    if len(text) > 25 and speaker.chance(0.02):
        text = _with_slip(text, random)
    text = re.sub(r" (?=[,.?!:]|'[sd]\b)", "", " ".join(text.split()))
    return text + random.choices(("", "?", ".", "!", "??", "..."), (40, 36, 18, 4, 1, 1))[0]


def retold(phrasing: Phrasing, speaker: Speaker) -> Said:
    """An example's turn, about other values. A named row may become "it" or "the second one"."""
    world, command = speaker.world, phrasing.command
    speaker.draft.marks += command.marks
    voices = {voice.column.name: voice for voice in world.voices}
    text, done, unused = "", 0, list(command.clauses)
    for mention in phrasing.mentions:
        if clause := next((clause for clause in unused if clause.value == mention.value), None):
            unused.remove(clause)
            text, done = text + phrasing.text[done : mention.start], mention.end
            if clause.column not in voices:
                ways = (lambda op=clause.op: speaker.name(op=op), speaker.pronoun, speaker.place_in_list)
                text += speaker.random.choices(
                    ways, (6, 3, 1) if command.act is Act.TELL and not command.marks else (1, 0, 0)
                )[0]()
            elif values := voices[clause.column].values:
                text += speaker.wisher.slot(voices[clause.column], clause.op, speaker.random.choice(values))()
            else:
                text += speaker.wisher.slot(voices[clause.column], clause.op, clause.value)()
    speaker.draft.clauses += unused
    return command.act, (text + phrasing.text[done:]).rstrip("?.! ")


def command_of(act: Act, draft: Draft, said: Utterance, schema: Schema) -> Command | None:
    """The draft's command, or None if the KB reads the words otherwise than they were meant."""
    values = [token for token in said if token.columns]
    is_named = any(schema.name_column.name in token.columns for token in values)
    if draft.names_unknown:
        asks = tuple(dict.fromkeys(clause for clause in draft.clauses if clause.op is Op.ASK))
        return None if is_named else Command(Act.UNKNOWN_NAME, asks)
    if act is Act.DECLINE:
        is_on_topic = any(token.columns[0] not in (NUMBER, schema.name_column.name) for token in values)
        return None if is_on_topic else Command(act)

    clauses = []
    for clause in dict.fromkeys(draft.clauses):
        value = clause.value
        if value and schema.column(clause.column).kind is Kind.NUMBER:
            token = next((t for t in values if NUMBER in t.columns and value in t.text), None)
            if token is None or (
                clause.column in draft.unlabelled and _likeliest(token.columns[1:3], schema) != clause.column
            ):
                return None
            values.remove(token)
            value = token.text
        elif value and not any(token.text == value and clause.column in token.columns for token in values):
            return None
        clauses.append(Clause(clause.column, clause.op, value))
    return Command(act, tuple(clauses), tuple(mark for mark in Mark if mark in draft.marks))


def _likeliest(columns: tuple[str, ...], schema: Schema) -> str | None:
    """A number with no word for its column is money if it can be."""
    return min(columns, key=lambda name: not is_currency(schema.column(name).unit), default=None)


def _third_person(found: re.Match[str], person: str) -> str:
    return f"{person} doesn't {found[2]}" if found[1] else f"{person} {found[2]}s"


def _with_slip(text: str, random: Random) -> str:
    words = text.split()
    at = random.randrange(len(words))
    if len(word := words[at]) > 3 and word.isalpha():
        cut = random.randrange(1, len(word) - 1)
        words[at] = word[:cut] + random.choice(("", word[cut] * 2)) + word[cut + 1 :]
    return " ".join(words)
