"""Average the weights of pipelines that were fine-tuned from one model on one corpus.

Given one pipeline, it only sets the finder's threshold.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
import typer

from spacy_golf.model.encoder import get_shim
from spacy_golf.model.lora import merge_adapter
from spacy_golf.model.torch_layer import Outputs, get_head
from spacy_golf.pipeline.loading import load_pipeline


def mean(weights: Sequence[Outputs]) -> Outputs:
    return {name: torch.stack([each[name] for each in weights]).mean(dim=0) for name in weights[0]}


def main(pipelines: list[Path], output: Path, finder_threshold: float | None = None) -> None:
    loaded = [load_pipeline(str(pipeline)) for pipeline in pipelines]
    nlp, first = loaded[0]
    if any(component.cfg != first.cfg for _, component in loaded):
        raise typer.BadParameter("The pipelines must have the same labels, and be uncalibrated.")
    shims = [get_shim(component.model.get_ref("transformer")) for _, component in loaded]
    heads = [get_head(component.model.get_ref("head")) for _, component in loaded]
    encoder = shims[0]._model
    if adapter := mean([shim.stored_adapter for shim in shims]):
        merge_adapter(encoder, shims[0].stored_adapter, sign=-1)
        merge_adapter(encoder, adapter)
        shims[0].stored_adapter = adapter
    else:
        encoder.load_state_dict(mean([shim._model.state_dict() for shim in shims]))
    heads[0].load_state_dict(mean([head.state_dict() for head in heads]))
    if finder_threshold:
        first.cfg["finder_threshold"] = finder_threshold
    # These were the first pipeline's scores.
    nlp.meta.pop("performance", None)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)
