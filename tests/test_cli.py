import csv
import json
import sys

import openpyxl
import pytest
from scipy.stats import binomtest

from spacy_golf import rows as rows_of_docs
from spacy_golf.cli import main
from spacy_golf.relations.docbin import write_docs

from .fixtures import RELS_HEADER, converted, make_pdtb3, relations_in, summary, write
from .helpers import OPENINGS, PAIRS, TEXT, cli, make_nlp, pair_doc, train


def table_of(rows, header="arg1,arg2,sense"):
    return header + "\n" + "".join(",".join(row) + "\n" for row in rows)


def rows_of(file):
    if file.suffix == ".xlsx":
        return [list(row) for row in openpyxl.load_workbook(file, data_only=True).active.values]
    return list(csv.reader(file.read_text(encoding="utf-8-sig").splitlines()))


def test_predict_jsonl_keeps_keys_and_loses_only_the_bad_record(saved, tmp_path):
    lines = [
        {"id": 1, "text": TEXT, "author": {"name": "Ann"}},
        {"id": 2, "text": TEXT, "relations": [{"arg1": [[0, 3]], "arg2": [[5, 500]]}]},
        {"id": 3, "text": TEXT, "relations": [{"arg1": [[18, 23]], "arg2": [[0, 3], [9, 12]]}]},
        {"id": 4, "arg1": PAIRS[0][0], "arg2": PAIRS[0][1]},
    ]
    file = write(tmp_path / "in.jsonl", "\n".join(map(json.dumps, lines)) + "\n{oops")
    done = cli("predict", file, "--model", saved)
    plain, supplied, pair = map(json.loads, done.out.splitlines())
    assert (plain["author"], len(plain["relations"])) == ({"name": "Ann"}, 2)
    assert (supplied["id"], supplied["relations"][0]["arg2"]) == (3, [[0, 3], [9, 12]])
    assert (pair["text"], pair["relations"][0]["sense"]) == (" ".join(PAIRS[0][:2]), PAIRS[0][2])
    assert done.code == 3 and "in.jsonl:2 (id 2)" in done.err and "in.jsonl:5" in done.err


def test_predict_gives_a_table_on_a_terminal(saved, tmp_path, capsys, monkeypatch):
    file = write(tmp_path / "a.txt", "It rained.\x1b[2J [red]Hm. We went home.")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "200")
    with pytest.raises(SystemExit):
        main(["predict", str(file), "--model", str(saved)])
    out = capsys.readouterr().out
    assert "Connective" in out and "[red]Hm." in out and "\x1b[2J" not in out


def test_predict_spacy_keeps_gold_and_reads_span_groups(nlp, saved, corpus, tmp_path):
    cli("predict", corpus / "test.spacy", "-m", saved, "-o", tmp_path / "out.spacy")
    assert [(r.sense, r.gold.sense) for r in relations_in(tmp_path / "out.spacy")] == [
        (p[2], p[2]) for p in PAIRS
    ]
    doc = nlp.make_doc(TEXT)
    doc.spans["arg1"], doc.spans["arg2"] = [doc[:1]], [doc[1:2]]
    doc[1].tag_ = "Kept"
    write_docs(tmp_path / "groups.spacy", [doc])
    cli("predict", tmp_path / "groups.spacy", "-m", saved, "-o", tmp_path / "out.spacy")
    [relation] = relations_in(tmp_path / "out.spacy")
    assert (relation.arg2.text, relation.arg2[0].tag_) == ("road", "Kept")


