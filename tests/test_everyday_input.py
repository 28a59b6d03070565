"""Properties of the readers, the offsets and the round trips, on awkward text."""

import csv
import io
import json

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_golf import add_relation
from spacy_golf.corpora.conversion import read_corpus
from spacy_golf.relations.docbin import write_docs

from .fixtures import write
from .helpers import cli, predictions, through_docbin, through_json

BLANK = spacy.blank("xx")
AWKWARD = ["e\u0301", "👩‍👩‍👧", "\u00a0", "<mask>", "</s>", "路", "\u2028", *'",;|\t \n', "rain"]
TEXTS = st.lists(st.sampled_from(AWKWARD), max_size=6).map(lambda pieces: f"a{''.join(pieces)}z")
PAIRS = st.lists(st.tuples(TEXTS, TEXTS.map("b".__add__)), min_size=1, max_size=4)
BOM = st.sampled_from(["", "\ufeff"])
NEWLINE = st.sampled_from(["\n", "\r\n"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("with space")


def read_pairs(file):
    corpus = read_corpus(file, BLANK)
    assert not corpus.dropped
    return [(r.arg1_text, r.arg2_text) for _, doc in corpus.docs for r in doc._.discourse_relations]


@given(
    PAIRS,
    BOM,
    NEWLINE,
    st.sampled_from(",;\t|"),
    st.sampled_from([("arg1", "arg2"), (" Arg 1", "ARG_2 "), ("Argument 1", "Argument 2")]),
    st.sampled_from([[], [["Pilot study"], []]]),
    st.sampled_from(["a.csv", "A B.CSV", "a.tsv"]),
)
def test_a_table_gives_its_pairs_however_it_is_saved(
    folder, pairs, bom, newline, separator, header, title, name
):
    table = io.StringIO()
    rows = [*title, header, [], *pairs, ["", ""]]
    csv.writer(table, delimiter=separator, lineterminator=newline).writerows(rows)
    assert read_pairs(write(folder / name, bom + table.getvalue())) == pairs


@given(PAIRS, BOM, NEWLINE, st.booleans())
def test_jsonl_gives_its_pairs_however_it_is_saved(folder, pairs, bom, newline, escaped):
    lines = [json.dumps({"arg1": a, "arg2": b}, ensure_ascii=escaped) for a, b in pairs]
    assert read_pairs(write(folder / "A.JSONL", bom + (newline * 2).join(lines))) == pairs


@settings(max_examples=12)
@given(PAIRS, st.sampled_from([".jsonl", ".csv", ".tsv", ".spacy"]))
def test_what_predict_writes_reads_back(folder, saved, pairs, suffix):
    lines = "\n".join(json.dumps({"arg1": a, "arg2": b}) for a, b in pairs)
    output = folder / f"out{suffix}"
    assert cli("predict", write(folder / "in.jsonl", lines), "-m", saved, "-o", output).code == 0
    assert read_pairs(output) == pairs


@given(st.binary(max_size=60), st.sampled_from(["csv", "jsonl", "rels", "xlsx", "spacy", "txt.gz"]))
def test_any_bytes_give_a_message_with_their_file(folder, data, suffix):
    (folder / f"bytes.{suffix}").write_bytes(data)
    done = cli("convert", folder / f"bytes.{suffix}", folder / "out", "--lang", "xx")
    assert done.code == 1 and f"bytes.{suffix}" in done.err


@given(PAIRS)
def test_labelled_pairs_keep_their_text_through_every_round_trip(nlp, pairs):
    doc = nlp.make_doc("".join(a + b for a, b in pairs))
    start = 0
    for a, b in pairs:
        middle, end = start + len(a), start + len(a + b)
        add_relation(doc, [(start, middle)], [(middle, end)])
        start = end
    relations = nlp(doc)._.discourse_relations
    assert all(relation.sense for relation in relations)
    for copy in (through_docbin(doc), through_json(doc), Doc(doc.vocab).from_bytes(doc.to_bytes())):
        assert copy._.discourse_relations == relations
        assert [(r.arg1.text, r.arg2.text) for r in copy._.discourse_relations] == pairs


def test_combining_marks_and_no_break_spaces_change_no_score(nlp):
    pairs = [
        ("The café closed.", "we went home."),
        ("The cafe\u0301\u00a0closed.", "we went home."),
    ]
    first, second = predictions(nlp, pairs)
    assert first.confidence == pytest.approx(second.confidence, abs=1e-6)


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("train empty.cfg -o out", 1, "spacy-golf init"),
        ("train empty.cfg -o out --epochs 1", 2, "--vars.epochs"),
        ("predict a.csv --encoding hex", 2, "unknown encoding"),
        ("predict a.csv --model numpy", 1, "no shipped model"),
        ("convert odd.spacy out", 1, "damaged"),
        ("convert a.csv out", 0, "dropped 1"),
        ("convert a.csv out --strict", 3, "dropped 1"),
    ],
)
def test_a_mistake_gets_its_exit_code_and_cause(tmp_path, monkeypatch, command, code, cause):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "empty.cfg", "")
    write(tmp_path / "a.csv", "arg1,arg2\na,b\n,c\n")
    doc = BLANK("a b")
    doc._.golf_records = [{"format_version": 1}]
    write_docs(tmp_path / "odd.spacy", [doc])
    done = cli(*command.split())
    assert done.code == code and cause in done.out + done.err
