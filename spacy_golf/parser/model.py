"""The registered architecture: the pair model, and a finder over the same encoder."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

import numpy
import torch
from spacy.util import registry
from thinc.api import Model
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..encoder.batching import pad
from ..encoder.pairs import EncodedPair
from ..encoder.precision import Precision
from ..encoder.shim import encode_sequences, get_shim, longest_input
from ..encoder.torch_layer import Outputs, get_head, restore_head, set_head, torch_layer
from ..finder.links import Placed, Rows
from ..finder.network import FinderHead, FinderShape, Units
from ..finder.windows import Passage, cut_passages
from ..finder.words import Words
from ..labeller.model import Batch, build_golf, read_pairs
from ..nn.attention import ARG1, ARG2, PADDING
from ..nn.head import EncodedChunk

ARCHITECTURE = "spacy_golf.GOLF.v2"
_SHORTEST_PASSAGE = 32
# Of a longer argument the labeller reads the end of Arg1 and the start of Arg2.
_ARGUMENT_ROWS = 48


class TrainingBatch(NamedTuple):
    rows: Rows
    anchors: Sequence[Placed]
    """For the finder to point from."""
    links: Sequence[Placed]
    """For the labeller, which then reads the `bare` pairs."""
    bare: Batch


@registry.architectures(ARCHITECTURE)
def build_parser(
    transformer: Model,
    passage_length: int = 256,
    max_length: int = 100,
    attention_layers: int = 2,
    staircase: bool = True,
    gcn_layers: int = 2,
    label_width: int = 100,
    dropout: float = 0.1,
    lora_rank: int = 16,
    frozen_layers: int = 0,
    finder_width: int = 256,
    finder_dropout: float = 0.15,
    finder_rate: float = 5.0,
    finder_weight: float = 4.0,
) -> Model[Batch | TrainingBatch, Outputs]:
    """Finds and labels relations from one pass over each passage.

    passage_length: in wordpieces. `max_length` is that of a pair that has no passage.
    frozen_layers: how many of the encoder's lowest layers training leaves alone.
    finder_rate: how many times the learning rate the finder's head takes.
    finder_weight: that of its loss. At 1, the labeller's gradient drowns it in the encoder.
    """
    if passage_length < _SHORTEST_PASSAGE:
        raise ValueError(f"`passage_length` must be at least {_SHORTEST_PASSAGE}.")
    if finder_width < 2 or finder_width % 2 or not 0 <= finder_dropout < 1:
        raise ValueError("`finder_width` must be even, and `finder_dropout` from 0 to below 1.")
    if min(finder_rate, finder_weight) <= 0:
        raise ValueError("`finder_rate` and `finder_weight` must be above 0.")
    if frozen_layers < 0:
        raise ValueError("`frozen_layers` can't be negative.")
    shared = (max_length, attention_layers, staircase, gcn_layers, label_width, dropout, lora_rank)
    pairs = build_golf(transformer, "slot", True, *shared)
    finder = torch_layer(partial(_build_finder, dropout=finder_dropout))
    return Model(
        "golf_parser",
        _forward,
        layers=[*pairs.layers, finder],
        refs={name: pairs.get_ref(name) for name in pairs.ref_names} | {"finder": finder},
        attrs=pairs.attrs
        | {
            "architecture": ARCHITECTURE,
            "passage_length": passage_length,
            "frozen_layers": frozen_layers,
            "finder_width": finder_width,
            "finder_weight": finder_weight,
            "head_rates": {"finder": finder_rate},
        },
    )


def reads_once(model: Model) -> bool:
    return model.attrs["architecture"] == ARCHITECTURE


def initialize_finder(model: Model, source: Model | None) -> None:
    """With the weights of the source's finder, if that is of this kind."""
    layer, width = model.get_ref("finder"), get_head(model.get_ref("head")).shape.width
    shape = {"encoder_width": width, "width": model.attrs["finder_width"]}
    if source and reads_once(source):
        old = get_head(source.get_ref("finder"))
        restore_head(layer, asdict(old.shape), old.state_dict())
    else:
        set_head(layer, layer.attrs["build"](shape))


def passages_of(model: Model, words: Words) -> list[Passage]:
    transformer: Any = model.get_ref("transformer")
    length = min(model.attrs["passage_length"], longest_input(transformer.transformer))
    return cut_passages(words, transformer.tokenizer, length)