def test_predict_labels_pairs_that_would_be_useless_as_gold(saved, tmp_path):
    source = write(tmp_path / "in.csv", table_of([("No.", "No.", "chat")], "arg1,arg2,type"))
    done = cli("predict", source, "-m", saved)
    assert (done.code, len(json.loads(done.out)["relations"])) == (0, 1)
    assert "Unknown relation type 'chat'" in cli("convert", source, tmp_path).err


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_suggestions_leave_human_labels_and_formulas_alone(saved, tmp_path, suffix):
    rows = [
        (*PAIRS[0][:2], "my. Label", "=1+1"),
        ("=Odd words", "unseen", "", "x"),
        ("", "b", "Kept", "y"),
    ]
    source = write(tmp_path / "in.csv", table_of(rows, "Arg1,Arg2,Sense,Note"))
    out = tmp_path / f"out{suffix}"
    assert cli("predict", source, "-m", saved, "-o", out, "--top-k", 2).code == 3
    header, unusable, *scored = rows_of(out)
    assert header[4:] == [
        "input_row",
        "suggestion_1",
        "probability_1",
        "suggestion_2",
        "probability_2",
    ]
    assert unusable[2] == "Kept"
    assert float(scored[0][6]) <= float(scored[1][6])
    [known] = [row for row in scored if int(row[4]) == 1]
    assert (known[2], known[5]) == ("my. Label", PAIRS[0][2])
    assert known[3] == {".csv": "'=1+1", ".xlsx": "=1+1"}[suffix]
    again = tmp_path / f"again{suffix}"
    cli("predict", out, "-m", saved, "-o", again, "--top-k", 2)
    assert rows_of(again) == rows_of(out)


def test_predict_never_overwrites_its_input_or_annotations(saved, tmp_path):
    source = write(tmp_path / "in.csv", table_of([PAIRS[0][:3]]))
    assert "overwrite" in cli("predict", source, "-m", saved, "-o", source).err
    to_annotator = ["predict", source, "-m", saved, "-o", tmp_path, "--output-format", "annotator"]
    assert [cli(*to_annotator).code for _ in range(2)] == [0, 1]


@pytest.mark.parametrize(
    ("name", "options"), [("o.rels", []), ("o", ["--output-format", "annotator"])]
)
def test_predictions_written_as_a_corpus_read_back(saved, tmp_path, name, options):
    text = "The bus, we heard, slid.\r\nIt rained."
    line = {
        "id": "../x",
        "text": text,
        "relations": [{"arg1": [[0, 7], [19, 23]], "arg2": [[26, 35]]}],
    }
    source = write(tmp_path / "in.jsonl", json.dumps(line))
    sense = json.loads(cli("predict", source, "-m", saved).out)["relations"][0]["sense"]
    cli("predict", source, "-m", saved, "-o", tmp_path / name, *options)
    [relation] = converted(tmp_path / name, tmp_path / "back")[0]["all"]
    assert summary(relation)[:2] == ("The bus slid", "It rained")
    assert (relation.gold.sense, len(relation.arg1_parts)) == (sense, 2)


def test_rels_go_back_row_for_row(saved, tmp_path):
    rows = [f'd\t1-2\t3-4\t"{a}\t{b}\t1<2\tgold\tgold' for a, b in [("__", "__"), PAIRS[3][:2]]]
    rows[0] = rows[0].replace('"', "")
    source = write(tmp_path / "in.rels", "\n".join([RELS_HEADER, *rows]))
    cli("predict", source, "-m", saved, "-o", tmp_path / "out.rels")
    assert (tmp_path / "out.rels").read_text().splitlines() == [
        RELS_HEADER,
        rows[0].replace("gold", "_"),
        rows[1].replace("gold", "Comparison.Contrast"),
    ]


@pytest.mark.parametrize(
    ("known", "expected"),
    [
        ([("expansion.conjunction", "conjunction")], ["causal", "temporal"]),
        ([("kausa", "causal"), ("lista", "conjunction")], ["causal", "temporal"]),
        ([("Expansion.List", "Expansion.List")], ["Contingency.Cause", "Temporal.Asynchronous"]),
        ([("expansion.list", "expansion.list")], ["contingency.cause", "temporal.asynchronous"]),
        ([("contingency.cause.reason", "C"), ("Temporal.Asynchronous", "T")], ["C", "T"]),
    ],
)
def test_rels_labels_are_in_the_inputs_vocabulary(saved, tmp_path, known, expected):
    for golds in (known * 2, known[::-1] * 2):
        rows = [
            f"d\t1-2\t3-4\t{pair[0]}\t{pair[1]}\t1<2\t{sense}\t{label}"
            for pair, (sense, label) in zip(PAIRS[::2], golds[:2], strict=False)
        ]
        source = write(tmp_path / "in.rels", "\n".join([RELS_HEADER, *rows]))
        cli("predict", source, "-m", saved, "-o", tmp_path / "out.rels")
        _, *lines = (tmp_path / "out.rels").read_text().splitlines()
        assert [line.split("\t")[-1] for line in lines] == expected


