"""Trains and scores a study's models. What is finished is kept in DIR/runs, and never done again."""

import json
import multiprocessing
import resource
import shutil
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import torch
from msgspec import structs

from hmn_policy.models.model import CHECKPOINT, Model
from hmn_policy.models.settings import Settings, SettingsError
from hmn_policy.models.storage import replace_file
from hmn_policy.research.corpora.catalog import Corpus
from hmn_policy.research.evaluation.slices import by_turn, familiar_turns
from hmn_policy.research.experiment import evaluate, train_on
from hmn_policy.research.studies.catalog import Run, Study
from hmn_policy.training.loop import CHECKPOINT_FILE

FORMAT = 2
QUICK_DIALOGUES = 20  # of each split

Plan = Mapping[Run, Collection[str]]  # the tests that each run needs


def plan(study: Study, seeds: int, quick: bool, corpora: Collection[str], presets: Collection[str]) -> Plan:
    """All of a study or, where `corpora` or `presets` are given, only those."""
    known = {column.corpus for column in study.columns}
    for wanted, offered in ((corpora, known), (presets, study.presets)):
        if unknown := set(wanted) - set(offered):
            raise SettingsError(f"{study.name} has no {min(unknown)}, only {', '.join(sorted(offered))}.")
    tests = defaultdict(set)
    for preset, variant, column in product(presets or study.presets, study.variants, study.columns):
        if column.corpus in (corpora or known):
            for run in study.runs(column.corpus, preset, variant, seeds, quick):
                tests[run].add(column.test)
    return tests


def recorded(run: Run, folder: Path) -> dict[str, Any] | None:
    """The run's result, unless it was trained with other settings.

    It has no scores if those are of replies that were written in another way. The model is then scored again.
    """
    path = folder / "runs" / f"{run.name}.json"
    if not path.exists():
        return None
    try:
        result = json.loads(path.read_bytes())
        if (version := result["format"]) not in range(1, FORMAT + 1):
            raise ValueError(f"it has format {version}, and this hmn-policy reads formats up to {FORMAT}")
        result["settings"].pop("served_samples", None)
        settings, scores = Settings.of({}, result["settings"]), dict(result["scores"])
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{path} is not a run's result ({error}). Delete it to run that again.") from error
    if structs.replace(settings, decoding=run.settings.decoding) != run.settings:
        return None
    if settings != run.settings or (version == 1 and run.is_masked):  # format 1 had no mask
        scores = {}
    return {**result, "format": FORMAT, "settings": _unusual(run.settings), "scores": scores}


def carry_out(tests: Plan, folder: Path, device: str, jobs: int) -> Iterator[Run]:
    """Yields the runs that were still to do, as they finish."""
    todo = [run for run in tests if set(tests[run]) - (recorded(run, folder) or {}).get("scores", {}).keys()]
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__, "torch._dynamo"])  # which the optimisers import

    def in_own_process(run: Run) -> Run:
        """So that its time and memory are its own."""
        with ProcessPoolExecutor(1, processes) as process:
            process.submit(_finish, run, tests[run], folder, device, Corpus.find(run.corpus)).result()
        return run

    for run in todo:  # a missing corpus is named now, not hours from now
        Corpus.find(run.corpus)
        if any("variation" in test for test in tests[run]):
            Corpus.find("variation")
    with ThreadPoolExecutor(jobs) as threads:
        yield from threads.map(in_own_process, todo)


def _finish(run: Run, tests: Collection[str], folder: Path, device: str, corpus: Corpus) -> None:
    out, result = folder / "models" / run.name, recorded(run, folder)
    corpus = replace(corpus, limit=QUICK_DIALOGUES if run.quick else None)
    torch.set_num_threads(run.settings.training.threads)
    if result is None or not out.exists():
        tests = {*tests, *(result["scores"] if result else ())}  # all scores come from one model
        result = _train(run, corpus, out, device)
        _record(run, folder, result)
        shutil.rmtree(out / CHECKPOINT)
    model = Model.load(out, device)
    if model.settings != run.settings:  # in how it writes replies
        model = replace(model, settings=run.settings)
        model.save(out)
    for test in sorted(set(tests) - result["scores"].keys()):
        result["scores"][test] = _scores(model, test, corpus, run.is_masked)
        _record(run, folder, result)


def _train(run: Run, corpus: Corpus, out: Path, device: str) -> dict[str, Any]:
    started, resume = time.perf_counter(), (out / CHECKPOINT_FILE).exists()
    model = train_on(corpus, run.settings, out, device, resume)
    usage, target = resource.getrusage(resource.RUSAGE_SELF), model.network.device
    return {
        "format": FORMAT,
        "settings": _unusual(run.settings),
        "device": torch.cuda.get_device_name(target) if target.type == "cuda" else "CPU",
        "parameters": sum(weights.numel() for weights in model.network.parameters()),
        **structs.asdict(model.training),
        "resumed": resume,  # the costs are then those of the last stretch
        "wall_seconds": time.perf_counter() - started,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "peak_megabytes": usage.ru_maxrss // 1024,
        "scores": {},
    }


def _unusual(settings: Settings) -> dict[str, Any]:
    usual = Settings().flat()
    return {key: value for key, value in settings.flat().items() if value != usual.get(key)}


def _scores(model: Model, test: str, corpus: Corpus, is_masked: bool) -> dict[str, Any]:
    """A test is a split, "variation" or "variation-oov"."""
    if not test.startswith("variation"):
        dialogues = corpus.read(test)
        scores, replies = evaluate(model, dialogues, corpus, is_masked)
        return scores if dialogues[0].goal else {**scores, "turns": by_turn(dialogues, replies)}
    file = Corpus.find("variation").splits[test.replace("variation", corpus.name)]
    dialogues = corpus.read(str(file))
    scores, replies = evaluate(model, dialogues, corpus, is_masked)
    return {**scores, "original": familiar_turns(dialogues, replies, corpus.read("train"))}


def _record(run: Run, folder: Path, result: Mapping[str, Any]) -> None:
    rounded = json.loads(json.dumps(result), parse_float=lambda text: round(float(text), 4))
    (folder / "runs").mkdir(exist_ok=True)
    text = json.dumps({**rounded, "settings": result["settings"]})
    replace_file(folder / "runs" / f"{run.name}.json", f"{text}\n".encode())
