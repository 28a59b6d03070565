"""Reading a saved component."""

from collections.abc import Callable, Iterable
from typing import Any

from ..model.encoder import clear_encoder
from ..versions import check_format_version


def restore(pipe: Any, read: Callable[..., Any], source: Any, exclude: Iterable[str]) -> None:
    """`read` is TrainablePipe's `from_bytes` or `from_disk`."""
    # The settings come first, since weights of a newer format may not be readable at all.
    read(source, exclude=["vocab", "model"])
    check_format_version(pipe.cfg["format_version"], f"The saved component '{pipe.name}'")
    clear_encoder(pipe.model.get_ref("transformer"))
    read(source, exclude=exclude)
