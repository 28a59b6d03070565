"""Write out the excerpts whose implicit relations a model is least sure of, to be labelled.

Each gap between sentences is marked with its number, and keys.tsv gives each number's key.
"""

import random
from pathlib import Path
from statistics import fmean

import typer
from gaps import Gap, gaps_of
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.training.excerpt_files import read_excerpts
from spacy_golf.training.excerpts import Edit, Excerpt

_FEWEST_GAPS = 3
_SHEET_EXCERPTS = 420


def open_gaps(excerpt: Excerpt, parsed: Doc) -> dict[Gap, float]:
    """Those that no signal crosses, each with the model's confidence in its sense."""
    found = {}
    for gap in gaps_of(excerpt):
        crossing = [
            relation
            for relation in parsed._.discourse_relations
            if relation.arg1.end_char <= gap.after[0] <= relation.arg2.start_char < gap.after[1]
        ]
        if not any(relation.connective_parts for relation in crossing):
            found[gap] = max((relation.confidence for relation in crossing), default=0.5)
    return found


def main(
    excerpts: Path, output: Path, model: str = "en_base", per_genre: int = 360, share: float = 0.7
) -> None:
    nlp, chance = load_pipeline(model, min_probability=0.0)[0], random.Random(0)
    drawn = []
    for genre in sorted(excerpts.iterdir()):
        fitting = [x for x in read_excerpts(genre) if len(list(gaps_of(x))) >= _FEWEST_GAPS]
        drawn += chance.sample(fitting, min(per_genre, len(fitting)))
    chance.shuffle(drawn)
    for n, some in enumerate(minibatch(drawn, _SHEET_EXCERPTS)):
        parsed = zip(some, nlp.pipe(each.text for each in some), strict=True)
        found = [(excerpt, gaps) for excerpt, doc in parsed if (gaps := open_gaps(excerpt, doc))]
        found.sort(key=lambda each: fmean(each[1].values()))
        keys: list[str] = []
        texts = []
        for excerpt, gaps in found[: round(share * len(found))]:
            marks = [
                Edit(gap.after[0], gap.after[0], f"⟦{number}⟧ ")
                for number, gap in enumerate(gaps, start=len(keys) + 1)
            ]
            keys += [gap.key(excerpt.text) for gap in gaps]
            texts.append(" ¶ ".join(filter(None, excerpt.edited(marks).text.splitlines())))
        folder = output / str(n)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "sheet.txt").write_text("\n\n".join(texts), encoding="utf-8")
        (folder / "keys.tsv").write_text("".join(f"{i}\t{x}\n" for i, x in enumerate(keys, 1)))


if __name__ == "__main__":
    typer.run(main)