def encode(
    model: Model,
    sequences: Sequence[Passage | EncodedPair],
    precision: Precision,
    max_tokens: int | None,
    *,
    is_train: bool = False,
) -> list[Tensor]:
    """Each sequence's states. With `is_train` they lead back to the encoder's weights."""
    transformer: Any = model.get_ref("transformer")
    shim = get_shim(transformer)
    shim.precision = precision
    if is_train:
        shim.begin_training(model.attrs["settings"].lora_rank, model.attrs["frozen_layers"])
    states = dict(encode_sequences(transformer, [x.ids for x in sequences], max_tokens, is_train))
    return [states[i] for i in range(len(sequences))]


def gather_pairs(
    finder: FinderHead, rows: Rows, units: Units, links: Sequence[Placed]
) -> EncodedChunk:
    """Lay out `Arg1, anchor, Arg2` for each link, as the states of a pair of its own would lie."""
    device = units.states.device
    places, segments, anchors, signals = [], [], [], []
    for n, link in links:
        arg1, arg2 = link.arg1[-_ARGUMENT_ROWS:], link.arg2[:_ARGUMENT_ROWS]
        places.append(rows.offsets[n] + numpy.array([*arg1, link.anchor, *arg2]))
        segments.append([ARG1] * (len(arg1) + 1) + [ARG2] * len(arg2))
        anchors.append((len(arg1), rows.anchor_kind(n, link)))
        signals.append([rows.offsets[n] + unit for unit in link.signal or [link.anchor]])
    at, kinds = torch.tensor(anchors, device=device).T
    own = _padded(signals, -1, device)
    shares = (own >= 0) / (own >= 0).sum(dim=1, keepdim=True)
    signal_states = torch.nn.functional.embedding(own.clamp(min=0), units.states)
    vectors = finder.as_slots((signal_states * shares[:, :, None]).sum(dim=1), kinds)
    states = torch.nn.functional.embedding(_padded(places, 0, device), units.states)
    states = states.index_put((torch.arange(len(links), device=device), at), vectors)
    return EncodedChunk(states, _padded(segments, PADDING, device), at)


def _padded(rows: Sequence[Any], filler: int, device: torch.device) -> Tensor:
    table = numpy.full((len(rows), max(map(len, rows))), filler)
    for padded, row in zip(table, rows, strict=True):
        padded[: len(row)] = row
    return torch.from_numpy(table).to(device)


def _forward(
    model: Model, batch: Batch | TrainingBatch, is_train: bool
) -> tuple[Outputs, Callable[[Outputs], None]]:
    if isinstance(batch, Batch):
        return read_pairs(model, batch, is_train)
    rows, bare = batch.rows, batch.bare
    finder, head = (get_head(model.get_ref(name)).train(is_train) for name in ("finder", "head"))
    sequences: list[Passage | EncodedPair] = [*rows.passages, *bare.pairs]
    hidden = encode(model, sequences, bare.precision, bare.max_tokens, is_train=is_train)
    transformer: Any = model.get_ref("transformer")
    device = hidden[0].device
    outputs: Outputs = {}
    chunks = []
    if rows.passages:
        units = rows.gather(hidden[: len(rows.passages)])
        outputs = finder(units)
        features = outputs.pop("features")
        if batch.anchors:
            outputs |= finder.point(features, units.kinds, rows.anchors(batch.anchors, device))
        if batch.links:
            chunks.append(gather_pairs(finder, rows, units, batch.links))
    if bare.pairs:
        states = pad_sequence(hidden[len(rows.passages) :], True).float()
        anchors = torch.tensor([pair.anchor for pair in bare.pairs], device=device)
        chunks.append(
            EncodedChunk(states, pad(bare.pairs, transformer.tokenizer)[1].to(device), anchors)
        )
    if chunks:
        order = torch.arange(len(batch.links) + len(bare.pairs), device=device)
        # A second view differs by the head's dropout alone, which spares a pass of the encoder.
        views = torch.stack([order + view * len(order) for view in range(bare.views)])
        outputs |= head(chunks * bare.views, views, bf16=get_shim(transformer).trains_heads_in_bf16)

    def backprop(gradients: Outputs) -> None:
        torch.autograd.backward([outputs[name] for name in gradients], list(gradients.values()))

    return {name: output.detach() for name, output in outputs.items()}, backprop


def _build_finder(shape: dict[str, Any], *, dropout: float) -> FinderHead:
    return FinderHead(FinderShape(**shape), dropout)
