"""Getting memory from the system, and giving it back."""

import ctypes
import platform

import numpy
import torch


def empty_like(weight: torch.Tensor) -> torch.Tensor:
    """numpy asks for huge pages, which are far quicker to fill for the first time.

    Only released programs call it.
    """
    if weight.device.type != "cpu":
        return torch.empty_like(weight)
    return torch.from_numpy(numpy.empty_like(weight.numpy()))


def release_free_memory() -> None:
    """glibc holds on to the gigabytes of a training step, and serves no large block from them."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
