"""Causes and concessions inside a clause."""

import json
import random
import runpy

import pytest
import spacy

from spacy_golf.finder.phrasal import find_phrasal, with_phrasal
from spacy_golf.finder.phrasal.lexicon import kinds
from spacy_golf.relations import Relation, make_record

from .helpers import ROOT

BLANK = spacy.blank("en")
REASON, RESULT = "Contingency.Cause.Reason", "Contingency.Cause.Result"


def roles(text, names=("cause", "effect")):
    doc = BLANK(text) if isinstance(text, str) else text
    found = (Relation(doc, record).roles for record in find_phrasal(doc))
    return [tuple(each[name].text for name in names) for each in found]


def parsed(text, arg1, arg2, connective, sense):
    one, two, own = ([[text.index(x), text.index(x) + len(x)]] for x in (arg1, arg2, connective))
    record = make_record(one, two, source="suggester", connective_parts=own)
    return record | {"type": "Explicit", "sense": sense}


@pytest.mark.parametrize(
    "text",
    [
        "A full disk caused the outage.",
        "A full disk may have led to the outage.",
        "At 14:05 UTC, a full disk resulted in the outage.",
        "We think that a full disk triggered the outage.",
        "A full disk was the root cause of the outage.",
        "It was a full disk that caused the outage.",
        "We found a full disk that caused the outage.",
        "The outage was caused by a full disk.",
        "The outage, caused by a full disk, lasted an hour.",
        "The outage was partly due to a full disk.",
        "The outage stems from a full disk.",
        "The outage is thought to be the result of a full disk.",
        "The root cause of the outage was a full disk.",
        "Engineers attributed the outage to a full disk.",
        "Engineers blamed a full disk for the outage.",
        "A full disk, however, led to the outage.",
        "A full disk may, in some way, cause the outage.",
        "A full disk is what caused the outage.",
        "A full disk was responsible for the outage.",
        "A full disk accounted for the outage.",
        "A full disk gave rise to the outage.",
        "Engineers named a full disk as the cause of the outage.",
        "The outage, the result of a full disk, lasted an hour.",
        "The outage was caused by a full disk rather than a bug.",
        "The result of a full disk was the outage.",
        "A full disk (see the graph) caused the outage [3].",
    ],
)
def test_noun_phrases_get_their_roles(text):
    [(cause, effect)] = roles(text)
    assert (cause.lower(), effect.lower()) == ("a full disk", "the outage")


@pytest.mark.parametrize(
    ("text", "cause", "effect"),
    [
        ("The job failed due to a full disk.", "a full disk", "The job failed"),
        ("Owing to a full disk, the job failed.", "a full disk", "the job failed"),
        ("Due to the rain the match was cancelled.", "the rain", "the match was cancelled"),
        ("The job did not run because of a lock.", "a lock", "The job did not run"),
        ("Thanks to the backups, we lost nothing.", "the backups", "we lost nothing"),
        ("She said that, as a result of the storm, we left.", "the storm", "we left"),
        ("The disk filled up, causing jobs to crash.", "The disk filled up", "jobs to crash"),
        ("The disk filled up, which led to a crash.", "The disk filled up", "a crash"),
        ("The storm cut a line and caused a fire.", "The storm", "a fire"),
        ("Rain can cause floods and landslides.", "Rain", "floods and landslides"),
        ("Rain caused a long, costly delay.", "Rain", "a long, costly delay"),
        ("Driven by demand, the price rose.", "demand", "the price rose"),
        ("We tried but lost the game due to rain.", "rain", "lost the game"),
        ("We want to avoid errors due to rounding.", "rounding", "errors"),
        ("It rained, causing floods and closing roads.", "It rained", "floods"),
        ("It rained, and that leads to floods.", "that", "floods"),
        ("The site went down. The root cause was a bad key.", "a bad key", "The site went down"),
        ("It broke.\n\nThe root cause was a bad key.", "a bad key", "The root cause"),
    ],
)
def test_causes(text, cause, effect):
    assert roles(text) == [(cause, effect)]


@pytest.mark.parametrize(
    "text", ["Despite the wait, we enjoyed it.", "Well, we enjoyed it in spite of the wait."]
)
def test_concessions(text):
    assert roles(text, ("expectation", "denial")) == [("the wait", "we enjoyed it")]


def test_joined_cues_share_their_clause():
    text = "We left because of the rain and because of the cold."
    assert roles(text) == [("the rain", "We left"), ("the cold", "We left")]


