"""The project's workflows, on tiny encoders."""

import json
import runpy
import shlex
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest
import spacy
import srsly
import torch
from weasel.cli.assets import project_assets
from weasel.cli.run import project_run

from spacy_golf.encoder.torch_layer import get_head
from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.relations.docbin import read_gold, write_docs
from spacy_golf.store import shipped
from spacy_golf.training.excerpt_files import read_excerpts

from .fixtures import make_gum, make_pdtb2, make_pdtb3
from .helpers import ROOT, cli, python
from .parsing import BECAUSE, gold_docs, summary


@pytest.fixture
def project(tmp_path):
    made = shutil.ignore_patterns("assets", "corpus", "training", "metrics", "packages", "*.lock")
    for folder in ("configs", "project"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=made)
    return tmp_path / "project"


def run_here(command, capture):
    """A step in this process, which spares it the imports."""
    if command[0] != sys.executable:
        subprocess.run(command, check=True)
        return
    is_module = command[1] == "-m"
    with (
        patch.object(sys, "argv", command[2 if is_module else 1 :]),
        patch.object(sys, "path", [str(Path("scripts").resolve()), *sys.path]),
    ):
        try:
            (runpy.run_module if is_module else runpy.run_path)(sys.argv[0], run_name="__main__")
        except SystemExit as exit:
            assert not exit.code, command


def run_workflow(name, project, encoder, **variables):
    variables.setdefault("overrides", f" --vars.encoder {encoder} --vars.epochs 1")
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
    modules = pipe.model.get_ref("transformer").transformer, get_head(pipe.model.get_ref("head"))
    return torch.cat([weight.detach().flatten() for x in modules for weight in x.parameters()])


def run_on_toy_corpus(name, project, encoder, **variables):
    for split in ("train", "dev", "test", "test2"):
        write_docs(project / "corpus" / "toy" / f"{split}.spacy", gold_docs(spacy.blank("en")) * 3)
    finder = f" --vars.encoder {encoder} --training.max_steps 5"
    run_workflow(name, project, encoder, finder_overrides=finder, corpus="toy", **variables)


def test_the_workflow_parser(project, encoder, saved):
    run_on_toy_corpus("parser", project, encoder, senses=str(saved))
    scores = json.loads((project / "metrics" / "parser-raw-text.json").read_text())
    assert scores["per_type"]["Explicit"]["relation"]["n"] == 27
    pipe = spacy.load(project / "training" / "parser" / "model-best").get_pipe("golf_discourse")
    assert pipe.finder and "NoRel" in pipe.types and pipe.cfg["temperatures"][0]
    runs = [spacy.load(project / "training" / f"parser-{seed}" / "model-best") for seed in (0, 1)]
    first, second = (trained_weights(run.get_pipe("golf_discourse")) for run in runs)
    assert not torch.allclose(first, second)
    torch.testing.assert_close(trained_weights(pipe), (first + second) / 2)


def test_the_workflow_one_pass(project, encoder):
    run_on_toy_corpus("one-pass", project, encoder)
    scores = json.loads((project / "metrics" / "one-pass-raw-text.json").read_text())
    assert scores["per_type"]["Explicit"]["relation"]["n"] == 27
    nlp = spacy.load(project / "training" / "one-pass" / "model-best")
    assert {"golf_relation_f", "golf_second_acc_implicit"} <= nlp.meta["performance"].keys()


def test_a_path_with_a_space_works_as_windows_splits_commands(project, encoder, tmp_path):
    def as_on_windows(command, capture):
        assert any(word.startswith('"') for word in command)
        with patch("platform.system", return_value="Windows"):
            run_here(command, capture)

    overrides = {"vars.gum": str(make_gum(tmp_path / "my gum"))}
    with (
        patch("weasel.cli.run.split_command", partial(shlex.split, posix=False)),
        patch("weasel.cli.run.run_command", as_on_windows),
    ):
        project_run(project, "convert", overrides=overrides, parent_command="spacy")
    assert (project / "corpus" / "gdtb" / "train.spacy").is_file()


def test_the_gum_asset_is_fetched_at_its_tag(project, tmp_path):
    repository = make_gum(tmp_path / "gum")
    [asset] = srsly.read_yaml(project / "project.yml")["assets"]

    def git(*words):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *who, *words], cwd=repository, check=True, capture_output=True)

    for words in ("init", "add .", "commit -m first", f"tag {asset['git']['branch']}"):
        git(*words.split())
    git("rm", "splits.md")
    git("commit", "-m", "later")
    text = (project / "project.yml").read_text()
    (project / "project.yml").write_text(text.replace(asset["git"]["repo"], repository.as_uri()))
    project_assets(project)
    assert not cli("convert", project / asset["dest"], tmp_path / "corpus").code


