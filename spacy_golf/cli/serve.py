"""`spacy-golf serve`"""

from typing import Annotated

import typer

from ..extras import require
from ..jobs.worker import Predictor
from ..store.names import default_model
from . import finding_options, options

# Beyond this, a request gets 503. It bounds the memory of those that wait.
_CONNECTIONS = 1000


def serve(
    model: options.ModelByLangOption = None,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets in other machines; there is no authentication.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    max_bytes: Annotated[int, typer.Option(min=1, help="The largest request.")] = 1_000_000,
    min_probability: finding_options.MinProbabilityOption = None,
    threshold: finding_options.ThresholdOption = None,
    phrasal: finding_options.PhrasalOption = False,
    lang: finding_options.TextLangOption = None,
    scores: Annotated[bool, typer.Option(help="Give every label's probability.")] = True,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
    precision: options.PrecisionOption = None,
) -> None:
    """Answer POST /parse with predict's JSON, and GET / with a page to paste text into."""
    uvicorn = require("uvicorn", "serve")
    require("starlette", "serve")
    from ..serve.app import make_app

    worker = Predictor(
        model=model or default_model(lang),
        encoder=encoder,
        gpu_id=gpu_id,
        precision=precision,
        threshold=threshold,
        scores=scores,
        min_probability=min_probability,
        phrasal=phrasal,
        lang=lang,
    )
    uvicorn.run(make_app(worker, max_bytes), host=host, port=port, limit_concurrency=_CONNECTIONS)
