import json
from zipfile import ZipFile

import openpyxl
import pytest

from .fixtures import (
    RAW,
    annotator_row,
    converted,
    make_conll16,
    make_pdtb2,
    make_pdtb2_csv,
    make_pdtb3,
    pdtb2_records,
    record,
    relations_in,
    span,
    summary,
    write,
)
from .helpers import cli

CSV = 'arg1,arg2,sense\nIt rained,"We left, wet",A.b\nEs schneite,Wir blieben,A.c\n'
CSV_ROWS = [
    ("It rained", "We left, wet", [("A.b", None)]),
    ("Es schneite", "Wir blieben", [("A.c", None)]),
]


def test_pdtb3_keeps_types_senses_pieces_and_exact_offsets(tmp_path):
    splits, done = converted(make_pdtb3(tmp_path / "ldc"), tmp_path / "out")
    implicit, explicit, _, entrel = splits["train"]
    assert implicit.arg1.text == "It isn\xd5t far"
    assert [part.text for part in implicit.arg2_parts] == ["The bus", "was late"]
    assert [label.connective for label in implicit.gold.labels] == ["but", "but", "then"]
    assert [part.text for part in explicit.connective_parts] == ["because"]
    assert (entrel.gold.type, entrel.gold.sense) == ("EntRel", None)
    assert implicit.doc._.golf_meta["id"] == "wsj_0201"
    assert "Read 16 rows as pdtb3: kept 12" in done.out and "in no split" in done.out
    assert "paper train" in done.out and "17873" in done.out


def test_the_papers_protocol_on_pdtb3(tmp_path):
    splits, _ = converted(
        make_pdtb3(tmp_path / "ldc"), tmp_path / "out", "--paper", "--splits", "lin"
    )
    assert {name: len(relations) for name, relations in splits.items()} == {"train": 2}
    assert [label.connective for label in splits["train"][0].gold.labels] == ["but", "then"]


@pytest.mark.parametrize("make", [make_pdtb2, make_pdtb2_csv])
def test_pdtb2(tmp_path, make):
    source = make(tmp_path / "ldc")
    implicit, explicit, top_only = converted(source, tmp_path / "all")[0]["dev"]
    assert [part.text for part in implicit.arg1_parts] == ["The bus", "was late"]
    assert len(implicit.gold.senses) == 3 and top_only.gold.senses == ["Comparison"]
    assert (explicit.connective, explicit.gold.connective) == ("Since", "since")
    splits, done = converted(source, tmp_path / "paper", "--paper")
    labels = [("Contingency.Cause.Result", "so"), ("Temporal.Synchrony", "then")]
    assert [summary(r) for r in splits["test"]] == [("The bus was late", "it isn\xd5t far", labels)]
    assert "kept 3" in done.out and "dropped 6" in done.out and "12547" in done.out


def test_annotator_offsets_count_a_bom_and_crlf_as_one(tmp_path):
    text = "\ufeffPada.\nŻal nam."
    write(tmp_path / "in/raw/01/a.txt", text.replace("\n", "\r\n"))
    row = annotator_row("Implicit", span(text, "Pada"), span(text, "Żal nam"), {8: "a.B"})
    write(tmp_path / "in/ann/01/a.txt", "\ufeff" + row.replace("\n", "|more\r\n\r\n"))
    [relation] = converted(tmp_path / "in", tmp_path / "out")[0]["all"]
    assert summary(relation) == ("Pada", "Żal nam", [("a.B", None)])


def test_each_bad_row_is_dropped_with_its_file_line_and_reason(tmp_path):
    rows = {
        annotator_row("Implicit", "8..10", "11..16", {8: "A.b"}): None,
        annotator_row("Implicit", "", "11..16"): "arg1 is empty",
        annotator_row("Implicit", "8..10", "8..10"): "identical arguments",
        annotator_row("Implicit", "8..10", "11..900"): "out of range",
        annotator_row("Implicit", "8-10", "11..16"): "bad span list",
        annotator_row("Implied", "8..10", "11..16"): "Unknown relation type",
        annotator_row("Implicit", "", "", {27: "Rejected"}): "rejected",
        "Implicit|8..10\n": "wrong number of fields",
    }
    write(tmp_path / "in/raw/a", RAW)
    file = write(tmp_path / "in/gold/a", "".join(rows))
    assert "kept 1" in converted(tmp_path / "in", tmp_path / "out")[1].out
    log = dict(
        line.split(": ", 1) for line in (tmp_path / "out/dropped.log").read_text().splitlines()
    )
    assert len(log) == 7
    for line, reason in list(enumerate(rows.values(), start=1))[1:]:
        assert reason in log[f"{file}:{line}"]


