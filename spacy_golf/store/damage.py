"""Naming the damage in a saved component."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from safetensors import SafetensorError

from ..encoder.shim import clear_encoder
from ..versions import check_format_version


def restore(pipe: Any, read: Callable[..., Any], source: Any, exclude: Iterable[str]) -> None:
    """For a pipe without a bundle. `read` is TrainablePipe's `from_bytes` or `from_disk`."""
    # The settings come first, since weights of a newer format may not be readable at all.
    pipe.cfg["format_version"] = None  # spaCy passes over a missing file.
    with explaining_damage(pipe.name):
        read(source, exclude=["vocab", "model"])
    check_format_version(pipe.cfg["format_version"], f"The saved component '{pipe.name}'")
    clear_encoder(pipe.model.get_ref("transformer"))
    with explaining_damage(pipe.name):
        read(source, exclude=exclude)


@contextmanager
def explaining_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, FileNotFoundError, SafetensorError) as error:
        raise ValueError(
            f"The saved component '{name}' is damaged or incomplete, or its config describes "
            f"another model. Copy or train it again. The cause was: {error!r:.300}"
        ) from error