def test_new_rels_files_have_the_labels_of_2025(saved, tmp_path):
    source = write(tmp_path / "in.csv", table_of(pair[:3] for pair in PAIRS[:4]))
    cli("predict", source, "-m", saved, "-o", tmp_path / "out.rels")
    labels = [line.split("\t")[-1] for line in (tmp_path / "out.rels").read_text().splitlines()]
    assert labels == ["label", "causal", "causal", "temporal", "contrast"]


def test_predicts_csv_is_rows_with_roles(nlp, saved, tmp_path):
    text = " ".join(PAIRS[1][:2])
    line = {"id": "1", "arg1": PAIRS[1][0], "arg2": PAIRS[1][1]}
    source = write(tmp_path / "in.jsonl", json.dumps(line))
    cli("predict", source, "-m", saved, "-o", tmp_path / "out.csv")
    row = dict(zip(*rows_of(tmp_path / "out.csv"), strict=True))
    assert list(row) == list(rows_of_docs(nlp(pair_doc(nlp, *PAIRS[1][:2])))[0])
    assert f"{row['effect']} {row['cause']}" == text and row["probability"] == row["confidence"]


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        (["--sense", "Contingency"], [0, 1]),
        (["--sense", "reason, Temporal.Asynchronous"], [1, 2]),
        (["--sense", "Result", "--sense", "Contrast"], [0, 3]),
    ],
)
def test_predict_keeps_the_senses_asked_for(saved, tmp_path, options, kept):
    source = write(tmp_path / "in.csv", table_of(pair[:3] for pair in PAIRS[:4]))
    expected = [pair[2] if n in kept else "" for n, pair in enumerate(PAIRS[:4])]
    lines = map(json.loads, cli("predict", source, "-m", saved, *options).out.splitlines())
    assert ["".join(r["sense"] for r in line["relations"]) for line in lines] == expected
    cli("predict", source, "-m", saved, "-o", tmp_path / "out.csv", *options)
    assert [row[3] for row in rows_of(tmp_path / "out.csv")[1:]] == expected


def test_predict_keeps_the_types_asked_for(saved_parser, documents, tmp_path):
    texts = {relation.doc.text for relation in relations_in(documents)}
    source = write(tmp_path / "a.jsonl", "\n".join(json.dumps({"text": x}) for x in sorted(texts)))

    def found(*options):
        lines = cli("predict", source, "-m", saved_parser, *options).out.splitlines()
        return [relation for line in lines for relation in json.loads(line)["relations"]]

    every, explicit = found(), found("--type", "explicit")
    assert every != explicit == [r for r in every if r["type"] == "Explicit"] != []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--sense", "Caus"], "Did you mean 'Cause'"),
        (["--type", "implied"], "Unknown relation type"),
        (["--lang", "de"], "has its own tokenizer"),
        (["--top-k", 2, "--output-format", "table"], "needs an --output"),
    ],
)
def test_predict_refuses_options_that_cannot_work(saved, tmp_path, options, cause):
    done = cli("predict", write(tmp_path / "a.txt", TEXT), "-m", saved, *options)
    assert (done.code, done.out) == (1, "") and cause in done.err


def test_lang_chooses_a_shipped_models_tokenizer(tmp_path):
    source = write(tmp_path / "in.csv", table_of([("C'est l'hiver", "il neige")], "arg1,arg2"))
    cli("predict", source, "-m", "en_fast", "--lang", "it", "-o", tmp_path / "out.spacy")
    [relation] = relations_in(tmp_path / "out.spacy")
    assert relation.sense and [token.text for token in relation.arg1][-2:] == ["l'", "hiver"]


def test_a_table_can_go_into_a_pipe_and_jsonl_to_a_terminal(saved, tmp_path, capsys, monkeypatch):
    source = write(tmp_path / "in.csv", table_of([PAIRS[1][:3], ("very " * 40, "long", "")]))
    out = cli("predict", source, "-m", saved, "--output-format", "table").out
    assert PAIRS[1][2] in out and "effect, cause" in out and max(map(len, out.splitlines())) <= 140
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with pytest.raises(SystemExit):
        main(["predict", str(source), "-m", str(saved), "--output-format", "jsonl"])
    assert len([json.loads(line) for line in capsys.readouterr().out.splitlines()]) == 2


