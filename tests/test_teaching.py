"""Extra training data: a teacher's labels, and explicit relations with hidden connectives."""

import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_golf.relations.docbin import write_docs

from .fixtures import relations_in
from .helpers import PAIRS, cli, make_nlp, pair_doc, predictions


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


def test_only_connectives_between_sentences_are_hidden(documents):
    extra = read(documents, hide_connectives=["Comparison", "Contingency"])[len(read(documents)) :]
    assert [(r.arg2_text, r.connective_parts, r.gold.type, r.gold.connective) for r in extra] == [
        ("nobody cared.", [], "Implicit", "however")
    ] * 3
