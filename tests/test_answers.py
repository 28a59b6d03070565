"""Roles, `select` and `rows`."""

import pytest
import spacy

from spacy_golf import add_relation, rows, select
from spacy_golf.answers import columns
from spacy_golf.labeller.decoding import settle
from spacy_golf.relations.docbin import gold_relations

from .fixtures import write
from .helpers import PAIRS, make_nlp, pair_doc, predictions, through_docbin, through_json, train

BLANK = spacy.blank("en")


def labelled(*fields):
    """A Doc with a predicted relation for each dict."""
    doc = pair_doc(BLANK, "It rained.", "We left.")
    [relation] = doc._.discourse_relations
    doc._.discourse_relations = [relation | each for each in fields]
    return doc


@pytest.mark.parametrize(
    ("sense", "roles"),
    [
        ("Contingency.Cause.Reason", ["effect", "cause"]),
        ("contingency.cause.result", ["cause", "effect"]),
        ("Contingency.Cause.NegResult", ["cause", "effect"]),
        ("Contingency.Cause+Belief.Reason+Belief", ["effect", "cause"]),
        ("Contingency.Pragmatic cause.Justification", ["effect", "cause"]),
        ("Comparison.Concession.Arg1-as-denier", ["denial", "expectation"]),
        ("Comparison.Concession.Expectation", ["denial", "expectation"]),
        ("Expansion.Instantiation", ["general", "example"]),
        ("Expansion.Instantiation.Arg1-as-instance", ["example", "general"]),
        ("Contingency.Cause", []),
        ("Comparison.Contrast", []),
        ("Narration", []),
        (None, []),
    ],
)
def test_gold_and_stored_relations_have_the_pdtbs_roles(sense, roles):
    for doc in (pair_doc(BLANK, "It rained.", "We left.", sense=sense), labelled({"sense": sense})):
        [relation] = doc._.discourse_relations
        found = [(name, span.text) for name, span in relation.roles.items()]
        assert found == list(zip(roles, ["It rained.", "We left."], strict=False))


def test_a_sense_that_the_threshold_cuts_has_no_roles():
    second, third = "Expansion.Instantiation", "Expansion.Instantiation.Arg1-as-instance"
    scores = {"top": {"Expansion": 1.0}, "second": {second: 1.0}, "third": {third: 0.6}}
    [whole] = labelled({"sense": third, "confidence": 1.0, "scores": scores})._.discourse_relations
    [shortened] = labelled(settle(whole, 0.7))._.discourse_relations
    assert list(whole.roles) == ["example", "general"]
    assert (shortened.sense, shortened.roles) == (second, {})


def test_a_trained_pipeline_keeps_its_own_roles(encoder, tmp_path):
    pairs = [(a, b, "Own.Support", connective) for a, b, _, connective in PAIRS[:2]]
    file = write(tmp_path / "own.yaml", "senses: [Own.Support]\nroles: {Own: [claim, ground]}")
    train(make_nlp(encoder, initialize={"hierarchy": str(file)}), pairs, 1).to_disk(tmp_path / "m")
    file.unlink()
    doc = predictions(spacy.load(tmp_path / "m"), pairs)[0].doc
    for copy in (doc, through_docbin(doc), through_json(doc)):
        [relation] = copy._.discourse_relations
        assert relation.roles == {"claim": relation.arg1, "ground": relation.arg2}
        assert rows(copy)[0]["arg2_role"] == "ground"


def test_probability_is_the_confidence_unless_the_record_has_one():
    doc = labelled({"confidence": 0.9}, {"confidence": 0.9, "probability": 0.0})
    assert [relation.probability for relation in doc._.discourse_relations] == [0.9, 0.0]


@pytest.mark.parametrize(
    ("tests", "kept"),
    [
        ({}, [0, 1, 2, 3]),
        ({"sense": "Contingency"}, [0, 1]),
        ({"sense": "Contingency.Cause"}, [0]),
        ({"sense": ["reason", "Contrast"]}, [0, 2]),
        ({"sense": []}, []),
        ({"type": "entrel"}, [3]),
        ({"type": ["Phrasal", "Explicit"]}, [0, 2]),
        ({"min_probability": 0.6}, [0, 2]),
        ({"sense": "Contingency", "min_probability": 0.6, "type": "Implicit"}, []),
    ],
)
def test_select(tests, kept):
    doc = labelled(
        {"sense": "Contingency.Cause.Reason", "type": "Phrasal", "confidence": 0.6},
        {"sense": "Contingency.Cause+Belief", "type": "Implicit", "probability": 0.5},
        {"sense": "Comparison.Contrast", "type": "Explicit", "probability": 0.9},
        {"type": "EntRel", "confidence": 0.9, "probability": 0.2},
    )
    assert select(doc, **tests) == [doc._.discourse_relations[n] for n in kept]


def test_select_judges_unlabelled_relations_by_any_gold_sense():
    doc = pair_doc(BLANK, "It rained.", "We left.", sense=["Own.A", "Own.B"], type="AltLexC")
    assert len(select(doc, sense="Own.B", type="AltLex", min_probability=0.9)) == 1
    assert select(doc, sense="Own.C") == []


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        ({"sense": "Contingency.Couse"}, "Did you mean 'Cause'"),
        ({"type": "Implied"}, "Unknown relation type"),
        ({"min_probability": 60}, "from 0 to 1"),
    ],
)
def test_select_refuses_slips(tests, message):
    with pytest.raises(ValueError, match=message):
        select(labelled({"sense": "Own", "scores": {"top": {"Own": 1.0}}}), **tests)


def test_rows():
    first = labelled({"sense": "Contingency.Cause.Reason", "confidence": 0.123456})
    second = BLANK("The bus, we heard, was late. It had snowed.")
    add_relation(second, [second[0:2], second[6:8]], second[9:], sense="Comparison.Contrast")
    second._.golf_meta = {"id": "bus"}
    predicted, gold = rows(iter([first, second]))
    assert tuple(predicted) == tuple(gold) == columns()
    assert {key: value for key, value in predicted.items() if value not in (None, "")} == {
        **{"doc": "1", "arg1": "It rained.", "arg2": "We left."},
        **{"sense": "Contingency.Cause.Reason", "confidence": 0.1235, "probability": 0.1235},
        **{"arg1_start": 0, "arg1_end": 10, "arg2_start": 11, "arg2_end": 19},
        **{"arg1_role": "effect", "arg2_role": "cause", "effect": "It rained."},
        "cause": "We left.",
    }
    assert (gold["doc"], gold["arg1"], gold["confidence"]) == ("bus", "The bus was late", None)
    assert rows(first) == [predicted]


def test_phrasal_gold_is_not_among_all_types():
    doc = pair_doc(BLANK, "It rained.", "We left.", sense="Contingency.Cause", type="phrasal")
    assert doc._.discourse_relations[0].gold.type == "Phrasal"
    assert list(gold_relations([doc], None)) == []
