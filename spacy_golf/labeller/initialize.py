"""Starting weights: from a hub encoder, or from a trained model with other labels."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain
from typing import Any

import torch
from torch import nn

from ..encoder.hub import load_masked_lm
from ..encoder.origin import origin_of, set_origin, start_encoder
from ..encoder.shim import get_shim, longest_input, set_encoder
from ..encoder.torch_layer import get_head, set_head
from ..hierarchy import Hierarchy, Label
from ..nn.head import GolfHead, HeadShape
from .model import GolfModel, Settings


def initialize_from_encoder(
    model: GolfModel, hierarchy: Hierarchy, types: Sequence[str], labels: Sequence[Label]
) -> None:
    settings: Settings = model.attrs["settings"]
    transformer = model.get_ref("transformer")
    start_encoder(transformer, settings.encoder)
    objects = get_shim(transformer).objects
    config = objects.transformer.config
    limit = longest_input(objects.transformer)
    model.attrs["input"] = asdict(
        replace(settings.input, max_length=min(settings.input.max_length, limit))
    )
    slot = settings.input.form == "slot"
    masked_lm = load_masked_lm(settings.encoder, origin_of(transformer).revision) if slot else None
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
        types=len(types),
    )
    head = _new_head(shape, hierarchy, settings.dropout)
    if slot and head.attention is not None:
        nn.init.zeros_(head.attention.arg1_reads_arg2.output.weight)
        nn.init.zeros_(head.attention.arg2_reads_arg1.output.weight)
    if masked_lm is not None:
        _copy_transform(head, masked_lm)
        embeddings = masked_lm.get_output_embeddings().weight
        _start_from_connectives(head, embeddings, objects.tokenizer, hierarchy, labels)
    elif slot:
        # A masked LM's output embeddings are mostly its input embeddings.
        embeddings = objects.transformer.get_input_embeddings().weight.cpu()
        fits = embeddings.shape[1] == shape.width
        warnings.warn(
            f"The encoder '{settings.encoder}' has no masked-LM head, so the labels start "
            + ("from its connectives' input embeddings." if fits else "at random."),
            stacklevel=1,
        )
        if fits:
            _start_from_connectives(head, embeddings, objects.tokenizer, hierarchy, labels)
    set_head(model.get_ref("head"), head)


def initialize_from_model(
    model: GolfModel,
    hierarchy: Hierarchy,
    types: Sequence[str],
    source: GolfModel,
    source_hierarchy: Hierarchy,
    source_types: Sequence[str],
) -> None:
    """Keep all that does not depend on the labels, and the weights of the labels that stay."""
    transformer, trained = model.get_ref("transformer"), source.get_ref("transformer")
    set_encoder(transformer, trained.attrs["name"], get_shim(trained).objects)
    set_origin(transformer, origin_of(trained))
    get_shim(transformer).stored_adapter = get_shim(trained).stored_adapter
    model.attrs["input"] = source.attrs["input"]
    old = get_head(source.get_ref("head"))
    shape = replace(old.shape, sizes=hierarchy.sizes, types=len(types))
    head = _new_head(shape, hierarchy, model.attrs["settings"].dropout)
    head.to(old.phi1.weight.device)
    by_label = ("classifier.", "gcn.embeddings", "gcn.adjacency", "typer.")
    kept = {name: x for name, x in old.state_dict().items() if not name.startswith(by_label)}
    head.load_state_dict(kept, strict=False)
    _copy_shared_labels(head, hierarchy, old, source_hierarchy)
    if head.typer is not None:
        _copy_rows(head.typer, types, old.typer, source_types)
    set_head(model.get_ref("head"), head)


@torch.no_grad()
def _copy_shared_labels(new: Any, hierarchy: Hierarchy, old: Any, source: Hierarchy) -> None:
    levels, old_levels = (
        [[(level, label) for label in labels] for level, labels in each.levels.items()]
        for each in (hierarchy, source)
    )
    rows, old_rows = _shared(list(chain(*levels)), list(chain(*old_levels)))
    new.gcn.embeddings[rows] = old.gcn.embeddings[old_rows]
    width = new.shape.width
    for n, name in enumerate(hierarchy.levels):
        if name in source.levels:
            m = list(source.levels).index(name)
            # A linked level reads the relation vector and then the level above.
            above = _shared(levels[n - 1], old_levels[m - 1]) if n and new.shape.staircase else ()
            layer, old_layer = new.classifier.levels[n], old.classifier.levels[m]
            rows, old_rows = _copy_rows(layer, levels[n], old_layer, old_levels[m], width)
            for column, old_column in zip(*above, strict=True):
                layer.weight[rows, width + column] = old_layer.weight[old_rows, width + old_column]


@torch.no_grad()
def _copy_rows(
    new: Any, labels: Sequence, old: Any, old_labels: Sequence, width: int | None = None
) -> tuple[list[int], list[int]]:
    rows, old_rows = _shared(labels, old_labels)
    if rows:
        new.weight.zero_()
        # A new label starts as a rare one among the known, whose logits are far from zero.
        new.weight[:, :width] = old.weight[:, :width].mean(dim=0)
        new.bias[:] = old.bias.min()
        new.weight[rows, :width], new.bias[rows] = old.weight[old_rows, :width], old.bias[old_rows]
    return rows, old_rows


def _shared(labels: Sequence, old_labels: Sequence) -> tuple[list[int], list[int]]:
    rows = [n for n, label in enumerate(labels) if label in old_labels]
    return rows, [old_labels.index(labels[n]) for n in rows]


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