def test_evaluate_names_both_kinds_of_gold(saved, tmp_path):
    rows = [(*PAIRS[0][:2], f"Comparison.Contrast;{PAIRS[0][2]}"), PAIRS[1][:3]]
    data = write(tmp_path / "gold.csv", table_of(rows))
    done = cli("evaluate", data, "--model", saved, "--output", tmp_path / "s.json")
    scores = json.loads((tmp_path / "s.json").read_text())
    assert (scores["golf_second_acc"], scores["golf_second_acc_first"]) == (1, 0.5)
    for words in (
        "any gold sense",
        "first gold sense",
        "valid path",
        "gold arguments",
        "Contingency.Cause",
    ):
        assert words in done.out


def test_evaluate_does_not_mix_splits(saved, tmp_path):
    ldc = make_pdtb3(tmp_path / "ldc")
    converted(ldc, tmp_path / "out")
    assert "--split" in cli("evaluate", tmp_path / "out", "-m", saved).err
    assert "on 2 relations" in cli("evaluate", tmp_path / "out", "-m", saved, "--split", "dev").out
    assert (
        "on 3 relations"
        in cli("evaluate", tmp_path / "out/dev.spacy", "-m", saved, "--types", "all").out
    )


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".rels", ".spacy"])
def test_a_models_own_output_scores_as_the_model(saved, tmp_path, suffix):
    data = write(tmp_path / "gold.csv", table_of([PAIRS[0][:3], (*PAIRS[1][:2], PAIRS[3][2])]))
    cli("predict", data, "-m", saved, "-o", tmp_path / f"p{suffix}")
    cli("evaluate", data, "--predictions", tmp_path / f"p{suffix}", "-o", tmp_path / "s.json")
    assert json.loads((tmp_path / "s.json").read_text())["golf_second_acc"] == 0.5


def test_another_systems_predictions_in_any_order_and_a_paired_bootstrap(saved, corpus, tmp_path):
    rows = [(a, b.replace(".", " ."), sense.lower()) for a, b, sense, _ in reversed(PAIRS[6:])]
    file = write(tmp_path / "theirs.csv", table_of(rows))
    done = cli("evaluate", corpus / "test.spacy", "--predictions", file, "-o", tmp_path / "s.json")
    assert json.loads((tmp_path / "s.json").read_text())["golf_second_acc"] == 0.5
    assert "6 relations have no prediction" in done.err
    out = cli("compare", corpus / "test.spacy", file, saved, "--samples", 500).out
    [row] = [line.split() for line in out.splitlines() if line.startswith("second accuracy")]
    assert row[2:5] == ["50.0", "100.0", "50.0"] and float(row[-1]) < 0.05


def test_debug_finds_each_kind_of_fault(encoder, tmp_path):
    rows = [
        ("a", "b", "Talk.Question", "train"),
        ("a", "b", "talk.question", "train"),
        ("c", "d", "Talk.Qestion", "train"),
        ("c", "d", "Talk.Question", "test"),
        ("", "d", "Talk.Question", "test"),
        ("e " * 200, "f", "Talk.Question", "dev"),
    ]
    data = write(tmp_path / "a.csv", table_of(rows, "arg1,arg2,sense,split"))
    senses = write(tmp_path / "senses.yaml", "senses: [Talk.Question]")
    done = cli("debug", data, "--hierarchy", senses, "--encoder", encoder, "--rare", 2)
    headings = [line for line in done.out.splitlines() if not line.startswith(" ")]
    assert done.code == 3 and [line.split(": ")[-1] for line in headings] == [
        *"1111111",
        "1 of 5 pairs (20.0%)",
    ]
    assert "Talk.Qestion and Talk.Question" in done.out and "a.csv:6" in done.out


def test_debug_passes_a_clean_corpus(encoder, corpus):
    done = cli("debug", corpus / "train.spacy", "--encoder", encoder, "--rare", 1)
    assert done.code == 0 and {line.split()[0] for line in done.out.splitlines()} == {"ok"}


