"""What a saved or shipped model records, and what becomes of it in averaging and loading."""

import json
import os
import shutil
from dataclasses import dataclass

import pytest
import spacy
import torch
from huggingface_hub import constants
from thinc.api import Adam, fix_random_seed
from transformers import AutoModel

import spacy_golf
from spacy_golf.encoder.lora import adapter_rank
from spacy_golf.encoder.shim import get_shim
from spacy_golf.encoder.torch_layer import get_head, set_head, torch_layer
from spacy_golf.labeller.model import build_golf
from spacy_golf.pipeline import component
from spacy_golf.pipeline.loading import load_pipeline, ship
from spacy_golf.pipeline.pair_parser import PairParser
from spacy_golf.store import shipped
from spacy_golf.training.averaging import average

from .helpers import PAIRS, TEXT, confidences, make_encoder, make_examples, make_nlp, train

EXTRA_HEAD = "test.extra_head.v1"


@pytest.fixture(autouse=True)
def shelf(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path / "shipped")
    return shipped.SHIPPED


def reloaded(nlp, folder):
    nlp.to_disk(folder)
    return load_pipeline(str(folder))


def encoder_weights(pipe):
    encoder = pipe.model.get_ref("transformer").transformer
    return torch.cat([weight.detach().flatten() for weight in encoder.parameters()])


def test_a_model_records_how_it_was_made_when_saved_and_shipped(encoder, tmp_path, shelf):
    nlp = make_nlp(encoder, {"lora_rank": 4}, relation_types=["Explicit"])
    nlp.config["paths"]["train"] = "private/train.spacy"
    fix_random_seed(7)
    nlp.update(make_examples(nlp), sgd=nlp.initialize(lambda: make_examples(nlp)))
    ship(reloaded(nlp, tmp_path / "nlp")[1], "tiny", {"lang": "en"})
    for file in (tmp_path / "nlp" / "golf_discourse" / "cfg", shelf / "tiny" / "meta.json"):
        about = json.loads(file.read_text())
        assert (about["seed"], about["version"]) == (7, spacy_golf.__version__)
        assert (about["format_version"], about["architecture"]) == (2, "spacy_golf.GOLF.v1")
        assert about["config"]["components"]["golf_discourse"]["model"]["lora_rank"] == 4
        assert len(about["encoder_fingerprint"]) == 16 and "private" not in file.read_text()
    assert load_pipeline("tiny")[1].relation_types == ["Explicit"]
    assert load_pipeline("tiny", relation_types=None)[1].relation_types is None
    anew = train(make_nlp(encoder, pretrained="tiny"), steps=0)
    assert anew.get_pipe("golf_discourse").relation_types == ["Implicit"]


def test_a_shipped_model_keeps_its_revision_when_the_hub_moves_on(encoder, tmp_path, monkeypatch):
    repository, first, second = tmp_path / "hub" / "models--own--tiny", "a" * 40, "b" * 40
    for revision in (first, second):
        shutil.copytree(encoder, repository / "snapshots" / revision)
    changed = AutoModel.from_pretrained(encoder)
    torch.nn.init.zeros_(changed.encoder.layer[-1].output.dense.weight)
    changed.save_pretrained(repository / "snapshots" / second)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(first)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    nlp, pipe = reloaded(train(make_nlp("own/tiny", {"lora_rank": 4}), steps=3), tmp_path / "nlp")
    (repository / "refs" / "main").write_text(second)
    ship(pipe, "tiny", {"lang": "en"})
    assert shipped.read_meta("tiny")["encoder_revision"] == first
    again = load_pipeline("tiny", precision="fp32")[0]
    assert confidences(again) == pytest.approx(confidences(nlp), abs=0.01)
    pinned = {"transformer": {"name": "own/tiny", "transformer_config": {"revision": first}}}
    started = train(make_nlp("", pinned), steps=0).get_pipe("golf_discourse").model
    assert started.get_ref("transformer").transformer.encoder.layer[-1].output.dense.weight.any()
    # Offline, another commit will do just if it has the same weights.
    (repository / "snapshots" / first).rename(tmp_path / "first")
    with pytest.raises(ValueError, match=f"does not hold the weights .* at {first}"):
        load_pipeline("tiny")[0](TEXT)
    shutil.copytree(tmp_path / "first", repository / "snapshots" / second, dirs_exist_ok=True)
    assert confidences(load_pipeline("tiny", precision="fp32")[0]) == confidences(again)


def test_a_finder_refuses_other_weights_than_it_was_trained_on(shipped_parser):
    file = shipped.SHIPPED / shipped_parser / "meta.json"
    meta = json.loads(file.read_text())
    meta["finder"]["encoder_fingerprint"][0] += 0.1
    file.write_text(json.dumps(meta))
    with pytest.raises(ValueError, match="does not hold the weights"):
        load_pipeline(shipped_parser)[0](TEXT)


