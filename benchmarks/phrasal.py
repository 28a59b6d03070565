"""Score the finder of Phrasal relations on labelled sentences, or draw sentences to label.

    python benchmarks/phrasal.py TEXTS [--set tuning] [--errors]
    python benchmarks/phrasal.py TEXTS --set tuning --draw 200

TEXTS is a folder of GENRE.jsonl.gz, whose lines are {"id", "text"}. The labels, in phrasal/*.tsv,
are model-labelled, by the finder's author. Each row is a relation, or a sentence that has none.

A label needs a word or phrase that there means "causes", "is the reason for" or "despite", and
both roles within the sentence. Hedged claims count. Denied and questioned ones do not, nor do
clauses joined by a conjunction, nor making a product. A role is a whole phrase, or the smallest
clause that the cue modifies. A relative pronoun stands for its antecedent.

Sentences have 5 to 60 words, and match NET.

The tuning set has 2,787 sentences. Three earlier held-out sets of 200 were folded into it, and the
rules were changed after each. The present held-out set shares no document with it, was labelled
with the rules frozen and unrun on it, and was scored once. No web documents were left to draw from.
"""

import argparse
import csv
import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import spacy
import srsly

from spacy_golf.finder.phrasal.finding import find_by_kind
from spacy_golf.relations import Relation

GENRES = ("news", "novels", "podcasts", "reports", "science", "textbooks", "web")
# Sentences are drawn from those that match. It was fixed before the finder's cues were written.
NET = re.compile(
    r"\b(caus(e|es|ed|ing)|because( \w+)? of|due|owing|thanks|despite|spite|notwithstanding"
    r"|regardless|result(ed|ing)|results? (in|from|of)|(lead|leads|leading|led)( \w+){0,2} to"
    r"|trigger\w*|stem(s|med|ming)? from|consequences?|reasons? (for|of|behind)|responsible"
    r"|blam\w+|attribut(ed|able)|contribut\w+ to|prompt(s|ed|ing)|spark\w*|induc(e|es|ed|ing)"
    r"|provok\w+|fuell?(ed|ing)|driven|(bring\w*|brought) (about|on)|rise to|ar[io]s\w+ (from|out)"
    r"|account(s|ed|ing)? (for|of)|explain(s|ed) (by|the|why)|in (the )?(light|view|face|wake) of"
    r"|in response to|virtue of|fear of|effects? of|die[ds]? (of|from)|forc(ed|ing))\b",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"\S.*?(?:[.!?][\"'”’)]*(?= +[\"'“‘(]?[A-Z])|(?=\n\n)|\Z)", re.DOTALL)
_WORDS = range(5, 61)
_LABELS = Path(__file__).with_suffix("")
_COLUMNS = ("cause_or_expectation", "effect_or_denial")

Range = tuple[int, int]
Texts = dict[tuple[str, str], str]


class Sentence(NamedTuple):
    file: str
    id: str
    start: int
    end: int


class Roles(NamedTuple):
    sense: str
    first: Range
    """The cause, or what raises the expectation."""
    second: Range


def read_texts(folder: Path) -> Texts:
    return {
        (genre, str(line["id"])): line["text"]
        for genre in GENRES
        for line in srsly.read_gzip_jsonl(folder / f"{genre}.jsonl.gz")
    }


def draw(texts: Texts, name: str) -> Iterator[Sentence]:
    """Genres take turns while they last. No wording comes twice, nor a document in both sets."""
    tuning = read_labels("tuning") if name != "tuning" else {}
    seen = {_text(texts, each) for each in tuning}
    used = {(each.file, each.id) for each in tuning}
    unused = {key: text for key, text in texts.items() if key not in used}
    for sentence in filter(None, chain.from_iterable(zip_longest(*_pools(unused, name)))):
        if (text := _text(texts, sentence)) not in seen:
            seen.add(text)
            yield sentence


