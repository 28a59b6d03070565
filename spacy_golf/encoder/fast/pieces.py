"""A piece of a batch for each CPU thread, which then stays in its cache and waits for no other."""

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Barrier
from typing import Any

import torch
from torch import Tensor
from transformers.modeling_outputs import BaseModelOutput

_PIECE_TOKENS = 400


def in_pieces(encode: Callable[..., Tensor], inputs: dict[str, Tensor]) -> BaseModelOutput:
    """`encode` takes some rows of `inputs` as keywords, and gives their hidden states."""
    threads, ids = torch.get_num_threads(), inputs["input_ids"]
    count = min(len(ids), threads * math.ceil(ids.numel() / threads / _PIECE_TOKENS))
    split = zip(*(each.tensor_split(count) for each in inputs.values()), strict=True)
    pieces = [dict(zip(inputs, rows, strict=True)) for rows in split]
    each = map if threads == 1 else _pool(threads, os.getpid()).map
    hidden: Any = torch.cat(list(each(lambda piece: encode(**piece), pieces)))
    return BaseModelOutput(last_hidden_state=hidden)


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """A forked process needs its own."""
    pool, all_started = ThreadPoolExecutor(threads), Barrier(threads)

    def work_alone(_: int) -> None:
        # A thread's first call takes the default, and would undo the setting.
        torch.get_num_threads()
        torch.set_num_threads(1)
        all_started.wait()

    list(pool.map(work_alone, range(threads)))
    # They have also changed the default for new threads.
    torch.set_num_threads(threads)
    return pool
