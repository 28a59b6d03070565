"""Extra training data: a teacher's labels, and explicit relations with hidden connectives."""

import re

import numpy
import pytest
import spacy
import torch
from spacy.training import Example
from thinc.api import Adam, fix_random_seed
from transformers import AutoModel, AutoTokenizer

from spacy_golf.hierarchy import Hierarchy, Label
from spacy_golf.labeller.loss import make_golf_loss
from spacy_golf.labeller.targets import TrainingRow, taught_targets, training_rows
from spacy_golf.relations.docbin import read_docs, write_docs
from spacy_golf.training.legacy.rewording import Reworder

from .fixtures import relations_in
from .helpers import PAIRS, cli, make_encoder, make_nlp, pair_doc, predictions
from .parsing import gold_docs, train_on_documents


def read(path, **settings):
    reader = spacy.registry.readers.get("spacy_golf.Relations.v1")(path, **settings)
    return [eg.reference._.discourse_relations[0] for eg in reader(spacy.blank("en"))]


def test_a_teacher_labels_only_what_the_corpus_lacks(saved_parser, documents, tmp_path):
    done = cli("distil", documents, "--teacher", saved_parser, "-o", tmp_path / "taught.spacy")
    taught = relations_in(tmp_path / "taught.spacy")
    assert f"{len(taught)} model-labelled pairs" in done.out
    seconds = {relation.arg2_text for relation in taught}
    assert {"a storm had come.", "A ditch is a ditch."} <= seconds
    assert "The bus was late." not in seconds
    assert not any(relation.connective_parts for relation in taught)
    for relation in read(tmp_path / "taught.spacy", relation_types=None):
        assert relation.scores["top"][relation.gold.top] > 0


def test_several_teachers_are_averaged(saved_parser, documents, tmp_path):
    other = tmp_path / "other"
    nlp = spacy.load(saved_parser)
    nlp.get_pipe("golf_discourse").cfg["temperatures"] = [{"second": 20.0}, {}]
    nlp.to_disk(other)
    scores = []
    for teacher in (saved_parser, other, f"{saved_parser}, {other}"):
        cli("distil", documents, "--teacher", teacher, "-o", tmp_path / "taught.spacy")
        taught = relations_in(tmp_path / "taught.spacy")
        scores.append(numpy.array([list(each.scores["second"].values()) for each in taught]))
    assert abs(scores[0] - scores[1]).max() > 0.2
    assert scores[2] == pytest.approx((scores[0] + scores[1]) / 2)


def test_a_teacher_in_int8_gives_nearly_the_same_lessons(saved_parser, documents, tmp_path):
    scores = []
    for precision in ("fp32", "int8"):
        options = "--teacher", saved_parser, "--precision", precision, "-o", tmp_path / "a.spacy"
        cli("distil", documents, *options)
        taught = relations_in(tmp_path / "a.spacy")
        scores.append(numpy.array([list(each.scores["second"].values()) for each in taught]))
    assert 0 < abs(scores[0] - scores[1]).max() < 0.1


def test_teachers_must_share_their_top_senses(saved, saved_parser, documents, tmp_path):
    teachers = f"{saved},{saved_parser}"
    done = cli("distil", documents, "--teacher", teachers, "-o", tmp_path / "a.spacy")
    assert done.code and "same top-level senses" in done.err


def test_only_a_parser_teaches_types_and_connectives(
    encoder, parser, saved_parser, documents, tmp_path
):
    hierarchy = tmp_path / "senses.yaml"
    hierarchy.write_text(
        "senses: [Comparison.Concession, Contingency.Cause.Result, Contingency.Purpose]"
    )
    implicit = make_nlp(encoder, initialize={"hierarchy": str(hierarchy)})
    train_on_documents(implicit, steps=2).to_disk(tmp_path / "implicit")
    teachers = f"{tmp_path / 'implicit'},{saved_parser}"
    cli("distil", documents, "--teacher", teachers, "--variants", 40, "-o", tmp_path / "a.spacy")
    taught = relations_in(tmp_path / "a.spacy")
    assert {bool(relation.connective_parts) for relation in taught} == {True, False}
    alone = parser.get_pipe("golf_discourse").label(taught)[0]
    for relation, own in zip(taught, alone, strict=True):
        assert relation.scores["type"] == pytest.approx(own["scores"]["type"], abs=0.02)
        assert relation.gold.type == own["type"]
        assert sum(relation.scores["second"].values()) == pytest.approx(1)
        assert ("Comparison.Concession" in relation.scores["second"]) != bool(
            relation.connective_parts
        )


def test_variants_are_new_text_with_the_teachers_labels(parser, saved_parser, documents, tmp_path):
    runs = []
    for count in (0, 40, 40):
        options = "--teacher", saved_parser, "--variants", count, "-o", tmp_path / "a.spacy"
        cli("distil", documents, *options)
        runs.append(relations_in(tmp_path / "a.spacy"))
    plain, varied, again = runs
    assert varied[: len(plain)] == plain and varied == again
    variants = varied[len(plain) :]
    source = " ".join(doc.text for doc in gold_docs(parser))
    assert len(variants) == 40 and sum(each.arg1_text not in source for each in variants) > 3
    asked = parser.get_pipe("golf_discourse").label(variants)[0]
    assert [each.gold.sense for each in variants] == [each["sense"] for each in asked]


