"""Shipping with a tiny model, and then the real ones, whose encoders come from the hub."""

import json
import runpy
import shutil
import zlib
from collections import Counter

import pytest
import spacy
import torch
from transformers import AutoModel, AutoTokenizer

from spacy_golf.pipeline.loading import load_pipeline, ship
from spacy_golf.store import compact, shipped

from .helpers import PAIRS, ROOT, TEXT, cli, confidences, make_nlp, predictions, train
from .parsing import summary

NAMES = ("en_fast", "en_base", "en_large", "xx_base")


@pytest.fixture
def tiny(encoder, tmp_path, monkeypatch):
    """A trained pipeline, which is also shipped as `tiny`."""
    train(make_nlp(encoder, {"lora_rank": 4, "max_length": 20}), steps=10).to_disk(tmp_path / "nlp")
    nlp, pipe = load_pipeline(str(tmp_path / "nlp"))
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path / "shipped")
    ship(pipe, "tiny", {"lang": "en"})
    return nlp


def test_a_shipped_model_gives_its_pipelines_labels_and_is_saved_whole(tiny, tmp_path):
    nlp = load_pipeline("tiny", precision="fp32")[0]
    nlp.initialize()
    nlp.to_disk(tmp_path / "again")
    (shipped.SHIPPED / "tiny" / "adapter.safetensors").unlink()
    assert confidences(nlp) == pytest.approx(confidences(tiny), abs=0.02)
    assert confidences(spacy.load(tmp_path / "again")) == confidences(nlp)


def test_a_model_without_an_adapter_is_shipped_whole(encoder, tmp_path, monkeypatch):
    copy = shutil.copytree(encoder, tmp_path / "encoder")
    nlp = train(make_nlp(str(copy), {"lora_rank": 0}), steps=10)
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path / "shipped")
    monkeypatch.setattr(compact, "_LEAST_ROUNDED", 1)
    ship(nlp.get_pipe("golf_discourse"), "tiny", {"lang": "en"})
    shutil.rmtree(copy)
    again = load_pipeline("tiny", precision="fp32")[0]
    assert confidences(again) == pytest.approx(confidences(nlp), abs=0.03)
    again.to_disk(tmp_path / "again")
    assert confidences(spacy.load(tmp_path / "again")) == confidences(again)


def test_a_shipped_model_gives_way_to_training(tiny, encoder):
    pairs = [(a, b, "Own." + connective, None) for a, b, _, connective in PAIRS]
    for start in ({}, {"start_from": "tiny"}):
        nlp = train(make_nlp(encoder, initialize=start, pretrained="tiny"), pairs, steps=1)
        assert {relation.top for relation in predictions(nlp)} == {"Own"}


def test_a_wrong_or_missing_encoder_folder_is_refused(tiny, encoder, tmp_path):
    other = AutoModel.from_pretrained(encoder)
    torch.nn.init.zeros_(other.encoder.layer[-1].output.dense.weight)
    other.save_pretrained(tmp_path / "other")
    AutoTokenizer.from_pretrained(encoder).save_pretrained(tmp_path / "other")
    with pytest.raises(ValueError, match="does not hold the weights"):
        load_pipeline("tiny", encoder=str(tmp_path / "other"))[0](TEXT)
    with pytest.raises(OSError, match="hf download"):
        load_pipeline("tiny", encoder=str(tmp_path / "missing"))[0](TEXT)


def test_the_default_model_finds_an_implicit_cause():
    nlp = spacy.blank("en")
    nlp.add_pipe("golf_discourse")
    [relation] = nlp("The road was icy. The bus slid into a ditch.")._.discourse_relations
    assert relation.second == "Contingency.Cause"


@pytest.mark.parametrize("name", NAMES)
def test_a_real_model_labels_text_at_once(name):
    nlp = spacy.blank("en")
    nlp.add_pipe("golf_discourse", config={"pretrained": name})
    [relation] = nlp("She cracked two eggs into a bowl. She whisked them.")._.discourse_relations
    assert relation.second == "Temporal.Asynchronous"
    assert summary(nlp("We left because it rained.")) == [
        ("We left", "because", "it rained.", "Explicit", "Contingency.Cause.Reason")
    ]
    assert not nlp("# Shopping\n\n- bread and butter\n- tea")._.discourse_relations


def test_the_real_models_leave_room_in_a_wheel_of_95_mb():
    files = (file for file in shipped.SHIPPED.rglob("*") if file.is_file())
    assert sum(len(zlib.compress(file.read_bytes(), 1)) for file in files) < 94e6


@pytest.mark.parametrize("name", ["en_fast", "en_base", "en_large"])
def test_a_config_can_still_name_a_real_models_two_pass_finder(name, encoder):
    nlp = train(make_nlp(encoder, initialize={"finder": name}), steps=1)
    assert ("We left", "because", "it rained.") in [
        found[:3] for found in summary(nlp("We left because it rained."))
    ]


@pytest.mark.parametrize("name", NAMES)
def test_a_real_models_encoders_are_pinned(name):
    meta = shipped.read_meta(name)
    for described in filter(None, (meta, meta["finder"])):
        assert (len(described["encoder_revision"]), len(described["encoder_fingerprint"])) == (
            40,
            16,
        )


@pytest.mark.parametrize("table", ["found", "labelled", "languages"])
def test_the_manual_gives_the_scores_of_the_cards(table, monkeypatch, capsys):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    runpy.run_path(ROOT / "benchmarks" / "cards.py")["main"](table)
    page = (ROOT / "docs" / ("languages.md" if table == "languages" else "models.md")).read_text(
        "utf-8"
    )
    assert f"<!-- {table} -->\n{capsys.readouterr().out}<!-- end -->" in page


def test_the_demo():
    done = cli("predict", ROOT / "examples" / "storm.txt")
    types = Counter(relation["type"] for relation in json.loads(done.out)["relations"])
    # One implicit relation is near `min_probability`, and bf16 may round it either way.
    assert types["Explicit"] == 2 and types["Implicit"] >= 3
