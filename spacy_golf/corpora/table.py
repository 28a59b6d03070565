"""CSV, TSV and xlsx files with a row per pair, or a row per text."""

from itertools import zip_longest
from pathlib import Path

from .._moved import moved_names
from .delimited import NoHeaderError, Sheet, cell_text, read_delimited
from .documents import Document, Dropped, Items, ReadOptions, make_labels, pair_text
from .files import find_files, split_in_name, stem_of
from .xlsx import read_xlsx

SUFFIXES = (".csv", ".tsv", ".xlsx")
_ALIASES = {
    "argument1": "arg1",
    "argument2": "arg2",
    "label": "sense",
    "sense1": "sense",
    "label2": "sense2",
    "document": "doc",
    "docid": "doc",
    "documentid": "doc",
}
_KNOWN = {"id", "text", "connective", "connective2", "type", "split", "genre", *_ALIASES.values()}
_WANTED = ({"arg1", "arg2"}, {"argument1", "argument2"}, {"text"})


def read_sheet(file: Path, options: ReadOptions) -> Sheet:
    if file.suffix.lower() == ".xlsx":
        return read_xlsx(file, _WANTED)
    return read_delimited(file, options.encoding, _WANTED)


def has_a_header(file: Path) -> bool:
    """False only for a table that is surely about something else, such as a list of authors."""
    try:
        read_sheet(file, ReadOptions("latin-1"))
    except NoHeaderError:
        return False
    except (ValueError, ImportError):
        pass  # Reading it will say what is wrong.
    return True


def has_pairs(sheet: Sheet) -> bool:
    return {"arg1", "arg2"} <= {_ALIASES.get(key, key) for key in sheet.keys}


def read_tables(path: Path, options: ReadOptions) -> Items:
    for file in find_files(path, SUFFIXES):
        yield from sheet_items(read_sheet(file, options), file)


def sheet_items(sheet: Sheet, file: Path) -> Items:
    """Exactly one item for each row."""
    keys = [_ALIASES.get(key, key) for key in sheet.keys]
    pairs = has_pairs(sheet)
    for key in sorted(_KNOWN):
        if keys.count(key) > 1:
            raise ValueError(f"{file}: {keys.count(key)} columns mean '{key}'. Keep one.")
    for number, (place, cells) in enumerate(sheet.rows, start=1):
        if any(map(cell_text, cells[len(keys) :])):
            row_text = sheet.separator.join(map(cell_text, cells))
            yield Dropped(
                place, "more cells than the header has", "is a separator unquoted?", row_text
            )
            continue
        values = dict(zip(keys, map(cell_text, cells), strict=False))
        document = Document(
            values.get("doc") or values.get("id") or f"{stem_of(file)}:{number}",
            values.get("text", ""),
            [],
            place,
            split=values.get("split") or split_in_name(stem_of(file)),
            genre=values.get("genre") or None,
            extra={
                key if key in _KNOWN else name: cell_text(cell)
                for key, name, cell in zip_longest(keys, sheet.header, cells[: len(keys)])
                if name
            },
        )
        if pairs:
            values["sense"] = values.get("sense") or _sense_of_levels(values)
            document.text, row = pair_text(place, values.get("arg1", ""), values.get("arg2", ""))
            row.type = values.get("type") or None
            row.labels = make_labels(
                (sense, values.get(f"connective{n}"))
                for n in ("", "2")
                for sense in values.get(f"sense{n}", "").split(";")
            )
            if "suggestion1" in keys:
                row.predicted = {"sense": values.get("suggestion1")}
            document.rows.append(row)
        yield document


def _sense_of_levels(values: dict[str, str]) -> str:
    """From the columns `top` and `second`, where `second` may or may not repeat `top`."""
    top, second = values.get("top", ""), values.get("second", "")
    return second if "." in second else ".".join(filter(None, (top, second)))


__getattr__ = moved_names(__name__)
