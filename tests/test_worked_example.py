"""The layers and losses against values from the released code and the paper's equations."""

import json

import numpy
import pytest
import torch

from spacy_golf.hierarchy import Hierarchy, Label, path_scores
from spacy_golf.labeller.loss import make_golf_loss
from spacy_golf.nn.head import EncodedChunk, GolfHead, HeadShape


@pytest.fixture(scope="module")
def example(shared):
    return json.loads((shared / "golf" / "worked-example.json").read_text())


@pytest.fixture(scope="module")
def hierarchy(example):
    _, senses, connectives = example["levels"]
    parents = {c: [above for above, below in example["edges"] if below == c] for c in connectives}
    return Hierarchy(senses, parents)


@pytest.fixture(scope="module")
def ids(example, hierarchy):
    return numpy.array([hierarchy.ids(hierarchy.path(Label(*p[1:]))) for p in example["paths"]])


@pytest.fixture(scope="module")
def head(example, hierarchy):
    settings, weights = example["settings"], example["weights"]
    shape = HeadShape(
        width=settings["width"],
        heads=settings["heads"],
        sizes=hierarchy.sizes,
        attention_layers=settings["attention_layers"],
        staircase=True,
        gcn_layers=len(weights["gcn"]),
        label_width=len(weights["label_embeddings"][0]),
        layer_norm_eps=settings["layer_norm_eps"],
    )
    layers = {
        "attention.layer_norm": weights["layer_norm"],
        **{f"classifier.levels.{n}": layer for n, layer in enumerate(weights["staircase"])},
        **{f"gcn.layers.{n}": layer for n, layer in enumerate(weights["gcn"])},
        **{name: weights[name] for name in ("phi1", "phi2", "phi3")},
    }
    state = {f"{name}.{key}": layer[key] for name, layer in layers.items() for key in layer}
    for block in ("arg1_reads_arg2", "arg2_reads_arg1"):
        state |= {f"attention.{block}.{key}.weight": w for key, w in weights[block].items()}
    state |= {"gcn.embeddings": weights["label_embeddings"], "gcn.adjacency": hierarchy.adjacency()}
    head = GolfHead(shape, dropout=settings["dropout"])
    head.load_state_dict({name: torch.tensor(value) for name, value in state.items()})
    return head


def run(head, example, views):
    segments, anchors = torch.tensor(example["segments"]), torch.zeros(4, dtype=torch.long)
    chunks = [
        EncodedChunk(torch.tensor(example[f"hidden_view{n}"]), segments, anchors) for n in views
    ]
    return head(chunks, torch.arange(4 * len(views)).view(len(views), 4))


def test_every_expected_value(example, hierarchy, ids, head):
    outputs = run(head, example, [1, 2])

    def total(**settings):
        weights = {"global_weight": 0.0, "local_weight": 0.0} | settings
        loss = make_golf_loss(temperature=example["settings"]["temperature"], **weights)
        return loss(outputs, ids, hierarchy.sizes)[0]

    found = {
        "relation_view1": outputs["vectors"].tolist(),
        "relation_view2": run(head, example, [2])["vectors"].tolist(),
        "logits": outputs["logits"].tolist(),
        "sense_embeddings": head.gcn().tolist(),
        "cross_entropy": total(),
        "global_loss_per_level": total(global_weight=1.0) - total(),
        "global_loss_all_senses": total(global_weight=1.0, global_softmax="all") - total(),
        "path_scores": path_scores(ids),
        "local_loss": total(local_weight=1.0) - total(),
        "local_loss_hard": total(local_weight=1.0, local_targets="hard") - total(),
    }
    expected = example["expected"] | {"logits": numpy.hstack(example["expected"]["logits"])}
    assert found.keys() == expected.keys()
    for name, value in expected.items():
        numpy.testing.assert_allclose(found[name], value, atol=1e-4, rtol=0, err_msg=name)
