import re

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_golf.hierarchy import (
    MISSING,
    Hierarchy,
    Label,
    decode_paths,
    load_hierarchy,
    path_scores,
)

SENSES = st.lists(
    st.lists(st.sampled_from("abc"), min_size=1, max_size=5).map(".".join), min_size=1
)


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("pdtb2", [4, 11]),
        ("pdtb3", [4, 14]),
        ("pdtb2-full", [4, 16, 30]),
        ("pdtb3-full", [4, 23, 36]),
    ],
)
def test_inventories(name, sizes):
    assert load_hierarchy(name).sizes == sizes


def test_a_leaf_stands_for_itself_and_a_short_label_is_missing_below():
    hierarchy = Hierarchy(["A.x.one", "A.x.two", "B"])
    assert hierarchy.path(Label("B")) == ["B", "B", "B"]
    assert hierarchy.path(Label(" a . X ")) == ["A", "A.x", None]
    assert hierarchy.ids(hierarchy.path(Label("A.x.other"))) == [0, 0, MISSING]
    assert hierarchy.covers(Label("A.x.other")) and not hierarchy.covers(Label("A.y"))


def test_case_and_spaces_never_make_a_new_class():
    labels = [Label("Cause.Main reason", "So"), Label("cause. main  Reason ", " so ")]
    hierarchy = Hierarchy.from_labels(labels).with_connectives_of(labels)
    assert list(hierarchy.levels.values()) == [("Cause",), ("Cause.Main reason",), ("so",)]


def test_composed_and_decomposed_accents_are_one_class():
    assert Hierarchy(["R\u00e9sultat", "Re\u0301sultat"]).sizes == [1]


def test_a_file_with_several_parents(tmp_path):
    file = tmp_path / "senses.yaml"
    text = "senses: [A.x, B.y]\r\nalso_under: {A.x: B}\r\nconnectives: {no: [A.x, B], on: B.y}\r\n"
    file.write_text(text, encoding="utf-8-sig", newline="")
    hierarchy = load_hierarchy(file)
    assert hierarchy.is_valid(["B", "A.x", "no"]) and hierarchy.is_valid(["B", "B.y", "no"])
    assert not hierarchy.is_valid(["A", "B.y", "no"]) and not hierarchy.is_valid(["A", "A.x", "on"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- A.x", "expected the keys senses"),
        ("senses: [A.x\nB", "not valid YAML"),
        ("senses: [A..x]", "empty part"),
        ("senses: [A.x]\nconnectives: {so: A.z}", "unknown sense 'A.z'"),
        ("senses: [A.x]\nroles: {A.z: [a, b]}", "unknown sense 'A.z'"),
        ("senses: [A.x]\nroles: {A.x: [a, a]}", "two different roles"),
        ("senses: [A.x]\nroles: {A.x: [a]}", "two different roles"),
        ("senses: [A.x]\nroles: {A.x: a}", "roles.A.x"),
        ("senses: [A.x]\nformat_version: 99", "Upgrade"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, text, cause):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(ValueError, match=f"bad.yaml.*{cause}"):
        load_hierarchy(tmp_path / "bad.yaml")


def test_the_pdtbs_roles_agree_with_the_senses_names():
    hierarchy = load_hierarchy("pdtb3-full")
    named = {"cond": "condition", "negCond": "condition", "denier": "denial", "excpt": "exception"}
    named |= {"instance": "example", "subst": "chosen"}
    directed = [re.search(r"Arg(\d)-as-(\w+)|$", sense) for sense in hierarchy.senses]
    assert sum(bool(match[0]) for match in directed) == 19
    for match in directed:
        if match[0]:
            role = hierarchy.roles_of(match.string)[int(match[1]) - 1]
            assert role == named.get(match[2], match[2])
    assert {sense.split(".")[1] for sense in hierarchy.senses if not hierarchy.roles_of(sense)} == {
        *("Synchronous", "Contrast", "Similarity", "Conjunction", "Disjunction", "Equivalence")
    }


def test_roles_are_inherited_and_cut_with_their_sense():
    hierarchy = Hierarchy(["A.x.one", "A.x.two"], roles={"a.X": ["p", "q"], "A.x.two": ["q", "p"]})
    found = [hierarchy.roles_of(sense) for sense in ("A", "A.x.one", "A.x.two")]
    assert found == [(), ("p", "q"), ("q", "p")]
    assert hierarchy.cut(2).roles == {"A.x": ["p", "q"]}


def test_path_scores_of_the_papers_example_and_of_a_missing_level():
    scores = path_scores(numpy.array([[0, 0, 0], [0, 0, 1], [0, 0, MISSING]]))
    assert scores[0, 1] == pytest.approx((1 + 1 + 0 + 1 + 1 / 2 + 2 / 3) / 6)
    assert scores[2, 2] == 1


@given(SENSES, st.integers(0, 100))
def test_decoding_gives_a_valid_path_at_any_depth(senses, seed):
    hierarchy = Hierarchy(senses, {"so": senses[:1], "but": senses[-1:]})
    random = numpy.random.default_rng(seed)
    for path in decode_paths(hierarchy, [random.random((4, size)) for size in hierarchy.sizes]):
        names = [labels[i] for labels, i in zip(hierarchy.levels.values(), path, strict=True)]
        assert hierarchy.is_valid(names)
        assert all(name.startswith(names[0]) for name in names[:-1])
