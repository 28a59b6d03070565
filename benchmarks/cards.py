"""The manual's tables of scores, from the shipped models' cards."""

import json
from functools import reduce
from operator import getitem
from statistics import fmean
from typing import Any, Literal

import typer
from measuring import print_table

from spacy_golf.store.shipped import SHIPPED

_MODELS = ("en_fast", "en_base", "en_large", "xx_base")
_CORPORA = {"gdtb": "GDTB", "gentle": "GENTLE"}
_TABLES = {
    "found": {
        "Connectives": "raw-text/all/connectives/f",
        "Exact arguments": "raw-text/all/arguments_exact/f",
        "Whole relation": "raw-text/all/relation/f",
        **{
            f"– {kind}": f"raw-text/per_type/{kind}/relation/f"
            for kind in ("Explicit", "Implicit", "AltLex", "Hypophora")
        },
    },
    "labelled": {
        "Implicit, top level": "implicit/golf_top_acc",
        "Implicit, second level": "implicit/golf_second_acc",
        "– macro-F1": "implicit/golf_second_f",
        "– F1 of Comparison": "implicit/golf_top_per_type_first/Comparison/f",
        "– calibration error": "implicit/golf_calibration_error",
        "Explicit, second level": "explicit/golf_second_acc",
    },
    "languages": {
        "From raw text: connective F1": "raw-text/all/connectives/f",
        "– whole-relation F1": "raw-text/all/relation/f",
        "On gold arguments: explicit, second level": "explicit/golf_second_acc",
        "– implicit, second level": "implicit/golf_second_acc",
    },
}


def figure(scores: Any, path: str) -> float:
    return reduce(getitem, path.split("/"), scores)


def main(table: Literal["found", "labelled", "languages"]) -> None:
    cards = {x: json.loads((SHIPPED / x / "card.json").read_text("utf-8")) for x in _MODELS}
    if table == "languages":
        languages = cards["xx_base"]["languages"]
        columns = [(name, [scores]) for name, scores in languages.items()]
        columns.append(("Mean", list(languages.values())))
    else:
        columns = [
            (f"{title}: " * (name == _MODELS[0]) + f"`{name}`", [card["scores"][corpus]])
            for corpus, title in _CORPORA.items()
            for name, card in cards.items()
        ]
    print_table(
        ["", *(title for title, _ in columns)],
        (
            [name, *(f"{100 * fmean(figure(x, path) for x in each):.1f}" for _, each in columns)]
            for name, path in _TABLES[table].items()
        ),
    )


if __name__ == "__main__":
    typer.run(main)
