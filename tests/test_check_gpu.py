"""`check-gpu`, rehearsed on the CPU."""

import pytest
import torch
from spacy.util import load_config
from thinc import compat

from spacy_golf.training import loop
from spacy_golf.training.checking import checks
from spacy_golf.training.checking.placement import require_device
from spacy_golf.training.checking.rates import QUICK
from spacy_golf.training.checking.recipes import PAPER, PARSER

from .helpers import ROOT, cli


def test_the_rehearsal_passes_and_says_that_it_checks_no_gpu():
    done = cli("check-gpu", "--gpu-id", -1, "--quick")
    first, *lines, last = done.out.splitlines()
    assert "No GPU is checked" in first and "No GPU is checked" in last
    assert len(lines) == 12
    assert done.code == 0 and all(line.startswith("ok") for line in lines), done.err


def test_a_failure_has_its_line_and_the_other_checks_go_on(monkeypatch):
    def run_out(*_, **__):
        raise torch.OutOfMemoryError("CUDA out of memory.")

    monkeypatch.setattr(checks, "RECIPES", [PAPER])
    monkeypatch.setattr(checks, "spacy_train", run_out)
    monkeypatch.setattr(loop, "restore_checkpoint", lambda *_: None)
    done = cli("check-gpu", "--gpu-id", -1, "--quick")
    trained, tuned, resumed, _, _, rates, last = done.out.splitlines()[1:]
    assert trained == "FAILED paper's recipe, spacy train: CUDA out of memory."
    assert tuned.startswith("FAILED") and "Not run" in tuned
    assert resumed.startswith("FAILED") and "unbroken run" in resumed
    assert rates.startswith("ok") and last.startswith("1 of 6 checks passed")
    assert done.code == 1 and "Traceback" in done.err


def test_a_model_that_learns_nothing_fails(tmp_path):
    with pytest.raises(RuntimeError, match="golf_second_acc is 0"):
        checks.Checks(tmp_path, -1, QUICK).train(PAPER._replace(toy_steps=1))


@pytest.mark.parametrize("ours", [{"a": 0.5}, {"b": 0.9}])
def test_other_relations_or_probabilities_than_the_cpus_fail(tmp_path, ours):
    run = checks.Checks(tmp_path, -1, QUICK)
    run._models[PAPER.name], run._cpu_answers = tmp_path, {PAPER.name: [{"a": 0.9}]}
    run._answers = lambda *_: [ours]
    with pytest.raises(RuntimeError, match="fp32"):
        run.agree(PAPER)


def test_weights_that_stayed_on_the_cpu_fail(nlp):
    with pytest.raises(RuntimeError, match="on cpu, not all on cuda:0"):
        require_device(nlp, 0)


@pytest.mark.parametrize(
    ("has_cuda", "count", "has_cupy", "cause"),
    [(False, 0, True, "without CUDA"), (True, 0, True, "finds 0 GPUs"), (True, 1, False, "CuPy")],
)
def test_what_is_missing_is_named(monkeypatch, has_cuda, count, has_cupy, cause):
    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: has_cuda)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: count)
    monkeypatch.setattr(compat, "has_cupy", has_cupy)
    done = cli("check-gpu")
    assert (done.code, done.out) == (1, "") and cause in done.err


@pytest.mark.parametrize(("recipe", "name"), [(PAPER, "paper-base"), (PARSER, "one-pass")])
def test_it_checks_the_published_recipes(recipe, name, tmp_path):
    published = load_config(ROOT / "configs" / f"{name}.cfg", interpolate=True)
    ours = recipe.config(published["vars"]["encoder"], tmp_path, {}).interpolate()
    ours, published = (config["components"]["golf_discourse"] for config in (ours, published))
    for part in ("model", "loss"):
        ours[part].pop("transformer", None), published[part].pop("transformer", None)
        assert ours[part].items() >= published[part].items()
