import json
import sys

import pytest
import spacy
from numpy.linalg import norm
from thinc.api import Adam

from spacy_golf.encoder.pairs import Pair

from .helpers import (
    PAIRS,
    TEXT,
    cli,
    confidences,
    make_encoder,
    make_examples,
    make_nlp,
    predictions,
    train,
)
from .parsing import gold_docs, summary


def in_int8(folder):
    return spacy.load(folder, config={"components.golf_discourse.precision": "int8"})


@pytest.mark.parametrize(("kind", "rank"), [("bert", 0), ("xlm-roberta", 4)])
def test_int8_is_close_to_fp32_and_follows_training(tmp_path, kind, rank):
    nlp = train(make_nlp(make_encoder(tmp_path, kind), {"lora_rank": rank}), steps=3)
    pipe = nlp.get_pipe("golf_discourse")

    def vectors(precision):
        pipe.precision = precision
        return pipe.label_pairs([Pair(*pair[:2]) for pair in PAIRS])[1]

    for _ in range(2):
        rounded, exact = vectors("int8"), vectors("fp32")
        assert 0 < norm(rounded - exact) < 0.05 * norm(exact)
        for _ in range(4):
            nlp.update(make_examples(nlp), sgd=Adam(0.01))


def test_a_pairs_scores_in_int8_do_not_depend_on_its_batch(saved, monkeypatch):
    monkeypatch.setattr("torch.cpu.get_capabilities", dict)  # Keeps the head in fp32.
    nlp = in_int8(saved)
    alone = [predictions(nlp, [pair])[0].confidence for pair in PAIRS]
    assert alone == pytest.approx(confidences(nlp), abs=1e-4)


def test_a_parser_finds_the_same_in_int8(parser, saved_parser):
    texts = [doc.text for doc in gold_docs(parser)]
    found = [summary(doc) for doc in in_int8(saved_parser).pipe(texts)]
    assert found == [summary(doc) for doc in parser.pipe(texts)] and any(found)


def test_an_encoder_is_exported_once_and_a_damaged_export_is_named(saved, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path))
    (tmp_path / "a.txt").write_text(TEXT)
    command = ["predict", tmp_path / "a.txt", "-m", saved, "--precision", "INT8"]
    assert len(json.loads(cli(*command).out)["relations"]) == 2
    [export] = tmp_path.rglob("*.onnx")
    export.write_bytes(b"oops")
    done = cli(*command)
    assert done.code == 1 and f"{export}. Delete it" in done.err


def test_the_missing_extra_is_named(saved, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ImportError, match="`onnx` extra"):
        in_int8(saved)(TEXT)
