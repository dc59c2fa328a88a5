"""Plays conversations with random goals with a bot that leads, for each table.

python -m benchmarks.lead_bots benchmarks/leads/held_out/*.yml

The judge reads the table and the replies for itself, and uses none of the bot's own code.
"""

import argparse
import csv
import json
import re
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import yaml

from hmn_policy.assistant import Assistant, Chat

CONVERSATIONS = 50
REPLIES = 5
YES, NO = ("yes", "y", "true"), ("no", "n", "false")

Row = dict[str, str]


def holds(reply: str, cell: str) -> bool:
    """Thousands may be set off by commas."""
    reply, cell = (re.sub(r"(?<=\d),(?=\d{3})", "", text) for text in (reply, cell))
    return bool(re.search(rf"(?<![\w.]){re.escape(cell)}(?!\w|\.\d)", reply))


def tells(reply: str, cell: str) -> bool:
    """A list may be joined with "and", and a date may be spelt out."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        day = date.fromisoformat(cell)
        return holds(reply, f"{day.day} {day:%B}")
    return holds(reply, cell) or all(holds(reply, part) for part in parts(cell) - {cell} or {cell})


def parts(cell: str) -> set[str]:
    return {cell, *(part.strip() for part in re.split(r"[;|/]|, ", cell))} - {""}


def shared(topic: Row, target: Row) -> set[str]:
    values = {value for column in topic for value in parts(topic[column]) & parts(target[column])}
    return {value for value in values if value.lower() not in YES + NO}


def answers(reply: str, cell: str) -> bool:
    if not cell:
        return reply.startswith("I don't")
    if cell.lower() in YES + NO:
        return reply.startswith("Yes" if cell.lower() in YES else "No")
    return tells(reply, cell)


def is_true(reply: str, rows: list[Row], name: str) -> bool:
    """Each capitalised cell and each number that follows a row's name is that row's own, or a count."""
    names = sorted({row[name] for row in rows}, key=len, reverse=True)
    pieces = re.split(f"({'|'.join(map(re.escape, names))})", re.sub("“.*?”", "", reply))
    cells = {
        cell for row in rows for cell in row.values() if cell[:1].isupper() and cell.lower() not in YES + NO
    }
    for owner, text in zip(pieces[1::2], pieces[2::2], strict=True):
        own = {part for row in rows if row[name] == owner for cell in row.values() for part in parts(cell)}
        text = re.sub(r"(?<=\d),(?=\d{3})|\d+ [A-Z][a-z]+ \d{4}|\d+ (?=by that name)", "", text)
        for cell in sorted(own, key=len, reverse=True):
            text = text.replace(re.sub(r"(?<=\d),(?=\d{3})", "", cell), " ")
        if re.search(r"(?<![A-Za-z])\d", text) or any(holds(text, cell) for cell in cells):
            return False
    return True


def converse(chat: Chat, lines: dict, rows: list[Row], chance: Random) -> tuple[dict, list[str]]:
    name = next(iter(rows[0]))
    names = Counter(row[name] for row in rows)
    while not shared(*(pair := tuple(chance.sample([row for row in rows if names[row[name]] == 1], 2)))):
        pass
    topic, target = (row[name] for row in pair)
    log = ["/lead" + json.dumps({"topic": topic, "target": target})]
    log.append(chat.say(log[0]).text or "")
    asking, column = chance.randrange(1, REPLIES - 1), chance.choice(list(lines["asks"]))
    for turn in range(1, REPLIES):
        if turn == asking:
            subject = max((*pair, *rows), key=lambda row: " ".join(log[1::2]).rfind(row[name]))
        options = lines["asks"][column] if turn == asking else lines[chance.choice(("agrees", "objects"))]
        log.append(chance.choice(options))
        log.append(chat.say(log[-1]).text or "")
    replies = log[1::2]
    arrivals = (holds(r, target) and any(tells(r, value) for value in shared(*pair)) for r in replies[1:])
    verdicts = {
        "arrives": holds(replies[0], topic)
        and not holds(replies[0].replace(topic, ""), target)
        and any(arrivals),
        "answers": answers(replies[asking], subject[column]),
        "never repeats": len(set(replies)) == len(replies),
        "only facts": all(is_true(reply, rows, name) for reply in replies),
    }
    return verdicts, log


def play(chats: Path, show: bool) -> str:
    lines = yaml.safe_load(chats.read_bytes())
    with (chats.parent / lines["table"]).open(encoding="utf-8-sig") as file:
        rows = [{column: cell.strip() for column, cell in row.items()} for row in csv.DictReader(file)]
    assistant = Assistant.from_table(chats.parent / lines["table"], proactive=True)
    passed: Counter[str] = Counter()
    for number in range(CONVERSATIONS):
        verdicts, log = converse(assistant.chat(), lines, rows, Random(number))
        passed.update({check: int(verdict) for check, verdict in verdicts.items()})
        if show and not all(verdicts.values()):
            print([check for check in verdicts if not verdicts[check]], *log, sep="\n  ")
    return ", ".join(f"{check} {count}/{CONVERSATIONS}" for check, count in passed.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("chats", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="print the failures; never for held-out chats")
    options = parser.parse_args()
    for chats in options.chats:
        print(f"{chats.stem}: {play(chats, options.show)}", flush=True)


if __name__ == "__main__":
    main()
