"""Options of the commands that find relations in raw text."""

from typing import Annotated

import typer

ThresholdOption = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Keep only what is at least this likely, of found pairs."),
]
MinProbabilityOption = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Keep only found relations that are this likely right."),
]
PhrasalOption = Annotated[
    bool, typer.Option("--phrasal", help="Also find causes and concessions inside a clause.")
]
TextLangOption = Annotated[
    str | None,
    typer.Option(
        help="The text's language, for a shipped model's tokenizer.",
        callback=lambda code: code and code.lower(),
    ),
]
