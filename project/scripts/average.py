"""Average the weights of pipelines that were fine-tuned from one model, and have the same labels.

The last has the share `--last-share`, or an equal one. Any calibration is discarded.
Given one pipeline, it only sets the finder's threshold.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import torch
import typer

from spacy_golf.encoder.lora import merge_adapter
from spacy_golf.encoder.shim import get_shim
from spacy_golf.encoder.torch_layer import Outputs, get_head
from spacy_golf.pipeline.loading import load_pipeline


def mean(weights: Sequence[Outputs], last_share: float | None) -> Outputs:
    *others, last = weights
    if not others:
        return last
    share = 1 / len(weights) if last_share is None else last_share
    # A shipped model's adapter is in half precision.
    stacks = {name: torch.stack([each[name].float() for each in weights]) for name in last}
    return {name: stack[:-1].mean(dim=0).lerp(stack[-1], share) for name, stack in stacks.items()}


def main(
    pipelines: list[str],
    output: Path,
    finder_threshold: float | None = None,
    last_share: Annotated[float | None, typer.Option(min=0, max=1)] = None,
) -> None:
    loaded = [load_pipeline(pipeline) for pipeline in pipelines]
    nlp, first = loaded[0]
    for _, component in loaded:
        component.require_weights()
        if (component.label_data, component.types) != (first.label_data, first.types):
            raise typer.BadParameter("The pipelines must have the same labels.")
    shims = [get_shim(component.model.get_ref("transformer")) for _, component in loaded]
    heads = [get_head(component.model.get_ref("head")) for _, component in loaded]
    encoder = shims[0]._model
    if adapter := mean([shim.stored_adapter for shim in shims], last_share):
        merge_adapter(encoder, shims[0].stored_adapter, sign=-1)
        merge_adapter(encoder, adapter)
        shims[0].stored_adapter = adapter
    else:
        encoder.load_state_dict(mean([shim._model.state_dict() for shim in shims], last_share))
    heads[0].load_state_dict(mean([head.state_dict() for head in heads], last_share))
    first.cfg.update(temperatures=[{}, {}], offsets={})
    if finder_threshold:
        first.cfg["finder_threshold"] = finder_threshold
    # These were the first pipeline's scores.
    nlp.meta.pop("performance", None)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)
