"""Telling what a file, a folder or standard input holds, and saying what is not read."""

import gzip
import io
import json
import sys

import pytest

from .fixtures import make_conll16, make_pdtb2, make_pdtb3, write
from .helpers import TEXT, cli

RECORDS = [{"id": 1, "text": TEXT}, {"id": 2, "text": "It rained. We left."}]


def ids(done):
    return [json.loads(line)["id"] for line in done.out.splitlines()]


def pipe_in(monkeypatch, file):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file.open("rb")))


@pytest.mark.parametrize(
    ("name", "content", "read", "left_out"),
    [
        ("metadata.csv", "file,author\na.txt,Ann\n", ["a.txt", "b.txt"], "'metadata.csv'.\n"),
        ("metadata.json", '{"author": "Ann"}', ["a.txt", "b.txt"], "'metadata.json'"),
        ("c.xyz", TEXT, ["a.txt", "b.txt"], "'c.xyz'"),
        (
            "metadata.csv",
            "id,text\n7,A note\n",
            ["7"],
            "'a.txt', 'b.txt'. For other files give --format text",
        ),
        ("more.jsonl", json.dumps(RECORDS[0]), [1], "'a.txt', 'b.txt'"),
    ],
)
def test_no_file_of_a_folder_is_left_out_silently(saved, tmp_path, name, content, read, left_out):
    for each, text in {"a.txt": TEXT, "b.txt": TEXT, name: content}.items():
        write(tmp_path / each, text)
    done = cli("predict", tmp_path, "-m", saved)
    assert (done.code, ids(done)) == (0, read)
    assert left_out in done.err and len(done.err.splitlines()) == 1
    done = cli("predict", tmp_path, "-m", saved, "--format", "text")
    assert ids(done) == ["a.txt", "b.txt"] and name in done.err


@pytest.mark.parametrize("make", [make_pdtb2, make_pdtb3, lambda x: make_conll16(x, True)])
def test_a_corpus_names_only_the_files_that_are_not_its_own(tmp_path, make):
    source = make(tmp_path / "in")
    assert cli("convert", source, tmp_path / "out").err == ""
    for n in range(12):
        write(source / f"{n:02}.txt", TEXT)
    (source / "link").symlink_to(tmp_path / "out")
    [line] = cli("convert", source, tmp_path / "out").err.splitlines()
    assert "'09.txt', and 3 more" in line


def test_a_folder_never_takes_its_own_output_for_input(saved, tmp_path):
    write(tmp_path / "a.txt", TEXT)
    command = ["predict", tmp_path, "-m", saved, "-o", tmp_path / "out.html"]
    assert cli(*command).code == 0 and "would be read as input" in cli(*command).err


@pytest.mark.parametrize(
    ("name", "content", "source", "cause"),
    [
        (".hidden", "", "", "is empty"),
        ("a.xyz", TEXT, "", "No format reads the files in"),
        ("a.odt", "PK", "a.odt", "Save it as .docx"),
        ("a.bin", "\1\0\0\7", "a.bin", "binary file"),
        ("a", "", "a", "is empty"),
    ],
)
def test_what_no_format_reads_gets_its_cause(tmp_path, name, content, source, cause):
    write(tmp_path / name, content)
    done = cli("predict", tmp_path / source)
    assert done.code == 1 and cause in done.err and "--format" not in done.err


def test_a_folder_without_the_named_format_is_refused(tmp_path):
    write(tmp_path / "a.txt", TEXT)
    done = cli("predict", tmp_path, "--format", "jsonl")
    assert done.code == 1 and "nothing in the format jsonl, only 'a.txt'" in done.err


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        "\ufeff\r\n" + json.dumps(RECORDS, indent=2).replace("\n", "\r\n"),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        "\n".join(map(json.dumps, RECORDS)),
    ],
    ids=["array", "indented array", "indented objects", "lines"],
)
def test_json_is_read_as_records(saved, tmp_path, monkeypatch, content):
    file = write(tmp_path / "a.json", content)
    pipe_in(monkeypatch, file)
    for source in (file, tmp_path, "-"):
        done = cli("predict", source, "-m", saved)
        assert (done.code, ids(done)) == (0, [1, 2])


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('["It rained.", "We left."]', ["It rained.", "We left."]),
        ("[10:02] It rained.", ["[10:02] It rained."]),
        ('["Rain"](a.html) fell.', ['["Rain"](a.html) fell.']),
        ("a stray \0 in it", ["a stray \0 in it"]),
    ],
)
def test_standard_input_tells_json_from_prose(saved, tmp_path, monkeypatch, content, texts):
    pipe_in(monkeypatch, write(tmp_path / "a", content))
    out = cli("predict", "-", "-m", saved).out
    assert [json.loads(line)["text"] for line in out.splitlines()] == texts


def test_a_bad_item_loses_only_itself_and_broken_json_gets_its_line(saved, tmp_path):
    file = write(tmp_path / "a.json", json.dumps([{"txet": TEXT}, *RECORDS]))
    done = cli("predict", file, "-m", saved)
    assert (done.code, ids(done)) == (3, [1, 2]) and "a.json, item 1" in done.err
    done = cli("predict", write(file, '[\n\n{"text": "a"}\n{"text": "b"}]'), "-m", saved)
    assert done.code == 1 and "a.json:4: not JSON" in done.err


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT),
        ("a.txt.gz", "Шёл дождь. Мы ушли домой."),
        ("a.csv", f"text\n{TEXT}"),
        ("a.jsonl", json.dumps(RECORDS[0])),
        ("a.html", f"<p>{TEXT}"),
    ],
)
def test_a_wide_encoding_without_its_mark_must_be_named(tmp_path, name, content, encoding):
    data = content.encode(encoding)
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    command = ["convert", tmp_path / name, tmp_path / "out", "--lang", "xx"]
    assert "--encoding" in cli(*command).err
    assert "gives no relations" in cli(*command, "--encoding", encoding).err
