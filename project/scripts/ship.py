"""Store a pipeline that was trained with LoRA inside the package, under a name."""

from pathlib import Path
from typing import Any

import srsly
import typer

from spacy_golf.pipeline.loading import load_pipeline, ship
from spacy_golf.store import shipped

TEXTS = Path(__file__).parent.parent / "cards.yml"


def main(pipeline: Path, name: str) -> None:
    nlp, component = load_pipeline(str(pipeline))
    texts: Any = srsly.read_yaml(TEXTS)
    credit = " ".join(texts["all"][key] for key in ("data", "credit", "terms"))
    ship(component, name, {"lang": nlp.lang, "credit": credit})
    print(f"Wrote {shipped.SHIPPED / name}")


if __name__ == "__main__":
    typer.run(main)
