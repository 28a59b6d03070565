"""These run where there are a GPU and CuPy."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from thinc.api import require_cpu
from thinc.compat import has_cupy_gpu

from spacy_golf.pipeline.loading import load_pipeline

from .helpers import PAIRS, TEXT, cli, make_nlp, predictions, python, train
from .parsing import gold_docs, make_finder, summary, train_on_documents

pytestmark = pytest.mark.skipif(
    not (torch.cuda.is_available() and has_cupy_gpu), reason="needs a GPU, and CuPy"
)


@pytest.fixture
def gpu(saved, saved_parser):
    """The pipelines to compare with are trained first, on the CPU."""
    spacy.require_gpu()
    yield
    require_cpu()


def devices(*models):
    modules = [shim._model for model in models for node in model.walk() for shim in node.shims]
    return {weight.device.type for module in modules for weight in module.parameters()}


def test_every_check_of_the_command_passes(gpu):
    done = cli("check-gpu", "--quick")
    assert done.code == 0, done.out + done.err


def test_the_finder_goes_to_the_device_too(parser, saved_parser, request):
    texts = [doc.text for doc in gold_docs(parser)]
    expected = [summary(doc) for doc in parser.pipe(texts)]
    request.getfixturevalue("gpu")
    moved = spacy.load(saved_parser)
    assert [summary(doc) for doc in moved.pipe(texts)] == expected
    assert devices(moved.get_pipe("golf_discourse").finder) == {"cuda"}


def test_a_pair_models_adapter_learns_in_bf16_and_loads_on_a_cpu(gpu, encoder, tmp_path):
    train(make_nlp(encoder, {"lora_rank": 4}, precision="auto"), steps=80).to_disk(tmp_path)
    require_cpu()
    assert [r.sense for r in predictions(spacy.load(tmp_path))] == [pair[2] for pair in PAIRS]


@pytest.mark.parametrize("version", [1, 2])
def test_the_finder_learns(gpu, encoder, version):
    nlp = train_on_documents(make_finder(encoder, version), steps=120)
    assert summary(nlp("We went home because a storm had come."))[0][1] == "because"


def test_a_first_call_in_another_thread_loads_onto_the_gpu(gpu, shipped_parser):
    nlp, pipe = load_pipeline(shipped_parser)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(nlp, TEXT).result()
    assert devices(pipe.model, pipe.finder) == {"cuda"}


def test_copies_to_the_host_do_not_grow_with_the_relations(gpu, saved):
    nlp = spacy.load(saved)
    copies = []
    for pairs in (PAIRS[:1] * 2, PAIRS[:1] * 200):
        with torch.profiler.profile() as profile:
            predictions(nlp, pairs)
        copies.append(sum("Memcpy DtoH" in event.name for event in profile.events()))
    assert 0 < copies[1] <= copies[0]


def test_predict_takes_a_gpu_id(saved, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    out = python("-m", "spacy_golf", "predict", tmp_path / "a.txt", "-m", saved, "--gpu-id", 0)
    assert len(json.loads(out)["relations"]) == 2
