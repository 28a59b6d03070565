"""`cut`, `join` and `chunks`."""

from itertools import pairwise

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_golf import add_relation, chunks, cut, join
from spacy_golf.answers.words import is_word

from .helpers import pair_doc, through_docbin
from .parsing import summary

BLANK = spacy.blank("en")
SENTENCES = ["Ann came in.", "Bob went out.", "Cy sat down.", "Di stood up."]


def linked(*links, text=None):
    """Each link has the number of Arg1's sentence, and the fields of a prediction."""
    doc = BLANK(text or " ".join(SENTENCES))
    for n, fields in links:
        first, second = ([(i := doc.text.index(x), i + len(x))] for x in SENTENCES[n : n + 2])
        add_relation(doc, first, second)
        doc._.golf_records[-1].update(fields)
    return doc


def texts(doc, max_words):
    return [chunk.text.strip() for chunk in chunks(doc, max_words=max_words)]


@pytest.mark.filterwarnings("error")
def test_join_and_cut_keep_relations(parser):
    parts = ["We went home because a storm had come.", "", "It rained. However, nobody cared.\n"]
    docs = [through_docbin(doc) for doc in parser.pipe(parts)]
    whole = join(iter(docs))
    assert len(summary(whole)) == 2 and summary(whole) == summary(docs[0]) + summary(docs[2])
    assert cut(whole[len(docs[0]) :])._.discourse_relations == docs[2]._.discourse_relations
    assert summary(cut(whole[1:-3])) == summary(cut(whole[0:0])) == []
    # The parts had no sentence boundaries, so they must not pass for one sentence each.
    assert not whole.has_annotation("SENT_START")


def test_cut_and_join_copy_gold_labels_meta_and_sentences():
    doc = pair_doc(BLANK, "It rained.", "We left.", sense="Contingency.Cause.Result")
    doc._.golf_meta = {"id": "rain"}
    doc[3].is_sent_start = True
    twice = join([cut(doc[:]), doc], ensure_whitespace=False)
    assert twice.text == doc.text * 2 and twice._.golf_meta == {"id": "rain"}
    assert len(list(twice.sents)) == 4
    assert [r.roles["effect"].start_char for r in twice._.discourse_relations] == [11, 30]
    twice._.golf_records[1]["gold"]["type"] = "Explicit"
    assert doc._.discourse_relations[0].gold.type is None


def test_nothing_to_join():
    with pytest.raises(ValueError, match="at least one Doc"):
        join([])


@pytest.mark.parametrize("weakest", range(3))
@pytest.mark.parametrize(
    "weak", [{"probability": 0.2}, {"type": "Implicit"}, {"type": "NoRel"}], ids=str
)
def test_chunks_cut_at_the_weakest_link(weakest, weak):
    strong = {"type": "Explicit", "probability": 0.9}
    doc = linked(*((n, strong | weak if n == weakest else strong) for n in range(3)))
    assert texts(doc, 9) == [" ".join(SENTENCES[: weakest + 1]), " ".join(SENTENCES[weakest + 1 :])]


def test_chunks_follow_paragraphs_and_keep_a_heading_with_its_text():
    doc = BLANK("Ann came in.\n\nThe end\n\nBob went out. “Cy sat down.”")
    assert texts(doc, 8) == ["Ann came in.", "The end\n\nBob went out. “Cy sat down.”"]
    assert texts(doc, 5)[-1] == "“Cy sat down.”"
    assert texts(doc, 11) == [doc.text]


def test_chunks_use_the_docs_own_sentences():
    doc = BLANK("a b. c d e")
    doc[1].is_sent_start = True
    assert texts(doc, 4) == ["a", "b. c d e"]


def test_an_overlong_sentence_is_cut_at_punctuation_and_between_arguments():
    assert texts(BLANK("It rained, so a well-known shop shut"), 6)[0] == "It rained,"
    doc = BLANK("we left it rained all day long")
    add_relation(doc, doc[:2], doc[2:])
    assert texts(doc, 6) == ["we left", "it rained all day long"]


@given(
    st.lists(st.sampled_from(["word", "Word ", ". ", ",", " ", "\n", "\n\n", "“", "雨"])),
    st.integers(1, 6),
)
def test_chunks_cover_any_text_within_the_size(pieces, max_words):
    doc = BLANK("".join(pieces))
    spans = chunks(doc, max_words=max_words)
    assert "".join(span.text_with_ws for span in spans) == doc.text
    assert all(len(span) and sum(map(is_word, span)) <= max_words for span in spans)
    assert all(sum(map(is_word, doc[a.start : b.end])) > max_words for a, b in pairwise(spans))


def test_chunks_need_a_size():
    with pytest.raises(ValueError, match="at least 1"):
        chunks(BLANK("It rained."), max_words=0)


@pytest.mark.parametrize(
    "texts",
    [
        ["Snow fell today. They shut schools.", "Buses ran late."],
        ["Buses ran late.", "Snow fell today. They shut schools."],
        ["Who shut schools? The mayor did.", "Buses ran late."],
        ["Buses ran late.", "Who shut schools? The mayor did."],
    ],
)
def test_chunks_keep_a_sentence_with_the_one_that_it_leans_on(texts):
    doc = spacy.blank("en")(" ".join(texts))
    assert [chunk.text for chunk in chunks(doc, max_words=6)] == texts
