"""From raw text to typed relations, with tiny models."""

import csv
import json
import math
import pickle
import re
import shutil
from collections import Counter

import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_golf import add_relation, render
from spacy_golf.pipeline.loading import load_pipeline, ship
from spacy_golf.relations.docbin import read_docs, write_docs
from spacy_golf.store import shipped

from .helpers import cli, make_nlp, pair_doc, train
from .parsing import (
    BECAUSE,
    PARSES,
    PIECES,
    gold_docs,
    make_finder,
    parses,
    summary,
    train_on_documents,
)


def test_it_finds_and_labels_each_kind_of_relation(parser):
    assert parses(parser) == PARSES
    [relation] = parser(parser(BECAUSE))._.discourse_relations
    assert (relation.connective, relation.connective_parts[0].start) == ("because", 3)


def test_a_relation_without_a_sense_has_its_types_confidence(parser):
    [relation] = parser("Who was hurt? Nobody was.")._.discourse_relations
    assert (relation.top, relation.second, relation.connective) == (None, None, None)
    assert relation.confidence == relation.scores["type"]["Hypophora"]


def test_supplied_pairs_keep_every_level_whatever_their_type_and_the_threshold(saved_parser):
    nlp = spacy.load(saved_parser, config={"components.golf_discourse.threshold": 1.0})
    [relation] = nlp(pair_doc(nlp, "It rained.", "A ditch is a ditch."))._.discourse_relations
    assert relation.type == "NoRel"
    assert relation.top and relation.second and relation.sense


def test_the_threshold_falls_back_to_the_top_level_and_then_drops(saved_parser):
    nlp = spacy.load(saved_parser)
    pipe = nlp.get_pipe("golf_discourse")
    pipe.cfg["temperatures"] = [{}, {"top": 3.0, "second": 6.0, "third": 50.0}]
    scores = nlp(BECAUSE)._.discourse_relations[0].scores
    top, second, third = (max(scores[level].values()) for level in ("top", "second", "third"))
    expected = {
        third: [("Contingency.Cause.Reason", "Contingency.Cause", second)],
        second: [("Contingency.Cause", "Contingency.Cause", second)],
        top: [("Contingency", None, top)],
        1.0: [],
    }
    for pipe.threshold, left in expected.items():
        assert [
            (r.sense, r.second, r.confidence) for r in nlp(BECAUSE)._.discourse_relations
        ] == left


def test_a_suggested_pair_of_no_likely_type_is_left_out(saved_parser):
    nlp = spacy.load(saved_parser)
    text = "It rained. The bus was late."
    assert nlp(text)._.discourse_relations
    nlp.get_pipe("golf_discourse").cfg["temperatures"] = [{"type": 1000.0}, {}]
    assert not nlp(text)._.discourse_relations


def test_the_docs_own_sentences_are_kept(parser):
    doc = parser.make_doc("It rained. The bus was late.")
    for token in doc:
        token.is_sent_start = token.i == 0
    assert all(r.arg1_text != "It rained." for r in parser(doc)._.discourse_relations)


def test_another_suggester_takes_the_finders_place_and_may_give_connectives(saved_parser):
    spacy.registry.misc.register(
        "test.because.v1", func=lambda: lambda docs: [[(d[:3], d[4:6], d[3:4])] for d in docs]
    )
    config = {"components.golf_discourse.suggester": {"@misc": "test.because.v1"}}
    [found] = summary(spacy.load(saved_parser, config=config)(BECAUSE))
    assert found[:4] == ("We went home", "because", "a storm", "Explicit")


def test_the_finder_is_saved_with_the_parser(parser, encoder, saved_parser):
    assert parses(spacy.load(saved_parser)) == PARSES
    assert parses(make_nlp(encoder).from_bytes(parser.to_bytes())) == PARSES
    assert parses(pickle.loads(pickle.dumps(parser))) == PARSES


def test_a_parser_with_tuned_adapters_can_be_shipped(encoder, tmp_path, monkeypatch):
    finder = str(tmp_path / "finder")
    train_on_documents(make_finder(encoder, version=2), steps=120).to_disk(finder)
    train(make_nlp(encoder, {"lora_rank": 4}), steps=5).to_disk(tmp_path / "senses")
    initialize = {"types": True, "finder": finder, "start_from": str(tmp_path / "senses")}
    nlp = make_nlp(encoder, {"lora_rank": 4}, initialize, relation_types=None)
    train_on_documents(nlp, steps=80).to_disk(tmp_path / "parser")
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path / "shipped")
    ship(load_pipeline(str(tmp_path / "parser"))[1], "tiny", {"lang": "en"})
    assert parses(load_pipeline("tiny", precision="fp32")[0]) == PARSES
    adapter = shipped.load_weights("tiny", "finder-adapter")
    assert all(weight.any() for weight in adapter.values()) and len(adapter) == 12


