"""Average the weights of pipelines that were fine-tuned from one model, and have the same labels.

The last has the share `--last-share`, or an equal one. Any calibration is discarded.
The exact average of adapters has the sum of their ranks; `--rank` takes the nearest smaller one.
Given one pipeline, it only sets the finder's threshold.
"""

from pathlib import Path
from typing import Annotated

import typer

from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.training.averaging import average


def main(
    pipelines: list[str],
    output: Path,
    finder_threshold: float | None = None,
    last_share: Annotated[float | None, typer.Option(min=0, max=1)] = None,
    rank: Annotated[int | None, typer.Option(min=1)] = None,
) -> None:
    loaded = [load_pipeline(pipeline) for pipeline in pipelines]
    nlp, first = loaded[0]
    for _, component in loaded:
        component.require_weights()
    try:
        average([component.bundle for _, component in loaded], last_share, rank)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    if finder_threshold:
        first.bundle.finder_threshold = finder_threshold
    # These were the first pipeline's scores.
    nlp.meta.pop("performance", None)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)
