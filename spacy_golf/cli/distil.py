"""`spacy-golf distil`"""

from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ..relations import set_records
from ..relations.docbin import read_docs, write_docs
from . import options
from .systems import load_model


def distil(
    data: Annotated[Path, typer.Argument(help="A .spacy file of whole training documents.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .spacy file.")],
    teacher: Annotated[
        str, typer.Option(help="The model to learn from, or several by commas.")
    ] = options.DEFAULT_MODEL,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
    variants: Annotated[
        int, typer.Option(min=0, help="Add this many reworded and recombined pairs.")
    ] = 0,
    precision: options.PrecisionOption = None,
) -> None:
    """Make a student's training data: a teacher's labels for the pairs that DATA lacks."""
    options.refuse_overwriting(data, output)
    from ..training.legacy.teachers import Teachers
    from ..training.legacy.variants import teach_variants
    from ..training.teaching import teach

    names = [teacher] if Path(teacher).exists() else [x.strip() for x in teacher.split(",")]
    loaded = [load_model(name, encoder, gpu_id, precision) for name in names]
    nlp, teachers = loaded[0][0], Teachers([component for _, component in loaded])
    docs = list(read_docs(data, nlp.vocab))
    made = teach_variants(nlp, teachers, docs, variants) if variants else ()
    extra = list(tqdm(made, desc="Variants", total=variants, disable=None, leave=False))
    for doc in tqdm(docs, desc="Labelling", unit=" docs", disable=None, leave=False):
        set_records(doc, teach(teachers, doc))
    write_docs(output, docs + extra)
    count = sum(len(doc._.golf_records) for doc in docs + extra)
    print(f"Wrote {count} model-labelled pairs to {output}")
