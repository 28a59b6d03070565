"""What a corpus builder gains by starting from a trained model, by the number of relations.

python benchmarks/learning_curve.py CORPUS --lang fr

CORPUS has train.spacy and dev.spacy. Each run takes the config of `spacy-golf init` for a random
part of train, with fewer epochs, and its last step is scored on dev, which so chooses nothing.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import srsly
import typer
from measuring import print_table

_BATCH_SIZE = 16
_EPOCHS = {100: 10, 300: 5, 1000: 2}


def spacy_golf(*words: object) -> None:
    command = [sys.executable, "-m", "spacy_golf", *map(str, words)]
    subprocess.run(command, check=True, stdout=sys.stderr)


def accuracy(corpus: Path, size: int, options: list[str], gpu_id: int) -> float:
    with TemporaryDirectory() as scratch:
        config, output = Path(scratch, "config.cfg"), Path(scratch, "model")
        spacy_golf("init", corpus, "--output", config, *options)
        part = "--corpora.train.limit", size, "--vars.epochs", _EPOCHS[size]
        steps = size * _EPOCHS[size] // _BATCH_SIZE
        once = "--training.max_steps", steps, "--training.eval_frequency", steps + 1
        spacy_golf("train", config, "--output", output, "--gpu-id", gpu_id, *part, *once)
        meta: Any = srsly.read_json(output / "model-best" / "meta.json")
        return meta["performance"]["golf_top_acc"]


def main(
    corpus: Path, lang: str = "xx", model: str = "xx_base", most: int = 1000, gpu_id: int = -1
) -> None:
    sizes = [size for size in _EPOCHS if size <= most]
    starts = {"The bare encoder": [], f"`{model}`": ["--start-from", model]}
    print_table(
        ["From", *(f"{size:,} relations" for size in sizes)],
        (
            [
                name,
                *(f"{100 * accuracy(corpus, n, ['--lang', lang, *x], gpu_id):.1f}" for n in sizes),
            ]
            for name, x in starts.items()
        ),
    )


if __name__ == "__main__":
    typer.run(main)
