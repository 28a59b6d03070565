"""Threads, and devices other than the CPU, without a GPU."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from spacy.training import Example
from thinc.api import NumpyOps, get_current_ops, set_current_ops

from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.training.checking.placement import require_device

from .helpers import PAIRS, TEXT, confidences, make_examples, make_nlp, predictions, train
from .parsing import PARSES, gold_docs, make_finder, make_one_pass, parses, train_on_documents
from .pretend_gpu import GPU, pretend_gpu, set_default_device


def relations(doc):
    return [dict(relation) for relation in doc._.discourse_relations]


@pytest.mark.parametrize("precision", ["fp32", "bf16", "int8"])
def test_threads_that_share_a_new_pipeline_get_the_serial_result(shipped_parser, precision):
    serial, shared = (load_pipeline(shipped_parser, precision=precision)[0] for _ in range(2))
    texts = [doc.text for doc in gold_docs(serial)]
    with ThreadPoolExecutor(6) as pool:
        found = list(map(relations, pool.map(shared, texts)))
    assert found == [relations(serial(text)) for text in texts] and any(found)


def test_a_used_pipeline_can_be_copied_and_pickled(parser):
    expected = relations(parser("We went home because a storm had come."))
    for twin in (copy.deepcopy(parser), pickle.loads(pickle.dumps(parser))):
        assert relations(twin("We went home because a storm had come.")) == expected


def test_a_first_call_in_another_thread_uses_the_device_that_built_the_pipe(
    shipped_parser, monkeypatch
):
    usual, chosen, asked = get_current_ops(), NumpyOps(), []
    set_current_ops(chosen)
    try:
        nlp = load_pipeline(shipped_parser)[0]
    finally:
        set_current_ops(usual)
    set_default_device(monkeypatch, lambda: asked.append(get_current_ops()) or torch.device("cpu"))
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(lambda: nlp(TEXT) and get_current_ops()).result() is not chosen
    assert asked and all(ops is chosen for ops in asked)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda x: x + torch.ones(2, 2), "two devices"),
        (lambda x: torch.ones(2)[x.argmax(dim=1)], "two devices"),
        (lambda x: torch.nn.Linear(2, 2)(x), "two devices"),
        (lambda x: x.softmax(dim=1).numpy(), "numpy"),
        (lambda x: torch.nn.LSTM(2, 2).to(GPU).eval()(x), "eval mode"),
    ],
)
def test_the_pretend_gpu_refuses_what_cuda_does(fault, message):
    with pretend_gpu(), pytest.raises((RuntimeError, TypeError), match=message):
        fault(torch.ones(2, 2, device=GPU))


def moved_weights(pipe, step):
    """The devices of the weights that a step changes."""
    weights = pipe.optimizer.parameters
    before = {name: weight.detach().clone() for name, weight in weights.items()}
    step()
    changed = {name: x for name, x in weights.items() if not x.equal(before[name])}
    return {(name.partition(".")[0], weight.device) for name, weight in changed.items()}


@pytest.mark.parametrize("rank", [0, 4])
def test_the_pair_model_is_fine_tuned_on_the_device(saved, encoder, rank):
    pairs = [*PAIRS, ("It rained.", "we left.", "Own.Sense", "so")]
    settings = {"loss": {"local_views": 2}, "precision": "auto"}
    with pretend_gpu():
        nlp = make_nlp(encoder, {"lora_rank": rank}, {"start_from": str(saved)}, **settings)
        pipe = train(nlp, pairs, steps=0).get_pipe("golf_discourse")
        moved = moved_weights(pipe, lambda: nlp.update(make_examples(nlp, pairs)))
    assert moved == {("encoder", GPU), ("head", GPU)}


@pytest.mark.parametrize("fine_tunes", [False, True])
def test_the_one_pass_parser_trains_on_the_device(saved_one_pass, encoder, fine_tunes):
    initialize = {"start_from": str(saved_one_pass) if fine_tunes else None}
    with pretend_gpu():
        nlp = make_one_pass(encoder, {"lora_rank": 4}, initialize, precision="auto")
        pipe = train_on_documents(nlp, steps=0).get_pipe("golf_discourse")
        examples = [Example(nlp.make_doc(doc.text), doc) for doc in gold_docs(nlp)]
        moved = moved_weights(pipe, lambda: nlp.update(examples))
        assert "golf_relation_f" in nlp.evaluate(examples)
    assert moved == {("encoder", GPU), ("head", GPU), ("finder", GPU)}


@pytest.mark.parametrize("version", [1, 2])
def test_the_two_pass_finder_trains_on_the_device(encoder, version):
    with pretend_gpu():
        nlp = make_finder(encoder, version)
        pipe = nlp.get_pipe("golf_finder")
        pipe.precision = "auto"
        train_on_documents(nlp, steps=1)
        examples = [Example(nlp.make_doc(doc.text), doc) for doc in gold_docs(nlp)]
        losses = [nlp.update(examples)["golf_finder"] for _ in range(3)]
        devices = {x.device for x in pipe.model.get_ref("head").shims[0]._model.parameters()}
    assert losses[-1] < losses[0] and devices == {GPU}


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-5), ("auto", 0.05)])
@pytest.mark.parametrize("model", ["saved", "saved_parser", "saved_one_pass"])
def test_the_device_predicts_as_the_cpu_does(model, precision, tolerance, request):
    folder = request.getfixturevalue(model)
    on_cpu = spacy.load(folder)
    found, sure = parses(on_cpu), confidences(on_cpu)
    with pretend_gpu():
        nlp = spacy.load(folder, config={"components.golf_discourse.precision": precision})
        require_device(nlp, 0)
        assert confidences(nlp) == pytest.approx(sure, abs=tolerance)
        # The pair model has learnt none of these texts, so bf16 may tip its guesses.
        assert parses(nlp) == found or (model, precision) == ("saved", "auto")


@pytest.mark.parametrize("model", ["saved", "saved_parser", "saved_one_pass"])
def test_waits_for_the_device_do_not_grow_with_the_relations(model, request):
    folder, waits = request.getfixturevalue(model), []
    with pretend_gpu() as gpu:
        nlp = spacy.load(folder)
        for copies in (1, 6):
            gpu.waits = 0
            predictions(nlp, PAIRS * copies)
            list(nlp.pipe(list(PARSES) * copies))
            waits.append(gpu.waits)
    # Each further chunk costs a few, but there are 60 further pairs.
    assert 0 < waits[1] < waits[0] + 10
