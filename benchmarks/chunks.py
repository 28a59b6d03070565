"""How many gold relations `chunks` splits, against filling each chunk with whole sentences.

    python benchmarks/chunks.py project/corpus/gdtb/test.spacy en_base

`chunks` gets the raw text and the model's relations. The filling gets the corpus's own sentences,
and may exceed the size to keep one whole. "No relations" is `chunks` on the layout alone, and
"gold relations" shows what a perfect parser would give it. Each cell has the ratio of
relations split, and in brackets that of chunks.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from measuring import print_table
from spacy.tokens import Doc

from spacy_golf import chunks
from spacy_golf.answers.words import is_word
from spacy_golf.pipeline.loading import load_for_prediction
from spacy_golf.relations.docbin import gold_relations, read_docs
from spacy_golf.relations.records import RANGE_KEYS

# For each Doc, the character offsets at which its chunks start.
Starts = Sequence[Sequence[int]]


def filled(doc: Doc, max_words: int) -> list[int]:
    starts, total = [0], 0
    for sentence in doc.sents:
        words = sum(map(is_word, sentence))
        if total and total + words > max_words:
            starts.append(sentence.start_char)
            total = 0
        total += words
    return starts


def count_split(gold: Sequence[Doc], starts: Starts) -> int:
    """A relation is split unless its arguments and connective all lie in one chunk."""
    count = 0
    for doc, cuts in zip(gold, starts, strict=True):
        for relation, labels in gold_relations([doc], None, senseless=True):
            edges = [edge for key in RANGE_KEYS for piece in relation[key] for edge in piece]
            is_split = bisect_right(cuts, min(edges)) != bisect_left(cuts, max(edges))
            count += is_split and labels.type != "NoRel"
    return count


def main(
    data: Path,
    model: str,
    size: Annotated[list[int] | None, typer.Option(help="By default 64 to 512.")] = None,
    gpu_id: int = -1,
) -> None:
    nlp, _ = load_for_prediction(model, None, gpu_id)
    gold = list(read_docs(data, nlp.vocab))
    inputs = {
        "predicted relations": list(nlp.pipe(doc.text for doc in gold)),
        "no relations": [nlp.make_doc(doc.text) for doc in gold],
        "gold relations": gold,
    }
    sizes = size or [64, 128, 200, 256, 512]
    rows: dict[str, list[str]] = defaultdict(list)
    for words in sizes:
        filling = [filled(doc, words) for doc in gold]
        for name, docs in inputs.items():
            starts = [[chunk.start_char for chunk in chunks(doc, max_words=words)] for doc in docs]
            split = count_split(gold, starts) / max(count_split(gold, filling), 1)
            count = sum(map(len, starts)) / sum(map(len, filling))
            rows[name].append(f"{split:.2f} ({count:.2f})")
    print_table(["`max_words`", *map(str, sizes)], ([name, *row] for name, row in rows.items()))


if __name__ == "__main__":
    typer.run(main)
