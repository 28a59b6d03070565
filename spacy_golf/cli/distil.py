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
    teacher: Annotated[str, typer.Option(help="The model to learn from.")] = options.DEFAULT_MODEL,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Make a student's training data: a teacher's labels for the pairs that DATA lacks."""
    options.refuse_overwriting(data, output)
    from ..pipeline.teaching import teach

    nlp, component = load_model(teacher, encoder, gpu_id)
    docs = list(read_docs(data, nlp.vocab))
    for doc in tqdm(docs, desc="Labelling", unit=" docs", disable=None, leave=False):
        set_records(doc, teach(component, doc))
    write_docs(output, docs)
    print(f"Wrote {sum(len(doc._.golf_records) for doc in docs)} model-labelled pairs to {output}")
