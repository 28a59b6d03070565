"""`spacy-golf align`"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ..devices import use_gpu
from ..relations import set_records
from ..relations.docbin import read_docs, write_docs
from . import options
from .output import print_table


def align(
    data: Annotated[Path, typer.Argument(help="A .spacy file of whole documents.")],
    finder: Annotated[str, typer.Option(help="A pipeline with golf_finder, or a parser.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .spacy file.")],
    unrelated: Annotated[
        int, typer.Option(min=0, help="Add this many NoRel pairs from different documents.")
    ] = 0,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Make a parser's training data from the pairs that a finder produces."""
    options.refuse_overwriting(data, output)
    from ..finder.two_pass.suggesting import suggest
    from ..pipeline.arguments import to_records
    from ..pipeline.loading import load_finder
    from ..training import alignment

    use_gpu(gpu_id)
    nlp, reader = load_finder(finder)
    docs = list(read_docs(data, nlp.vocab))
    extra = list(alignment.unrelated_pairs(nlp, docs, unrelated))
    for doc in tqdm(docs, desc="Finding", disable=None, leave=False):
        plain = nlp.make_doc(doc.text)
        found = to_records(plain, suggest(reader, [plain])[0], "suggester")
        set_records(doc, alignment.align(doc, found))
    write_docs(output, docs + extra)
    types = Counter(r.gold.type or "untyped" for d in docs + extra for r in d._.discourse_relations)
    print_table(("Type", "Relations"), types.most_common(), f"Wrote {output}")
