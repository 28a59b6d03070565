"""Write the samples of a new format version: `python -m tests.make_stored`.

The folders of earlier versions are what users have stored. They never change.
"""

import shutil
from contextlib import chdir, suppress
from pathlib import Path
from unittest.mock import patch

import spacy

from spacy_golf.relations.docbin import write_docs
from spacy_golf.training import loop as training
from spacy_golf.versions import BUNDLE_VERSION

from .helpers import ROOT, cli, make_encoder, make_examples, make_nlp
from .parsing import gold_docs, make_finder, make_one_pass, train_on_documents

LAST_SAVED_STEP = 56


def make_parser():
    train_on_documents(make_finder("encoder"), 120).to_disk("finder")
    initialize = {"types": True, "finder": "finder"}
    parser = make_nlp("encoder", {"lora_rank": 4}, initialize, relation_types=None)
    train_on_documents(parser, 120).to_disk("pipeline")
    shutil.rmtree("finder")
    write_docs(Path("labelled.spacy"), parser.pipe(gold_docs(parser)[::3]))
    cli("predict", "labelled.spacy", "-m", "pipeline", "-o", "labelled.jsonl")


def make_one_pass_parser():
    train_on_documents(make_one_pass("encoder"), 70).to_disk("one-pass")


def make_stopped_run():
    write_docs(Path("pairs.spacy"), [eg.reference for eg in make_examples(spacy.blank("en"))])
    settings = {
        **dict.fromkeys(("paths.train", "paths.dev"), "pairs.spacy"),
        "vars.encoder": "encoder",
        "vars.epochs": LAST_SAVED_STEP + 4,
        "training.eval_frequency": LAST_SAVED_STEP,
        "training.optimizer.learn_rate": 0.01,
    }
    spacy.util.load_config(ROOT / "configs" / "default.cfg", settings).to_disk(
        "config.cfg", interpolate=False
    )
    save = training.save_checkpoint

    def save_and_stop(path, progress, optimizer):
        save(path, progress, optimizer)
        if progress.steps_done > LAST_SAVED_STEP:
            raise StopIteration

    with patch.object(training, "save_checkpoint", save_and_stop), suppress(StopIteration):
        cli("train", "config.cfg", "-o", "run")
    shutil.rmtree("run/model-best")


if __name__ == "__main__":
    folder = ROOT / "tests" / "stored" / f"v{BUNDLE_VERSION}"
    folder.mkdir(parents=True)
    with chdir(folder):
        make_encoder("encoder", "roberta")
        make_parser()
        make_one_pass_parser()
        make_stopped_run()
