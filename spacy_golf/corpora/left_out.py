"""Telling the user about files that are not read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from .files import entries_of, kind_of, open_bytes

_MOST_NAMES = 10
_READABLE = (
    "Text, Markdown, HTML, .docx, PDF, JSON, CSV, TSV, .xlsx, .rels, .spacy and the PDTB's "
    "formats are read."
)
_ADVICE = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "Save it as .docx."),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as .xlsx or CSV."),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".bz2", ".xz", ".zst"), "Unpack it."),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".tif", ".tiff"), "Run OCR on it first."),
    **dict.fromkeys((".xml", ".epub", ".pptx", ".parquet", ".conllu"), _READABLE),
}


def describe_files(folder: Path, files: Sequence[Path]) -> str:
    """One line, however many there are."""
    names = [repr(file.relative_to(folder).as_posix()) for file in files[:_MOST_NAMES]]
    kinds = Counter(kind_of(file) for file in files[_MOST_NAMES:])
    if kinds:
        commonest = ", ".join(repr(f"*{kind}") for kind, _ in kinds.most_common(_MOST_NAMES))
        names.append(f"and {kinds.total():,} more ({commonest})")
    return ", ".join(names)


def explain_unknown(path: Path, formats: Iterable[str]) -> str:
    """Why no format fits. `--format` is advised only where it can help."""
    if path.is_dir():
        files = list(entries_of(path))
        if not files:
            return f"{path} is empty: it holds no files, or only hidden ones."
        return f"No format reads the files in {path}: {describe_files(path, files)}. {_READABLE}"
    if kind_of(path) in _ADVICE:
        return f"{path}: no format reads {kind_of(path)} files. {_ADVICE[kind_of(path)]}"
    with open_bytes(path) as file:
        start = file.read(1024)
    if not start:
        return f"{path} is empty."
    if b"\0" in start and not start.startswith((b"%PDF", b"\xff\xfe", b"\xfe\xff")):
        return f"{path} is a binary file that no format reads. {_READABLE}"
    return (
        f"No format goes by the extension of {path}. If it is in one of these, name it with "
        f"--format: {', '.join(formats)}."
    )
