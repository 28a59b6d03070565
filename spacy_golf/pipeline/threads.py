"""torch in spaCy's worker processes."""

import os

import torch

_FIRST_PROCESS = os.getpid()


def keep_threads_usable() -> None:
    if os.getpid() != _FIRST_PROCESS:
        # OpenMP's threads don't survive a fork, and waiting for them would hang.
        torch.set_num_threads(1)
