import os
import shutil
from pathlib import Path

import huggingface_hub
import pytest
import spacy
from hypothesis import settings

from spacy_golf.pipeline.loading import load_pipeline, ship
from spacy_golf.relations.docbin import write_docs
from spacy_golf.store import shipped

from .helpers import ROOT, make_encoder, make_examples, make_nlp, train
from .parsing import gold_docs, make_finder, make_one_pass, train_on_documents

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def exports(tmp_path_factory):
    """Where int8 exports go in place of the user's cache, also in new processes."""
    folder = tmp_path_factory.mktemp("assets")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_ASSETS_CACHE", str(folder))
        patch.setattr(huggingface_hub.constants, "HF_ASSETS_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session")
def shared():
    folder = os.environ.get("SPACY_GOLF_SHARED")
    if not folder:
        pytest.skip("SPACY_GOLF_SHARED does not name the folder with corpora and reference values")
    return Path(folder)


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return make_encoder(tmp_path_factory.mktemp("encoder"), "roberta")


@pytest.fixture(scope="session")
def nlp(encoder):
    """A pipeline that has learnt the toy corpus. Tests must not change it."""
    return train(make_nlp(encoder))


@pytest.fixture(scope="session")
def saved(nlp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pipeline")
    nlp.to_disk(folder)
    return folder


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A folder with the toy corpus as train.spacy, dev.spacy and test.spacy."""
    folder = tmp_path_factory.mktemp("corpus")
    docs = [example.reference for example in make_examples(spacy.blank("en"))]
    for split in ("train", "dev", "test"):
        write_docs(folder / f"{split}.spacy", docs)
    return folder


@pytest.fixture(scope="session")
def finder(encoder, tmp_path_factory):
    """The folder of a finder that has learnt the toy documents."""
    folder = tmp_path_factory.mktemp("finder")
    train_on_documents(make_finder(encoder), steps=120).to_disk(folder)
    return str(folder)


@pytest.fixture(scope="session")
def parser(encoder, finder):
    """A whole parser that has learnt the toy documents. Tests must not change it."""
    initialize = {"types": True, "finder": finder}
    return train_on_documents(make_nlp(encoder, initialize=initialize, relation_types=None), 80)


@pytest.fixture(scope="session")
def saved_parser(parser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parser")
    parser.to_disk(folder)
    return folder


@pytest.fixture(scope="session")
def one_pass(encoder):
    """A one-pass parser that has learnt the toy documents. Tests must not change it."""
    return train_on_documents(make_one_pass(encoder), 70)


@pytest.fixture(scope="session")
def saved_one_pass(one_pass, tmp_path_factory):
    folder = tmp_path_factory.mktemp("one_pass")
    one_pass.to_disk(folder)
    return folder


@pytest.fixture(scope="session")
def documents(tmp_path_factory):
    """The toy documents as a .spacy file."""
    file = tmp_path_factory.mktemp("documents") / "all.spacy"
    write_docs(file, gold_docs(spacy.blank("en")))
    return file


@pytest.fixture
def shipped_parser(tmp_path, monkeypatch):
    """The name of a tiny shipped parser, which is the only shipped model meanwhile."""
    stored = shutil.copytree(ROOT / "tests" / "stored" / "v1", tmp_path / "stored")
    monkeypatch.chdir(stored)
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path / "shipped")
    ship(load_pipeline("pipeline")[1], "tiny", {"lang": "en"})
    return "tiny"
