"""What a saved pipeline says of a corpus. As a program: `MODEL CORPUS ...` in, JSON out."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language

from ...pipeline.loading import load_for_prediction
from ...relations.docbin import read_docs

# For each text, its relations in words, and their probabilities.
Answers = list[dict[str, float]]


def answers(nlp: Language, corpus: Path) -> Answers:
    """From the bare text, so that a parser must find the arguments too."""
    texts = [doc.text for doc in read_docs(corpus, nlp.vocab)]
    return [
        {
            f"{r.arg1_text} | {r.arg2_text} | {r.type} | {r.sense}": r.probability
            for r in doc._.discourse_relations
        }
        for doc in nlp.pipe(texts)
    ]


def answers_without_gpu(jobs: Sequence[tuple[Path, Path]]) -> list[Answers]:
    """Of each model and corpus, in fp32, from a new process that can see no GPU."""
    done = subprocess.run(
        [sys.executable, "-m", __name__, *(str(path) for job in jobs for path in job)],
        env=os.environ | {"CUDA_VISIBLE_DEVICES": "-1"},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(done.stderr.strip() or f"It exited with {done.returncode}.")
    return json.loads(done.stdout.splitlines()[-1])


if __name__ == "__main__":
    given = zip(sys.argv[1::2], map(Path, sys.argv[2::2]), strict=True)
    print(json.dumps([answers(load_for_prediction(m, None, -1, "fp32")[0], c) for m, c in given]))
