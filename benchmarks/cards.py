"""The manual's tables of scores, from the shipped models' cards."""

import json
from functools import reduce
from operator import getitem
from typing import Literal

import typer
from measuring import print_table

from spacy_golf.store.shipped import SHIPPED

_MODELS = ("en_fast", "en_base", "en_large")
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
        "– calibration error": "implicit/golf_calibration_error",
        "Explicit, second level": "explicit/golf_second_acc",
    },
}


def main(table: Literal["found", "labelled"]) -> None:
    cards = [json.loads((SHIPPED / name / "card.json").read_text("utf-8")) for name in _MODELS]
    columns = [card["scores"][corpus] for corpus in _CORPORA for card in cards]
    header = [
        f"{x}: " * (n == 0) + f"`{m}`" for x in _CORPORA.values() for n, m in enumerate(_MODELS)
    ]
    print_table(
        ["", *header],
        (
            [name, *(f"{100 * reduce(getitem, path.split('/'), x):.1f}" for x in columns)]
            for name, path in _TABLES[table].items()
        ),
    )


if __name__ == "__main__":
    typer.run(main)
