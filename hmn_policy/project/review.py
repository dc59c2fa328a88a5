"""Finds the real turns at which the bot fell short, and drafts example dialogues from them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from hmn_policy.dialogue import Message
from hmn_policy.project.documents import FORMAT_VERSION, dump
from hmn_policy.trackers import Event, messages_of

MAX_CONTEXT = 10  # earlier exchanges in a draft
UNSURE = 0.8  # a reply below this confidence is worth a look
MOST_LISTED = 30
HEADER = """\
# Messages at which the bot fell back, commonest first. Write the reply that it should have given in each
# empty `bot:` step, delete the stories that it was right to decline, and save this in bot/dialogues/.
"""

Step = dict[str, str]


def draft_examples(sessions: Iterable[list[Event]]) -> str | None:
    """One story for each different message, or None if nothing fell back."""
    occurrences: dict[str, list[list[Step]]] = defaultdict(list)
    for events in sessions:
        for text, context in _fallbacks(messages_of(events)):
            occurrences[_gist(text)].append([*context, {"user": text}, {"bot": ""}])
    stories = [
        {"story": f"draft {number}, fell back {_times(len(drafts))}", "steps": _shortest(drafts)}
        for number, drafts in enumerate(sorted(occurrences.values(), key=len, reverse=True), 1)
    ]
    return HEADER + dump({"version": FORMAT_VERSION, "stories": stories}) if stories else None


def shortfalls(sessions: Sequence[list[Event]]) -> str:
    """The wishes that no column met, and the messages that got an unsure reply, as lists to read."""
    unmet: list[str] = []
    unsure: list[str] = []
    for events in sessions:
        for asked, reply in _exchanges(messages_of(events)):
            wishes, confidence = reply.metadata.get("unmet"), reply.metadata.get("confidence")
            unmet += map(str, wishes) if isinstance(wishes, list) else ()
            if not reply.metadata.get("fallback") and isinstance(confidence, float) and confidence < UNSURE:
                unsure.append(asked.text)
    return _tally(
        "Wishes that the table could not meet. A column or a word in kb.yml may help:", unmet
    ) + _tally("Messages that got an unsure reply. An example may help:", unsure)


def _tally(title: str, texts: list[str]) -> str:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        spellings[_gist(text)][text] += 1
    groups = sorted(spellings.values(), key=Counter.total, reverse=True)
    # As literals, so that nothing that a user typed can steer the terminal.
    lines = [f"{group.total():6}  {group.most_common(1)[0][0]!r}" for group in groups[:MOST_LISTED]]
    if rest := groups[MOST_LISTED:]:
        lines.append(f"        and {len(rest):,} more")
    return "\n".join(["", title, *lines, ""]) if lines else ""


def _gist(text: str) -> str:
    """The same for texts that differ only in case, spacing and punctuation."""
    return " ".join(re.findall(r"\w+", text.casefold())) or text


def _exchanges(messages: list[Message]) -> Iterator[tuple[Message, Message]]:
    """Those in which the network replied, not a rule or form."""
    for asked, reply in pairwise(messages):
        if asked.speaker == "user" and asked.text.strip() and reply.metadata:
            yield asked, reply


def _fallbacks(messages: list[Message]) -> Iterator[tuple[str, list[Step]]]:
    """Each declined message, with the earlier exchanges that the network answered."""
    answered: list[Step] = []
    for asked, reply in _exchanges(messages):
        if reply.metadata.get("fallback"):
            yield asked.text, answered[-2 * MAX_CONTEXT :]
        else:
            answered += [{"user": asked.text}, {"bot": reply.text}]


def _shortest(drafts: list[list[Step]]) -> list[Step]:
    """Quoted, so that every YAML reader takes "no" and "12:30" as text."""
    steps = min(drafts, key=len)
    return [{speaker: DoubleQuotedScalarString(text) for speaker, text in step.items()} for step in steps]


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"