@pytest.mark.parametrize("with_raw", [True, False])
def test_conll16(tmp_path, with_raw):
    [relation] = converted(make_conll16(tmp_path / "en.dev", with_raw), tmp_path / "out")[0]["dev"]
    assert summary(relation) == ("We left", "it rained", [("Contingency.Cause.Reason", "because")])
    assert relation.connective_parts[0].start_char == 8


def test_the_released_codes_files(tmp_path):
    first, none = "['Temporal', 'Temporal.Synchrony', 'when']", "[None, None, None]"
    second = "['Expansion', 'Expansion.List', 'and']"
    write(
        tmp_path / "in/train.txt",
        f"{first} ||| {none} ||| We ate ||| It hailed\n[f()] ||| [] ||| a ||| b\n",
    )
    write(tmp_path / "in/test.txt", f"{first} ||| {second} ||| We ate ||| It hailed\n")
    splits, done = converted(tmp_path / "in", tmp_path / "out")
    assert [len(splits[name][0].gold.labels) for name in ("train", "test")] == [1, 2]
    assert "train.txt:2" in done.out


def test_jsonl_in_both_forms(tmp_path):
    relation = {
        "arg1": [[0, 2], [6, 8]],
        "arg2": [[3, 5]],
        "sense": ["A.b", "A.c"],
        "connective": "so",
    }
    lines = [
        {"id": 7, "text": "aa bb cc", "type": "news", "relations": [relation]},
        {"arg1": "It rained", "arg2": "We left", "sense": "a. B", "type": "Implicit"},
        {"id": "x", "text": "aa bb", "relations": [{"arg1": [[0]], "arg2": [[3, 5]]}]},
    ]
    file = write(tmp_path / "c.jsonl", "\n".join(map(json.dumps, lines)))
    splits, done = converted(file, tmp_path / "out")
    assert [summary(r) for r in splits["all"]] == [
        ("aa cc", "bb", [("A.b", "so"), ("A.c", None)]),
        ("It rained", "We left", [("A.b", None)]),
    ]
    assert "c.jsonl:3 (id x) relations.0.arg1" in done.out


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", CSV),
        ("a.csv", CSV.replace("A.b", "A.b.")),
        ("a.csv", CSV.replace("sense", "top,second").replace("A.b", "A,b").replace("A.c", "A,A.c")),
        ("A B.CSV", "\ufeff" + CSV.replace("\n", "\r\n\r\n")),
        (
            "a.csv",
            '"My corpus\n,,\n' + CSV.replace("arg1,arg2,sense", " Arg 1 ,ARG_2,Label") + ",,\n",
        ),
        ("a.csv", "arg1;arg2;sense\nIt rained;We left, wet;A.b\nEs schneite;Wir blieben;A.c"),
        ("a.tsv", "arg1\targ2\tsense\nIt rained\tWe left, wet\tA.b\nEs schneite\tWir blieben\ta.c"),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, text):
    splits, _ = converted(write(tmp_path / name, text), tmp_path / "out")
    assert [summary(relation) for relation in splits["all"]] == CSV_ROWS


