import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_golf import add_relation

from .helpers import TEXT, through_docbin, through_json

BLANK = spacy.blank("en")


def texts(doc):
    return [(r.arg1.text, r.arg2.text) for r in doc._.discourse_relations]


@pytest.mark.parametrize(
    "round_trip",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        Doc.copy,
        through_docbin,
        through_json,
    ],
)
def test_relations_survive(nlp, round_trip):
    doc = nlp.make_doc(TEXT)
    add_relation(doc, [doc[0:2], doc[3:4]], doc[5:12], sense="A.b", connective="so")
    copy = round_trip(nlp(doc))
    assert copy._.discourse_relations == doc._.discourse_relations
    assert copy._.discourse_relations[0].confidence > 0
    add_relation(copy, copy[5:12], copy[12:])
    assert len(texts(copy)) == 2 and texts(copy)[:1] == texts(doc)


def test_a_discontinuous_argument():
    doc = BLANK("The bus, since it was icy, slid.")
    relation = add_relation(doc, [doc[8:9], doc[0:2]], doc[4:7], connective_parts=doc[3:4])
    assert [part.text for part in relation.arg1_parts] == ["The bus", "slid"]
    assert relation.arg1.text == "The bus, since it was icy, slid"
    assert (relation.arg1_text, relation.connective) == ("The bus slid", "since")
    assert doc[3:4]._.discourse_relations == [relation]
    assert doc[2:3]._.discourse_relations == []


def test_gold_labels_by_keyword():
    doc = BLANK(TEXT)
    senses = ["Contingency.Cause.Result", "Temporal"]
    gold = add_relation(doc, doc[:5], doc[5:], sense=senses, connective="so", type="implicit").gold
    assert (gold.top, gold.second, gold.senses) == ("Contingency", "Contingency.Cause", senses)
    assert (gold.connective, gold.type) == ("so", "Implicit")
    assert add_relation(doc, doc[:5], doc[5:], top="A", second="A.b").gold.sense == "A.b"
    assert add_relation(doc, doc[:5], doc[5:]).gold is None
    with pytest.raises(ValueError, match="not under"):
        add_relation(doc, doc[:5], doc[5:], top="A", second="B.b")


def test_argument_text_outlives_a_merge_across_its_edge():
    doc = BLANK(TEXT)
    add_relation(doc, doc[:5], doc[5:12])
    before = texts(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:7])
    assert texts(doc) == texts(through_docbin(doc)) == before


@pytest.mark.filterwarnings("ignore:.*W101")
def test_no_relation_points_at_the_wrong_text_in_a_part_or_a_union(nlp):
    doc = nlp(TEXT)
    for other in (doc[5:].as_doc(copy_user_data=True), Doc.from_docs([nlp("Hello there."), doc])):
        assert set(texts(other)) <= set(texts(doc))
    with pytest.raises(ValueError, match="another text"):
        other._.discourse_relations = doc._.discourse_relations


@given(st.text("ab 路面。\n\u00a0é😀", min_size=2), st.data())
def test_any_offsets_keep_their_exact_text(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    doc = BLANK(f"{text} end")
    if text[start:end].strip():
        add_relation(doc, [(start, end)], doc[-1:])
        assert texts(through_docbin(doc)) == [(text[start:end], "end")]
    else:
        with pytest.raises(ValueError, match="arg1 is empty"):
            add_relation(doc, [(start, end)], doc[-1:])


@pytest.mark.parametrize(
    ("argument", "cause"),
    [(BLANK(TEXT)[:2], "another Doc"), ([], "empty"), ([(0, 999)], "out of range"), ("It", "Span")],
)
def test_a_bad_argument_is_refused(argument, cause):
    doc = BLANK(TEXT)
    with pytest.raises(ValueError, match=cause):
        add_relation(doc, argument, doc[5:])
    assert doc._.discourse_relations == []


def test_relations_of_a_newer_format_are_refused():
    doc = BLANK(TEXT)
    add_relation(doc, doc[:5], doc[5:])
    doc._.golf_records[0]["format_version"] = 99
    with pytest.raises(ValueError, match="Upgrade"):
        texts(doc)
