"""The checks. Each gives a few words on what it saw, or raises an error."""

import io
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import spacy
import srsly
import torch
from safetensors.torch import load_file
from spacy.cli.train import train as spacy_train
from spacy.language import Language
from spacy.training.loop import DIR_MODEL_LAST
from spacy.util import registry
from thinc.api import Config

from ...devices import use_gpu
from ...pipeline.loading import load_for_prediction
from ...relations.docbin import write_docs
from ..loop import CHECKPOINT, train_resumably
from .answers import Answers, answers, answers_without_gpu
from .placement import require_device
from .rates import Scale, measure
from .recipes import RECIPES, Recipe
from .toys import TINY, make_encoder

_WATCHER = "check_gpu.watcher.v1"
_PRECISION = "components.golf_discourse.precision"
_LEAST_SCORE = 0.8
_FEW_STEPS, _STOP_AT = 6, 3
# A GPU adds up gradients in no fixed order, so two runs are never quite the same.
_MOST_DRIFT = 0.05
# By precision: the share of texts that must have the same relations, and how far a probability
# may lie from the CPU's. Even in fp32, cuDNN rounds to TF32.
_AGREEMENT = {"fp32": (1.0, 0.01), "auto": (0.9, 0.1)}


class Outcome(NamedTuple):
    name: str
    passed: bool
    said: str
    details: str = ""
    """Of a failure: what the check printed, and the traceback."""


class _Stopped(Exception):
    pass


def run_checks(folder: Path, gpu_id: int, scale: Scale) -> Iterator[Outcome]:
    """All of them, whichever fail. `folder` is for their files."""
    use_gpu(gpu_id)
    checks = Checks(folder, gpu_id, scale)
    for name, check in (
        ("spacy train", checks.train),
        ("fine-tuning", checks.fine_tune),
        ("resuming", checks.resume),
        ("loading with no GPU", checks.load_on_cpu),
        ("agreement with the CPU", checks.agree),
        (f"rates with {scale.name}", checks.rates),
    ):
        for recipe in RECIPES:
            yield _outcome(f"{recipe.name}, {name}", partial(check, recipe))


def _outcome(name: str, check: Callable[[], str]) -> Outcome:
    printed = io.StringIO()
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            return Outcome(name, True, check())
    except (Exception, SystemExit) as error:  # spaCy's commands exit.
        said = (str(error).strip().splitlines() or [repr(error)])[-1]
        return Outcome(name, False, said, printed.getvalue() + traceback.format_exc())


