"""`hmn explain`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from hmn_policy.cli.chat import EncoderOption
from hmn_policy.cli.corpus import DeviceOption, SplitOption

if TYPE_CHECKING:
    from hmn_policy.explain.turns import Explanation

T = TypeVar("T")


def explain(
    model: Annotated[
        Path,
        typer.Argument(help="A folder from `hmn train`, an archive from `rasa train`, or a folder of those."),
    ],
    corpus: Annotated[
        str, typer.Argument(help="A corpus or, with an archive or --kb, a JSON file of Rasa's trackers.")
    ],
    out: Annotated[Path, typer.Option(help="A .png for one turn, or an .html for the whole dialogue.")],
    dialogue: Annotated[int, typer.Option(min=1, help="Which one, from 1.")] = 1,
    turn: Annotated[int | None, typer.Option(min=1, help="For a .png.", show_default="the last")] = None,
    split: SplitOption = "test",
    kb: Annotated[Path | None, typer.Option(help="The bot's kb.yml.", show_default="bot/kb.yml")] = None,
    device: DeviceOption = "auto",
    encoder: EncoderOption = None,
) -> None:
    """Draw what the network attended to, what it looked up, and where its reply came from."""
    if out.suffix.lower() not in (".png", ".html"):
        raise ValueError(f"--out must end in .png or .html, not {out.name}")
    if kb or _is_bot(model):
        turns = _of_conversation(model, Path(corpus), dialogue, kb or Path("bot/kb.yml"), device, encoder)
    else:
        turns = _of_corpus(model, corpus, split, dialogue, device)

    if out.suffix.lower() == ".png":
        from hmn_policy.explain.picture import draw

        traced = [each for each in turns if each.trace or each.reading] or turns
        draw(_numbered(turns, turn, "turn") if turn else traced[-1], out)
    else:
        from hmn_policy.explain.page import write_page

        write_page(turns, f"{Path(corpus).name}, dialogue {dialogue}", out)
    typer.echo(f"Saved {out}")


def _of_corpus(model: Path, corpus: str, split: str, number: int, device: str) -> "list[Explanation]":
    from hmn_policy.explain.turns import explain_dialogue
    from hmn_policy.research.corpora.catalog import Corpus
    from hmn_policy.research.experiment import load_for_corpus

    loaded = load_for_corpus(model, device, {})
    return explain_dialogue(loaded, _numbered(Corpus.find(corpus).read(split), number, "dialogue"))


def _is_bot(model: Path) -> bool:
    """Whether it can only have had conversations, and no corpus."""
    from hmn_policy.bots.stored import is_stored_bot, read_document

    return model.is_file() or any(model.glob("*.tar.gz")) or is_stored_bot(read_document(model))


def _of_conversation(
    model: Path, file: Path, number: int, kb_yml: Path, device: str, encoder: Path | None
) -> "list[Explanation]":
    import asyncio
    from contextlib import closing

    from hmn_policy.assistant import Assistant
    from hmn_policy.explain.turns import explain_conversation
    from hmn_policy.trackers import messages_of, read_trackers

    if not (messages := messages_of(_numbered(read_trackers(file), number, "dialogue"))):
        raise ValueError(f"The network saw no message of dialogue {number}: each one ended in an error")
    with closing(Assistant(model, kb_yml, device, encoder)) as assistant:
        return asyncio.run(explain_conversation(assistant, messages))


def _numbered(items: Sequence[T], number: int, noun: str) -> T:
    if number > len(items):
        raise ValueError(f"There is no {noun} {number}: the last is {len(items)}")
    return items[number - 1]
