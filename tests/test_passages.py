"""What the one-pass parser reads of a text, and how its training data is cut and varied."""

import random

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from spacy_golf.finder.windows import cut_passages
from spacy_golf.finder.words import Kind, read_words
from spacy_golf.relations.docbin import write_docs
from spacy_golf.training.excerpts import Excerpt

from .parsing import PIECES, gold_docs

NLP = spacy.blank("en")
MARKS = dict(zip(Kind, ["", " ^", " |", " •", " ¶", "§"], strict=True))
READINGS = {
    "We were late; it snowed - a lot.": "§ We were late; ^ it snowed - ^ a lot.",
    "The tank ran dry since no one had\nchecked the gauge after the storm in\nMay. We left.": (
        "§ The tank ran dry since no one had checked the gauge after the storm in May. | We left."
    ),
    "It stopped be-\ncause of ice. How-\never, we went.": (
        "§ It stopped because of ice. | However, we went."
    ),
    "too loud\ni gave it away as it scared the cat\ngood price": (
        "§ too loud | i gave it away as it scared the cat | good price"
    ),
    "It broke. **So**, we _fixed_ `it`, <b>twice</b>.": "§ It broke. | So, we fixed it, twice.",
    "2 * 3 is a snake_case x*y.": "§ 2 * 3 is a snake_case x*y.",
    "> See [the log](http://a.b/c_(d)) and\n> ![a chart](e.png) wait.": "§ See the log and wait.",
    "It ran.\n\n    if x:\n        go()\n\n<!-- Add more if\n\nyou can. -->\n\nIt ended.": (
        "§ It ran. ¶ It ended."
    ),
    "She wrote:\n\n    I left because it rained.": "§ She wrote: ¶ I left because it rained.",
    "09:15 The pump failed.\n[09:20 UTC] The tank overflowed.": (
        "§ The pump failed. | The tank overflowed."
    ),
    "09:15 Pump failed\n09:20 Tank overflowed\n\nWe left.": (
        "§ Pump failed | Tank overflowed ¶ We left."
    ),
    "1) Boil it. 2) Pour it. 3. Drink it.": "§ Boil it. | Pour it. | Drink it.",
    "# Plan\n\nWe need:\n- eggs\n- milk\n\n1. Mix.\n2. Bake.": (
        "§ We need: • eggs • milk • Mix. | Bake."
    ),
    "“Cafe\u0301,” she said.": '§ "Café," she said.',
}


@pytest.mark.parametrize(("text", "reading"), READINGS.items())
def test_what_is_read(text, reading):
    words = read_words(NLP(text))
    assert (
        "".join(MARKS[k] + form for k, form in zip(words.kinds, words.forms, strict=True))
        == reading
    )


def test_an_argument_is_the_words_alone_at_the_users_offsets():
    text = "> We read [the log](http://a.b), and\n> **left**."
    words = read_words(NLP(text))
    pieces = [text[start:end] for start, end in words.ranges_of(range(len(words)))]
    assert pieces == ["We read", "the log", "and", "left"]


@pytest.fixture(scope="module")
def tokenizer(encoder):
    return AutoTokenizer.from_pretrained(encoder)


@given(
    st.lists(st.sampled_from([*PIECES, "we went home " * 30]), max_size=20), st.integers(32, 128)
)
def test_each_unit_is_owned_by_one_passage_that_fits_and_looks_back(tokenizer, pieces, length):
    words = read_words(NLP(" ".join(pieces)))
    passages = cut_passages(words, tokenizer, length)
    assert [unit for passage in passages for unit in passage.own] == list(range(len(words)))
    for _, units, own, ids, positions in passages:
        assert len(ids) <= length and units.start <= own.start and own.stop <= units.stop
        slots = [at for unit, at in zip(units, positions, strict=True) if words.kinds[unit]]
        assert slots == [at for at, piece in enumerate(ids) if piece == tokenizer.mask_token_id]


def test_no_edge_parts_a_sentence_from_the_one_before(tokenizer):
    words = read_words(NLP("It rained. The bus was late. We went home. " * 40))
    slots = [unit for unit, kind in enumerate(words.kinds) if kind]
    passages = cut_passages(words, tokenizer, 64)
    assert len(passages) > 5
    for before, start, end in zip(slots, slots[1:], slots[2:], strict=False):
        [owner] = [passage for passage in passages if start in passage.own]
        assert before in owner.units and end - 1 in owner.units


def read(tmp_path, **settings):
    write_docs(tmp_path / "a.spacy", gold_docs(NLP))
    plain = {"lone_pairs": 0.0, "run_together": 0.0, "unpunctuated": 0.0}
    reader = spacy.registry.readers.get("spacy_golf.Documents.v1")(tmp_path, **plain | settings)
    return {
        (example.text, r.arg1_text, r.connective or r.gold.connective, r.arg2_text, r.gold.type)
        for example in reader(NLP)
        for r in example.reference._.discourse_relations
    }


def test_the_reader_varies_texts_and_keeps_their_relations(tmp_path):
    joined = "It rained; the bus was late.", "It rained", None, "the bus was late.", "Implicit"
    assert joined in read(tmp_path, run_together=1.0, rounds=9)
    bare = "it rained however nobody cared", "it rained", "however", "nobody cared", "Explicit"
    assert bare in read(tmp_path, unpunctuated=1.0, rounds=3)
    hidden = "It rained. Nobody cared.", "It rained.", "however", "Nobody cared.", "Implicit"
    assert hidden in read(tmp_path, hide_connectives=["Comparison"], rounds=9)
    assert not {joined, bare, hidden} & read(tmp_path, rounds=9)


def test_a_connective_that_is_cut_from_its_arg1_stays_a_connective():
    [doc] = [doc for doc in gold_docs(NLP) if doc.text == "It rained. However, nobody cared."]
    first, second = Excerpt.of(doc).pieces(4, random.Random(0))
    gold = second.example(NLP).reference
    assert first.text + second.text == doc.text and not gold._.discourse_relations
    assert [span.text for span in gold.spans["golf_unlinked"]] == ["However"]
