"""Writes that leave the earlier file whole if they are interrupted."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block succeeds."""
    if path.exists() and not path.is_file():
        yield path  # A device or a pipe must be written to, not replaced.
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".partial-{path.name}")
    try:
        usual_mode = _mode_of_new(scratch)
        yield scratch
        # Some writers, such as safetensors, make private files whatever the umask.
        if scratch.stat().st_mode != usual_mode:
            scratch.chmod(usual_mode)
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """The same for a folder, which takes two renames. `recover_folder` mends a kill between."""
    recover_folder(path)
    scratch = path.with_name(f".partial-{path.name}")
    shutil.rmtree(scratch, ignore_errors=True)
    yield scratch
    if path.exists():
        path.rename(_earlier(path))
    scratch.rename(path)
    recover_folder(path)


@contextmanager
def replacing_files(folder: Path) -> Iterator[Path]:
    """For a folder that may hold other files too: none is replaced until all are written."""
    scratch = folder / ".partial"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        for file in [each for each in scratch.rglob("*") if each.is_file()]:
            target = folder / file.relative_to(scratch)
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)
    finally:
        shutil.rmtree(scratch)


def recover_folder(path: Path) -> None:
    if _earlier(path).exists() and not path.exists():
        _earlier(path).rename(path)
    shutil.rmtree(_earlier(path), ignore_errors=True)


def _mode_of_new(file: Path) -> int:
    file.unlink(missing_ok=True)
    file.touch()
    mode = file.stat().st_mode
    file.unlink()
    return mode


def _earlier(path: Path) -> Path:
    return path.with_name(f".earlier-{path.name}")


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")
