"""A web page's own content, without its navigation, scripts and controls."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ... import limits
from ...extras import require
from ..files import decoding
from .blocks import EXTRA, Block, Converted, Kind, read_whole, to_text

_NO_CONTENT = {
    *("title", "script", "style", "noscript", "template", "nav", "menu", "dialog", "rt", "rp"),
    *("button", "select", "textarea", "label", "svg", "canvas", "iframe", "object", "audio"),
    *("video", "del", "annotation"),
}
# Around an article these are the site's. Inside it they hold its title and notes.
_FRAME = {"header", "footer", "aside"}
_FRAME_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog"}
_FRAME_NAMES = {
    *("nav", "navbar", "navigation", "menu", "sidebar", "breadcrumb", "breadcrumbs", "footer"),
    *("toc", "headerlink", "cookie-banner", "mw-editsection", "sr-only", "visually-hidden"),
}
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_KINDS: dict[str, Kind] = {
    **dict.fromkeys([*_HEADINGS, "caption", "figcaption", "dt", "summary", "legend"], "heading"),
    "li": "item",
}
_BREAKING = {
    *_KINDS,
    *_FRAME,
    *("p", "div", "section", "article", "main", "blockquote", "address", "figure", "details"),
    *("ul", "ol", "dl", "dd", "table", "tr", "td", "th", "pre", "hr", "form", "fieldset", "center"),
}
_NOTE_MARK = re.compile(r"\W*(\d{1,3}|[a-z])?\W*")
_LONGEST_CELL = 1000
# Browsers read these names as Windows' superset.
_AS_BROWSERS_DO = dict.fromkeys(("iso-8859-1", "latin1", "us-ascii", "ascii"), "cp1252")


def convert_html(path: Path, encoding: str | None) -> Converted:
    detector = require("bs4.dammit", EXTRA).EncodingDetector
    data, marked = detector.strip_byte_order_mark(read_whole(path, limits.HTML_BYTES))
    declared = detector.find_declared_encoding(data, is_html=True)
    encoding = marked or encoding or _AS_BROWSERS_DO.get(declared, declared)
    try:
        with decoding(path, data, encoding):
            markup = data.decode(encoding or "utf-8")
    except LookupError:
        raise ValueError(
            f"{path} names the unknown encoding {encoding!r}. Give --encoding."
        ) from None
    if markup.count("<") > limits.HTML_TAGS:
        raise ValueError(f"{path} has {limits.too_many('tags', limits.HTML_TAGS)}")
    text = to_text(html_blocks(markup))
    if not text:
        raise ValueError(f"{path} has no text. If scripts write it, save the page from a browser.")
    return Converted(text)


def html_blocks(markup: str) -> list[Block]:
    bs4 = require("bs4", EXTRA)
    require("lxml", EXTRA)
    with warnings.catch_warnings(action="ignore", category=bs4.UnusualUsageWarning):
        page = bs4.BeautifulSoup(markup, "lxml")
    marked = page.find_all("main") or page.find_all(role="main")
    mains = [main for main in marked if main.get_text(strip=True)]
    return _Reader(bs4.NavigableString).read(mains[0] if len(mains) == 1 else page)


@dataclass
class _Open:
    """An element that is being read, with what its children inherit."""

    name: str
    children: Iterator[Any]
    kind: Kind = "paragraph"
    in_article: bool = False
    in_link: bool = False


@dataclass
class _Reader:
    text_type: type[str]
    """Comments and declarations are subclasses of it."""
    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    has_own_words: bool = False
    """A block of nothing but links is a menu."""

    def read(self, root: Any) -> list[Block]:
        # No recursion: tags that are never closed can nest by the thousand.
        stack = [_Open("div", iter(root.contents), in_article=root.parent is not None)]
        while stack:
            parent = stack[-1]
            node = next(parent.children, None)
            if node is None:
                if stack.pop().name in _BREAKING:
                    self._end_block(parent.kind)
            elif type(node) is self.text_type:
                self.pieces.append(re.sub(r"\s+", " ", node))
                self.has_own_words |= not parent.in_link and any(map(str.isalnum, node))
            elif node.name and _is_content(node, parent) and self._enter(node, parent):
                stack.append(_opened(node, parent))
        return self.blocks

    def _enter(self, element: Any, parent: _Open) -> bool:
        """Whether its children are still to be read."""
        if element.name in _BREAKING:
            self._end_block(parent.kind)
        if element.name == "br":
            self.pieces.append("\n")
        elif element.name == "pre":
            lines = ("\n" if x.name == "br" else x for x in element.descendants)
            self.blocks.append(Block("code", "".join(x for x in lines if isinstance(x, str))))
        elif element.name == "table" and _holds_data(element):
            for row in element.find_all(["caption", "tr"]):
                cells = [cell.get_text(" ") for cell in row.find_all(["td", "th"])]
                kind: Kind = "row" if cells else "heading"
                self.blocks.append(Block(kind, " | ".join(cells) or row.get_text()))
        else:
            return True
        return False

    def _end_block(self, kind: Kind) -> None:
        if self.has_own_words or kind == "heading":
            self.blocks += (Block(kind, x) for x in re.split(r"\n *\n", "".join(self.pieces)))
        self.pieces, self.has_own_words = [], False


def _opened(element: Any, parent: _Open) -> _Open:
    return _Open(
        element.name,
        iter(element.contents),
        _KINDS.get(element.name, parent.kind),
        parent.in_article or element.name in ("article", "main"),
        # A link that is never closed must not make a menu of the rest.
        element.has_attr("href") or (parent.in_link and element.name != "p"),
    )


def _is_content(element: Any, parent: _Open) -> bool:
    if element.name in ("html", "body"):
        return True
    names = [element.get("id", ""), *element.get_attribute_list("class")]
    return not (
        element.name in _NO_CONTENT
        or (element.name in _FRAME and not parent.in_article)
        or element.get("role") in _FRAME_ROLES
        or (element.name not in _HEADINGS and not _FRAME_NAMES.isdisjoint(names))
        or element.has_attr("hidden")
        or element.get("aria-hidden") == "true"
        or _HIDING.search(element.get("style", ""))
        or _is_note_mark(element, parent)
    )


def _is_note_mark(element: Any, parent: _Open) -> bool:
    is_raised_link = element.name == "sup" and (parent.in_link or element.find("a"))
    return bool(is_raised_link and _NOTE_MARK.fullmatch(element.get_text()[:20]))


def _holds_data(table: Any) -> bool:
    """Old pages and emails use tables to lay out their prose."""
    if table.get("role") == "presentation" or table.find("table"):
        return False
    if table.find("th"):
        return True
    cells, rows = table.find_all("td"), table.find_all("tr")
    is_grid = len(cells) > len(rows) > 1
    return (
        is_grid and not table.find("h1") and all(len(x.get_text()) <= _LONGEST_CELL for x in cells)
    )