def test_a_threshold_does_not_say_whether_there_is_a_finder(saved, tmp_path):
    nlp, pipe = load_pipeline(str(saved))
    pipe.bundle.finder_threshold = 0.7
    pipe = reloaded(nlp, tmp_path)[1]
    assert (pipe.finder, pipe.cfg["finder_threshold"]) == (None, 0.7)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no umask")
def test_saved_weights_follow_the_umask(encoder, tmp_path, shelf):
    usual = os.umask(0o027)
    try:
        nlp = train(make_nlp(encoder, {"lora_rank": 4}), steps=1)
        ship(reloaded(nlp, tmp_path / "nlp")[1], "tiny", {"lang": "en"})
    finally:
        os.umask(usual)
    files = [*(shelf / "tiny").iterdir(), *(tmp_path / "nlp" / "golf_discourse").iterdir()]
    assert {file.stat().st_mode & 0o777 for file in files} == {0o640}


def test_an_average_is_that_of_the_weights_and_trains_on_and_ships(encoder, tmp_path):
    for name, pairs in (("a", PAIRS), ("b", PAIRS[:5])):
        train(make_nlp(encoder, {"lora_rank": 4}), pairs, steps=5).to_disk(tmp_path / name)
    errors = []
    for rank in (2, 4, None):
        (nlp, first), (_, second) = (load_pipeline(str(tmp_path / name)) for name in "ab")
        expected = encoder_weights(first).lerp(encoder_weights(second), 0.25)
        average([first.bundle, second.bundle], last_share=0.25, rank=rank)
        errors.append((encoder_weights(first) - expected).norm())
        assert adapter_rank(get_shim(first.model.get_ref("transformer")).adapter) == (rank or 8)
    assert errors[0] > errors[1] > 1e-3 > errors[2]
    nlp.update(make_examples(nlp), sgd=Adam(0.01))
    ship(reloaded(nlp, tmp_path / "tuned")[1], "tiny", {"lang": "en"})
    again = load_pipeline("tiny", precision="fp32")[0]
    assert confidences(again) == pytest.approx(confidences(nlp), abs=0.01)


def test_models_over_different_encoders_are_not_averaged(nlp, tmp_path):
    other = train(make_nlp(make_encoder(tmp_path, "bert")), steps=0)
    with pytest.raises(ValueError, match="same labels, architecture and encoder"):
        average([each.get_pipe("golf_discourse").bundle for each in (other, nlp)])


@dataclass
class Shape:
    width: int


def build_extra_head(shape):
    head = torch.nn.Linear(shape["width"], 1)
    head.shape = Shape(**shape)
    return head


@spacy.registry.architectures(EXTRA_HEAD)
def build_with_extra_head(transformer, dropout=0.1, lora_rank=4):
    model = build_golf(transformer, dropout=dropout, lora_rank=lora_rank)
    model.layers.append(torch_layer(build_extra_head, None))
    model.set_ref("finder", model.layers[-1])
    model.attrs["architecture"] = EXTRA_HEAD
    return model


class ParserWithExtraHead(PairParser):
    def initialize(self, gold, source):
        super().initialize(gold, source)
        set_head(self.bundle.model.get_ref("finder"), build_extra_head({"width": 3}))

    def suggest(self, docs):
        return [[(doc[:1], doc[1:2])] for doc in docs]


def test_the_bundle_and_not_the_config_decides_the_architecture(encoder, tmp_path, monkeypatch):
    monkeypatch.setitem(component.PARSERS, EXTRA_HEAD, ParserWithExtraHead)
    transformer = {
        "@architectures": "spacy-transformers.TransformerModel.v3",
        "name": encoder,
        "get_spans": {"@span_getters": "spacy-transformers.doc_spans.v1"},
    }
    model = {"@architectures": EXTRA_HEAD, "transformer": transformer, "lora_rank": 4}
    nlp = train(make_nlp(encoder, model), steps=1)
    weight = nlp.get_pipe("golf_discourse").optimizer.parameters["finder.weight"]
    ship(reloaded(nlp, tmp_path / "nlp")[1], "tiny", {"lang": "en"})
    for loaded in (
        reloaded(load_pipeline("tiny")[0], tmp_path / "again")[0],
        make_nlp(encoder).from_bytes(nlp.to_bytes()),
    ):
        assert [r.arg2_text for r in loaded(TEXT)._.discourse_relations] == ["road"]
        head = get_head(loaded.get_pipe("golf_discourse").model.get_ref("finder"))
        torch.testing.assert_close(head.weight, weight, atol=1e-3, rtol=0)
    anew = train(make_nlp(encoder, pretrained="tiny"), steps=1)
    assert anew.get_pipe("golf_discourse").bundle.architecture == "spacy_golf.GOLF.v1"
