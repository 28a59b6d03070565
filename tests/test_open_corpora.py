"""The readers against counts that were measured independently."""

from collections import Counter

import pytest
import spacy

from spacy_golf.corpora.conversion import read_corpus
from spacy_golf.corpora.delimited import held
from spacy_golf.corpora.disrpt import read_rels
from spacy_golf.corpora.documents import ReadOptions
from spacy_golf.hierarchy import Label, load_hierarchy
from spacy_golf.writers.disrpt_labels import LabelVocabulary

SPLITS = ("train", "dev", "test", "test2")
NLP = spacy.blank("xx")


def relations(corpus, **wanted):
    return [
        relation
        for document, doc in corpus.docs
        if all(getattr(document, key) == value for key, value in wanted.items())
        for relation in doc._.discourse_relations
    ]


def implicit(corpus, **wanted):
    return [r for r in relations(corpus, **wanted) if r.gold.type == "Implicit"]


@pytest.fixture(scope="module")
def gdtb(shared):
    return read_corpus(shared / "corpora" / "gum", NLP)


def test_gdtb_counts(gdtb):
    assert len(relations(gdtb)) + len(gdtb.dropped) == 16293
    assert [sum(d.split == split for d, _ in gdtb.docs) for split in SPLITS] == [177, 30, 30, 26]
    golds = [[r.gold for r in implicit(gdtb, split=split)] for split in SPLITS]
    assert [len(each) for each in golds] == [3347, 556, 571, 305]
    golf = load_hierarchy("pdtb3")
    assert [sum(golf.covers(g.labels[0]) for g in each) for each in golds] == [3333, 547, 567, 300]
    assert Counter(gold.second for gold in golds[0])["Comparison.Concession"] == 59
    assert sum(len(r.arg1_parts + r.arg2_parts) > 2 for r in implicit(gdtb)) == 47


def test_gdtb_text_is_natural(gdtb, shared):
    for document, doc in gdtb.docs:
        lines = (shared / "corpora/gum/dep" / f"{document.id}.conllu").read_text().split("\n")
        expected = [
            line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")
        ]
        assert [sentence.text.strip() for sentence in doc.sents] == expected
        assert document.text.count("\n\n") == lines.count("# newpar") - (
            "# newpar" in lines[: lines.index(f"# text = {expected[0]}")]
        )
    for relation in relations(gdtb):
        if relation.gold.type == "Explicit" and relation.connective_parts:
            assert relation.connective.lower().replace(" ", "") == relation.gold.connective.replace(
                " ", ""
            )


def test_ted_mdb(shared):
    corpus = read_corpus(shared / "corpora" / "ted-mdb", NLP)
    counts = {
        "German": (567, 214),
        "Lithuanian": (758, 246),
        "Polish": (579, 201),
        "Turkish": (823, 226),
    }
    for language, (rows, implicit_rows) in counts.items():
        dropped = [row for row in corpus.dropped if language in row.place]
        assert len(relations(corpus, genre=language)) + len(dropped) == rows
        assert len(implicit(corpus, genre=language)) == implicit_rows
    # 19 rows have a second label, but in one it is Hypophora, which is no sense.
    assert sum(len(r.gold.senses) > 1 for r in implicit(corpus, genre="Turkish")) == 18
    full = load_hierarchy("pdtb3-full")
    assert [s for r in relations(corpus) for s in r.gold.senses if not full.covers(Label(s))] == []


@pytest.mark.parametrize(
    ("name", "rows", "implicit_rows"),
    [
        ("2025/eng.pdtb.gum_dev.rels", 1702, 587 - 31),
        ("2025/eng.pdtb.gentle_test.rels", 790, 305),
        ("2025/por.pdtb.tedm_dev.rels", 190, 92),
        ("2023/tur.pdtb.tedm_dev.rels", 213, 0),
    ],
)
def test_disrpt(shared, name, rows, implicit_rows):
    corpus = read_corpus(shared / "corpora" / "disrpt" / name, NLP)
    assert (len(relations(corpus)) + len(corpus.dropped), len(implicit(corpus))) == (
        rows,
        implicit_rows,
    )
    assert not any("<*>" in document.text for document, _ in corpus.docs)
    assert {r.gold.top for r in implicit(corpus)} - {None} <= set(
        load_hierarchy("pdtb3").levels["top"]
    )
    if "tur" in name:
        assert sum(len(r.arg1_parts + r.arg2_parts) > 2 for r in relations(corpus)) == 13


def test_gums_own_rels_files(shared):
    corpus = read_corpus(shared / "corpora/gum/rst/gdtb/disrpt", NLP)
    assert {document.id for document, _ in corpus.docs} == {"GUM_bio_byron"}
    assert {row.reason for row in corpus.dropped} == {"the text is replaced by underscores"}


def test_every_row_of_every_disrpt_file_is_kept_unless_its_text_is_unusable(shared):
    files = sorted((shared / "corpora" / "disrpt").rglob("*.rels"))
    assert files
    for file in files:
        corpus = read_corpus(file, NLP)
        golds = [relation.gold for relation in relations(corpus)]
        assert len(golds) + len(corpus.dropped) == file.read_bytes().rstrip().count(b"\n"), file
        assert {row.reason for row in corpus.dropped} <= {"the text is replaced by underscores"}
        if ".pdtb." not in file.name:
            assert all(gold.sense and gold.type is None for gold in golds), file


def test_right_senses_get_the_shared_tasks_labels(shared):
    for file in (shared / "corpora" / "disrpt").rglob("*.rels"):
        rows = held(read_rels(file, ReadOptions())).rows
        pairs = [(cells[-2], cells[-1]) for _, cells in rows]
        single = {pair for pair in pairs if ";" not in pair[0]}
        learnt = LabelVocabulary(pairs, is_2025=False)
        assert {(sense, learnt.label_of(sense)) for sense, _ in single} == single, file
        if ".pdtb." in file.name:
            # With the labels hidden, as in a test set. Two of LUNA's senses are not the PDTB's.
            blind = LabelVocabulary((), is_2025=file.parent.name == "2025")
            wrong = {sense for sense, label in single if blind.label_of(sense) != label}
            assert wrong <= {"interrupted", "repetition"}, file
