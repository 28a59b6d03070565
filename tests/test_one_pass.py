"""The parser that reads a text once, with a tiny encoder."""

import json
import pickle
import shutil
from collections import Counter

import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Example
from thinc.api import Adam

from spacy_golf import add_relation
from spacy_golf.encoder.shim import EncoderShim
from spacy_golf.pipeline.loading import load_pipeline, ship
from spacy_golf.relations.docbin import write_docs
from spacy_golf.store import shipped

from .helpers import PAIRS, cli, make_examples, make_nlp, pair_doc, predictions
from .parsing import (
    BECAUSE,
    PARSES,
    PIECES,
    gold_docs,
    make_one_pass,
    parses,
    summary,
    train_on_documents,
)

LONG = "\n\n".join([*PARSES] * 4)


def load(folder, **settings):
    return spacy.load(
        folder, config={f"components.golf_discourse.{key}": x for key, x in settings.items()}
    )


def weights(nlp):
    parameters = nlp.get_pipe("golf_discourse").optimizer.parameters
    return {name: weight.detach().clone() for name, weight in parameters.items()}


def changed_by_update(nlp, examples):
    before = weights(nlp)
    nlp.update(examples, sgd=Adam(0.01, L2=0.0, use_averages=False))
    return {name for name, weight in weights(nlp).items() if not weight.equal(before[name])}


def test_it_finds_and_labels_each_kind_of_relation(one_pass):
    assert parses(one_pass) == PARSES
    [relation] = one_pass(one_pass(BECAUSE))._.discourse_relations
    assert 0.5 < relation.probability <= relation.confidence


def test_it_is_saved_whole_whatever_the_config_names(one_pass, saved_one_pass, encoder):
    assert parses(spacy.load(saved_one_pass)) == PARSES
    assert parses(make_nlp(encoder).from_bytes(one_pass.to_bytes())) == PARSES
    assert parses(pickle.loads(pickle.dumps(one_pass))) == PARSES


def test_it_finds_the_same_in_int8(saved_one_pass):
    assert parses(load(saved_one_pass, precision="int8")) == PARSES


def test_a_word_goes_through_the_encoder_about_once(one_pass, monkeypatch):
    read, predict = [], EncoderShim.predict

    def counting(shim, inputs):
        read.append(int(inputs.kwargs["attention_mask"].sum()))
        return predict(shim, inputs)

    monkeypatch.setattr(EncoderShim, "predict", counting)
    assert one_pass(LONG)._.discourse_relations
    tokenizer = one_pass.get_pipe("golf_discourse").model.get_ref("transformer").tokenizer
    pieces = len(tokenizer(" ".join(LONG.split()), verbose=False).input_ids)
    assert pieces < sum(read) < 1.4 * pieces


def test_a_relation_does_not_depend_on_its_batch(one_pass, saved_one_pass):
    texts = [*PARSES, LONG]
    small = load(saved_one_pass, max_batch_tokens=1)
    alone = [r for text in texts for r in small(text)._.discourse_relations]
    together = [r for doc in one_pass.pipe(texts) for r in doc._.discourse_relations]
    assert [(r["arg1"], r["arg2"], r.sense) for r in alone] == [
        (r["arg1"], r["arg2"], r.sense) for r in together
    ]
    assert [r.probability for r in alone] == pytest.approx(
        [r.probability for r in together], abs=1e-4
    )


def test_a_supplied_pair_is_read_in_its_passage_or_else_alone(one_pass):
    def scores(text, start):
        doc = one_pass.make_doc(text)
        end = start + len("It rained.")
        add_relation(doc, [(start, end)], [(len(text) - len("The bus was late."), len(text))])
        [relation] = one_pass(doc)._.discourse_relations
        assert relation.probability == relation.confidence
        return relation.scores["second"]

    alone = scores("It rained. The bus was late.", 0)
    assert max(alone, key=alone.get) == "Contingency.Cause"
    assert scores("Nobody was. It rained. The bus was late.", 12) != pytest.approx(alone, abs=1e-7)
    assert scores(f"It rained. {LONG} The bus was late.", 0) == pytest.approx(alone, abs=1e-5)


