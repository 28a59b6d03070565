"""Grouping pairs of like length, so that little time goes into padding."""

from collections.abc import Sequence
from typing import Any, cast

import numpy
import torch
from spacy_transformers.data_classes import WordpieceBatch

from ..nn.attention import ARG1, ARG2, PADDING
from .pairs import EncodedPair

CPU_BATCH_TOKENS = 2048
GPU_BATCH_TOKENS = 32768
# One more pass through the encoder costs about as much as this share of a full batch.
PADDING_SHARE = 1 / 32
# There a pass is mostly the launching of its kernels, forwards and backwards.
GPU_TRAINING_PADDING = 1 / 3


def default_budget(device: torch.device) -> int:
    return CPU_BATCH_TOKENS if device.type == "cpu" else GPU_BATCH_TOKENS


def scaled_to(device: torch.device, on_a_cpu: int) -> int:
    """How many of something the device takes at once."""
    return on_a_cpu * default_budget(device) // CPU_BATCH_TOKENS


def chunk_by_length(
    lengths: Sequence[int], budget: int, padding_share: float = PADDING_SHARE
) -> list[list[int]]:
    """Indices in groups, longest first, of at most `budget` padded tokens or one sequence."""
    chunks: list[list[int]] = []
    longest = padding = 0
    for index in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        padding += longest - lengths[index]
        if (
            not chunks
            or padding > budget * padding_share
            or (len(chunks[-1]) + 1) * longest > budget
        ):
            chunks.append([])
            longest, padding = lengths[index], 0
        chunks[-1].append(index)
    return chunks


def pad(pairs: Sequence[EncodedPair], tokenizer: Any) -> tuple[WordpieceBatch, torch.Tensor]:
    """The encoder's input, and the segment of each position."""
    lengths = [len(pair.ids) for pair in pairs]
    shape = (len(pairs), max(lengths))
    ids = numpy.full(shape, tokenizer.pad_token_id, dtype="int64")
    type_ids = numpy.zeros(shape, dtype="int64")
    segments = numpy.full(shape, PADDING, dtype="int64")
    for row, (pair, length) in enumerate(zip(pairs, lengths, strict=True)):
        ids[row, :length] = pair.ids
        type_ids[row, :length] = pair.type_ids
        segments[row, : pair.arg2_start] = ARG1
        segments[row, pair.arg2_start : length] = ARG2
    has_types = "token_type_ids" in tokenizer.model_input_names
    wordpieces = WordpieceBatch(
        strings=[[] for _ in pairs],
        input_ids=cast(Any, ids),
        attention_mask=cast(Any, (segments != PADDING).astype("float32")),
        lengths=lengths,
        token_type_ids=cast(Any, type_ids) if has_types else None,
    )
    return wordpieces, torch.from_numpy(segments)
