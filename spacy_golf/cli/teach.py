"""`spacy-golf teach`"""

from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from . import options


def teach(
    excerpts: Annotated[Path, typer.Argument(help="What `spacy-golf excerpts` wrote.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder.")],
    teacher: Annotated[str, typer.Option(help="A one-pass parser.")] = options.DEFAULT_MODEL,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
    precision: options.PrecisionOption = None,
    workers: Annotated[
        int, typer.Option(min=0, help="Processes that each load the teacher, to keep a GPU busy.")
    ] = 0,
    files_per_genre: Annotated[
        int, typer.Option(min=0, help="Only a genre's first files. 0 is all.")
    ] = 0,
) -> None:
    """Parse excerpts for a student, with the teacher's probabilities. Goes on after a kill."""
    options.refuse_overwriting(excerpts, output)
    from ..training.lessons import Teacher, teach_files, untaught_files

    chosen = Teacher(teacher, encoder, gpu_id, precision)
    files = untaught_files(chosen, excerpts, output, files_per_genre)
    counts = teach_files(chosen, files, workers)
    total = sum(tqdm(counts, "Teaching", len(files), unit=" files", disable=None, leave=False))
    print(f"Wrote {total:,} model-labelled relations, in {len(files)} new files, to {output}")
