"""The lines of a PDF's pages, with what their place and type say about them."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any

from ... import limits
from ...extras import require
from .blocks import EXTRA, MONOSPACED, Converted, read_whole, to_text
from .pdf_layout import Line, in_reading_order, to_blocks

_BOLD = re.compile(r"bold|black|heavy|demi|-medi|cmbx", re.IGNORECASE)
_UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)")
# A scanner's stamp or a page number does not make a page of text.
_LEAST_TEXT = 60
_OCR = "Run OCR on it first, for example with ocrmypdf."


def convert_pdf(path: Path, encoding: str | None) -> Converted:
    lines: list[Line] = []
    scanned: list[int] = []
    characters = 0
    for number, (found, shows_more) in enumerate(_pages(path), start=1):
        count = sum(len(line.text) for line in found)
        if shows_more and count < _LEAST_TEXT:
            scanned.append(number)
            continue
        lines += found
        characters += count
        if characters > limits.DOCUMENT_CHARACTERS:
            excess = limits.too_many("characters", limits.DOCUMENT_CHARACTERS)
            raise ValueError(f"{path} has {excess}")
    if not lines:
        raise ValueError(f"{path} has no text: it is scanned, sideways or only pictures. {_OCR}")
    if sum(line.text.count("\ufffd") for line in lines) > characters / 2:
        raise ValueError(f"{path} has fonts that do not say which letters they draw. {_OCR}")
    pages = ", ".join(map(str, scanned))
    lost = f"these pages are scanned, sideways or only pictures: {pages}. {_OCR}" if scanned else ""
    return Converted(to_text(to_blocks(lines)), lost)


def _pages(path: Path) -> Iterator[tuple[list[Line], bool]]:
    """Each page's lines in reading order, and whether it is mostly pictures or sideways."""
    pdfplumber = require("pdfplumber", EXTRA)
    # It warns of every flaw that it reads past.
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    file = io.BytesIO(read_whole(path, limits.DOCUMENT_FILE_BYTES))
    try:
        with pdfplumber.open(file) as pdf:
            count = len(pdf.pages)
            for page in pdf.pages if count <= limits.PDF_PAGES else ():
                yield _read_page(page)
                page.close()
    except Exception as error:  # A damaged file can make the parser raise anything.
        encrypted = require("pdfminer.pdfdocument", EXTRA).PDFEncryptionError
        if any(isinstance(cause, encrypted) for cause in (error, *error.args)):
            raise ValueError(f"{path} is encrypted. Save a copy with no password.") from error
        raise ValueError(f"{path} is damaged or is no PDF.") from error
    if count == 0:
        raise ValueError(f"{path} is damaged: it has no pages.")
    if count > limits.PDF_PAGES:
        raise ValueError(f"{path} has {limits.too_many('pages', limits.PDF_PAGES)}")


def _read_page(page: Any) -> tuple[list[Line], bool]:
    layout = require("pdfminer.layout", EXTRA)
    parts = list(_parts(page.layout, layout.LTFigure))
    is_ruled = any(isinstance(part, layout.LTLine | layout.LTRect) for part in parts)
    tables = _tables(page) if is_ruled else []
    # What runs up the margin is a stamp or an axis.
    characters = [part for part in parts if isinstance(part, layout.LTChar)]
    drawn = [character for character in characters if character.upright]
    order = {id(character): n for n, character in enumerate(drawn)}
    settings = layout.LAParams()
    rows = (
        [row for row in page.layout.group_objects(settings, drawn) if not row.is_empty()]
        if drawn
        else []
    )
    placed = [
        (order[id(next(iter(row)))], _line(page, number, row, tables))
        for number, box in enumerate(page.layout.group_textlines(settings, rows))
        for row in box
    ]
    pictured = sum(x.width * x.height for x in parts if isinstance(x, layout.LTImage))
    lines = [line for _, line in sorted(placed, key=itemgetter(0))]
    is_sideways = len(characters) - len(drawn) > max(len(drawn), _LEAST_TEXT)
    return in_reading_order(lines), is_sideways or pictured > page.width * page.height / 2


def _parts(container: Any, figure: type) -> Iterator[Any]:
    for part in container:
        yield from _parts(part, figure) if isinstance(part, figure) else [part]


def _tables(page: Any) -> list[tuple[float, ...]]:
    """The boxes of ruled tables. A frame, or a rule between two columns, makes none."""
    return [x.bbox for x in page.find_tables() if len(x.rows) > 1 and len(x.columns) > 1]


def _line(page: Any, box: int, line: Any, tables: list[tuple[float, ...]]) -> Line:
    characters = [x for x in line if x.get_text().strip()]
    left, top = page.mediabox[0] + line.x0, page.mediabox[3] - line.y1
    middle = left + line.width / 2, top + line.height / 2
    fonts = {str(character.fontname) for character in characters}
    # Code in a sentence is often set smaller.
    prose = [x for x in characters if not MONOSPACED.search(str(x.fontname))] or characters
    return Line(
        text=_UNKNOWN_GLYPH.sub("\ufffd", line.get_text()).strip(),
        page=page.page_number,
        box=box,
        left=line.x0 / page.width,
        right=line.x1 / page.width,
        down=1 - (line.y0 + line.y1) / 2 / page.height,
        size=Counter(round(character.size, 1) for character in prose).most_common(1)[0][0],
        is_bold=all(map(_BOLD.search, fonts)),
        is_monospaced=all(map(MONOSPACED.search, fonts)),
        is_ruled=any(x[0] <= middle[0] <= x[2] and x[1] <= middle[1] <= x[3] for x in tables),
    )
