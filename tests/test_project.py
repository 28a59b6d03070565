"""The project's workflows, on tiny encoders."""

import json
import runpy
import shutil
import sys
from unittest.mock import patch

import pytest
import spacy
import torch
from weasel.cli.run import project_run

from spacy_golf.relations.docbin import write_docs

from .fixtures import make_gum, make_pdtb2, make_pdtb3
from .helpers import ROOT, python
from .parsing import gold_docs


@pytest.fixture
def project(tmp_path):
    for folder in ("configs", "project/plans", "project/scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "project" / "project.yml", tmp_path / "project")
    return tmp_path / "project"


def run_here(command, capture):
    """A step in this process, which spares it the imports."""
    is_module = command[1] == "-m"
    with patch.object(sys, "argv", command[2 if is_module else 1 :]):
        try:
            (runpy.run_module if is_module else runpy.run_path)(sys.argv[0], run_name="__main__")
        except SystemExit as exit:
            assert not exit.code, command


def run_workflow(name, project, encoder, **variables):
    variables["overrides"] = f" --vars.encoder {encoder} --vars.epochs 1"
    overrides = {f"vars.{key}": value for key, value in variables.items()}
    with patch("weasel.cli.run.run_command", run_here):
        project_run(project, name, overrides=overrides, parent_command="spacy")


def test_the_workflow_all(project, encoder, tmp_path):
    overrides = "--vars.overrides", f" --vars.encoder {encoder} --vars.epochs 1"
    gum = "--vars.gum", make_gum(tmp_path / "my gum")
    python("-m", "spacy", "project", "run", "all", project, *overrides, *gum)
    assert (
        json.loads((project / "metrics" / "default-test.json").read_text())["golf_relations"] == 12
    )
    [meta] = project.glob("packages/*/meta.json")
    assert any(
        "spacy-golf" in each.replace("_", "-")
        for each in json.loads(meta.read_text())["requirements"]
    )
    assert len(list(project.glob("packages/*/dist/*.whl"))) == 1


def trained_weights(pipe):
    return torch.cat([weight.detach().flatten() for weight in pipe.optimizer.parameters.values()])


def test_the_workflow_parser(project, encoder, saved):
    for split in ("train", "dev", "test"):
        write_docs(project / "corpus" / "toy" / f"{split}.spacy", gold_docs(spacy.blank("en")) * 3)
    finder = f" --vars.encoder {encoder} --training.max_steps 5"
    run_workflow(
        "parser", project, encoder, finder_overrides=finder, corpus="toy", senses=str(saved)
    )
    scores = json.loads((project / "metrics" / "parser-raw-text.json").read_text())
    assert scores["per_type"]["Explicit"]["relation"]["n"] == 27
    pipe = spacy.load(project / "training" / "parser" / "model-best").get_pipe("golf_discourse")
    assert pipe.finder and "NoRel" in pipe.types and pipe.cfg["temperatures"][0]
    runs = [spacy.load(project / "training" / f"parser-{seed}" / "model-best") for seed in (0, 1)]
    first, second = (trained_weights(run.get_pipe("golf_discourse")) for run in runs)
    assert not torch.allclose(first, second)
    torch.testing.assert_close(trained_weights(pipe), (first + second) / 2)


@pytest.mark.parametrize(
    ("name", "make", "figure"), [("pdtb2", make_pdtb2, "72.52"), ("pdtb3", make_pdtb3, "75.03")]
)
def test_from_an_ldc_folder_to_the_table(project, encoder, tmp_path, name, make, figure):
    run_workflow(name, project, encoder, seeds=1, **{name: str(make(tmp_path / "ldc"))})
    table = (project / "experiments" / name / f"{name}.md").read_text()
    assert "| GOLF |" in table and "| Plain fine-tuning |" in table and figure in table
