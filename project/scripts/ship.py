"""Store a pipeline that was trained with LoRA inside the package, under a name."""

from pathlib import Path
from typing import Any

import srsly
import typer

from spacy_golf.pipeline.loading import load_pipeline, ship
from spacy_golf.store import shipped
from spacy_golf.store.two_pass import STAND_IN

TEXTS = Path(__file__).parent.parent / "cards.yml"


def main(pipeline: Path, name: str, two_pass_finder_in: str | None = None) -> None:
    """The option names the shipped model whose finder a config gets for `finder = NAME`."""
    nlp, component = load_pipeline(str(pipeline))
    texts: Any = srsly.read_yaml(TEXTS)
    credit = " ".join((texts["all"] | texts[name])[key] for key in ("data", "credit", "terms"))
    # Users' commands score a shipped model on implicit relations unless they name other types.
    about = {"lang": nlp.lang, "credit": credit, "relation_types": ["Implicit"]}
    ship(component, name, about | ({STAND_IN: two_pass_finder_in} if two_pass_finder_in else {}))
    print(f"Wrote {shipped.SHIPPED / name}")


if __name__ == "__main__":
    typer.run(main)