def test_an_interrupted_clause_is_in_two_pieces():
    doc = BLANK("The flight, despite the storm, landed on time.")
    [record] = find_phrasal(doc)
    assert [part.text for part in Relation(doc, record).arg1_parts] == [
        "The flight",
        "landed on time",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The deploy did not cause the outage.",
        "The deploy didn’t cause the outage.",
        "The outage wasn't due to the deploy.",
        "The deploy caused no errors.",
        "No change caused the outage.",
        "There is no evidence that the deploy caused the outage.",
        "Did the deploy cause the outage?",
        "We shipped it without causing downtime.",
        "We asked whether the job failed because of the deploy.",
        "The manager is responsible for hiring staff.",
        "The train is due to arrive at noon.",
        "Thanks to everyone for coming.",
        "The road led to the lake.",
        "She gave money to a good cause.",
        "The root cause analysis took a week.",
        "The cause of the fire is unknown.",
        "The results from both runs were lost.",
        "# A full disk caused the outage\n\nIt is over.",
        "```\nA full disk caused the outage.\n```",
        "| A full disk caused the outage. | yes |",
        "It printed `a full disk caused the outage` twice.",
        "",
    ],
)
def test_no_relation(text):
    assert find_phrasal(BLANK(text)) == []


def test_other_languages_have_none():
    assert find_phrasal(spacy.blank("de")("A full disk caused the outage.")) == []


def test_wrapped_lines_and_markdown_keep_their_offsets():
    text = (
        "\ufeff## Summary\r\n\r\n- The nightly export of all the invoices failed *due\r\n"
        "  to* a full\r\n  [disk](https://example.com/a_b).\r\n- `sync --all` caused **a crash**."
    )
    assert roles(text) == [
        ("a full\r\n  [disk", "The nightly export of all the invoices failed"),
        ("`sync --all`", "a crash"),
    ]


def test_tags_and_merged_tokens_change_nothing():
    text = "It rained. A full disk caused the outage."
    doc = spacy.pipeline.Sentencizer()(BLANK(text))
    for token in doc:
        token.pos_ = "NOUN"
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[5:7])
    assert find_phrasal(doc) == find_phrasal(BLANK(text)) != []


def test_a_record_is_whole_and_plain():
    doc = BLANK("The job failed due to a full disk.")
    [record] = find_phrasal(doc)
    relation = Relation(doc, record)
    assert json.loads(json.dumps(record)) == record
    assert (relation.type, relation.connective, record["source"]) == (
        "Phrasal",
        "due to",
        "suggester",
    )
    assert (relation.top, relation.second, relation.sense) == (
        "Contingency",
        "Contingency.Cause",
        REASON,
    )
    assert relation.probability == relation.confidence == relation.scores["second"][relation.second]


def test_any_jumble_gives_arguments_that_do_not_overlap():
    words = "the|disk|failed|was|not|,|(|)|;|and|which|that|it|to|for|due to|despite|caused|causing"
    words += "|caused by|the root cause|result of|cause of|blamed|'s|as|`a b`|.|\n"
    rng, count = random.Random(0), 0
    for _ in range(500):
        doc = BLANK(" ".join(rng.choices(words.split("|"), k=rng.randint(1, 14))))
        for record in find_phrasal(doc):
            edges = [edge for piece in sorted(record["arg1"] + record["arg2"]) for edge in piece]
            assert edges == sorted(edges), doc.text
            count += 1
    assert count > 50


def test_merging_keeps_text_order():
    text = "Rain caused a leak. We left because it was wet. Despite the leak, we came back."
    because = parsed(text, "We left", "it was wet", "because", REASON)
    doc = BLANK(text)
    merged = with_phrasal(doc, [because])
    assert [Relation(doc, x).connective for x in merged] == ["caused", "because", "Despite"]
    assert with_phrasal(doc, merged) == merged


@pytest.mark.parametrize(
    ("sense", "types"),
    [
        (RESULT, ["Explicit"]),
        (REASON, ["Explicit", "Phrasal"]),
        ("Temporal.Asynchronous.Precedence", ["Explicit", "Phrasal"]),
    ],
)
def test_the_parsers_relation_wins_where_it_has_the_same_roles(sense, types):
    text = "The disk filled up, causing a crash."
    record = parsed(text, "The disk filled up", "a crash", "causing", sense)
    assert [each["type"] for each in with_phrasal(BLANK(text), [record])] == types


def test_the_documented_scores(shared):
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "phrasal.py"))
    texts = benchmark["read_texts"](shared / "text")
    counts = benchmark["score"](texts, "held-out")["all"]
    assert counts == {"sentences": 200, "labelled": 136, "found": 132, "hits": 101}
    tuning = benchmark["score"](texts, "tuning")
    for name, kind in kinds().items():
        assert kind.precision == round(tuning[name]["hits"] / tuning[name]["found"], 2)