def _pools(texts: Texts, name: str) -> list[list[Sentence]]:
    """Shuffled, by genre. A document's id decides which set may draw from it."""
    pools: dict[str, list[Sentence]] = {genre: [] for genre in GENRES}
    for (genre, id), text in texts.items():
        if zlib.crc32(id.encode()) % 2 == (name == "tuning"):
            pools[genre] += [
                Sentence(genre, id, *match.span())
                for match in _SENTENCE.finditer(text)
                if len(words := match[0].split()) in _WORDS and NET.search(" ".join(words))
            ]
    for pool in pools.values():
        random.Random(0).shuffle(pool)
    return list(pools.values())


def _text(texts: Texts, sentence: Sentence) -> str:
    return texts[sentence.file, sentence.id][sentence.start : sentence.end]


def read_labels(name: str) -> dict[Sentence, list[Roles]]:
    labels: dict[Sentence, list[Roles]] = defaultdict(list)
    with (_LABELS / f"{name}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            relations = labels[Sentence(row["file"], row["id"], *_range(row["sentence"]))]
            if row["sense"] != "-":
                relations.append(Roles(row["sense"], *(_range(row[key]) for key in _COLUMNS)))
    return labels


def find(nlp: spacy.Language, text: str, sentence: Sentence) -> Iterator[tuple[str, Roles]]:
    """The finder reads the whole paragraph. What has its cue in the sentence counts."""
    before, _, _ = text[: sentence.start].rpartition("\n\n")
    offset = len(before)
    rest, _, _ = text[sentence.end :].partition("\n\n")
    doc = nlp(text[offset : sentence.end] + rest)
    for kind, record in find_by_kind(doc):
        if sentence.start <= offset + record["connective_parts"][0][0] < sentence.end:
            roles = Relation(doc, record).roles
            names = ("cause", "effect") if "cause" in roles else ("expectation", "denial")
            spans = (roles[name] for name in names)
            ranges = ((offset + span.start_char, offset + span.end_char) for span in spans)
            yield kind, Roles(record["second"], *ranges)


def is_hit(found: Roles, label: Roles) -> bool:
    """Each role's characters must overlap the label's with intersection over union of a half."""
    return found.sense == label.sense and all(
        2 * (min(b, d) - max(a, c)) >= max(b, d) - min(a, c)
        for (a, b), (c, d) in ((found.first, label.first), (found.second, label.second))
    )


def score(texts: Texts, name: str, *, show_errors: bool = False) -> dict[str, Counter[str]]:
    """Counts for `all`, and for each kind of cue."""
    nlp = spacy.blank("en")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence, labels in read_labels(name).items():
        text = texts[sentence.file, sentence.id]
        counts["all"].update(sentences=1, labelled=len(labels))
        errors = []
        for kind, found in find(nlp, text, sentence):
            hit = next((label for label in labels if is_hit(found, label)), None)
            for key in ("all", kind):
                counts[key].update(found=1, hits=int(hit is not None))
            if hit:
                labels.remove(hit)
            else:
                errors.append(("wrong", found))
        errors += [("missed", label) for label in labels]
        if show_errors and errors:
            print(text[sentence.start : sentence.end])
            for error, (_, first, second) in errors:
                print(f"    {error}: {text[slice(*first)]!r} -> {text[slice(*second)]!r}")
    return counts


def _range(cell: str) -> Range:
    start, end = cell.split("-")
    return int(start), int(end)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", type=Path)
    parser.add_argument("--set", choices=("held-out", "tuning"), default="held-out")
    parser.add_argument("--errors", action="store_true", help="print wrong and missed relations")
    parser.add_argument("--draw", type=int, metavar="N", help="print the set's first N sentences")
    options = parser.parse_args()
    texts = read_texts(options.texts)
    if options.draw:
        for file, id, start, end in islice(draw(texts, options.set), options.draw):
            print(file, id, f"{start}-{end}", *texts[file, id][start:end].split())
        return
    counts = score(texts, options.set, show_errors=options.errors)
    for kind, count in counts.items():
        hits, found = count["hits"], count["found"]
        print(f"{kind}: precision {hits / max(found, 1):.1%} ({hits} of {found})")
    hits, labelled, sentences = (counts["all"][key] for key in ("hits", "labelled", "sentences"))
    print(f"recall {hits / labelled:.1%} ({hits} of {labelled}) in {sentences} sentences")


if __name__ == "__main__":
    main()
