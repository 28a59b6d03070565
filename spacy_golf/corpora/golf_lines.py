"""The files of GOLF's released code: `[labels] ||| [second labels] ||| Arg1 ||| Arg2`."""

import ast
from pathlib import Path

from .documents import Document, Dropped, Items, ReadOptions, make_labels, pair_text
from .files import find_files, read_lines, split_in_name


def golf_files(path: Path) -> list[Path]:
    return [file for file in find_files(path, (".txt",)) if _starts_like_golf(file)]


def read_golf_lines(path: Path, options: ReadOptions) -> Items:
    for file in golf_files(path) if path.is_dir() else [path]:
        for number, (place, line) in enumerate(read_lines(file, options.encoding), start=1):
            fields = line.split("|||")
            if len(fields) != 4:
                yield Dropped(place, "wrong number of fields", f"{len(fields)}, not 4")
                continue
            text, row = pair_text(place, fields[2], fields[3])
            try:
                row.type, row.labels = "Implicit", make_labels(map(_parse_label, fields[:2]))
            except (ValueError, SyntaxError, TypeError):
                yield Dropped(place, "bad field", "labels are a list of top, second and connective")
                continue
            yield Document(f"{file.stem}:{number}", text, [row], place, split_in_name(file.stem))


def _starts_like_golf(file: Path) -> bool:
    with file.open("rb") as opened:
        return b"] ||| [" in opened.read(1024)


def _parse_label(field: str) -> tuple[str | None, str | None]:
    top, second, connective = names = ast.literal_eval(field.strip())
    if not all(name is None or isinstance(name, str) for name in names):
        raise TypeError(field)
    return second or top, connective
