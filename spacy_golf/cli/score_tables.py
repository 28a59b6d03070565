"""What `evaluate` prints."""

from typing import Any

from ..hierarchy import CONNECTIVE
from ..scoring.intervals import wilson_interval
from .output import percent, print_table

_MEASURES = {
    "connectives": "connectives",
    "arguments_exact": "exact arguments",
    "arguments_overlap": "overlapping arguments",
    "type": "with the type",
    "relation": "with type and sense",
}
_JOINT_SCORES = {
    "golf_top_sec": "Top-Sec (both right)",
    "golf_top_sec_conn": "Top-Sec-Conn (all three right)",
}


def print_scores(scores: dict[str, Any], levels: list[str]) -> None:
    names = {
        f"golf_{level}_{key}": f"{level} {metric}"
        for level in levels
        for key, metric in (("acc", "accuracy"), ("f", "macro-F1"))
    }
    print_table(
        ("", "any gold sense", "first gold sense"),
        [
            (name, percent(scores[key]), percent(scores.get(f"{key}_first")))
            for key, name in (names | _JOINT_SCORES).items()
            if key in scores
        ],
    )
    if "golf_valid_paths" in scores:
        print(f"Predictions that are a valid path: {percent(scores['golf_valid_paths'])}%\n")
    if "golf_calibration_error" in scores:
        print(f"Expected calibration error: {scores['golf_calibration_error']:.3f}\n")
    if "golf_type_acc" in scores:
        print(f"Given the right type: {percent(scores['golf_type_acc'])}%\n")
    for level in levels:
        per_label = scores.get(f"golf_{level}_per_type")
        if per_label and level != CONNECTIVE:
            print_table(
                (level, "P", "R", "F1", "gold", "R, 95% interval"),
                [
                    (label, *_prf(row), _range(wilson_interval(row["r"], row["n"])))
                    for label, row in per_label.items()
                ],
            )
    _print_genres(scores["breakdown"])
    if "surface" in scores:
        print_table(
            ("Arguments with", "top accuracy", "second accuracy"),
            [(name, *map(percent, each.values())) for name, each in scores["surface"].items()],
        )


def _print_genres(levels: dict[str, Any]) -> None:
    columns = [[("all", each["all"]), *each["per_genre"].items()] for each in levels.values()]
    rows = [
        (
            cells[0][0],
            cells[0][1]["n"],
            *(f"{percent(cell['acc'])} ({_range(cell['interval'])})" for _, cell in cells),
        )
        for cells in zip(*columns, strict=True)
    ]
    header = ("genre", "gold", *(f"{level} accuracy (95% interval)" for level in levels))
    print_table(header, rows if len(rows) > 2 else rows[:1])


def _range(interval: list[float]) -> str:
    return "-".join(f"{100 * edge:.0f}" for edge in interval)


def print_parsing(found: dict[str, Any]) -> None:
    print_table(
        ("", "P", "R", "F1", "gold"),
        [(name, *_prf(found["all"][key])) for key, name in _MEASURES.items()],
    )
    if sure := found.get("probability"):
        print(f"Precision of the surest third: {percent(sure['surest_third_precision'])}%")
        print(f"Calibration error of `probability`: {sure['calibration_error']:.3f}\n")
    measures = [key for key in _MEASURES if key != "relation"]
    for group in ("type", "genre"):
        print_table(
            (group, "P", "R", "F1", "gold", *(f"{_MEASURES[key]} F1" for key in measures)),
            [
                (name, *_prf(each["relation"]), *(_f1(each[key]) for key in measures))
                for name, each in found[f"per_{group}"].items()
            ],
            f"The whole relation, by {group}",
        )


def _prf(row: dict[str, Any]) -> list[object]:
    return [*(percent(row[key]) for key in "prf"), row["n"]]


def _f1(row: dict[str, Any]) -> str:
    return percent(row["f"]) if row["n"] else ""
