"""Finding and decoding input files."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

SPLIT_NAMES = {
    "train": "train",
    "training": "train",
    "dev": "dev",
    "development": "dev",
    "val": "dev",
    "valid": "dev",
    "validation": "dev",
    "test": "test",
}


def find_files(path: Path, suffixes: Collection[str] | None = None) -> list[Path]:
    """The file itself, or a folder's files, but for hidden ones and spreadsheets' lock files."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and (suffixes is None or file.suffix.lower() in suffixes)
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    )


@contextmanager
def open_text(path: Path, encoding: str | None, newline: str | None = None) -> Iterator[TextIO]:
    try:
        with path.open(encoding=encoding or "utf-8", newline=newline) as file:
            yield file
    except UnicodeError:
        raise ValueError(
            f"{path} is not {encoding or 'UTF-8'} text. Name its encoding with --encoding, "
            f"such as cp1252 or utf-16."
        ) from None


def read_text(path: Path, encoding: str | None, newline: str | None = None) -> str:
    with open_text(path, encoding, newline) as file:
        return file.read()


def read_lines(path: Path, encoding: str | None) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, after its place."""
    with open_text(path, encoding) as file:
        for number, line in enumerate(file, start=1):
            # The second form is a UTF-8 BOM as Latin-1 reads it.
            text = line.rstrip("\n").removeprefix("\ufeff").removeprefix("ï»¿")
            if text.strip():
                yield f"{path}:{number}", text


def split_in_name(name: str) -> str | None:
    """The split of a name like `train` or `eng.pdtb.gum_dev`."""
    last = name.lower().replace("-", "_").replace(".", "_").split("_")[-1]
    return SPLIT_NAMES.get(last)
