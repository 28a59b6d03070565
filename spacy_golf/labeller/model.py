"""The registered architecture: a transformer and the GOLF head in one thinc model."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import torch
from spacy.util import registry
from thinc.api import Model
from transformers.modeling_outputs import BaseModelOutput

from ..encoder.batching import pad
from ..encoder.pairs import MIN_LENGTH, EncodedPair, InputForm, InputSettings, Pair, PairTokenizer
from ..encoder.precision import Precision
from ..encoder.shim import encode_wordpieces, get_shim, install_shim
from ..encoder.torch_layer import Outputs
from ..nn.head import EncodedChunk
from .head_layer import head_layer

ARCHITECTURE = "spacy_golf.GOLF.v1"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The config's values. They shape a new model; a loaded one keeps its stored shape."""

    encoder: str
    input: InputSettings
    attention_layers: int
    staircase: bool
    gcn_layers: int
    label_width: int
    dropout: float
    lora_rank: int


class Batch(NamedTuple):
    pairs: Sequence[EncodedPair]
    precision: Precision = "auto"
    max_tokens: int | None = None
    views: int = 1


GolfModel = Model[Batch, Outputs]


@registry.architectures(ARCHITECTURE)
def build_golf(
    transformer: Model,
    input_form: InputForm = "pair",
    normalize: bool = False,
    max_length: int = 100,
    attention_layers: int = 2,
    staircase: bool = True,
    gcn_layers: int = 2,
    label_width: int = 100,
    dropout: float = 0.1,
    lora_rank: int = 0,
) -> Model[Batch, Outputs]:
    """GOLF over a `spacy-transformers.TransformerModel.v3`. The defaults are the paper's."""
    install_shim(transformer)
    for name, value, least in (
        ("max_length", max_length, MIN_LENGTH),
        ("attention_layers", attention_layers, 0),
        ("gcn_layers", gcn_layers, 0),
        ("label_width", label_width, 1),
        ("lora_rank", lora_rank, 0),
    ):
        if value < least:
            raise ValueError(f"`{name}` must be at least {least}, not {value}.")
    if not 0 <= dropout < 1:
        raise ValueError(f"`dropout` must be at least 0 and below 1, not {dropout}.")
    settings = Settings(
        encoder=transformer.attrs["name"],
        input=InputSettings(form=input_form, max_length=max_length, normalize=normalize),
        attention_layers=attention_layers,
        staircase=staircase,
        gcn_layers=gcn_layers,
        label_width=label_width,
        dropout=dropout,
        lora_rank=lora_rank,
    )
    head = head_layer(dropout)
    return Model(
        "golf",
        read_pairs,
        layers=[transformer, head],
        refs={"transformer": transformer, "head": head},
        # thinc stores the plain dict with the weights, and passes over the dataclass.
        attrs={"architecture": ARCHITECTURE, "settings": settings, "input": asdict(settings.input)},
    )


def encode_pairs(model: GolfModel, pairs: Sequence[tuple[str, ...]]) -> list[EncodedPair]:
    transformer: Any = model.get_ref("transformer")
    encode = PairTokenizer(transformer.tokenizer, InputSettings(**model.attrs["input"]))
    return encode([Pair(*pair) for pair in pairs])


def read_pairs(
    model: GolfModel, batch: Batch, is_train: bool
) -> tuple[Outputs, Callable[[Outputs], None]]:
    transformer: Any = model.get_ref("transformer")
    head = model.get_ref("head")
    shim = get_shim(transformer)
    device = shim.device
    shim.precision = batch.precision
    if is_train:
        shim.begin_training(model.attrs["settings"].lora_rank)
    pairs = list(batch.pairs) * batch.views
    groups = shim.chunk([len(pair.ids) for pair in pairs], batch.max_tokens, is_train)
    rows = torch.tensor([i for group in groups for i in group], device=device).argsort()

    def encode(group: list[int]) -> tuple[EncodedChunk, Callable[[BaseModelOutput], None]]:
        wordpieces, segments = pad([pairs[i] for i in group], transformer.tokenizer)
        output, backprop = encode_wordpieces(transformer, wordpieces, is_train)
        anchors = torch.tensor([pairs[i].anchor for i in group], device=device)
        return EncodedChunk(output.last_hidden_state, segments.to(device), anchors), backprop

    if not is_train:
        # One chunk at a time, so that hidden states don't pile up.
        parts = [
            head.predict(
                ([encode(group)[0]], torch.arange(len(group), device=device)[None], shim.bf16)
            )
            for group in groups
        ]
        outputs = {name: torch.cat([part[name] for part in parts])[rows] for name in parts[0]}
        return outputs, lambda _: None

    chunks, encoder_backprops = zip(*map(encode, groups), strict=True)
    bf16 = shim.trains_heads_in_bf16
    outputs, head_backprop = head((list(chunks), rows.view(batch.views, -1), bf16), True)

    def backprop(gradients: Outputs) -> None:
        d_states = head_backprop(gradients)
        for encoder_backprop, d_chunk in zip(encoder_backprops, d_states, strict=True):
            encoder_backprop(BaseModelOutput(last_hidden_state=d_chunk))

    return outputs, backprop
