"""Giving freed memory back to the system."""

import ctypes
import platform


def release_free_memory() -> None:
    """glibc holds on to the gigabytes of a training step, and serves no large block from them."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