class Checks:
    """`train` comes first: all but `resume` and `rates` use its models."""

    def __init__(self, folder: Path, gpu_id: int, scale: Scale) -> None:
        self.folder, self.gpu_id, self.scale = folder, gpu_id, scale
        self._models: dict[str, Path] = {}

    def train(self, recipe: Recipe) -> str:
        model = self._spacy_train(recipe, "trained", recipe.toy_steps, {})
        self._models[recipe.name] = model
        return f"{_require_score(recipe, model)} after {recipe.toy_steps} steps"

    def fine_tune(self, recipe: Recipe) -> str:
        """So few and so small steps would teach a new model nothing."""
        source = self._model(recipe)
        settings = {
            "initialize.components.golf_discourse.start_from": str(source),
            "training.optimizer.learn_rate": 1e-4,
        }
        model = self._spacy_train(recipe, "tuned", _FEW_STEPS, settings)
        if self._answers(recipe, model, "fp32") == self._answers(recipe, source, "fp32"):
            raise RuntimeError("Fine-tuning changed no probability.")
        return f"{_require_score(recipe, model)} after {_FEW_STEPS} steps from `start_from`"

    def resume(self, recipe: Recipe) -> str:
        settings = {"training.eval_frequency": _STOP_AT, _PRECISION: "fp32"}
        config = self._config(recipe, _FEW_STEPS, settings)

        def run(name: str, stop_at: int | None = None) -> tuple[torch.Tensor, int]:
            output, steps = self.folder / recipe.name / name, self._watch(stop_at)
            with suppress(_Stopped):
                train_resumably(config.copy(), output, self.gpu_id)
            stored = sorted(load_file(output / CHECKPOINT).items())
            weights = [x.flatten() for key, x in stored if key.endswith("/weights")]
            return torch.cat(weights), len(steps)

        straight, all_steps = run("straight")
        stopped, before = run("stopped", _STOP_AT)
        resumed, after = run("stopped")
        if before + after != all_steps:
            raise RuntimeError(f"It took {before} and then {after} steps, of {all_steps}.")
        drift = float((resumed - straight).norm() / (stopped - straight).norm())
        said = f"the weights lie {drift:.2%} of the later steps' way from an unbroken run's"
        return _require(drift <= _MOST_DRIFT, said)

    def load_on_cpu(self, recipe: Recipe) -> str:
        self._model(recipe)
        found = sum(map(len, self._cpu_answers[recipe.name]))
        return _require(found > 0, f"a new process predicts {found} relations")

    def agree(self, recipe: Recipe) -> str:
        model, expected = self._model(recipe), self._cpu_answers[recipe.name]
        said = []
        for precision, (least, most) in _AGREEMENT.items():
            both = zip(self._answers(recipe, model, precision), expected, strict=True)
            same = [(ours, cpus) for ours, cpus in both if ours.keys() == cpus.keys()]
            gap = max((abs(a[key] - b[key]) for a, b in same for key in a), default=1.0)
            seen = f"{precision}: {len(same)} of {len(expected)} texts, within {gap:.4f}"
            said.append(_require(len(same) >= least * len(expected) and gap <= most, seen))
        return "; ".join(said)

    def rates(self, recipe: Recipe) -> str:
        return measure(recipe, self._rates_encoder, self.folder, self.scale, self.gpu_id)

    @cached_property
    def _encoder(self) -> str:
        return make_encoder(self.folder / "encoder", "roberta", TINY | {"num_hidden_layers": 2})

    @cached_property
    def _rates_encoder(self) -> str:
        return make_encoder(self.folder / "rates-encoder", "roberta", self.scale.shape)

    @cached_property
    def _cpu_answers(self) -> dict[str, Answers]:
        trained = [recipe for recipe in RECIPES if recipe.name in self._models]
        found = answers_without_gpu([(self._model(x), self._corpus(x)) for x in trained])
        return {recipe.name: each for recipe, each in zip(trained, found, strict=True)}

    def _answers(self, recipe: Recipe, model: Path, precision: str) -> Answers:
        nlp = load_for_prediction(str(model), None, self.gpu_id, precision)[0]
        require_device(nlp, self.gpu_id)
        return answers(nlp, self._corpus(recipe))

    def _model(self, recipe: Recipe) -> Path:
        if recipe.name not in self._models:
            raise RuntimeError("Not run, since `spacy train` gave no model.")
        return self._models[recipe.name]

    def _corpus(self, recipe: Recipe) -> Path:
        file = self.folder / recipe.name / "corpus.spacy"
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            write_docs(file, recipe.corpus(spacy.blank("en")))
        return file

    def _config(self, recipe: Recipe, steps: int, settings: dict[str, Any]) -> Config:
        usual = {
            "vars.epochs": 0,
            "training.max_steps": steps,
            "training.eval_frequency": steps,
            "training.optimizer.learn_rate": 0.01,
        }
        config = recipe.config(
            self._encoder, self._corpus(recipe), usual | recipe.toy_settings | settings
        )
        config["training"]["logger"] = {"@loggers": _WATCHER}
        return config

    def _spacy_train(self, recipe: Recipe, name: str, steps: int, settings: dict[str, Any]) -> Path:
        output = self.folder / recipe.name / name
        self._config(recipe, steps, settings).to_disk(output.with_suffix(".cfg"), interpolate=False)
        self._watch()
        spacy_train(output.with_suffix(".cfg"), output, use_gpu=self.gpu_id)
        return output / DIR_MODEL_LAST

    def _watch(self, stop_at: int | None = None) -> list[Any]:
        """Be the next run's logger. Gives a list that grows with each step."""
        steps = []

        def log_step(info: dict[str, Any] | None) -> None:
            steps.append(info)
            if info and info["step"] == stop_at:
                raise _Stopped

        def set_up(nlp: Language, *_: Any) -> tuple[Callable, Callable]:
            require_device(nlp, self.gpu_id)
            return log_step, lambda: None

        registry.loggers.register(_WATCHER, func=lambda: set_up)
        return steps


def _require_score(recipe: Recipe, model: Path) -> str:
    meta: Any = srsly.read_json(model / "meta.json")
    score = meta["performance"][recipe.score]
    return _require(score >= _LEAST_SCORE, f"{recipe.score} is {score:.2f}")


def _require(is_good: bool, said: str) -> str:
    if not is_good:
        raise RuntimeError(said)
    return said