def test_a_found_relation_gets_the_same_labels_when_it_is_supplied(one_pass):
    found = one_pass(LONG)._.discourse_relations
    explicit = [relation for relation in found if relation.connective_parts]
    doc = one_pass.make_doc(LONG)
    for r in explicit:
        add_relation(doc, r["arg1"], r["arg2"], connective_parts=r["connective_parts"])
    supplied = [r.confidence for r in one_pass(doc)._.discourse_relations]
    assert explicit and supplied == pytest.approx([r.confidence for r in explicit], abs=1e-4)


@pytest.mark.parametrize("fixture", ["saved_one_pass", "saved_parser"])
def test_min_probability_drops_found_relations_only(fixture, request, tmp_path):
    folder = request.getfixturevalue(fixture)
    chances = sorted(r.probability for r in load(folder)(LONG)._.discourse_relations)
    least = chances[len(chances) // 2]
    nlp = load(folder, min_probability=least)
    kept = sorted(r.probability for r in nlp(LONG)._.discourse_relations)
    assert kept == [chance for chance in chances if chance >= least] != chances
    nlp.get_pipe("golf_discourse").min_probability = 1.0
    assert nlp(pair_doc(nlp, "It rained.", "We left."))._.discourse_relations
    (tmp_path / "a.txt").write_text(LONG)
    done = cli("predict", tmp_path / "a.txt", "-m", folder, "--min-probability", least)
    assert sorted(r["probability"] for r in json.loads(done.out)["relations"]) == kept


def test_calibrating_fits_the_probability_to_how_often_a_relation_is_right(
    saved_one_pass, tmp_path
):
    model = shutil.copytree(saved_one_pass, tmp_path / "model")
    nlp = spacy.blank("en")
    docs = [nlp.make_doc(BECAUSE) for _ in range(40)]
    for n, doc in enumerate(docs):
        # The sense is always right, but the arguments are in only a quarter of the texts.
        arg2 = doc[4:] if n % 4 == 0 else doc[7:]
        sense = "Contingency.Cause.Reason"
        add_relation(doc, doc[:3], arg2, connective_parts=doc[3:4], type="Explicit", sense=sense)
        add_relation(doc, doc[:1], doc[1:2], type="NoRel")
    write_docs(tmp_path / "dev.spacy", docs)
    done = cli("calibrate", tmp_path / "dev.spacy", "-m", model, "--min-probability", 0.5)
    assert "whole relations" in done.out
    [relation] = load(model, min_probability=0.0)(BECAUSE)._.discourse_relations
    assert relation.probability == pytest.approx(0.25, abs=0.05) and relation.confidence > 0.9
    assert not load(model)(BECAUSE)._.discourse_relations


def test_both_heads_and_the_encoder_learn_in_one_step(saved_one_pass):
    nlp = spacy.load(saved_one_pass)
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in gold_docs(nlp)]
    assert changed_by_update(nlp, examples) >= {
        "encoder.embeddings.word_embeddings.weight",
        "finder.tags.0.weight",
        "finder.leftwards.weight_hh_l0",
        "head.attention.arg2_reads_arg1.query.weight",
        "head.gcn.embeddings",
        "head.phi3.weight",
    }


def test_pairs_alone_do_not_teach_the_finder_that_nothing_else_is_there(saved_one_pass, documents):
    nlp = spacy.load(saved_one_pass)
    lone = spacy.registry.readers.get("spacy_golf.Relations.v1")(documents, relation_types=None)
    changed = changed_by_update(nlp, list(lone(nlp)))
    assert "head.phi3.weight" in changed and "finder.tags.0.weight" not in changed
    nlp = load(saved_one_pass, relation_types=["Implicit"])
    changed = changed_by_update(nlp, make_examples(nlp, PAIRS[:2]))
    assert "head.phi3.weight" in changed and "finder.tags.0.weight" not in changed