def test_xlsx_with_a_title_and_a_cell_that_looks_like_a_formula(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("pairs")
    for row in (
        ["Pilot"],
        [],
        ["Arg1", "Arg2", "Sense", "Split"],
        ["=1+1 is a sum", 2, "A.b", "Valid"],
    ):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    [relation] = converted(tmp_path / "a.xlsx", tmp_path / "out")[0]["dev"]
    assert summary(relation) == ("=1+1 is a sum", "2", [("A.b", None)])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "left,right\na,b\n", "header with the columns arg1 and arg2"),
        ("a.csv", 'arg1,arg2\na,b\n"c,d\ne,f\n', "a.csv:3: bad quoting"),
        ("a.csv", "arg1,arg2,sense,label\na,b,c,d\n", "2 columns mean 'sense'"),
        ("a.csv", "arg1,arg2\nso, it,rained\n", "more cells than the header"),
        ("a.csv", "arg1,arg2\ncafé,b\n", "--encoding"),
        ("a.csv", "", "a.csv is empty"),
        ("a.csv", "arg1,arg2\n", "has no rows"),
        ("a.xlsx", "arg1,arg2", "no xlsx workbook"),
        ("a.spacy", "arg1,arg2", "damaged"),
        ("a.dat", "arg1,arg2", "--format"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(tmp_path, name, text, cause):
    done = cli("convert", write(tmp_path / name, text, "cp1252"), tmp_path / "out")
    assert done.code == 1 and cause in done.err


def test_folds_keep_groups_together_and_test_each_once(tmp_path):
    rows = [f"talk{n}_{lang},a{n},b {lang},A.b\n" for n in range(6) for lang in ("de", "pl")]
    file = write(tmp_path / "a.csv", "doc,arg1,arg2,sense\n" + "".join(rows))
    converted(file, tmp_path, "--splits", "documents", "--folds", 3, "--group", r"talk\d")
    tested = []
    for fold in tmp_path.glob("fold-*"):
        talks = {f.stem: {r.arg1.text for r in relations_in(f)} for f in fold.glob("*.spacy")}
        assert [len(each) for each in talks.values()] == [2, 2, 2]
        tested += talks["test"]
    assert sorted(tested) == [f"a{n}" for n in range(6)]


def test_folds_by_section(tmp_path):
    converted(make_pdtb3(tmp_path / "ldc"), tmp_path, "--splits", "sections", "--folds", 4)
    tests = (relations_in(tmp_path / f"fold-{n}/test.spacy")[0] for n in range(1, 5))
    assert [r.doc._.golf_meta["section"] for r in tests] == ["00", "02", "21", "24"]
    assert "fold-1/dev.spacy is not from this run" in cli("convert", tmp_path / "ldc", tmp_path).err


@pytest.mark.parametrize("untyped", ["none", "None", "_", "N/A"])
def test_a_row_may_say_that_it_has_no_type(tmp_path, untyped):
    file = write(tmp_path / "a.csv", f"arg1,arg2,type,sense\na,b,{untyped},kausa\n")
    [relation] = converted(file, tmp_path / "out")[0]["all"]
    assert (relation.gold.type, relation.gold.sense) == (None, "kausa")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["a", "b", "more/a"], {"all": [("a", None), ("b", None), ("more/a", None)]}),
        (
            ["wsj_2101", "wsj_0203.txt"],
            {"train": [("wsj_0203", "02")], "test": [("wsj_2101", "21")]},
        ),
    ],
)
def test_a_parsers_pipe_files_get_their_ids_from_their_names(tmp_path, names, expected):
    row = pdtb2_records("", as_csv=False)[0]
    row[2] = ""
    for name in names:
        write(tmp_path / "in" / f"{name}.pipe", "|".join(row), "latin-1")
    splits, _ = converted(tmp_path / "in", tmp_path / "out")
    metas = {split: [r.doc._.golf_meta for r in each] for split, each in splits.items()}
    assert {
        split: [(x["id"], x["section"]) for x in each] for split, each in metas.items()
    } == expected


@pytest.mark.parametrize("name", ["relations.json", "output.json"])
@pytest.mark.parametrize(
    ("part", "cause"),
    [({"TokenList": [1]}, "only token lists"), ({"CharacterSpanList": [[0, 2]]}, "d1 is missing")],
)
def test_conll16_without_text_gets_its_cause(tmp_path, name, part, cause):
    line = {"DocID": "d1", "Type": "Implicit", "Sense": ["A.b"], "Arg1": part, "Arg2": part}
    done = cli("convert", write(tmp_path / name, json.dumps(line)), tmp_path / "out")
    assert done.code == 1 and cause in done.err


def test_pdtb2_csv_after_a_spreadsheet_has_had_it(tmp_path):
    names = "Relation Section FileNumber Connective_SpanList _ _ Connective_RawText _ _ ConnHead "
    names += "Conn1 Conn2 ConnHeadSemClass1 ConnHeadSemClass2 Conn2SemClass1 Conn2SemClass2"
    header = dict(enumerate(names.split()))
    header |= {24: "Arg1_SpanList", 27: "Arg1_RawText", 36: "Arg2_SpanList", 39: "Arg2_RawText"}
    rows = [record(57, header), *pdtb2_records("00", as_csv=True)]
    lines = ["My copy", *(",".join(["Note", *reversed(row)]) for row in rows)]
    file = write(tmp_path / "pdtb2.csv", "\n".join(lines))
    assert "--encoding utf-8" in cli("convert", file, tmp_path / "out").err
    resaved = converted(file, tmp_path / "out", "--encoding", "utf-8")[0]["dev"]
    clean = converted(make_pdtb2_csv(tmp_path / "ldc"), tmp_path / "clean")[0]["dev"]
    assert list(map(summary, resaved)) == list(map(summary, clean))


def test_a_workbook_with_a_damaged_part_is_named(tmp_path):
    openpyxl.Workbook().save(tmp_path / "whole.xlsx")
    with ZipFile(tmp_path / "whole.xlsx") as whole, ZipFile(tmp_path / "a.xlsx", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, whole.read(name).replace(b"activeTab", b"activeTap"))
    assert "a.xlsx is damaged" in cli("convert", tmp_path / "a.xlsx", tmp_path / "out").err
