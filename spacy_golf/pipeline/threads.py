"""A pipe among threads and worker processes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import RLock
from typing import Any

import torch
from thinc.api import get_current_ops, get_torch_default_device, set_current_ops

_FIRST_PROCESS = os.getpid()


class Turns:
    """Lets one thread at a time use a model, on the device that was current when it was built.

    A call changes its model: it reads waiting weights, makes twins, and switches dropout.
    """

    def __init__(self) -> None:
        # thinc and CUDA keep the current device for each thread.
        self._ops, self._device = get_current_ops(), get_torch_default_device()
        # By process, since a fork may copy a lock that another thread holds.
        self._locks: dict[int, RLock] = {}

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_locks": {}}

    @contextmanager
    def take(self) -> Iterator[None]:
        keep_threads_usable()
        on_device = (
            torch.cuda.device(self._device) if self._device.type == "cuda" else nullcontext()
        )
        with self._locks.setdefault(os.getpid(), RLock()), on_device:
            own = get_current_ops()
            set_current_ops(self._ops)
            try:
                yield
            finally:
                set_current_ops(own)


def keep_threads_usable() -> None:
    if os.getpid() != _FIRST_PROCESS:
        # OpenMP's threads don't survive a fork, and waiting for them would hang.
        torch.set_num_threads(1)
