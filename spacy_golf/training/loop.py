"""spaCy's training steps, with checkpoints. `spacy train` itself cannot resume."""

import sys
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import loop
from spacy.training.initialize import init_nlp
from spacy.util import registry, resolve_dot_names
from thinc.api import Config, fix_random_seed

from ..atomic import recover_folder, replacing_folder
from ..pipeline.loading import find_component
from .checkpoint import Progress, fingerprint, read_progress, restore_checkpoint, save_checkpoint
from .reader import Reader
from .workers import prepared_steps

CHECKPOINT = "checkpoint.safetensors"
BEST = loop.DIR_MODEL_BEST


def train_resumably(config: Config, output: Path, gpu_id: int = -1, workers: int = 0) -> Progress:
    """Train to `output/model-best`, going on from the checkpoint in `output` if there is one.

    workers: how many other processes prepare the batches.
    """
    checkpoint = output / CHECKPOINT
    progress = _starting_point(checkpoint, fingerprint(config))
    nlp = init_nlp(config, use_gpu=gpu_id)
    filled = nlp.config.interpolate()
    fix_random_seed(filled["training"]["seed"])
    settings = registry.resolve(filled["training"], schema=ConfigSchemaTraining)
    if settings["eval_frequency"] < 1:
        raise ValueError("training.eval_frequency must be at least 1.")
    component = find_component(nlp)
    _check_resumable(nlp, component.name, settings["frozen_components"])
    train, dev = resolve_dot_names(filled, [settings["train_corpus"], settings["dev_corpus"]])
    evaluate = loop.create_evaluation_callback(nlp, dev, settings["score_weights"])
    before_to_disk = loop.create_before_to_disk_callback(settings["before_to_disk"])
    if workers:
        steps = prepared_steps(nlp, settings, train, progress.steps_done, workers)
    else:
        steps = _steps(nlp, settings, train, progress.steps_done)
    if progress.steps_done:
        print(f"Resuming after step {progress.steps_done - 1}")
        for _ in range(progress.steps_done):
            settings["optimizer"].step_schedules()
        restore_checkpoint(checkpoint, component.optimizer)
    output.mkdir(parents=True, exist_ok=True)
    recover_folder(output / BEST)
    log_step, close_log = settings["logger"](nlp, sys.stdout, sys.stderr)
    losses: dict[str, float] = {}
    for info, is_last in steps:
        step = info["step"]
        for name in list(info["losses"]):
            losses[name] = losses.get(name, 0.0) + info["losses"].pop(name)
        if not (is_last or _is_due(step, settings)):
            log_step(None)
            continue
        score, other_scores = evaluate()
        info |= {"score": score, "other_scores": other_scores, "losses": losses}
        if progress.best_score is None or score >= progress.best_score:
            progress.best_score, progress.best_step = score, step
            loop.update_meta(settings, nlp, info)
            with replacing_folder(output / BEST) as scratch:
                before_to_disk(nlp).to_disk(scratch)
        progress.steps_done = step + 1
        save_checkpoint(checkpoint, progress, component.optimizer)
        log_step(info)
        losses = {}
        if 0 < settings["patience"] <= step - progress.best_step:
            break
    close_log()
    return progress


def _is_due(step: int, settings: dict[str, Any]) -> bool:
    """A frequency above `max_steps` scores the last step alone."""
    every = settings["eval_frequency"]
    return step % every == 0 and not 0 < settings["max_steps"] < every


def _starting_point(checkpoint: Path, expected: str) -> Progress:
    progress = read_progress(checkpoint) if checkpoint.exists() else Progress(expected)
    if progress.fingerprint != expected:
        raise ValueError(
            f"{checkpoint} is from a run with other settings or data. Choose another output "
            f"folder, or delete it to start again."
        )
    return progress


def _check_resumable(nlp: Language, name: str, frozen: list[str]) -> None:
    for other, pipe in nlp.pipeline:
        if getattr(pipe, "is_trainable", False) and (other == name) == (other in frozen):
            raise ValueError(
                f"Checkpoints cover '{name}' alone: it must be the one component that trains. "
                f"Change training.frozen_components, or use `spacy train`."
            )


def _steps(
    nlp: Language, settings: dict[str, Any], corpus: Reader, first_step: int
) -> Iterator[tuple[dict[str, Any], bool]]:
    """Update on each batch, and say whether it was the last."""
    batches = loop.create_train_batches(nlp, corpus, settings["batcher"], settings["max_epochs"])
    end = settings["max_steps"] + 1 if settings["max_steps"] else None
    # The seed gives the same order again, so the data is wound forward.
    batches = islice(batches, first_step, end)
    is_last = False

    def watched() -> Iterator[Any]:
        nonlocal is_last
        for batch, following in pairwise(chain(batches, [None])):
            is_last = following is None
            yield batch

    def before_update(nlp: Language, info: dict[str, Any]) -> None:
        if settings["before_update"]:
            settings["before_update"](nlp, info | {"step": first_step + info["step"]})

    steps = loop.train_while_improving(
        nlp,
        settings["optimizer"],
        watched(),
        # Its step count starts at 0 again after a resume, so the caller evaluates and stops.
        evaluate=lambda: (0.0, {}),
        eval_frequency=sys.maxsize,
        patience=0,
        max_steps=0,
        dropout=settings["dropout"],
        accumulate_gradient=settings["accumulate_gradient"],
        exclude=settings["frozen_components"],
        annotating_components=settings["annotating_components"],
        before_update=before_update,
    )
    for _, info, _ in steps:
        yield info | {"step": first_step + info["step"]}, is_last
