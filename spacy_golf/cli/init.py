"""`spacy-golf init`"""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..atomic import write_text
from ..corpora.conversion import blank_pipeline
from ..hierarchy import load_hierarchy
from ..training.recommending import recommend
from . import options


def init(
    corpus: Annotated[Path, typer.Argument(help="A folder with train.spacy and dev.spacy.")],
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("config.cfg"),
    lang: options.LangOption = "en",
    gpu: Annotated[bool, typer.Option("--gpu", help="It will train on a GPU.")] = False,
    size: Annotated[
        Literal["fast", "base", "large"] | None,
        typer.Option(case_sensitive=False, help="By default base, and large with --gpu."),
    ] = None,
    encoder: Annotated[str | None, typer.Option(help="Another hub model or folder.")] = None,
    hierarchy: options.HierarchyOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing config.")] = False,
    start_from: Annotated[
        str | None, typer.Option(help="A trained model to go on from, such as xx_base.")
    ] = None,
) -> None:
    """Write a training config for your corpus, language and hardware."""
    if output.exists() and not force:
        raise ValueError(f"{output} exists. Give --force to replace it.")
    if start_from and (size or encoder):
        raise ValueError("--start-from brings its own encoder: give no --size or --encoder.")
    blank_pipeline(lang)  # It refuses a language that spaCy lacks.
    if hierarchy:
        load_hierarchy(hierarchy)
        hierarchy = str(Path(hierarchy).resolve()) if Path(hierarchy).exists() else hierarchy
    chosen_size = size or ("large" if gpu else "base")
    config = recommend(corpus, lang, chosen_size, encoder, hierarchy, start_from)
    write_text(output, config.to_str(interpolate=False) + "\n")
    start, epochs = start_from or config["vars"]["encoder"], config["vars"]["epochs"]
    print(f"Wrote {output}: {start} for {epochs} epochs. Train it with:")
    print(f"spacy-golf train {shlex.quote(str(output))} --output model{' --gpu-id 0' * gpu}")