@pytest.mark.parametrize("kind", ["roberta", "bert", "xlm-roberta"])
def test_rewording_swaps_whole_words_and_leaves_the_rest(kind, tmp_path):
    pair = "The road was icy, 1234 (road).", "The bus slid into a ditch. " * 40
    reworded = Reworder(make_encoder(tmp_path, kind))([pair] * 20)
    for old, texts in zip(pair, zip(*reworded, strict=True), strict=True):
        assert len(set(texts)) > 1
        assert {re.sub(r"[^\W\d]+", "x", text) for text in texts} == {re.sub("[A-Za-z]+", "x", old)}


def test_rewording_leaves_an_argument_with_a_mask_token_alone(encoder):
    firsts, seconds = zip(
        *Reworder(encoder)([("Type <mask> here.", "Then wait.")] * 20), strict=True
    )
    assert set(firsts) == {"Type <mask> here."} and len(set(seconds)) > 1


def test_rewording_names_an_encoder_that_is_no_masked_lm(encoder, tmp_path):
    AutoModel.from_pretrained(encoder).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(encoder).save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="needs a masked LM"):
        Reworder(str(tmp_path))


@pytest.mark.parametrize(("soft_labels", "share"), [(True, 0.7), (False, 1.0)])
def test_a_student_learns_the_teachers_probabilities(encoder, tmp_path, soft_labels, share):
    loss = {"soft_labels": soft_labels, "global_weight": 0.0, "local_weight": 0.0}
    nlp = make_nlp(encoder, {"dropout": 0.0}, loss=loss)
    taught, gold = pair_doc(nlp, *PAIRS[0][:2], top="A"), pair_doc(nlp, *PAIRS[1][:2], top="B")
    taught._.golf_records[0]["scores"] = {"top": {"B": 0.3, "A": 0.7}}
    write_docs(tmp_path / "a.spacy", [taught, gold])
    examples = [Example(r.doc, r.doc) for r in read(tmp_path / "a.spacy")] * 8
    fix_random_seed(0)
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.005, use_averages=False))
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    shares = [relation.scores["top"]["A"] for relation in predictions(nlp, PAIRS[:2])]
    assert shares == pytest.approx([share, 0], abs=0.08)


def taught_in(nlp, path, types=None):
    reader = spacy.registry.readers.get("spacy_golf.Relations.v1")(path, types)
    return [row.scores for row in training_rows(reader(nlp), types, senseless=False)]


@pytest.mark.parametrize("is_right", [True, False])
def test_predictions_on_gold_data_are_no_lessons(nlp, tmp_path, is_right):
    docs = [nlp(pair_doc(nlp, *p[:2], sense=p[2] if is_right else PAIRS[0][2])) for p in PAIRS]
    write_docs(tmp_path / "a.spacy", docs)
    assert taught_in(nlp, tmp_path) == [{}] * len(PAIRS)
    examples = [Example(doc, doc) for doc in docs]
    assert not any(row.scores for row in training_rows(examples, None, senseless=False))


def test_lessons_without_their_mark_are_told_from_such_predictions(nlp, saved, documents, tmp_path):
    cli("distil", documents, "--teacher", saved, "-o", tmp_path / "a.spacy")
    lessons = taught_in(nlp, tmp_path)
    predicted = [nlp(pair_doc(nlp, *pair[:2], sense=PAIRS[0][2])) for pair in PAIRS]
    for name, docs in (("a", list(read_docs(tmp_path, nlp.vocab))), ("b", predicted)):
        for record in (record for doc in docs for record in doc._.golf_records):
            record.pop("taught", None)
        write_docs(tmp_path / f"{name}.spacy", docs)
    assert all(lessons) and taught_in(nlp, tmp_path) == lessons + [{}] * len(PAIRS)


def test_what_a_teacher_gives_to_unknown_labels_is_shared_out():
    hierarchy = Hierarchy.from_labels([Label("A.x"), Label("B.y")])
    scores = {"top": {"A": 0.3, "B": 0.1, "C": 0.6}, "second": {"C.z": 1.0}}
    taught = taught_targets([TrainingRow(None, None, None, scores)], hierarchy, [])
    assert taught.tolist() == [[0.75, 0.25, 0, 0]]
    # A level on which the teacher has nothing to say learns the gold label.
    loss = make_golf_loss(global_weight=0.0, local_weight=0.0, soft_labels=True)
    gradients = loss({"logits": torch.zeros(1, 4)}, numpy.array([[0, 0]]), [2, 2], (), taught)[1]
    assert gradients["logits"].tolist() == [pytest.approx([-0.25, 0.25, -0.5, 0.5])]


def test_only_connectives_between_sentences_are_hidden(documents):
    extra = read(documents, hide_connectives=["Comparison", "Contingency"])[len(read(documents)) :]
    assert [(r.arg2_text, r.connective_parts, r.gold.type, r.gold.connective) for r in extra] == [
        ("nobody cared.", [], "Implicit", "however")
    ] * 3
