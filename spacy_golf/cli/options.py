"""Options and exit codes that several commands share."""

import codecs
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ..corpora.formats import FORMATS
from .overrides import parse_config_overrides

FAILED = 1
PARTLY_FAILED = 3
DEFAULT_MODEL = "en_base"


def _check_encoding(name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")  # It refuses codecs that are not for text.
        return name and codecs.lookup(name).name
    except LookupError:
        raise typer.BadParameter(f"unknown encoding '{name}'") from None


FormatOption = Annotated[
    str | None,
    typer.Option("--format", help=f"{', '.join(FORMATS)}. By default, told from the layout."),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(help="By default UTF-8, and Latin-1 for LDC's files.", callback=_check_encoding),
]
HierarchyOption = Annotated[
    str | None, typer.Option(help="A hierarchy file, or pdtb2, pdtb3, pdtb2-full or pdtb3-full.")
]
LangOption = Annotated[str, typer.Option(help="The language of spaCy's tokenizer; xx fits most.")]
ModelOption = Annotated[
    str, typer.Option("--model", "-m", help="A shipped model, an installed pipeline or a folder.")
]
ModelByLangOption = Annotated[
    str | None,
    typer.Option(
        "--model",
        "-m",
        help="A shipped model, an installed pipeline or a folder. By default en_base, and xx_base "
        "with another --lang.",
    ),
]
EncoderOption = Annotated[
    str | None, typer.Option(help="A folder with a shipped model's encoder, in place of the hub.")
]
DataArgument = Annotated[Path, typer.Argument(help="A corpus with gold labels, in any format.")]
SplitOption = Annotated[str | None, typer.Option(help="The split to score, if DATA has several.")]
TypesOption = Annotated[
    str | None,
    typer.Option(help="Relation types to score, comma-separated, or all. By default the model's."),
]
PredictionsOption = Annotated[
    Path | None, typer.Option(help="Score this file of predictions in place of a model.")
]
GpuOption = Annotated[int, typer.Option("--gpu-id", "-g", help="A GPU's number; -1 is the CPU.")]
PrecisionOption = Annotated[
    Literal["auto", "bf16", "fp32", "int8"] | None,
    typer.Option(case_sensitive=False, help="By default the model's. int8 needs the `onnx` extra."),
]


def config_overrides(context: typer.Context) -> dict[str, Any]:
    """The options that the command does not know, read as `spacy train` reads them."""
    for word in context.args:
        if word.startswith("--") and "." not in word.partition("=")[0]:
            raise typer.BadParameter(f"{word} is no option, nor an override such as --vars.epochs.")
    return parse_config_overrides(context.args)


def refuse_overwriting(*given: Path | None) -> None:
    """Of an input and its outputs."""
    paths = [path.resolve() for path in given if path]
    if len(set(paths)) < len(paths):
        raise ValueError("An output would overwrite the input or another output. Rename it.")
