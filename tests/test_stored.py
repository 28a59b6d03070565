"""What each format version stored still opens, and damage is named."""

import json
import pickle
import shutil

import pytest
import spacy
import torch
from thinc.api import Model

from spacy_golf.labeller.targets import training_rows

from .fixtures import relations_in
from .helpers import PAIRS, ROOT, TEXT, cli, confidences, predictions
from .parsing import PARSES, parses, summary

LABELS = ("arg1", "arg2", "connective_parts", "type", "sense", "gold")


@pytest.fixture(params=sorted(folder.name for folder in (ROOT / "tests" / "stored").glob("v*")))
def stored(request, tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "tests" / "stored" / request.param, tmp_path / "stored")
    monkeypatch.chdir(folder)
    return folder


def relations_of(jsonl):
    return [relation for line in jsonl.splitlines() for relation in json.loads(line)["relations"]]


def labels(relations):
    return [[relation[key] for key in LABELS] for relation in relations]


def test_a_pipeline_finds_and_labels_the_same_without_its_encoder(stored):
    shutil.rmtree("encoder")
    assert summary(spacy.load("pipeline")("We went home because a storm had come.")) == [
        ("We went home", "because", "a storm had come.", "Explicit", "Contingency.Cause.Reason")
    ]


def test_a_one_pass_parser_finds_and_labels_the_same():
    assert parses(spacy.load(ROOT / "tests" / "stored" / "v2" / "one-pass")) == PARSES


@pytest.mark.parametrize("file", ["labelled.spacy", "labelled.jsonl"])
def test_labelled_files_open_and_are_labelled_the_same_again(stored, file):
    before = relations_of((stored / "labelled.jsonl").read_text())
    again = relations_of(cli("predict", file, "-m", "pipeline").out)
    assert len(before) == 7
    assert labels(again) == labels(before) == labels(relations_in(stored / "labelled.spacy"))
    assert [r["confidence"] for r in again] == pytest.approx(
        [r["confidence"] for r in before], abs=1e-4
    )


def test_stored_predictions_on_gold_data_are_no_lessons(stored):
    reader = spacy.registry.readers.get("spacy_golf.Relations.v1")("labelled.spacy", None)
    rows = training_rows(reader(spacy.blank("en")), None, senseless=False)
    assert rows and not any(row.scores for row in rows)


def test_a_checkpoint_resumes(stored):
    assert "Resuming after step 56" in cli("train", "config.cfg", "-o", "run").out
    labelled = predictions(spacy.load("run/model-best"))
    assert [relation.sense for relation in labelled] == [pair[2] for pair in PAIRS]


def test_loading_unpickles_nothing(stored, monkeypatch):
    for module, name in ((pickle, "load"), (pickle, "loads"), (torch, "load")):
        monkeypatch.setattr(module, name, lambda *_, **__: pytest.fail("It unpickled."))
    assert cli("predict", "labelled.spacy", "-m", "pipeline").code == 0
    assert cli("train", "config.cfg", "-o", "run").code == 0


@pytest.mark.parametrize("part", ["cfg", "model", "finder"])
@pytest.mark.parametrize("damage", ["cut", "emptied", "deleted", "replaced"])
def test_a_damaged_pipeline_is_refused(stored, part, damage):
    file = stored / "pipeline" / "golf_discourse" / part
    data = file.read_bytes()
    file.write_bytes({"cut": data[: len(data) // 2], "replaced": b"[1]"}.get(damage, b""))
    if damage == "deleted":
        file.unlink()
    done = cli("predict", "labelled.jsonl", "-m", "pipeline")
    assert done.code == 1 and "'golf_discourse'" in done.err and "damaged" in done.err


def test_jsonl_of_a_newer_format_is_refused(stored):
    (stored / "a.jsonl").write_text(json.dumps({"format_version": 99, "text": TEXT}))
    assert "Upgrade" in cli("predict", "a.jsonl", "-m", "pipeline").err


def test_an_interrupted_save_leaves_the_earlier_pipeline_whole(parser, nlp, tmp_path, monkeypatch):
    def half_written(_, path):
        path.write_bytes(b"half")
        raise KeyboardInterrupt

    nlp.to_disk(tmp_path)
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Model, "to_disk", half_written)
        parser.get_pipe("golf_discourse").to_disk(tmp_path / "golf_discourse")
    assert confidences(spacy.load(tmp_path)) == confidences(nlp)