def test_fine_tuning_keeps_the_weights_of_senses_that_stay(nlp, saved, encoder):
    tuned = make_nlp(encoder, initialize={"start_from": str(saved), "hierarchy": "pdtb3-full"})
    pipe = train(tuned, steps=0).get_pipe("golf_discourse")
    pipe.cfg["trained"] = True
    doc = "It rained.", "we went home."
    old, new = (each(pair_doc(each, *doc))._.discourse_relations[0] for each in (nlp, tuned))
    odds = [
        r.scores["second"][old.second] / r.scores["second"]["Comparison.Contrast"]
        for r in (old, new)
    ]
    assert odds[0] == pytest.approx(odds[1], rel=1e-3)


def test_types_need_several_in_the_data(encoder):
    with pytest.raises(ValueError, match="several types"):
        train(make_nlp(encoder, initialize={"types": True}))


def test_an_untrained_finder_finds_nothing(encoder):
    with pytest.raises(ValueError, match="untrained"):
        train_on_documents(make_finder(encoder), steps=0)(BECAUSE)


def test_the_finder_alone_leaves_pairs_unlabelled_and_scores_itself(finder):
    nlp = spacy.load(finder)
    assert summary(nlp(BECAUSE)) == [(*PARSES[BECAUSE][0][:3], None, None)]
    scores = nlp.evaluate([Example(nlp.make_doc(doc.text), doc) for doc in gold_docs(nlp)])
    # Of its 21 pairs, 3 are NoRel.
    assert (scores["golf_connectives_f"], scores["golf_arguments_exact_p"]) == (1, 18 / 21)


def test_the_labeller_takes_what_an_earlier_finder_found(nlp, finder):
    both = spacy.load(finder)
    both.add_pipe("golf_discourse", source=nlp)
    [relation] = both(BECAUSE)._.discourse_relations
    assert relation.connective_parts[0].text == "because" and relation.sense
    # Across a line the finder pairs nothing, where the labeller alone would.
    heading = "# It rained.\nThe shop and the road closed."
    assert not both(heading)._.discourse_relations
    assert nlp(both(heading))._.discourse_relations


def test_the_finder_takes_a_registered_scorer_and_gives_its_loss(finder):
    spacy.registry.scorers.register("test.count.v1", func=lambda: lambda egs, **_: {"n": len(egs)})
    nlp = spacy.load(
        finder, config={"components.golf_finder.scorer": {"@scorers": "test.count.v1"}}
    )
    pipe, doc = nlp.get_pipe("golf_finder"), gold_docs(nlp)[0]
    examples = [Example(nlp.make_doc(doc.text), doc)]
    assert nlp.evaluate(examples)["n"] == 1
    even = {"connective": torch.zeros(len(doc), 4), "starts": torch.zeros(len(doc), 2)}
    loss, gradients = pipe.get_loss(examples, even)
    assert loss == pytest.approx(math.log(4) + 2 * math.log(2))
    assert gradients["connective"].argmin(dim=1).nonzero().tolist() == [[3]]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_sound_spans_and_a_picture(parser, text):
    doc = parser(text)
    for relation in doc._.discourse_relations:
        parts = relation.arg1_parts + relation.arg2_parts + relation.connective_parts
        assert max(Counter(token.i for part in parts for token in part).values()) == 1
        assert all(part.text == part.text.strip() for part in parts)
    assert render(doc).count("golf-label") == len(doc._.discourse_relations)


def test_a_text_without_punctuation_or_breaks_is_read_in_passages(parser):
    doc = parser("we went home because a storm had come " * 200)
    assert doc._.discourse_relations[-1].arg2.start > 1400


def test_raw_text_scores_count_each_kind_of_miss(saved_parser, tmp_path):
    nlp = spacy.blank("en")
    docs = [nlp.make_doc(BECAUSE) for _ in range(5)]
    for doc, (start, kind, sense) in zip(
        docs,
        [
            (4, "Explicit", "Contingency.Cause.Result"),  # A hit: level 3 does not count.
            (5, "Explicit", "Contingency.Cause"),  # It overlaps.
            (4, "Explicit", "Temporal.Synchronous"),
            (4, "AltLex", "Contingency.Cause"),
            (7, "Explicit", "Contingency.Cause"),  # It overlaps by less than half.
        ],
        strict=True,
    ):
        add_relation(doc, doc[:3], doc[start:], connective_parts=doc[3:4], type=kind, sense=sense)
    write_docs(tmp_path / "gold.spacy", docs)
    output = tmp_path / "scores.json"
    done = cli("evaluate", tmp_path / "gold.spacy", "-m", saved_parser, "--raw-text", "-o", output)
    scores = json.loads(output.read_text())
    assert "from raw text" in done.out
    assert {name: each["p"] * 5 for name, each in scores["all"].items()} == {
        "connectives": 4,
        "arguments_exact": 3,
        "arguments_overlap": 4,
        "type": 3,
        "relation": 2,
    }
    explicit = scores["per_type"]["Explicit"]["relation"]
    assert (explicit["p"], explicit["r"]) == (2 / 5, 2 / 4)
    assert scores["per_genre"]["no genre"] == scores["all"]


