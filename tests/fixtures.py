"""Small corpora of our own sentences, in each format. No LDC release was at hand."""

import csv
import json

from spacy.vocab import Vocab

from spacy_golf.relations.docbin import read_docs

from .helpers import PAIRS, cli

RAW = ".START\n\nIt isn\xd5t far. The bus, we heard, was late because it snowed.\n"
SECTIONS = {"02": "train", "00": "dev", "21": "test"}
RELS_HEADER = "doc unit1_toks unit2_toks unit1_txt unit2_txt dir orig_label label".replace(
    " ", "\t"
)


def span(text, *pieces):
    return ";".join(f"{text.index(piece)}..{text.index(piece) + len(piece)}" for piece in pieces)


def record(length, fields):
    return [fields.get(n, "") for n in range(length)]


def annotator_row(kind, arg1, arg2, more=()):
    return "|".join(record(34, {0: kind, 14: arg1, 20: arg2, **dict(more)})) + "\n"


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def make_pdtb3(folder):
    far, late = span(RAW, "It isn\xd5t far"), span(RAW, "The bus", "was late")
    senses = {
        7: "but",
        8: "Comparison.Concession.Arg2-as-denier",
        9: "Comparison.Contrast",
        10: "then",
        11: "Temporal.Asynchronous.Precedence",
    }
    because = {1: span(RAW, "because"), 7: "because", 8: "Contingency.Cause.Reason"}
    rows = [
        annotator_row("Implicit", far, late, senses),
        annotator_row("Explicit", late, span(RAW, "it snowed"), because),
        annotator_row("Implicit", late, far, {7: "or", 8: "Expansion.Disjunction"}),
        annotator_row("EntRel", far, span(RAW, "we heard")),
    ]
    for section in [*SECTIONS, "24"]:
        write(folder / "data/raw" / section / f"wsj_{section}01", RAW, "latin-1")
        write(folder / "data/gold" / section / f"wsj_{section}01", "".join(rows))
    return folder


def pdtb2_records(section, as_csv):
    """The same three relations in either layout."""
    total, text, head, arg1, arg2, gap = (57, 6, 9, 24, 36, 3) if as_csv else (48, 5, 8, 22, 32, 2)
    labels = ["so", "then", "Contingency.Cause.Result", "Expansion.List", "Temporal.Synchrony"]
    rows = [
        {0: "Implicit", **dict(enumerate(labels, start=head + 1))},
        {0: "Explicit", 3: "40..45", text: "Since", head: "since", head + 3: "Contingency.Cause"},
        {0: "Implicit", head + 1: "but", head + 3: "Comparison"},
    ]
    common = {1: section, 2: "01", arg1: "0..7;19..27", arg2: "46..58"}
    common |= {arg1 + gap: "The bus was late", arg2 + gap: "it isn\xd5t far"}
    return [record(total, common | row) for row in rows]


def make_pdtb2(folder):
    for section in SECTIONS:
        lines = "".join("|".join(row) + "\n" for row in pdtb2_records(section, as_csv=False))
        write(folder / section / f"wsj_{section}01.pipe", lines, "latin-1")
    return folder


def make_pdtb2_csv(folder):
    header = record(57, {0: "Relation", 1: "Section", 2: "FileNumber", 12: "ConnHeadSemClass1"})
    rows = [row for section in SECTIONS for row in pdtb2_records(section, as_csv=True)]
    with write(folder / "pdtb2.csv", "").open("w", encoding="latin-1", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return folder


def make_conll16(folder, with_raw):
    text = "We left because it rained."

    def part(words):
        start = text.index(words)
        return {"RawText": words, "CharacterSpanList": [[start, start + len(words)]]}

    line = {"DocID": "wsj_2201", "ID": 1, "Type": "Explicit", "Sense": ["Contingency.Cause.Reason"]}
    line |= {"Arg1": part("We left"), "Arg2": part("it rained"), "Connective": part("because")}
    write(folder / "relations.json", json.dumps(line) + "\n")
    if with_raw:
        write(folder / "raw" / "wsj_2201", text)
    return folder


def make_gum(folder):
    """A document per split of the toy pairs, each pair a paragraph."""
    splits = [*SECTIONS.values(), "test2"]
    for split in splits:
        name, words, conllu, rows = f"GUM_news_{split}", [], [], []
        for first, second, sense, connective in PAIRS:
            conllu.append("# newpar")
            spans = []
            for sentence in (first, second):
                tokens = [*sentence[:-1].split(), "."]
                start = len(" ".join([*words, ""]))
                words += tokens
                spans.append(f"{start}..{len(' '.join(words))}")
                for n, token in enumerate(tokens, start=1):
                    misc = "SpaceAfter=No" if n == len(tokens) - 1 else "_"
                    conllu.append("\t".join([str(n), token, *"_" * 7, misc]))
                conllu.append("")
            rows.append(annotator_row("Implicit", *spans, {7: connective, 8: sense}))
        write(folder / "dep" / f"{name}.conllu", "\n".join(conllu))
        write(folder / "rst/gdtb/pdtb/raw/00" / name, " ".join(words))
        write(folder / "rst/gdtb/pdtb/gold/00" / name, "".join(rows))
    write(folder / "splits.md", "".join(f"## {s}\n  * GUM_news_{s}\n" for s in splits))
    return folder


def converted(source, output, *options):
    """The relations of each split, and the command's result."""
    done = cli("convert", source, output, *options)
    assert done.code == 0, done.err
    return {file.stem: relations_in(file) for file in output.glob("*.spacy")}, done


def relations_in(file):
    return [r for doc in read_docs(file, Vocab()) for r in doc._.discourse_relations]


def summary(relation):
    labels = [tuple(label) for label in relation.gold.labels] if relation.gold else []
    return relation.arg1_text, relation.arg2_text, labels
