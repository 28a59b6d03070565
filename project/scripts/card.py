"""Score a shipped model with `spacy-golf evaluate`, and write its card beside its weights."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import srsly
import typer

from spacy_golf.cli import main as spacy_golf
from spacy_golf.store import shipped
from spacy_golf.versions import write_json

TEXTS = Path(__file__).parent.parent / "cards.yml"
_TEST_SETS = {"gdtb": "test.spacy", "gentle": "test2.spacy"}
_LANGUAGES = {"German": "de", "Lithuanian": "lt", "Polish": "pl", "Turkish": "tr"}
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


def main(
    name: str,
    corpus: Path,
    metrics: Path = Path("metrics"),
    ted_mdb: Annotated[Path | None, typer.Option(help="With a folder for each language.")] = None,
    gpu_id: int = -1,
) -> None:
    def scored(title: str, data: Path, tasks: Iterable[str], *more: str) -> dict[str, Any]:
        options = [*more, "--gpu-id", str(gpu_id)]
        files = {task: metrics / f"{name}-{title}-{task}.json" for task in tasks}
        return {x: evaluated(name, data, [*_TASKS[x], *options], file) for x, file in files.items()}

    texts: Any = srsly.read_yaml(TEXTS)
    card = texts["all"] | texts[name]
    # The rewritings are those of English corpora.
    more = [] if shipped.read_meta(name)["lang"] == "en" else ["--no-surface"]
    card["scores"] = {x: scored(x, corpus / file, _TASKS, *more) for x, file in _TEST_SETS.items()}
    if ted_mdb:
        card["languages"] = {
            language: scored(language, ted_mdb / language, _TASKS, "--lang", code, "--no-surface")
            for language, code in _LANGUAGES.items()
            if (ted_mdb / language).is_dir()
        }
    write_json(shipped.SHIPPED / name / "card.json", card)


if __name__ == "__main__":
    typer.run(main)
