"""Word documents, through the HTML that mammoth makes of their styles."""

import fnmatch
import html
import io
import re
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from ... import limits
from ...extras import require
from ..office import check_package, reading_package
from .blocks import EXTRA, MONOSPACED, Converted, read_whole, to_text
from .html import html_blocks

_KIND = "Word document"
# mammoth knows the six headings and numbered paragraphs itself.
_ELEMENTS_BY_STYLE = {
    "h1:fresh": ("Title", "Subtitle", "Heading", "Caption"),
    "pre:separator('\\n')": ("Code", "Source Code", "HTML Preformatted", "Preformatted", "macro"),
    "ul > li:fresh": ("List Bullet", "List Number"),
    "!": ("TOC",),
}
_STYLE_MAP = "\n".join(
    f"p[style-name^='{style}'] => {element}"
    for element, styles in _ELEMENTS_BY_STYLE.items()
    for style in styles
)
_TEXT = re.compile(rb"<w:t(?: [^<>]*)?>([^<]*)")
_LINK_BACK_FROM_NOTE = re.compile(r'<a href="#(foot|end)note-ref-\d+">↑</a>')


def convert_docx(path: Path, encoding: str | None) -> Converted:
    """With tracked changes accepted, and without comments, headers and footers."""
    mammoth = require("mammoth", EXTRA)
    file = io.BytesIO(read_whole(path, limits.DOCUMENT_FILE_BYTES))
    check_package(path, file, _KIND, limits.DOCX_BYTES)
    _check_length(path, file)
    with reading_package(path, _KIND):
        markup = mammoth.convert_to_html(
            file,
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
            transform_document=mammoth.transforms.paragraph(_code_by_font),
        ).value
    text = to_text(html_blocks(_LINK_BACK_FROM_NOTE.sub("", markup)))
    if not text:
        raise ValueError(f"{path} has no text. If it holds scanned pages, run OCR on them first.")
    return Converted(text)


def _check_length(path: Path, file: io.BytesIO) -> None:
    """At a glance, since converting a text that is too long takes a minute."""
    with reading_package(path, _KIND):
        package = ZipFile(file)
        body = b"".join(map(package.read, fnmatch.filter(package.namelist(), "word/document*.xml")))
        length = sum(len(html.unescape(text.decode())) for text in _TEXT.findall(body))
    if length > limits.DOCUMENT_CHARACTERS:
        raise ValueError(f"{path} has {limits.too_many('characters', limits.DOCUMENT_CHARACTERS)}")


def _code_by_font(paragraph: Any) -> Any:
    """Unless it reads as prose: some people type everything in Courier."""
    documents = require("mammoth.documents", EXTRA)
    runs = [child for child in paragraph.children if isinstance(child, documents.Run)]
    text = "".join(x.value for run in runs for x in run.children if isinstance(x, documents.Text))
    is_monospaced = runs and all(MONOSPACED.search(run.font or "") for run in runs)
    is_prose = re.search(r"\w[.!?][\"'”’]?\s*$", text)
    return paragraph.copy(style_name="Code") if is_monospaced and not is_prose else paragraph
