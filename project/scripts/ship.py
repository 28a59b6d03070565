"""Store a pipeline that was trained with LoRA inside the package, under a name."""

from pathlib import Path

import typer

from spacy_golf.model import shipped
from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.pipeline.shipping import ship

CREDIT = (
    "Trained on GDTB, a part of the GUM corpus (Zeldes 2017), annotated by the people listed at "
    "https://gucorpling.org/gum/. Annotations: CC BY 4.0. The terms of the texts vary by genre, "
    "and some are non-commercial."
)


def main(pipeline: Path, name: str) -> None:
    nlp, component = load_pipeline(str(pipeline))
    about = {"lang": nlp.lang, "credit": CREDIT}
    ship(component, name, about)
    print(f"Wrote {shipped.SHIPPED / name}")


if __name__ == "__main__":
    typer.run(main)
