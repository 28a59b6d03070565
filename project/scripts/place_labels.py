"""Find the gaps of labelled/gaps/ in the open text, and write their excerpts with the labels."""

import csv
from dataclasses import replace
from pathlib import Path
from typing import Any

import srsly
import typer
from gaps import Gap, gaps_of

from spacy_golf.relations import Record
from spacy_golf.training.excerpt_files import SUFFIX, read_excerpts, write_excerpts

LABELLED = Path(__file__).parent.parent / "labelled"
_SECOND_SHARE = 0.4


def labelled(gap: Gap, row: dict[str, str], senses: Any) -> Record:
    sense, connective = senses[row["label"]]
    if not row["second"]:
        return gap.record({sense: 1}, connective)
    return gap.record({sense: 1 - _SECOND_SHARE, senses[row["second"]][0]: _SECOND_SHARE})


def main(excerpts: Path, output: Path, labels: Path = LABELLED / "gaps") -> None:
    senses = srsly.read_yaml(LABELLED / "senses.yml")
    tables = (file.read_text("utf-8").splitlines() for file in sorted(labels.glob("*.tsv")))
    rows = {row["key"]: row for lines in tables for row in csv.DictReader(lines, delimiter="\t")}
    wanted, made = len(rows), []
    for excerpt in read_excerpts(excerpts):
        found = ((gap, rows.pop(gap.key(excerpt.text), None)) for gap in gaps_of(excerpt))
        if records := [labelled(gap, row, senses) for gap, row in found if row]:
            made.append(replace(excerpt, records=records, is_partial=True))
    write_excerpts(output / f"labelled{SUFFIX}", made)
    print(f"Found {wanted - len(rows):,} of {wanted:,} model-labelled gaps")


if __name__ == "__main__":
    typer.run(main)
