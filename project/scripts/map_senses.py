"""Turn DISRPT corpora of other frameworks into pairs with PDTB senses, by other_corpora.yml."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import srsly
import typer

from spacy_golf.corpora.disrpt import GAP, read_rels
from spacy_golf.corpora.documents import ReadOptions
from spacy_golf.encoder.normalize import normalize_argument
from spacy_golf.finder.words import UNSPACED
from spacy_golf.hierarchy import Label
from spacy_golf.relations import Gold, make_record
from spacy_golf.training.excerpt_files import SUFFIX, write_excerpts
from spacy_golf.training.excerpts import Excerpt

MAPPING: Any = srsly.read_yaml(Path(__file__).parent.parent / "other_corpora.yml")
SENSES = {label: senses.split() for senses, labels in MAPPING.items() for label in labels}
_TOKENISED = re.compile(rf"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")
# A tree also relates units with this many tokens between them, which no pair could show.
_FARTHEST = 5


def pairs(file: Path) -> Iterator[Excerpt]:
    sheet = read_rels(file, ReadOptions())
    for _, cells in sheet.rows:
        row = dict(zip(sheet.keys, cells, strict=True))
        first, second = (list(map(int, re.findall(r"\d+", row[f"unit{n}toks"]))) for n in (1, 2))
        senses = SENSES.get(row["origlabel"])
        if not (senses and first and second) or not 0 < second[0] - first[-1] <= _FARTHEST:
            continue
        arg1, arg2 = (
            _TOKENISED.sub("", normalize_argument(row[f"u{n}raw"].replace(GAP, ""))) for n in (1, 2)
        )
        text = f"{arg1}{',' if row['s1toks'] == row['s2toks'] else '.'} {arg2}."
        gold = Gold((Label(senses[-1 if row["dir"] == "1>2" else 0]),))
        record = make_record([(0, len(arg1))], [(len(arg1) + 2, len(text) - 1)], gold=gold)
        sentences = [0] if row["s1toks"] == row["s2toks"] else [0, len(arg1) + 2]
        yield Excerpt(text, [record], sentences, is_partial=True)


def main(disrpt: Path, output: Path, corpora: list[str], split: str = "train") -> None:
    for name in corpora:
        file = next(disrpt.rglob(f"{name}_{split}.rels"), None)
        if file is None:
            raise SystemExit(f"{disrpt} holds no {name}_{split}.rels.")
        made = list(pairs(file))
        write_excerpts(output / name / f"{split}{SUFFIX}", made)
        print(f"{len(made):6} {name}")


if __name__ == "__main__":
    typer.run(main)
