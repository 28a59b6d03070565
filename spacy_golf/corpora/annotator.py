"""PDTB 3.0, and any folder from the PDTB Annotator: `gold/` or `ann/` beside `raw/`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .._moved import moved_names
from .documents import Document, Dropped, Items, ReadOptions, Row, make_labels
from .files import find_files, read_document, read_lines
from .span_lists import parse_span_list

N_FIELDS = 34
TYPE, CONNECTIVE_SPANS, CONNECTIVE, SENSE, CONNECTIVE_2, SENSE_2 = 0, 1, 7, 8, 10, 11
ARG1, ARG2, ADJUDICATION, OFFSET, PROVENANCE = 14, 20, 27, 31, 32


def annotation_folders(path: Path) -> list[Path]:
    """Adjudicated `gold/` is preferred where `ann/` is there too."""
    found = []
    for raw in sorted(path.rglob("raw")):
        beside = (raw.with_name(name) for name in ("gold", "ann"))
        found += [folder for folder in beside if folder.is_dir()][:1]
    return found


def annotated_files(path: Path) -> Iterator[Path]:
    """The annotations and their texts."""
    for folder in annotation_folders(path):
        for file in find_files(folder):
            yield from (file, folder.with_name("raw") / file.relative_to(folder))


def is_wall_street_journal(path: Path) -> bool:
    return any(any(folder.rglob("wsj_*")) for folder in annotation_folders(path))


def read_pdtb3(path: Path, options: ReadOptions) -> Items:
    # A few of LDC's files are not UTF-8, and its offsets count bytes.
    return read_annotator(path, replace(options, encoding=options.encoding or "latin-1"))


def read_annotator(path: Path, options: ReadOptions) -> Items:
    folders = annotation_folders(path)
    if not folders:
        raise ValueError(f"{path} has no gold/ or ann/ folder beside a raw/ folder.")
    for folder in folders:
        # Several corpora under one folder, such as a language each, are told apart by name.
        part = folder.parent.relative_to(path).as_posix() if len(folders) > 1 else None
        for file in find_files(folder):
            if file.suffix.lower() in (".xml", ".cfg"):
                continue  # The Annotator's own settings.
            raw = folder.with_name("raw") / file.relative_to(folder)
            if not raw.is_file():
                for place, _ in read_lines(file, options.encoding):
                    yield Dropped(place, "no raw text", f"{raw} is missing")
                continue
            # Offsets count a BOM as a character and CRLF as one, and so does this text.
            text = read_document(raw, options.encoding)
            name = file.name.removesuffix(".txt")
            section = file.parent.name if file.parent != folder else None
            document = Document(
                f"{part}/{name}" if part else name, text, [], str(file), genre=part, section=section
            )
            for item in read_rows(file, text, options):
                if isinstance(item, Row):
                    document.rows.append(item)
                else:
                    yield item
            yield document


def read_rows(file: Path, text: str, options: ReadOptions) -> Iterator[Row | Dropped]:
    for place, line in read_lines(file, options.encoding):
        fields = [field.strip() for field in line.split("|")]
        if len(fields) < N_FIELDS:
            yield Dropped(place, "wrong number of fields", f"{len(fields)}, not {N_FIELDS}")
        elif fields[ADJUDICATION].lower() == "rejected":
            yield Dropped(place, "rejected in adjudication")
        else:
            try:
                yield _parse_row(place, fields, text, options)
            except ValueError as error:
                yield Dropped(place, "bad span list", str(error))


def _parse_row(place: str, fields: list[str], text: str, options: ReadOptions) -> Row:
    parts = parse_span_list(fields[CONNECTIVE_SPANS])
    first = fields[CONNECTIVE] or " ".join(text[start:end] for start, end in parts)
    each = 1 if options.one_sense_per_connective else 2
    labels = make_labels(
        (sense, connective)
        for connective, at in ((first, SENSE), (fields[CONNECTIVE_2], SENSE_2))
        for sense in fields[at : at + each]
    )
    arg1, arg2 = parse_span_list(fields[ARG1]), parse_span_list(fields[ARG2])
    return Row(place, arg1, arg2, fields[TYPE], labels, parts)


__getattr__ = moved_names(__name__)
