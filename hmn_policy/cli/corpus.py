"""`hmn train`, `hmn eval` and `hmn data fetch`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from hmn_policy.research.experiment import Splits

CorpusArgument = Annotated[
    str,
    typer.Argument(
        help="babi-1 to babi-5, dstc2, smd, camrest, multiwoz, duconv, or your own file or folder."
    ),
]
DeviceOption = Annotated[str, typer.Option(help="auto, cpu, cuda or cuda:N.")]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. Can be repeated.")
]
KBOption = Annotated[
    Path | None,
    typer.Option("--kb", metavar="KB_YML", help="Read CORPUS as Rasa trackers or stories about this table."),
]
SplitOption = Annotated[str, typer.Option(help="dev, test, test-oov, or a file in the corpus's format.")]

data = typer.Typer(help="Get the public corpora.", no_args_is_help=True)


def train(
    corpus: CorpusArgument,
    kb_yml: KBOption = None,
    out: Annotated[
        Path | None, typer.Option(help="The model's folder.", show_default="models/CORPUS")
    ] = None,
    preset: Annotated[
        str, typer.Option(help="default, hmn-paper, pointer-paper, or table or lead with a kb.yml as CORPUS.")
    ] = "default",
    seed: Annotated[int | None, typer.Option(help="The same seed repeats a run.", show_default="0")] = None,
    assignments: SetOption = None,
    device: DeviceOption = "auto",
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the last finished epoch.")] = False,
) -> None:
    """Train a model on a corpus, and keep the epoch that does best on dev."""
    overrides = dict(map(_assignment, assignments or ()))
    if seed is not None:
        overrides["seed"] = seed
    out = out or Path("models", Path(corpus).resolve().stem)
    is_table = preset in ("table", "lead")
    if is_table != (Path(corpus).suffix in (".yml", ".yaml") and not kb_yml):
        raise ValueError(
            "--preset table or lead goes with the path of a kb.yml, and the others with a corpus, "
            "or with conversations and --kb"
        )
    if kb_yml:
        from hmn_policy.conversations.training import train_on_conversations

        typer.echo(
            train_on_conversations(
                Path(corpus), kb_yml, out, overrides, preset=preset, device=device, resume=resume
            )
        )
    elif is_table:
        _train_on_table(Path(corpus), out, preset == "lead", overrides, device, resume)
    else:
        _train_on_corpus(corpus, out, preset, overrides, device, resume)
    typer.echo(f"Saved the model to {out}")


def evaluate(
    model: Annotated[Path, typer.Argument(help="A folder written by `hmn train`.")],
    corpus: CorpusArgument,
    kb_yml: KBOption = None,
    split: SplitOption = "test",
    unmasked: Annotated[
        bool, typer.Option("--unmasked", help="Let the network write any value, as the papers do.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
    predictions: Annotated[Path | None, typer.Option(help="Write the replies here, one a line.")] = None,
    errors: Annotated[
        Path | None, typer.Option(help="Write the wrong replies here, beside the gold.")
    ] = None,
    assignments: SetOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Score the replies that a served bot would write."""
    from hmn_policy.research.evaluation.errors import wrong_replies
    from hmn_policy.research.experiment import evaluate, load_for_corpus

    loaded = load_for_corpus(model, device, dict(map(_assignment, assignments or ())))
    found = _splits(corpus, kb_yml)
    dialogues = found.read(split)
    scores, replies = evaluate(loaded, dialogues, found, grounded=not unmasked)
    if as_json:
        typer.echo(json.dumps(scores, indent=2))
    else:
        _print_scores(scores)
    if predictions:
        lines = (" ".join(reply) + "\n" for dialogue in replies for reply in dialogue)
        predictions.write_text("".join(lines), encoding="utf-8")
    if errors:
        errors.write_text("".join(wrong_replies(dialogues, replies)), encoding="utf-8")


@data.command()
def fetch(
    name: Annotated[
        str, typer.Argument(help="babi-1 to babi-5, dstc2, smd, camrest, camrest-raw, multiwoz or variation.")
    ],
) -> None:
    """Download a public corpus to your cache folder."""
    from hmn_policy.research.corpora import fetch

    typer.echo(f"{name} is in {fetch.fetch(name)}")


def _splits(corpus: str, kb_yml: Path | None) -> "Splits":
    if kb_yml:
        from hmn_policy.conversations.corpus import Conversations

        return Conversations(Path(corpus), kb_yml)

    from hmn_policy.research.corpora.catalog import Corpus

    return Corpus.find(corpus)


def _train_on_corpus(
    name: str, out: Path, preset: str, overrides: dict[str, Any], device: str, resume: bool
) -> None:
    from hmn_policy.research.corpora.catalog import Corpus
    from hmn_policy.research.experiment import train_on
    from hmn_policy.training.presets import preset_settings

    settings = preset_settings(preset, name, overrides)
    train_on(Corpus.find(name), settings, out, device, resume)


def _train_on_table(
    kb_yml: Path, out: Path, proactive: bool, overrides: dict[str, Any], device: str, resume: bool
) -> None:
    from hmn_policy.bots.build import build_table_bot

    if resume:
        raise ValueError("A table bot's training keeps no checkpoint, so --resume does not apply")
    encoder = overrides.pop("encoder", None)
    examples = kb_yml.with_name("dialogues")
    skipped = build_table_bot(
        kb_yml,
        examples if examples.is_dir() else None,
        out,
        proactive=proactive,
        settings=overrides,
        device=device,
        encoder=None if encoder is None else str(encoder),
    )
    for line in skipped:
        typer.echo(line, err=True)


def _assignment(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f"--set takes KEY=VALUE, not {text!r}")
    with suppress(ValueError):
        return key.strip(), json.loads(value)  # a number, true or false
    return key.strip(), value.strip()


def _print_scores(scores: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from hmn_policy.research.evaluation.metrics import HEADINGS, shown

    metrics = [metric for metric in HEADINGS if metric in scores]
    table = Table("", *(Column(HEADINGS[metric], justify="right") for metric in metrics), box=None)
    for name, row in {"all": scores, **scores.get("domains", {})}.items():
        table.add_row(name, *(shown(metric, row[metric]) if metric in row else "-" for metric in metrics))
    Console(markup=False).print(table)
