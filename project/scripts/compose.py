"""Compose documents from the model-written sentences, in forms that GDTB seldom has.

They are alternative wordings, clauses run together, and lists of reasons.
"""

import csv
import random
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import spacy
import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_golf import add_relation
from spacy_golf.encoder.normalize import lower_first, upper_first
from spacy_golf.relations.docbin import write_docs

PROJECT = Path(__file__).resolve().parent.parent
REASON = "Contingency.Cause.Reason"
# A sentence with one of these may hold a relation of its own, which nobody has labelled.
_MAY_RELATE = re.compile(
    r"[,;:*<\[{]|\b(and|but|or|so|if|as|to|by|when|while|because|since|until|before|after|then|also"
    r"|though|although|once|still|instead|without|unless|whenever|yet|later|too)\b",
    re.IGNORECASE,
)
_RUN_TOGETHER = [
    *("<{A};> [{b}.]", "<{A}:> [{b}.]", "<{A}> - [{b}.]", "<{A}> [{b}]"),
    *["<{A},> [{b}.]"] * 3,
    # Without these, sentences in this style would never be related unless a signal says so.
    *["<{A}.> [{B}.]"] * 2,
]
_JOINED_SENSES = (REASON, REASON, "Contingency", "Comparison", "Expansion", "Temporal")
_LEAD_INS = ("*because*:", "*because*:", "*because*", "*for these reasons*:")
_PART = re.compile(r"<([^>]*)>|\[([^\]]*)\]|\*([^*]*)\*|([^<\[*]+)")


class Paragraph(NamedTuple):
    marked: str
    sense: str
    connective: str | None = None


def read_table(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8", newline="") as opened:
        return list(csv.DictReader(opened, delimiter="\t", quoting=csv.QUOTE_NONE))


def filled(frame: str, **fields: str) -> str:
    cases = {name.capitalize(): upper_first(text) for name, text in fields.items()}
    return frame.format(**cases, **{name: lower_first(text) for name, text in fields.items()})


def paragraphs(written: Path, chance: random.Random) -> Iterator[Paragraph]:
    frames: Any = srsly.read_yaml(PROJECT / "wordings.yml")
    events = read_table(PROJECT / "events.tsv")
    pairs = [
        row
        for row in read_table(written)
        if all(row[x].endswith(".") and not _MAY_RELATE.search(row[x]) for x in ("arg1", "arg2"))
    ]

    def draw(sense: str) -> dict[str, str]:
        row = chance.choice([row for row in pairs if row["sense"].startswith(sense)] or pairs)
        return row | {"a": row["arg1"][:-1], "b": row["arg2"][:-1]}

    for sense, each in frames["pairs"].items():
        yield from (Paragraph(filled(frame, **draw(sense)), sense) for frame in each)
    for sense, each in frames["events"].items():
        yield from (Paragraph(filled(frame, **chance.choice(events)), sense) for frame in each)
    for frame in _RUN_TOGETHER:
        for row in map(draw, _JOINED_SENSES):
            marked = filled(frame, **row)
            marked = marked if "." in frame else marked.lower()
            yield Paragraph(marked, row["sense"], row["connective"])
    for lead_in in _LEAD_INS:
        row, form = draw(REASON), chance.choice(["{b}", "{b}", "{B}", "{B}."])
        reasons = [row, *(draw(REASON) for _ in range(chance.randint(1, 2)))]
        items = "".join(f"\n- [{filled(form, **each)}]" for each in reasons)
        yield Paragraph(f"<{row['a']}> {lead_in}{chance.choice(['', chr(10)])}{items}", REASON)


def compose(nlp: Language, some: list[Paragraph]) -> Doc:
    text, relations = "", []
    for paragraph in some:
        parts = [
            (match.lastindex, match[match.lastindex or 0])
            for match in _PART.finditer(paragraph.marked)
        ]
        starts = accumulate((len(part) for _, part in parts), initial=len(text))
        placed = [
            (role, at, at + len(part)) for (role, part), at in zip(parts, starts, strict=False)
        ]
        relations.append([[(a, b) for role, a, b in placed if role == n] for n in (1, 2, 3)])
        text += "".join(part for _, part in parts) + "\n\n"
    doc = nlp.make_doc(text.rstrip())
    for (arg1, arg2, signal), (marked, sense, connective) in zip(relations, some, strict=True):
        kind = "Explicit" if "*because*" in marked else "AltLex" if signal else "Implicit"
        add_relation(
            doc, arg1, arg2, connective_parts=signal, type=kind, sense=sense, connective=connective
        )
    doc._.golf_meta = {"id": "composed", "genre": "written"}
    return doc


def main(output: Path, rounds: int = 6, written: Path = PROJECT / "written" / "train.tsv") -> None:
    nlp, chance = spacy.blank("en"), random.Random(0)
    made = [each for _ in range(rounds) for each in paragraphs(written, chance)]
    chance.shuffle(made)
    write_docs(output, (compose(nlp, some) for some in minibatch(made, 3)))
    print(f"Wrote {len(made)} model-written relations to {output}")


if __name__ == "__main__":
    typer.run(main)
