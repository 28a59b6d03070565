"""Files that are one text each: plain text and Markdown as they are, other documents converted."""

from collections.abc import Callable, Collection
from pathlib import Path

from .. import limits
from .._moved import moved_names
from .documents import Document, Dropped, Items, ReadOptions
from .files import STDIN, find_files, kind_of, read_document
from .markup.blocks import Converted
from .markup.docx import convert_docx
from .markup.html import convert_html
from .markup.pdf import convert_pdf

Converter = Callable[[Path, str | None], Converted]


def _as_it_is(file: Path, encoding: str | None) -> Converted:
    return Converted(read_document(file, encoding).removeprefix("\ufeff"))


TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".text")
KINDS: dict[str, tuple[Collection[str], Converter]] = {
    "text": (TEXT_SUFFIXES, _as_it_is),
    "html": ((".html", ".htm", ".xhtml"), convert_html),
    "docx": ((".docx",), convert_docx),
    "pdf": ((".pdf",), convert_pdf),
}
CONVERTERS = {suffix: convert for suffixes, convert in KINDS.values() for suffix in suffixes}


def read_plain_text(path: Path, options: ReadOptions) -> Items:
    return read_texts(path, options, "text")


def read_texts(path: Path, options: ReadOptions, kind: str | None = None) -> Items:
    """The files of one kind, or of each kind by their extensions."""
    for file in find_files(path, KINDS[kind][0] if kind else CONVERTERS):
        name = file.relative_to(path).as_posix() if path.is_dir() else file.name
        convert = KINDS[kind][1] if kind else CONVERTERS.get(kind_of(file), _as_it_is)
        try:
            text, lost = convert(file, options.encoding)
        except (ValueError, ImportError, PermissionError) as error:
            if not (options.skip_undecodable and path.is_dir()):
                raise
            yield Dropped(str(file), "unreadable", str(error))
            continue
        if len(text) > limits.DOCUMENT_CHARACTERS:
            excess = limits.too_many("characters", limits.DOCUMENT_CHARACTERS)
            yield Dropped(str(file), "unusable text", excess)
            continue
        if lost:
            yield Dropped(str(file), "a part is unreadable", lost)
        yield Document("stdin" if file == STDIN else name, text, [], str(file))


__getattr__ = moved_names(__name__)
