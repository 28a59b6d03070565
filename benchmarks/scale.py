"""`predict`'s peak memory as a stream grows, and its time as one document grows.

    python benchmarks/scale.py project/corpus/gdtb/dev.spacy MODEL

Take a small model, so that the encoder does not hide the rest. It needs Linux.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

import typer
from spacy.vocab import Vocab

from spacy_golf.relations.docbin import read_docs


def predict(texts: Iterable[str], model: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "in.jsonl"
        with source.open("w") as file:
            file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        command = ["-m", "spacy_golf", "predict", source, "-m", model, "-o", f"{scratch}/out/"]
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen([sys.executable, *map(str, command)]).pid, 0)
    if status:
        sys.exit("predict failed")
    return f"{time.perf_counter() - start:.1f} | {usage.ru_maxrss / 1e3:.0f} |"


def main(data: Path, model: str) -> None:
    paragraphs = [part for doc in read_docs(data, Vocab()) for part in doc.text.split("\n\n")]
    print("| Input | Seconds | Peak MB |\n|---|--:|--:|")
    for count in (1, 1000, 10_000):
        # Each brings a new word, as a real stream would.
        texts = (f"{text} Item{n}." for n, text in enumerate(islice(cycle(paragraphs), count)))
        print(f"| documents: {count:,} | {predict(texts, model)}", flush=True)
    text = "\n\n".join(paragraphs) + "\n\n"
    for length in (100_000, 1_000_000):
        for name, whole in (("paragraphs", text), ("one line", " ".join(text.split()) + " ")):
            cut = "".join(islice(cycle(whole), length))
            print(f"| {length:,} characters in {name} | {predict([cut], model)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