def test_unannotated_neighbours_are_not_taught_as_unrelated(encoder):
    nlp = make_one_pass(encoder)
    unmarked = [nlp.make_doc("It rained. The bus was late.") for _ in range(30)]
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in gold_docs(nlp) + unmarked]
    torch.manual_seed(0)
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.01, use_averages=False))
    for _ in range(40):
        nlp.update(examples, sgd=optimizer)
    [relation] = nlp(unmarked[0].text)._.discourse_relations
    assert relation.probability > 0.5


def test_frozen_layers_stay_and_a_second_view_trains(encoder):
    nlp = make_one_pass(encoder, {"frozen_layers": 1, "lora_rank": 2}, loss={"local_views": 2})
    train_on_documents(nlp, steps=2)
    assert {name.split(".")[0] for name in weights(nlp)} == {"head", "finder"}


def test_it_starts_from_a_pair_model_and_a_pair_model_from_it(
    encoder, saved_one_pass, saved_parser
):
    pairs = [("It rained.", "The bus was late.")]

    def confidence(nlp):
        nlp.get_pipe("golf_discourse").cfg["trained"] = True
        return predictions(nlp, pairs)[0].confidence

    def make_pair_model(encoder, initialize):
        return make_nlp(encoder, initialize=initialize | {"types": True}, relation_types=None)

    for make, source in (
        (make_pair_model, saved_one_pass),
        (make_one_pass, saved_parser),
        (make_one_pass, saved_one_pass),
    ):
        new = train_on_documents(make(encoder, initialize={"start_from": str(source)}), steps=0)
        assert confidence(new) == pytest.approx(confidence(spacy.load(source)), abs=1e-6)
    assert parses(new) == PARSES


def test_it_is_shipped_with_its_finder(encoder, tmp_path, monkeypatch):
    nlp = train_on_documents(make_one_pass(encoder, {"lora_rank": 4}), steps=25)
    nlp.to_disk(tmp_path / "nlp")
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path / "shipped")
    ship(load_pipeline(str(tmp_path / "nlp"))[1], "tiny", {"lang": "en"})
    again = load_pipeline("tiny", precision="fp32")[0]
    assert summary(again(BECAUSE)) == summary(nlp(BECAUSE)) != []
    german = spacy.blank("de")
    german.add_pipe("golf_discourse", config={"pretrained": "tiny"})
    with pytest.warns(UserWarning, match="only the language 'en'") as warned:
        list(map(german, ["Es regnete.", "Wir gingen."]))
    assert len(warned) == 1


def test_it_is_scored_on_whole_relations_too(one_pass):
    examples = [Example(one_pass.make_doc(doc.text), doc) for doc in gold_docs(one_pass)]
    scores = one_pass.evaluate(examples)
    assert (scores["golf_relation_f"], scores["golf_second_acc"]) == (1, 1)


def test_phrasal_relations_are_added_only_when_asked_for_and_never_to_supplied_pairs(
    saved_one_pass,
):
    text = "The shop closed due to a storm."
    assert "Phrasal" not in {r.type for r in load(saved_one_pass)(text)._.discourse_relations}
    nlp = load(saved_one_pass, phrasal=True)
    [relation] = [r for r in nlp(nlp(text))._.discourse_relations if r.type == "Phrasal"]
    assert relation.roles["cause"].text.rstrip(".") == "a storm"
    assert len(nlp(pair_doc(nlp, text, "We left."))._.discourse_relations) == 1


@given(st.lists(st.sampled_from([*PIECES, "**", "[a](b)", "; ", "<!--", "-\n"]), max_size=14))
def test_any_text_gives_sound_spans(one_pass, pieces):
    text = "".join(pieces)
    for relation in one_pass(text)._.discourse_relations:
        ranges = [*relation["arg1"], *relation["arg2"], *relation["connective_parts"]]
        assert max(Counter(i for start, end in ranges for i in range(start, end)).values()) == 1
        assert all(text[start:end] == text[start:end].strip() != "" for start, end in ranges)
        assert 0 < relation.probability <= relation.confidence


@pytest.mark.parametrize(
    "setting", [{"passage_length": 8}, {"finder_width": 7}, {"finder_rate": 0.0}]
)
def test_bad_settings_are_refused(encoder, setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        make_one_pass(encoder, setting)
