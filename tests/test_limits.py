"""Input past a limit, with the large limits made small."""

import gzip
import json
import subprocess
import sys
import tracemalloc

import openpyxl
import pytest

from spacy_golf import add_relation, limits
from spacy_golf.corpora.documents import ReadOptions
from spacy_golf.corpora.formats import FORMATS

from .fixtures import RELS_HEADER, write
from .helpers import TEXT, cli


def peak_bytes(*arguments):
    tracemalloc.start()
    try:
        return cli(*arguments), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_huge_text_is_refused_without_being_read(tmp_path):
    with gzip.open(tmp_path / "a.txt.gz", "wb", compresslevel=1) as file:
        file.writelines([b"word " * 1_000_000] * 40)
    done, peak = peak_bytes("convert", tmp_path / "a.txt.gz", tmp_path / "out", "--lang", "xx")
    assert "more than 1,000,000 characters" in done.err and peak < 100e6


def test_a_long_jsonl_line_loses_only_itself(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 200)
    lines = [{"id": n, "text": TEXT * times} for n, times in enumerate([1, 900, 1, 9])]
    source = write(tmp_path / "a.jsonl", "\n".join(map(json.dumps, lines)))
    done = cli("predict", source, "-m", saved)
    assert [json.loads(line)["id"] for line in done.out.splitlines()] == [0, 2]
    assert done.code == 3
    assert all(f"a.jsonl:{n}: the line is too long" in done.err for n in (2, 4))


@pytest.mark.parametrize(
    ("limit", "cause"), [("LINE_CHARACTERS", "line is too long"), ("CELL_CHARACTERS", "a cell has")]
)
def test_a_long_row_of_a_table_is_named(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 200_000)
    source = write(tmp_path / "a.csv", f"arg1,arg2\na,b\n{'c' * 300_000},d\n")
    done = cli("convert", source, tmp_path / "out")
    assert done.code == 1 and "a.csv:3" in done.err and cause in done.err


def test_a_workbook_is_judged_by_its_unpacked_size(tmp_path, monkeypatch):
    openpyxl.Workbook().save(tmp_path / "a.xlsx")
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", (tmp_path / "a.xlsx").stat().st_size)
    assert "unpacks to more than" in cli("convert", tmp_path / "a.xlsx", tmp_path / "out").err


@pytest.mark.parametrize(
    ("words", "pairs", "cause"),
    [(2, limits.PAIRS + 1, "100,000 pairs"), (100_000, 200, "characters in all its arguments")],
)
def test_too_many_or_too_long_pairs_lose_only_their_document(saved, tmp_path, words, pairs, cause):
    pair = {"arg1": [[0, 2]], "arg2": [[3, 3 * words]]}
    lines = [{"text": "no " * words, "relations": [pair] * pairs}, {"text": TEXT}]
    source = write(tmp_path / "a.jsonl", "\n".join(map(json.dumps, lines)))
    done = cli("predict", source, "-m", saved)
    assert (done.code, json.loads(done.out)["text"]) == (3, TEXT)
    assert done.err.count(cause) == 1


def test_the_component_counts_supplied_pairs(nlp, monkeypatch):
    monkeypatch.setattr(limits, "PAIRS", 1)
    added, grouped = nlp.make_doc(TEXT), nlp.make_doc(TEXT)
    for _ in range(2):
        add_relation(added, added[:5], added[5:])
    grouped.spans["arg1"], grouped.spans["arg2"] = [grouped[:5]] * 2, [grouped[5:]] * 2
    for doc in (added, grouped):
        with pytest.raises(ValueError, match="more than 1 pairs"):
            nlp(doc)


def test_a_closed_pipe_is_quiet(saved, tmp_path):
    source = write(tmp_path / "a.jsonl", (json.dumps({"text": TEXT}) + "\n") * 500)
    command = [sys.executable, "-m", "spacy_golf", "predict", source, "-m", saved]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
        job.stdout.readline()
        job.stdout.close()
        assert job.stderr.read() == b""


def test_a_spacy_file_is_judged_by_its_unpacked_size(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOCBIN_BYTES", (corpus / "dev.spacy").stat().st_size)
    assert "unpacks to more than" in cli("convert", corpus / "dev.spacy", tmp_path).err


@pytest.mark.parametrize("format", ["disrpt", "table"])
def test_rels_and_xlsx_rows_come_one_at_a_time(tmp_path, format):
    def peak_at_the_first_of(count):
        rows = [RELS_HEADER.split(), *[["d", "1", "2", "a", "b", "1<2", "x", "x"]] * count]
        file = write(tmp_path / "a.rels", "\n".join(map("\t".join, rows)))
        if format == "table":
            book, file = openpyxl.Workbook(), tmp_path / "a.xlsx"
            for row in [["text"], *[[7]] * count]:
                book.active.append(row)
            book.save(file)
        tracemalloc.start()
        try:
            next(FORMATS[format].read(file, ReadOptions()))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak_at_the_first_of(6000) < 1.3 * peak_at_the_first_of(2000)


@pytest.mark.parametrize("limit", ["SHEET_ROWS", "SHEET_CHARACTERS"])
def test_a_table_too_large_to_be_written_back_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    source = write(tmp_path / "a.csv", "arg1,arg2\n" + "a,b\n" * 3)
    done = cli("predict", source, "-o", tmp_path / "out.csv")
    assert done.code == 1 and "the table has more than 2" in done.err


def test_a_json_array_is_limited_as_a_line_is(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 200)
    source = write(tmp_path / "a.json", json.dumps([{"text": TEXT}] * 5, indent=1))
    assert "has more than 200 characters" in cli("convert", source, tmp_path / "out").err
