"""The finder's architecture: an encoder's lower layers under a small head."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

import torch
from spacy.util import registry
from thinc.api import ArgsKwargs, Model

from ...encoder.origin import Origin, restore_encoder, start_encoder
from ...encoder.precision import Precision
from ...encoder.shim import encode_sequences, get_shim, install_shim, longest_input
from ...encoder.torch_layer import Outputs, set_head, torch_layer
from .network import FinderHead, FinderShape


class FinderBatch(NamedTuple):
    """The arguments of `FinderHead.forward`."""

    states: torch.Tensor
    words: torch.Tensor
    lengths: Sequence[int]
    anchors: torch.Tensor


FinderModel = Model[FinderBatch, Outputs]


@registry.architectures("spacy_golf.Finder.v1")
def build_finder(
    transformer: Model, layers: int = 8, width: int = 256, dropout: float = 0.2
) -> Model[FinderBatch, Outputs]:
    """A tagger and pointer over the first `layers` of a TransformerModel.v3, which stay frozen."""
    if layers < 1 or width < 2 or width % 2 or not 0 <= dropout < 1:
        raise ValueError("`layers` must be above 0, `width` even, and `dropout` from 0 to below 1.")
    install_shim(transformer)
    head = torch_layer(partial(_build_head, dropout=dropout), _convert_inputs)
    return Model(
        "finder",
        _forward,
        layers=[transformer, head],
        refs={"transformer": transformer, "head": head},
        attrs={"layers": layers, "width": width},
    )


@registry.architectures("spacy_golf.Finder.v2")
def build_tuned_finder(
    transformer: Model,
    layers: int = 8,
    width: int = 256,
    dropout: float = 0.2,
    lora_rank: int = 8,
    encoder_rate: float = 0.3,
) -> Model[FinderBatch, Outputs]:
    """The same, but the layers learn by an adapter, at `encoder_rate` times the head's rate."""
    if lora_rank < 1 or encoder_rate <= 0:
        raise ValueError("`lora_rank` and `encoder_rate` must be above 0.")
    model = build_finder(transformer, layers, width, dropout)
    model.attrs.update(lora_rank=lora_rank, encoder_rate=encoder_rate)
    return model


def is_tuned(model: FinderModel) -> bool:
    return "lora_rank" in model.attrs


def load_lower_layers(
    model: FinderModel, name: str, folder: str | None = None, adapter: Outputs | None = None
) -> int:
    """Set the encoder, and give its width."""
    transformer, layers = model.get_ref("transformer"), model.attrs["layers"]
    if folder or adapter:
        restore_encoder(transformer, Origin(name), adapter, folder=folder, max_layers=layers)
    else:
        start_encoder(transformer, name, layers)
    return transformer.get_dim("nO")


def initialize_finder(model: FinderModel) -> None:
    encoder_width = load_lower_layers(model, model.get_ref("transformer").attrs["name"])
    head = model.get_ref("head")
    shape = {
        "encoder_width": encoder_width,
        "width": model.attrs["width"],
        "members": is_tuned(model),
    }
    set_head(head, head.attrs["build"](shape))


def encode_words(
    model: FinderModel,
    passages: Sequence[Sequence[str]],
    precision: Precision,
    *,
    is_train: bool = False,
) -> list[torch.Tensor]:
    """For each passage, the state of each word's first wordpiece. Words carry their spaces."""
    transformer: Any = model.get_ref("transformer")
    shim = get_shim(transformer)
    shim.precision = precision
    encoded = transformer.tokenizer(
        ["".join(words).rstrip() for words in passages],
        truncation=True,
        max_length=longest_input(transformer.transformer),
        split_special_tokens=True,
        return_offsets_mapping=True,
    )
    states: dict[int, torch.Tensor] = {}
    if is_train:
        shim.begin_training(model.attrs["lora_rank"])
    for i, row in encode_sequences(transformer, encoded["input_ids"], None, is_train):
        # Special tokens end at 0, and the words past a truncation take the last piece.
        ends = list(accumulate((end for _, end in encoded["offset_mapping"][i]), max))
        starts = accumulate(map(len, passages[i][:-1]), initial=0)
        states[i] = row[[min(bisect_right(ends, at), len(ends) - 1) for at in starts]]
        # Half precision keeps the cache small, and would lose small gradients.
        states[i] = states[i] if is_train else states[i].half()
    return [states[i] for i in range(len(passages))]


def _forward(model: FinderModel, batch: FinderBatch, is_train: bool) -> tuple[Outputs, Callable]:
    return model.get_ref("head")(batch, is_train)


def _build_head(shape: dict[str, Any], *, dropout: float) -> FinderHead:
    return FinderHead(FinderShape(**shape), dropout)


def _convert_inputs(model: Model, batch: FinderBatch, is_train: bool) -> tuple[ArgsKwargs, Any]:
    states = batch.states.detach().requires_grad_(batch.states.requires_grad)
    return ArgsKwargs((states, *batch[1:]), {}), lambda _: states.grad