def test_align_marks_false_connectives_but_not_unannotated_pairs(finder, tmp_path):
    nlp = spacy.blank("en")
    docs = [nlp.make_doc(text) for text in (BECAUSE, BECAUSE, "It rained. The bus was late.")]
    add_relation(docs[0], docs[0][:3], docs[0][5:], connective_parts=docs[0][3:4], type="Explicit")
    write_docs(tmp_path / "in.spacy", docs)
    cli("align", tmp_path / "in.spacy", "--finder", finder, "-o", tmp_path / "out.spacy")
    assert [
        [(r.arg2_text, r.gold.type) for r in doc._.discourse_relations]
        for doc in read_docs(tmp_path / "out.spacy", nlp.vocab)
    ] == [[("a storm had come.", "Explicit")], [("a storm had come.", "NoRel")], []]


def test_calibrating_lowers_false_confidence_and_keeps_labels(saved_parser, tmp_path):
    model = shutil.copytree(saved_parser, tmp_path / "model")
    nlp = spacy.load(model)
    senses = ["Contingency.Cause"] * 30 + ["Contingency.Purpose"] * 10
    docs = [pair_doc(nlp, "It rained.", "The bus was late.", sense=sense) for sense in senses]
    write_docs(tmp_path / "dev.spacy", docs)

    def error():
        cli("evaluate", tmp_path / "dev.spacy", "-m", model, "-o", tmp_path / "scores.json")
        return json.loads((tmp_path / "scores.json").read_text())["golf_calibration_error"]

    before = error()
    assert cli("calibrate", tmp_path / "dev.spacy", "-m", model).code == 0
    assert error() < 0.15 < before
    assert parses(spacy.load(model)) == PARSES
    write_docs(tmp_path / "few.spacy", docs[:5])
    assert "at least 30" in cli("calibrate", tmp_path / "few.spacy", "-m", model).err


def test_calibrating_a_parser_takes_all_the_types_that_it_predicts(saved_parser, tmp_path):
    settings = {"components.golf_discourse.relation_types": ["Implicit"]}
    spacy.load(saved_parser, config=settings).to_disk(tmp_path / "model")
    write_docs(tmp_path / "dev.spacy", gold_docs(spacy.blank("en")) * 4)
    assert cli("calibrate", tmp_path / "dev.spacy", "-m", tmp_path / "model").code == 0
    temperatures = spacy.load(tmp_path / "model").get_pipe("golf_discourse").cfg["temperatures"]
    assert "second" in temperatures[True]


def test_balancing_favours_rare_senses_only_where_no_connective_tells(saved_parser, tmp_path):
    model = shutil.copytree(saved_parser, tmp_path / "model")

    def senses():
        nlp = spacy.load(model)
        [implicit] = nlp(pair_doc(nlp, "It rained.", "The bus was late."))._.discourse_relations
        return implicit.sense, nlp(BECAUSE)._.discourse_relations[0].sense, implicit.scores

    implicit, explicit, _ = senses()
    docs = [pair_doc(spacy.blank("en"), "It rained.", "We left.", sense=implicit)] * 40
    write_docs(tmp_path / "dev.spacy", docs)
    assert cli("calibrate", tmp_path / "dev.spacy", "-m", model, "--balance", "8").code == 0
    balanced, same, scores = senses()
    assert balanced != implicit and same == explicit
    cli("calibrate", tmp_path / "dev.spacy", "-m", model)
    assert senses() == (implicit, explicit, scores)


def test_predict_gives_a_flat_table_and_a_page(saved_parser, tmp_path):
    text = f"{BECAUSE}\n\nWho was hurt? Nobody was."
    (tmp_path / "in.txt").write_text(text)
    command = ("predict", tmp_path / "in.txt", "-m", saved_parser)
    cli(*command, "-o", tmp_path / "out.csv")
    first, second = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (first["second"], first["connective"]) == ("Contingency.Cause", "because")
    assert (second["type"], second["sense"]) == ("Hypophora", "")
    assert text[int(second["arg2_start"]) : int(second["arg2_end"])] == second["arg2"]
    page = cli(*command, "--html").out
    assert page.startswith("<!doctype html>") and ">because</mark>" in page
    assert json.loads(cli(*command, "--threshold", 1).out)["relations"] == []


def test_gold_relations_are_drawn_where_there_are_no_predictions():
    doc = Doc(spacy.blank("en").vocab, ["It", "rained", "so", "we", "left"])
    add_relation(doc, doc[:2], doc[3:], sense="Own.Sense", connective_parts=doc[2:3])
    assert "Own.Sense" in render(doc)._repr_html_()


def test_a_list_number_is_drawn_with_its_item():
    doc = spacy.blank("en")("Steps\n1. Boil it.\n2. Eat it.")
    add_relation(doc, [(9, 17)], [(21, 28)])
    assert re.findall(r'"golf-text".*?>(.*?)<', render(doc)) == [
        "Steps",
        "1. Boil it.",
        "2. Eat it.",
    ]
