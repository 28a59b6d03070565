"""Speed on whole documents, and the share of it that goes into finding arguments.

    python benchmarks/parse_speed.py project/corpus/gdtb/dev.spacy

Run it on an idle machine.
"""

import time
from pathlib import Path

import torch
import typer

from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.relations.docbin import read_docs


def main(data: Path, model: str = "en_base", documents: int = 10) -> None:
    nlp, component = load_pipeline(model)
    texts = [doc.text for doc in read_docs(data, nlp.vocab)]
    texts = texts[:: max(1, len(texts) // documents)][:documents]
    nlp("It rained. We left.")
    start = time.perf_counter()
    docs = list(nlp.pipe(texts))
    whole = time.perf_counter() - start
    unparsed = [nlp.make_doc(text) for text in texts]
    start = time.perf_counter()
    component.suggest(unparsed)
    finding = time.perf_counter() - start
    words = sum(not (token.is_space or token.is_punct) for doc in docs for token in doc)
    print(f"{len(docs)} documents of {words} words in all, {torch.get_num_threads()} threads")
    print(f"{words / whole:.0f} words/s; finding arguments takes {finding / whole:.0%} of the time")


if __name__ == "__main__":
    typer.run(main)
