"""Teaches a bot one example and then three of each lesson, and measures what it recalls and what it disturbs.

python -m benchmarks.teaching benchmarks/lessons/*.yml --chats benchmarks/chats/dev/*.yml

A message is disturbed if the bot takes it for a taught one and so reads it differently. Those tried are the
file's near misses, and every line of the --chats that are about the same table. A file that names
`examples` is taught those instead.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import yaml

from hmn_policy.bots.table.bot import TableBot
from hmn_policy.bots.table.parser import Parser
from hmn_policy.bots.table.teaching import Lessons
from hmn_policy.bots.table.teaching.examples import Step, read_examples
from hmn_policy.bots.table.teaching.linker import Linker
from hmn_policy.dialogue import Message
from kb.config import KBConfig, is_config
from kb.local import LocalKB
from kb.query import Condition, Operator, Order, Query, Row

Lesson = dict


async def exchange(lesson: Lesson, said: str, row: Row, kb: LocalKB) -> Step:
    """The message about this row, with the reply that it should get."""
    said, query = said.format_map(row.cells), lesson.get("query", {})
    if query:
        same = tuple(Condition(c, Operator.IS, (row.cells[c],)) for c, op in query.items() if op == "is")
        order = next(Order(column, True) for column, op in query.items() if op == "highest")
        row = (await kb.query(Query(same, order))).rows[0]
    return Step("the benchmark", said, lesson["reply"].format_map(row.cells), query)


async def replies(bot: TableBot, lines: Sequence[str], kb: LocalKB) -> list[tuple[str | None, object]]:
    messages, heard = [], []
    for line in lines:
        reply = await bot.reply([*messages, Message("user", line)], kb, {})
        messages += [Message("user", line), Message("bot", reply.text or "", reply.metadata)]
        heard.append((reply.text, reply.metadata.get("command")))
    return heard


def chats_about(table: Path, files: Sequence[Path]) -> Iterator[list[str]]:
    for file in files:
        script = yaml.safe_load(file.read_bytes())
        if (file.parent / script["table"]).resolve() == table.resolve():
            yield from ([step["say"] for step in chat if "say" in step] for chat in script["chats"])


async def measure(file: Path, examples: int, chats: Sequence[Path], parser: Parser, show: bool) -> str:
    script, chance = yaml.safe_load(file.read_bytes()), Random(0)
    table = file.parent / script["table"]
    kb = LocalKB(KBConfig.load(table) if is_config(table) else KBConfig.infer(table))
    schema = await kb.schema()
    rows = (await kb.query(Query(limit=500))).rows
    names = Counter(row.name for row in rows)
    rows = [row for row in rows if len(row.cells) == len(schema.columns) and names[row.name] == 1]
    stories = [
        [await exchange(lesson, said, chance.choice(rows), kb)]
        for lesson in script["lessons"]
        for said in lesson["taught"][:examples]
    ]
    if "examples" in script:
        stories = read_examples(file.parent / script["examples"])
    report = await Linker(kb, schema, parser).learn(stories)
    taught, untaught = TableBot(parser, report.lessons), TableBot(parser, Lessons())

    verdicts: dict[str, list[bool]] = {"own sentence": [], "paraphrases": [], "undisturbed": []}
    for lesson in script["lessons"]:
        for kind, lines in (
            ("own sentence", lesson["taught"][:examples]),
            ("paraphrases", lesson["paraphrases"]),
        ):
            for said in lines:
                step = await exchange(lesson, said, chance.choice(rows), kb)
                [(text, _)] = await replies(taught, [step.said], kb)
                verdicts[kind].append(text == step.reply)
                if show and text != step.reply:
                    print(f"  missed: {step.said} -> {text}")
    others = [[said.format_map(chance.choice(rows).cells)] for said in script["others"]]
    for lines in (*others, *chats_about(table, chats)):
        pairs = zip(lines, await replies(taught, lines, kb), await replies(untaught, lines, kb), strict=True)
        for said, (text, command), (_, before) in pairs:
            verdicts["undisturbed"].append(command == before)
            if show and command != before:
                print(f"  disturbed: {said} -> {text}")
    scores = [f"{kind} {sum(own)}/{len(own)}" for kind, own in verdicts.items()]
    return "\n".join([", ".join(scores), *report.skipped])


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("lessons", type=Path, nargs="+")
    options.add_argument("--chats", type=Path, nargs="*", default=[])
    options.add_argument("--show", action="store_true", help="print the failures")
    given, parser = options.parse_args(), Parser.load()
    for file in given.lessons:
        for examples in (3,) if "examples" in yaml.safe_load(file.read_bytes()) else (1, 3):
            scores = asyncio.run(measure(file, examples, given.chats, parser, given.show))
            print(f"{file.stem}, {examples} a lesson: {scores}", flush=True)


if __name__ == "__main__":
    main()
