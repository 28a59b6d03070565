"""`en_base` on text as people type, wrap and mark it up."""

import pytest
import spacy

from .helpers import make_nlp
from .parsing import BECAUSE, summary, train_on_documents

REASON, RESULT = "Contingency.Cause.Reason", "Contingency.Cause.Result"
CASES = {
    **{
        f"The site went down{joint}the certificate had expired.": (
            ("The site went down", "", "the certificate had expired", "Implicit", REASON)
        )
        for joint in ("; ", ": ", " - ")
    },
    **dict.fromkeys(
        [
            "Do not buy this kettle, it leaks everywhere.",
            "do not buy this kettle it leaks everywhere the lid broke after two days",
        ],
        ("Do not buy this kettle", "", "it leaks everywhere", "Implicit", REASON),
    ),
    "The disk filled up, which caused the database to stop.": (
        ("The disk filled up", "which caused", "the database to stop", "AltLex", RESULT)
    ),
    "The deploy took an hour. This is because every test runs twice.": (
        ("The deploy took an hour", "This is because", "every test runs twice", "AltLex", REASON)
    ),
    "The launch failed because:\n\n- the disk was full\n- the token had expired": (
        "The launch failed",
        "because",
        "the disk was full the token had expired",
        "Explicit",
        REASON,
    ),
    "The disk filled up because nobody had\nrotated the logs since the move in\nMarch. We left.": (
        "The disk filled up",
        "because",
        "nobody had rotated the logs since the move in March",
        "Explicit",
        REASON,
    ),
    "it leaks everywhere\ni sent it back because the lid broke\nnice colour though": (
        ("i sent it back", "because", "the lid broke", "Explicit", REASON)
    ),
    "The cache was corrupt. **Therefore**, we rolled back.": (
        ("The cache was corrupt", "Therefore", "we rolled back", "Explicit", RESULT)
    ),
    "> We left because [the road](https://example.org/road)\n> was closed.": (
        ("We left", "because", "the road was closed", "Explicit", REASON)
    ),
    "The job failed with this error:\n\n```\nno space left\n```\n\nSo we added a disk.": (
        ("The job failed with this error", "So", "we added a disk", "Explicit", RESULT)
    ),
}


@pytest.fixture(scope="module")
def en_base():
    nlp = spacy.blank("en")
    nlp.add_pipe("golf_discourse")
    return nlp


def plain(relation):
    return [" ".join((text or "").split()).rstrip(".,;:").lower() for text in relation]


@pytest.mark.parametrize(("text", "relation"), CASES.items())
def test_a_relation_that_a_reader_sees(en_base, text, relation):
    assert plain(relation) in map(plain, summary(en_base(text)))


def test_words_that_a_line_break_splits(en_base):
    whole = "The database stopped because the disk was full. However, nobody noticed."
    split = whole.replace("because", "be-\ncause").replace("However", "How-\never")
    labels = [
        [(r.connective, r.sense) for r in en_base(x)._.discourse_relations] for x in (whole, split)
    ]
    assert labels[0] == labels[1] and [word for word, _ in labels[1]] == ["because", "However"]


@pytest.mark.parametrize(
    "aside", ["    if ready:\n        start()", "<!-- Fill this in if you can. -->"]
)
def test_code_and_comments_are_passed_over(en_base, aside):
    doc = en_base(f"Here is the setup.\n\n{aside}\n\nAsk us for help.")
    assert not any("if" in " ".join(found[:3]).split() for found in summary(doc))


def test_times_and_list_numbers_are_in_no_argument(en_base):
    [timed] = summary(en_base("10:02 The disk filled up.\n10:05 The database stopped."))
    assert timed[:3] == ("The disk filled up.", "", "The database stopped.")
    steps = summary(
        en_base("1) Turn off the water. 2) Remove the tap because it leaks. 3) Fit the new one.")
    )
    assert len(steps) > 1 and not any(")" in text for found in steps for text in found[:3])


def test_an_implicit_connective_can_stand_between_clauses(en_base):
    [relation] = en_base("The road was icy. The bus slid into a ditch.")._.discourse_relations
    assert not {"cause", "into", "as a result of being"} & relation.scores["connective"].keys()
    assert relation.connective in ("so", "as a result", "thus", "therefore")


def test_a_pair_model_can_still_carry_its_finder(encoder):
    nlp = make_nlp(encoder, initialize={"finder": "en_base"})
    [found] = summary(train_on_documents(nlp, steps=1)(BECAUSE))
    assert found[:3] == ("We went home", "because", "a storm had come.")
