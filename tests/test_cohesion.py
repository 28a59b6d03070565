import csv

import spacy

from spacy_golf import add_relation, cohesion

from .fixtures import write
from .helpers import cli


def test_rates_by_type_and_sense():
    doc = spacy.blank("en")("It rained,  so we left.\n\nNobody there cared.")
    for sense, kind in [
        ("Contingency.Cause.Result", "Explicit"),
        (["Contingency.Purpose", "Temporal"], "AltLexC"),
        ("Own", None),
        (None, "EntRel"),
        (None, "NoRel"),
    ]:
        add_relation(doc, doc[:2], doc[5:7], sense=sense, type=kind)
    profile = cohesion(doc)
    assert {label: rate for label, rate in profile.items() if rate} == {
        **{"words": 8, "relations": 4, "all": 500, "Contingency": 250},
        **dict.fromkeys(["Explicit", "AltLex", "EntRel", "Own"], 125),
        **dict.fromkeys(["Contingency.Cause", "Contingency.Purpose"], 125),
    }
    assert cohesion(spacy.blank("en")("")) == dict.fromkeys(profile.keys() - {"Own"}, 0)


def test_one_table_for_a_folder(saved_parser, tmp_path):
    write(tmp_path / "texts" / "=a.txt", "We went home because a storm had come.")
    write(tmp_path / "texts" / "b.txt", "The shop and the road closed.")
    command = ("cohesion", tmp_path / "texts", "--model", saved_parser)
    done = cli(*command, "-o", tmp_path / "out.csv")
    assert done.code == 0, done.err
    a, b = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (a["doc"], a["words"], a["Contingency.Cause"]) == ("'=a.txt", "8", "125.0")
    assert (b["doc"], b["relations"], b["Contingency.Cause"]) == ("b.txt", "0", "0.0")
    assert a["Comparison.Contrast"] == "0.0" and "Expansion" not in a

    assert cli(*command, "--threshold", 1).out.splitlines()[3].split()[:3] == ["=a.txt", "8", "0.0"]

    (tmp_path / "texts" / "c.txt").write_bytes("café".encode("latin-1"))
    done = cli(*command)
    assert done.code == 3 and "c.txt" in done.err
    assert done.out.splitlines()[3].split()[:3] == ["=a.txt", "8", "125.0"]
    assert "Explicit" in done.out and max(map(len, done.out.splitlines())) <= 80


def test_an_output_that_is_no_table_is_refused(tmp_path):
    done = cli("cohesion", write(tmp_path / "a.txt", "It rained."), "-o", tmp_path / "out.json")
    assert done.code == 1 and ".csv" in done.err
