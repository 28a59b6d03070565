"""The toy pairs, tiny encoders, and short ways to train on them."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_golf.cli import main
from spacy_golf.training.checking.toys import (  # noqa: F401
    OPENINGS,
    PAIRS,
    TEXT,
    gold_pairs,
    make_encoder,
    pair_doc,
)

ROOT = Path(__file__).parent.parent


def make_examples(nlp, pairs=PAIRS):
    bare = [pair_doc(nlp, first, second) for first, second, *_ in pairs]
    return list(map(Example, bare, gold_pairs(nlp, pairs)))


def make_nlp(encoder, model=None, initialize=None, **settings):
    nlp = spacy.blank("en")
    model = {"transformer": {"name": encoder}, "lora_rank": 0, **(model or {})}
    # fp32, so that tolerances hold on any CPU.
    config = {"pretrained": None, "precision": "fp32", "model": model, **settings}
    nlp.add_pipe("golf_discourse", config=config)
    nlp.config["initialize"]["components"]["golf_discourse"] = initialize or {}
    return nlp


def train(nlp, pairs=PAIRS, steps=40):
    fix_random_seed(0)
    examples = make_examples(nlp, pairs)
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.01, use_averages=False))
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp


def predictions(nlp, pairs=PAIRS):
    docs = nlp.pipe(pair_doc(nlp, first, second) for first, second, *_ in pairs)
    return [doc._.discourse_relations[0] for doc in docs]


def confidences(nlp):
    return [relation.confidence for relation in predictions(nlp)]


def through_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(doc.vocab))


def through_json(doc):
    data = json.dumps(doc.to_json(underscore=["discourse_relations"]))
    return Doc(doc.vocab).from_json(json.loads(data))


def cli(*arguments):
    """Run `spacy-golf` in this process."""
    out, err = io.StringIO(), io.StringIO()
    code = 0
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as exit:
            code = exit.code
    return SimpleNamespace(code=code, out=out.getvalue(), err=err.getvalue())


def python(*arguments, cwd=None, **environment):
    """Run a new process, in which nothing has imported spacy_golf."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | {"PATH": path} | environment,
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