def test_a_missing_extra_is_named(saved, corpus, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "`plot` extra" in cli("report", corpus / "test.spacy", "-m", saved).err


def test_a_long_document_keeps_its_place(saved, tmp_path):
    lines = [{"id": n, "text": "no " * words} for n, words in enumerate([5, 20_000, 5])]
    source = write(tmp_path / "in.jsonl", "\n".join(map(json.dumps, lines)))
    out = cli("predict", source, "--model", saved).out
    assert [json.loads(line)["id"] for line in out.splitlines()] == [0, 1, 2]


def test_evaluate_gives_genres_and_senses_with_intervals(saved, tmp_path):
    rows = [(*pair[:3], "news") for pair in PAIRS] + [(*PAIRS[1][:2], PAIRS[3][2], "chat")]
    data = write(tmp_path / "gold.csv", table_of(rows, "arg1,arg2,sense,genre"))
    done = cli("evaluate", data, "-m", saved, "-o", tmp_path / "s.json")
    top = json.loads((tmp_path / "s.json").read_text())["breakdown"]["top"]
    assert {genre: each["acc"] for genre, each in top["per_genre"].items()} == {
        "chat": 0,
        "news": 1,
    }
    interval = binomtest(3, 4).proportion_ci(method="wilson")
    assert top["per_sense"]["Comparison"]["interval"] == pytest.approx(list(interval))
    assert "100.0 (76-100)" in done.out


@pytest.mark.parametrize("normalize", [True, False])
def test_evaluate_shows_a_model_that_leans_on_punctuation(encoder, tmp_path, normalize):
    rows = [
        (a, f"we went home{end}", f"End.{name}", None)
        for a in OPENINGS
        for end, name in ((".", "stop"), ("", "open"))
    ]
    train(make_nlp(encoder, {"normalize": normalize}), rows).to_disk(tmp_path / "model")
    data = write(tmp_path / "gold.csv", table_of(row[:3] for row in rows))
    cli("evaluate", data, "-m", tmp_path / "model", "-o", tmp_path / "s.json")
    scores = json.loads((tmp_path / "s.json").read_text())
    assert scores["golf_second_acc"] == (0.5 if normalize else 1)
    assert scores["surface"]["final full stop"]["second_acc"] == 0.5
    assert scores["surface"]["straight quotes"]["second_acc"] == scores["golf_second_acc"]


def test_convert_chooses_genres_for_train_and_dev_only(tmp_path):
    rows = [(genre, "b", "A", genre, x) for genre in ("News", "whow") for x in ("train", "test")]
    data = write(tmp_path / "a.csv", table_of(rows, "arg1,arg2,sense,genre,split"))
    for genres in ("commercial", "news"):
        splits, _ = converted(data, tmp_path / genres, "--genres", genres)
        assert [[r.arg1_text for r in splits[x]] for x in ("train", "test")] == [
            ["News"],
            ["News", "whow"],
        ]
    assert "has the genres" in cli("convert", data, tmp_path, "--genres", "news,nws").err


def found(*arguments):
    done = cli("predict", *arguments)
    assert done.code == 0, done.err
    return [r for line in done.out.splitlines() for r in json.loads(line)["relations"]]


def test_min_probability_drops_found_relations_only(saved_parser, documents, tmp_path):
    texts = sorted({relation.doc.text for relation in relations_in(documents)})
    source = write(tmp_path / "a.jsonl", "\n".join(json.dumps({"text": x}) for x in texts))
    every = found(source, "-m", saved_parser, "--min-probability", 0)
    probabilities = [r.get("probability") or r["confidence"] for r in every]
    least = (min(probabilities) + max(probabilities)) / 2
    kept = [r for r, probability in zip(every, probabilities, strict=True) if probability >= least]
    assert every != found(source, "-m", saved_parser, "--min-probability", least) == kept != []
    pair = write(tmp_path / "b.jsonl", json.dumps({"arg1": PAIRS[0][0], "arg2": PAIRS[0][1]}))
    assert len(found(pair, "-m", saved_parser, "--min-probability", 1)) == 1


def test_phrasal_relations_come_only_when_asked_for(tmp_path):
    command = [write(tmp_path / "a.txt", "The site went down due to a full disk."), "-m", "en_fast"]
    assert "Phrasal" not in [r["type"] for r in found(*command)]
    [relation] = [r for r in found(*command, "--phrasal") if r["type"] == "Phrasal"]
    assert relation["second"] == "Contingency.Cause"
    assert found(*command, "--type", "phrasal") == [relation]
