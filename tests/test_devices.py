"""Threads, and devices other than the CPU, without a GPU."""

import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
import torch
from thinc.api import NumpyOps, get_current_ops, set_current_ops
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from spacy_golf.pipeline.loading import load_pipeline

from .helpers import PAIRS, TEXT, make_examples, make_nlp, train
from .parsing import gold_docs

aten = torch.ops.aten


def set_default_device(monkeypatch, choose):
    for name, module in list(sys.modules.items()):
        if name.startswith(("spacy_golf", "spacy_transformers", "thinc")):
            monkeypatch.setitem(vars(module), "get_torch_default_device", choose)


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


class LikeAGpu(TorchDispatchMode):
    """torch's meta device, made as strict as CUDA about the CPU's tensors. It has no values."""

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        tensors = [x for x in tree_leaves((args, kwargs)) if isinstance(x, torch.Tensor)]
        if function in (aten.index.Tensor, aten.index_put_.default) and args[0].is_meta:
            tensors = [args[0], *args[2:3]]
        if function is not aten.copy_.default:
            devices = {x.device.type for x in tensors if x.ndim}
            assert len(devices) < 2, f"{function} mixes devices"
        if function is aten._local_scalar_dense.default and args[0].is_meta:
            return 0 if args[0].dtype == torch.bool else 1
        return function(*args, **kwargs or {})


def test_fine_tuning_keeps_every_tensor_on_the_device(saved, encoder, monkeypatch):
    set_default_device(monkeypatch, lambda: torch.device("meta"))
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())
    monkeypatch.setattr("torch.fx.experimental._config.meta_nonzero_assume_all_nonzero", True)
    pairs = [*PAIRS, ("It rained.", "we left.", "Own.Sense", "so")]
    # The local loss picks values by a mask, which needs the values.
    loss = {"local_views": 2}
    with LikeAGpu():
        nlp = make_nlp(encoder, {"lora_rank": 4}, {"start_from": str(saved)}, loss=loss)
        pipe = train(nlp, pairs, steps=0).get_pipe("golf_discourse")
        pipe.update(make_examples(nlp, pairs))
    gradients = [x.grad for x in pipe.optimizer.parameters.values() if x.grad is not None]
    assert {gradient.device.type for gradient in gradients} == {"meta"}
