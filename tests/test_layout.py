"""Which sentences the finder pairs, by the text's layout."""

import pytest
import spacy

from spacy_golf.finder.two_pass.pairing import find_pairs
from spacy_golf.finder.two_pass.passages import find_passages
from spacy_golf.finder.two_pass.reading import Sentence

WRAPPED = """The council met on Monday and heard a report from Mayor
Lee on the state of the roads in district number
12. Nobody was pleased with what the report had to say."""
CASES = {
    "paragraphs": ("One. Two.\r\n \r\nThree.\nFour.", [("One.", "Two."), ("Three.", "Four.")]),
    "a title": ("Winter roads\nIt snowed. We slid.", [("It snowed.", "We slid.")]),
    "a marked heading": ("## Stop. Look.\nIt snowed.", []),
    "an underlined heading": ("winter\n======\nIt snowed.", []),
    "a question as a heading": ("# Why?\n\nIt snowed.", [("Why?", "It snowed.")]),
    "wrapped lines": (WRAPPED, [(WRAPPED[: WRAPPED.index(" Nobody")], WRAPPED[-51:])]),
    "steps": (
        "Do this:\n1. Boil it. Take care.\n2) Pour it.\n\n- Drink it.",
        [("Boil it.", "Take care."), ("Boil it.", "Pour it."), ("Pour it.", "Drink it.")],
    ),
    "ingredients": ("- two eggs\n- flour\n- milk", []),
    "code": ("It ran.\n```\na = 1. B = 2.\n\nC. D.\n```\nIt ended.", []),
    "a table": ("| One. Two. |\n|---|\n| Three. |", []),
    "front matter": ("---\ntitle: One. Two.\n---\nIt snowed.", []),
    "a quotation": ("> It snowed.\n> We slid.", [("It snowed.", "We slid.")]),
    "a chat": (
        "[10:02] Ann: where are you?\n[10:03] Bo Li: At home. I am ill.\nAnn: ok",
        [("where are you?", "At home."), ("At home.", "I am ill.")],
    ),
    "one colon": ("Note: it snowed. We slid.", [("Note: it snowed.", "We slid.")]),
}


@pytest.mark.parametrize(("text", "pairs"), CASES.values(), ids=CASES)
def test_neighbours(text, pairs):
    sentences = []
    for block, tokens, starts, _ in find_passages(spacy.blank("en")(text)):
        edges = zip(starts or [0], [*starts[1:], None], strict=True)
        sentences += [Sentence(block, tokens[start:end]) for start, end in edges]
    assert [(arg1[0].text, arg2[0].text) for arg1, arg2, _ in find_pairs(sentences)] == pairs
