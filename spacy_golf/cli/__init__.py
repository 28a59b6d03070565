"""The `spacy-golf` command. Commands import the model only once they run."""

import io
import os
import platform
import re
import sys

import typer

from .align import align
from .calibrate import calibrate
from .check_gpu import check_gpu
from .cohesion import cohesion
from .compare import compare
from .convert import convert
from .debug import debug
from .distil import distil
from .evaluate import evaluate
from .excerpts import excerpts
from .experiment import experiment
from .init import init
from .options import FAILED
from .predict import predict
from .report import report
from .serve import serve
from .teach import teach
from .train import train

app = typer.Typer(
    help="Discourse relations for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    *(predict, cohesion, serve),
    *(convert, debug, init, evaluate, report, compare, align, distil, calibrate),
    *(excerpts, teach),
):
    app.command()(command)
# As in `spacy train`, unknown options override the config.
_OVERRIDES = {"allow_extra_args": True, "ignore_unknown_options": True}
app.command(context_settings=_OVERRIDES)(train)
app.command(context_settings=_OVERRIDES)(experiment)
app.command()(check_gpu)


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A table must not fail on a letter that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    if platform.system() == "Windows":
        # There a spaCy project's commands keep the quotes around their paths.
        arguments = [re.sub(r"""\A(["'])(.*)\1\Z""", r"\2", each) for each in arguments]
    try:
        app(arguments, prog_name="spacy-golf")
    except BrokenPipeError:
        # The reader has gone. Keep Python from complaining when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError, ImportError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(FAILED)
