import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support

from spacy_golf.hierarchy import Hierarchy
from spacy_golf.scoring import Outcome, level_answers, score_outcomes
from spacy_golf.scoring.bootstrap import paired_bootstrap
from spacy_golf.scoring.calibration import calibration_bins, calibration_error

HIERARCHY = Hierarchy(["A.x", "A.y", "B.z"], {"so": ["A"], "but": ["B.z"]})
PATHS = st.tuples(*(st.sampled_from(labels) for labels in HIERARCHY.levels.values()))
OUTCOMES = st.lists(st.builds(Outcome, PATHS, st.lists(PATHS, min_size=1, max_size=2)), min_size=1)


@given(OUTCOMES)
def test_scores_equal_scikit_learns(outcomes):
    scores = score_outcomes(outcomes, HIERARCHY)
    for n, level in enumerate(HIERARCHY.levels):
        predicted = [o.predicted[n] for o in outcomes]
        first = [o.golds[0][n] for o in outcomes]
        either = [o.golds[-1 if o.golds[-1][n] == o.predicted[n] else 0][n] for o in outcomes]
        for suffix, gold in (("", either), ("_first", first)):
            assert scores[f"golf_{level}_acc{suffix}"] == pytest.approx(
                accuracy_score(gold, predicted)
            )
            macro = f1_score(gold, predicted, average="macro")
            assert scores[f"golf_{level}_f{suffix}"] == pytest.approx(macro)
        table = precision_recall_fscore_support(either, predicted, zero_division=0)
        for key, column in zip("prfn", table, strict=True):
            ours = [row[key] for row in scores[f"golf_{level}_per_type"].values()]
            assert ours == pytest.approx(list(column))


def test_top_sec_means_both_right_and_valid_paths_stand_apart():
    gold = [("A", "A.x", "so")]
    answers = [("A", "A.x", "so"), ("A", "A.x", "but"), ("A", "A.y", "so"), ("B", "B.z", "but")]
    scores = score_outcomes([Outcome(answer, gold) for answer in answers], HIERARCHY)
    joint = [scores[f"golf_{key}"] for key in ("top_sec", "top_sec_conn", "valid_paths")]
    assert joint == [0.5, 0.25, 0.75]


def test_a_level_without_gold_is_not_counted():
    answer = ("A", "A.x", "so")
    outcomes = [Outcome(answer, [("A", None, None)]), Outcome(answer, [("A", "A.x", None)])]
    scores = score_outcomes(outcomes, HIERARCHY)
    assert scores["golf_second_acc"] == 1 and "golf_connective_acc" not in scores


@given(OUTCOMES)
def test_the_bootstrap_measures_as_the_scorer_does(outcomes):
    answers, scores = level_answers(outcomes, 1), score_outcomes(outcomes, HIERARCHY)
    accuracy, macro = paired_bootstrap(answers, answers, samples=5, seed=0)
    assert (accuracy.first, macro.first) == pytest.approx(
        (scores["golf_second_acc"], scores["golf_second_f"])
    )
    assert (accuracy.low, accuracy.high, accuracy.p_value) == (0, 0, 1)


def test_the_bootstrap_is_close_to_the_normal_approximation():
    right, wrong = ("a", "a"), ("a", "b")
    first, second = [right] * 340 + [wrong] * 60, [wrong] * 40 + [right] * 360
    accuracy = paired_bootstrap(first, second, samples=4000, seed=0)[0]
    # The gap is 0.05 and its standard error 0.0249.
    assert (accuracy.low, accuracy.high) == pytest.approx((0.001, 0.099), abs=0.005)
    assert accuracy.p_value == pytest.approx(0.05, abs=0.015)


def test_calibration_error_weighs_bins_by_size():
    judged = [(1.0, True), (1.0, True), (1.0, False), (0.5, True)]
    assert calibration_error(calibration_bins(judged)) == pytest.approx((3 * 1 / 3 + 0.5) / 4)
