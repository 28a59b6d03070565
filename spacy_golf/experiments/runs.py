"""Training and scoring each variant of a plan, for each seed and fold, once."""

import json
import re
from itertools import product
from pathlib import Path
from typing import Any

from spacy.util import load_config
from thinc.api import Config

from ..corpora.files import file_digest
from ..evaluation.results import evaluate_component, of_types, read_test_data
from ..pipeline.loading import load_pipeline
from ..relations.docbin import gold_relations
from ..training.checkpoint import fingerprint
from ..training.loop import BEST, CHECKPOINT, train_resumably
from ..versions import check_format_version, write_json
from .plans import Overrides, Plan

Results = dict[str, list[dict[str, Any]]]
"""The scores of each run, by variant."""
_FINISHED = "finished.json"


def run_plan(
    plan: Plan,
    config_path: Path,
    corpus: Path,
    output: Path,
    *,
    seeds: int,
    overrides: Overrides,
    gpu_id: int,
) -> Results:
    folds = sorted(corpus.glob("fold-*")) or [corpus]
    for fold, split in product(folds, ("train", "dev", plan.split)):
        if not (fold / f"{split}.spacy").is_file():
            raise ValueError(f"{fold / split}.spacy is missing. Run `spacy-golf convert` first.")
    # Seeds come last, so that a plan which is cut short has a run of each variant.
    runs = [
        (name, seed, fold, load_config(config_path, plan.overrides | overrides | variant | own))
        for seed, fold, (name, variant) in product(range(seeds), folds, plan.all_variants().items())
        for own in [_run_overrides(seed, fold)]
    ]
    results: Results = {name: [] for name in plan.all_variants()}
    for number, (name, seed, fold, config) in enumerate(runs, start=1):
        folder = _run_folder(output / "runs", f"{name} seed {seed}", config)
        finished = (folder / _FINISHED).exists()
        print(
            f"Run {number} of {len(runs)}: {folder}{' (finished earlier)' * finished}", flush=True
        )
        if not finished:
            _train(config, folder, gpu_id)
        scores = _scores(folder, fold / f"{plan.split}.spacy")
        results[name].append({"seed": seed, "corpus": str(fold), "folder": str(folder), **scores})
    return results


def _run_overrides(seed: int, fold: Path) -> Overrides:
    paths = {f"paths.{split}": str(fold / f"{split}.spacy") for split in ("train", "dev")}
    return {"system.seed": seed, **paths}


def _run_folder(runs: Path, name: str, config: Config) -> Path:
    """Variants with the same settings and data share a run, also across plans."""
    code = fingerprint(config)
    slug = "-".join(re.findall(r"[\w.]+", name.lower()))
    return next(runs.glob(f"*-{code}"), runs / f"{slug}-{code}")


def _train(config: Config, folder: Path, gpu_id: int) -> None:
    progress = train_resumably(config, folder, gpu_id)
    write_json(folder / _FINISHED, {"best_step": progress.best_step, "steps": progress.steps_done})
    (folder / CHECKPOINT).unlink()


def _scores(folder: Path, data: Path) -> dict[str, Any]:
    file = folder / f"{data.stem}-{file_digest(data)[:8]}.json"
    if not file.exists():
        component = load_pipeline(str(folder / BEST))[1]
        sensed = [relation for relation, _ in gold_relations(read_test_data(data)[0], None)]
        gold = of_types(sensed, component.relation_types)
        write_json(file, evaluate_component(folder.name, component, gold).scores)
    scores = json.loads(file.read_text(encoding="utf-8"))
    check_format_version(scores.pop("format_version", None), str(file))
    return scores
