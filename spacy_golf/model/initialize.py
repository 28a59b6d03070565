"""Starting weights: from a hub encoder, or from a trained model with other labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import torch
from spacy_transformers.data_classes import HFObjects
from torch import nn

from ..hierarchy import Hierarchy, Label
from ..nn.head import GolfHead, HeadShape
from .architecture import GolfModel, Settings
from .encoder import get_shim, set_encoder
from .head_layer import get_head, set_head
from .hub import load_encoder, load_masked_lm

# RoBERTa-style encoders keep two positions for padding.
_RESERVED_POSITIONS = 2


def initialize_from_encoder(
    model: GolfModel, hierarchy: Hierarchy, labels: Sequence[Label]
) -> None:
    settings: Settings = model.attrs["settings"]
    transformer = model.get_ref("transformer")
    shim = get_shim(transformer)
    objects = load_encoder(settings.encoder, shim.tokenizer_config, shim.transformer_config)
    set_encoder(transformer, settings.encoder, objects)
    config = objects.transformer.config
    limit = config.max_position_embeddings - _RESERVED_POSITIONS
    model.attrs["input"] = asdict(
        replace(settings.input, max_length=min(settings.input.max_length, limit))
    )
    slot = settings.input.form == "slot"
    masked_lm = load_masked_lm(settings.encoder) if slot else None
    shape = HeadShape(
        width=config.hidden_size,
        heads=config.num_attention_heads,
        sizes=hierarchy.sizes,
        attention_layers=settings.attention_layers,
        staircase=settings.staircase,
        gcn_layers=settings.gcn_layers,
        label_width=settings.label_width,
        norm_first=slot,
        transform=masked_lm is not None,
        layer_norm_eps=getattr(config, "layer_norm_eps", 1e-5),
    )
    head = _new_head(shape, hierarchy, settings.dropout)
    if slot and head.attention is not None:
        nn.init.zeros_(head.attention.arg1_reads_arg2.output.weight)
        nn.init.zeros_(head.attention.arg2_reads_arg1.output.weight)
    if masked_lm is not None:
        _copy_transform(head, masked_lm)
        embeddings = masked_lm.get_output_embeddings().weight
        _start_from_connectives(head, embeddings, objects.tokenizer, hierarchy, labels)
    set_head(model.get_ref("head"), head)


def initialize_from_model(
    model: GolfModel, hierarchy: Hierarchy, source: GolfModel, source_hierarchy: Hierarchy
) -> None:
    """Keep all that does not depend on the labels, and everything if they are the same."""
    trained: Any = source.get_ref("transformer")
    objects: HFObjects = get_shim(trained)._hfmodel
    set_encoder(model.get_ref("transformer"), trained.attrs["name"], objects)
    model.attrs["input"] = source.attrs["input"]
    old = get_head(source.get_ref("head"))
    shape = replace(old.shape, sizes=hierarchy.sizes)
    head = _new_head(shape, hierarchy, model.attrs["settings"].dropout)
    kept = {
        name: weights
        for name, weights in old.state_dict().items()
        if not name.startswith(("classifier.", "gcn.embeddings", "gcn.adjacency"))
    }
    head.load_state_dict(kept, strict=False)
    if hierarchy.to_dict() == source_hierarchy.to_dict():
        head.load_state_dict(old.state_dict())
    set_head(model.get_ref("head"), head)


def _new_head(shape: HeadShape, hierarchy: Hierarchy, dropout: float) -> GolfHead:
    head = GolfHead(shape, dropout)
    head.gcn.adjacency.copy_(torch.from_numpy(hierarchy.adjacency()))
    return head


def _copy_transform(head: GolfHead, masked_lm: Any) -> None:
    """The layers have other names in each architecture, but the same order."""
    in_encoder = set(masked_lm.base_model.modules())
    layers = [layer for layer in masked_lm.modules() if layer not in in_encoder]
    for target in (head.transform[0], head.transform[2]):
        found = next(layer for layer in layers if isinstance(layer, type(target)))
        no_bias = {"bias": torch.zeros(head.shape.width)}
        target.load_state_dict(no_bias | found.state_dict())


@torch.no_grad()
def _start_from_connectives(
    head: GolfHead,
    embeddings: torch.Tensor,
    tokenizer: Any,
    hierarchy: Hierarchy,
    labels: Sequence[Label],
) -> None:
    """Start each label at the mean output embedding of its connectives, and at its frequency."""
    counts = Counter(label for label in labels if label.connective)
    if not counts:
        return
    pieces = tokenizer([f" {label.connective}" for label in counts], add_special_tokens=False)
    vectors = torch.stack(
        [embeddings[ids or [tokenizer.unk_token_id]].mean(dim=0) for ids in pieces["input_ids"]]
    )
    weights = torch.tensor(list(counts.values()), dtype=torch.float32)
    targets = torch.tensor([hierarchy.ids(hierarchy.path(label)) for label in counts])
    overall = weights @ vectors / weights.sum()
    layers: Any = head.classifier.levels
    for layer, ids in zip(layers, targets.T, strict=True):
        shares = (ids == torch.arange(layer.out_features)[:, None]) * weights
        totals = shares.sum(dim=1, keepdim=True)
        layer.weight.zero_()
        layer.weight[:, : head.shape.width] = torch.where(
            totals > 0, shares @ vectors / totals, overall
        )
        layer.bias.copy_(totals[:, 0].clamp(min=1).log())