@pytest.mark.parametrize("name", ["en_fast", "en_base", "en_large"])
def test_a_workflow_ships_its_model(project, encoder, saved_parser, tmp_path, monkeypatch, name):
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path / "shipped")
    gum = str(make_gum(tmp_path / "gum"))
    for split in ("train", "dev"):
        (project / "written" / f"{split}.tsv").write_text(
            "arg1\targ2\tsense\tconnective\ttype\n"
            "It rained.\tWe left.\tContingency.Cause.Result\t\tImplicit\n"
        )
    run_on_toy_corpus(name, project, encoder, gum=gum, teacher=str(saved_parser))
    nlp, pipe = load_pipeline(name)
    nlp("It rained. We left.")
    assert "NoRel" in pipe.types and pipe.relation_types == ["Implicit"]
    if name == "en_base":
        assert pipe.bundle.architecture == "spacy_golf.GOLF.v2" and pipe.bundle.min_probability
    else:
        assert pipe.finder and pipe.cfg["finder_threshold"] > 0.5
    card = json.loads((shipped.SHIPPED / name / "card.json").read_text())
    assert card["terms"] and card["scores"]["gdtb"]["explicit"]["golf_relations"] == 27
    training = project / "training"
    short = name.removeprefix("en_")
    parser = training / {"base": "parser"}.get(short, short) / "model-best"
    blend = training / {"base": "broadened"}.get(short, name)
    before, after, final = (
        get_head(load_pipeline(str(folder))[1].model.get_ref("head")).typer.bias
        for folder in (parser, training / f"{short}-broadened" / "model-last", blend)
    )
    assert not torch.allclose(before, after)
    share = srsly.read_yaml(project / "project.yml")["vars"][f"{short}_share"]
    torch.testing.assert_close(final, before.lerp(after, float(share)))


@pytest.mark.parametrize("name", ["xx_base", "adapt"])
def test_a_workflow_learns_from_raw_text(
    project, encoder, saved_one_pass, tmp_path, monkeypatch, name
):
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path / "shipped")
    (tmp_path / "text").mkdir()
    (tmp_path / "text" / "a.txt").write_text(
        "It rained on the road all day. However, the bus was early for once."
    )
    (tmp_path / "disrpt").mkdir()
    (tmp_path / "disrpt" / "nld.rst.toy_train.rels").write_text(
        "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\tu1_raw\tu2_raw\ts1_toks\ts2_toks\tdir"
        "\torig_label\tlabel\na\t1-2\t3-4\tHet regende\tWe gingen\tHet regende\tWe gingen\t1-2\t3-4"
        "\t1>2\tvolitional-cause\tcause\n"
    )
    run_on_toy_corpus(
        name,
        project,
        encoder,
        gum=str(make_gum(tmp_path / "gum")),
        teacher=str(saved_one_pass),
        other_corpora="nld.rst.toy",
        overrides=f" --vars.encoder {encoder} --vars.steps 2 --vars.batch_size 8"
        " --vars.frozen_layers 0",
        adapted=f"--paths.start_from {saved_one_pass}",
        **{folder: str(tmp_path / folder) for folder in ("text", "disrpt")},
    )
    [hidden] = read_excerpts(project / "corpus" / "hidden")
    assert hidden.text == "It rained on the road all day. The bus was early for once."
    assert hidden.records[0]["gold"]["labels"][0]["sense"].startswith("Comparison")
    if name == "adapt":
        nlp = spacy.load(project / "training" / "adapted" / "model-best")
        assert "because" in [found[1] for found in summary(nlp(BECAUSE))]
        return
    [other] = read_excerpts(project / "corpus" / "other-xx")
    assert other.records[0]["gold"]["labels"][0]["sense"] == "Contingency.Cause.Result"
    nlp, pipe = load_pipeline(name)
    nlp("It rained. We left.")
    assert "NoRel" in pipe.types and pipe.bundle.min_probability and nlp.lang == "xx"
    card = json.loads((shipped.SHIPPED / name / "card.json").read_text())
    assert "DISRPT" in card["data"] and card["scores"]["gdtb"]["explicit"]["golf_relations"] == 27


def test_the_written_pairs_are_read_whole_and_dev_is_held_out(tmp_path):
    assert not cli("convert", ROOT / "project" / "written", tmp_path, "--strict").code
    vocab = spacy.blank("en").vocab
    train, dev = (
        {
            text
            for relation, _ in read_gold(tmp_path / f"{split}.spacy", vocab, ["Implicit"])
            for text in (relation.arg1_text, relation.arg2_text)
        }
        for split in ("train", "dev")
    )
    assert train and dev and not train & dev


@pytest.mark.parametrize(
    ("name", "make", "figure"), [("pdtb2", make_pdtb2, "72.52"), ("pdtb3", make_pdtb3, "75.03")]
)
def test_from_an_ldc_folder_to_the_table(project, encoder, tmp_path, name, make, figure):
    run_workflow(name, project, encoder, seeds=1, **{name: str(make(tmp_path / "ldc"))})
    table = (project / "experiments" / name / f"{name}.md").read_text()
    assert "| GOLF |" in table and "| Plain fine-tuning |" in table and figure in table
