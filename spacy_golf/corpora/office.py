"""What `.xlsx` and `.docx` files share: each is a zip file of XML."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

from .. import limits

# Office wraps an encrypted file in the container of its formats from before 2007.
_OLD_CONTAINER = bytes.fromhex("d0cf11e0a1b11ae1")


def check_package(path: Path, file: BinaryIO, kind: str, limit: int) -> None:
    """The limit is on the unpacked size, without the pictures."""
    if file.read(len(_OLD_CONTAINER)) == _OLD_CONTAINER:
        raise ValueError(
            f"{path} is encrypted, or in a format from before 2007. Save it again in today's "
            f"format, with no password."
        )
    with reading_package(path, kind):
        parts = ZipFile(file).infolist()
    if sum(part.file_size for part in parts if "/media/" not in part.filename) > limit:
        raise ValueError(f"{path} unpacks to {limits.too_many('bytes', limit)}")


@contextmanager
def reading_package(path: Path, kind: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A damaged file can make the libraries raise anything.
        raise ValueError(f"{path} is damaged or is no {kind}.") from error
