"""Score a shipped model with `spacy-golf evaluate`, and write its card beside its weights."""

from pathlib import Path
from typing import Any

import srsly
import typer

from spacy_golf.cli import main as spacy_golf
from spacy_golf.store import shipped
from spacy_golf.versions import write_json

TEXTS = Path(__file__).parent.parent / "cards.yml"
_TEST_SETS = {"gdtb": "test.spacy", "gentle": "test2.spacy"}
_TASKS = {
    "implicit": ["--types", "Implicit"],
    "explicit": ["--types", "Explicit", "--no-surface"],
    "raw-text": ["--raw-text"],
}


def evaluated(name: str, data: Path, options: list[str], output: Path) -> dict[str, Any]:
    try:
        spacy_golf(["evaluate", str(data), "--model", name, "--output", str(output), *options])
    except SystemExit as end:
        if end.code:
            raise
    scores: Any = srsly.read_json(output)
    # The breakdown has each sense, and the metrics' file the rest.
    return {key: rounded(each) for key, each in scores.items() if not key.endswith("_per_type")}


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [rounded(each) for each in value]
    return round(value, 4) if isinstance(value, float) else value


def main(name: str, corpus: Path, metrics: Path = Path("metrics"), gpu_id: int = -1) -> None:
    texts: Any = srsly.read_yaml(TEXTS)
    scores = {
        test_set: {
            task: evaluated(
                name,
                corpus / file,
                [*options, "--gpu-id", str(gpu_id)],
                metrics / f"{name}-{test_set}-{task}.json",
            )
            for task, options in _TASKS.items()
        }
        for test_set, file in _TEST_SETS.items()
    }
    written = evaluated(
        name,
        TEXTS.parent / "written" / "dev.tsv",
        [*_TASKS["implicit"], "--gpu-id", str(gpu_id)],
        metrics / f"{name}-written-implicit.json",
    )
    scores["written"] = {"implicit": written}
    card = texts["all"] | texts[name] | {"scores": scores}
    write_json(shipped.SHIPPED / name / "card.json", card)


if __name__ == "__main__":
    typer.run(main)
