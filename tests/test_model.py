import pickle
from concurrent.futures import ThreadPoolExecutor
from threading import current_thread, main_thread

import numpy
import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from peft import LoraConfig, LoraModel
from torch.utils.checkpoint import checkpoint
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

from spacy_golf.encoder.batching import chunk_by_length, pad
from spacy_golf.encoder.fast import unpadded
from spacy_golf.encoder.fast.packed import PackedGeluLinear, PackedLinear
from spacy_golf.encoder.lora import adapted_stand_ins
from spacy_golf.encoder.pairs import Pair
from spacy_golf.encoder.precision import can_pack, use_bf16
from spacy_golf.encoder.torch_layer import get_head
from spacy_golf.hierarchy import Label
from spacy_golf.labeller.loss import make_golf_loss
from spacy_golf.labeller.model import Batch, encode_pairs
from spacy_golf.labeller.targets import target_ids
from spacy_golf.nn.dropout import cheap_dropout

from .helpers import PAIRS, confidences, make_encoder, make_examples, make_nlp, predictions, train

PAPER_MODEL = {"input_form": "pair", "normalize": False}
PAPER_LOSS = {"local_views": 2, "local_normalize": False}


def parts(nlp):
    pipe = nlp.get_pipe("golf_discourse")
    return pipe, pipe.model.get_ref("transformer"), get_head(pipe.model.get_ref("head"))


def backpropagated(encoder, model=(), loss=()):
    nlp = make_nlp(encoder, PAPER_MODEL | dict(model), loss=PAPER_LOSS | dict(loss))
    pipe, transformer, head = parts(train(nlp, steps=0))
    total = pipe.update(make_examples(nlp))["golf_discourse"]
    named = [*transformer.transformer.named_parameters("encoder"), *head.named_parameters()]
    return total, {name for name, p in named if p.grad is not None and p.grad.abs().sum() > 0}


def test_gradients_reach_the_encoder_attention_and_gcn_through_thinc(encoder):
    assert backpropagated(encoder)[1] >= {
        "encoder.embeddings.word_embeddings.weight",
        "attention.arg1_reads_arg2.query.weight",
        "attention.arg2_reads_arg1.query.weight",
        "gcn.embeddings",
        "gcn.layers.0.weight",
        "phi3.weight",
    }


def without_dropout(encoder):
    no_dropout = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    return {"dropout": 0.0, "transformer": {"name": encoder, "transformer_config": no_dropout}}


def test_an_adapted_layer_gives_pefts_outputs_and_gradients():
    torch.manual_seed(0)
    layers = torch.nn.Sequential(torch.nn.Linear(6, 5))
    config = LoraConfig(r=2, lora_alpha=4, target_modules=["0"], init_lora_weights=False)
    LoraModel(layers, config, "default")
    inputs = torch.randn(3, 4, 6, requires_grad=True)
    leaves = [inputs, *(p for p in layers.parameters() if p.requires_grad)]
    [both] = adapted_stand_ins(layers, packed=False).items()
    expected, found = (torch.autograd.grad(x(inputs).square().sum(), leaves) for x in both)
    torch.testing.assert_close(found, expected)


def test_an_adapters_gradients_in_bf16_are_close_to_those_in_fp32(encoder):
    nlp = train(make_nlp(encoder, without_dropout(encoder) | {"lora_rank": 4}), steps=3)
    pipe, transformer, _ = parts(nlp)
    gradients = []
    for pipe.precision in ("fp32", "bf16"):
        transformer.transformer.zero_grad()
        pipe.update(make_examples(nlp))
        gradients.append([p.grad for p in transformer.transformer.parameters() if p.requires_grad])
    for exact, rounded in zip(*gradients, strict=True):
        assert 0 < (exact - rounded).norm() < 0.15 * exact.norm()


@pytest.mark.parametrize(("rank", "precision"), [(0, "fp32"), (4, "bf16")])
def test_layers_that_run_twice_to_save_memory_learn_the_same(encoder, monkeypatch, rank, precision):
    def trained():
        return confidences(
            train(make_nlp(encoder, {"lora_rank": rank}, precision=precision), steps=3)
        )

    expected, calls = trained(), []
    monkeypatch.setattr(unpadded, "_KEPT_VALUES", 0)
    monkeypatch.setattr(
        unpadded, "checkpoint", lambda *args, **kw: calls.append(1) or checkpoint(*args, **kw)
    )
    assert trained() == expected and calls


@pytest.mark.parametrize("rate", [0.1, 0.5])
def test_cheap_dropout_drops_its_share_and_keeps_the_mean(rate):
    torch.manual_seed(0)
    kept = cheap_dropout(torch.ones(301, 301), rate)
    assert kept.unique().tolist() == pytest.approx([0, 1 / (1 - rate)])
    assert kept.mean() == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("budget", [40, None])
def test_chunked_and_unpadded_gradients_equal_plain_torch_on_one_padded_batch(encoder, budget):
    model = PAPER_MODEL | without_dropout(encoder)
    nlp = train(make_nlp(encoder, model, max_batch_tokens=budget), steps=0)
    pipe, transformer, head = parts(nlp)
    pipe.update(make_examples(nlp))
    weight = transformer.transformer.embeddings.word_embeddings.weight
    through_thinc, weight.grad = weight.grad, None

    pieces, segments = pad(encode_pairs(pipe.model, [p[:2] for p in PAIRS]), transformer.tokenizer)
    states = transformer.transformer(torch.tensor(pieces.input_ids), segments > 0)[0]
    rows = torch.arange(len(PAIRS))
    outputs = head([(states, segments, rows * 0)], rows[None])
    gradients = pipe.get_loss(make_examples(nlp), outputs)[1]
    torch.autograd.backward([outputs[name] for name in gradients], list(gradients.values()))
    torch.testing.assert_close(through_thinc, weight.grad.to_dense(), atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize(
    ("model", "loss", "unused"),
    [
        ({"attention_layers": 0}, {}, ["attention"]),
        ({"staircase": False}, {}, []),
        ({}, {"global_weight": 0.0}, ["gcn", "phi1", "phi2"]),
        ({}, {"local_weight": 0.0}, ["phi3"]),
        ({}, {"local_targets": "hard"}, []),
        ({}, {"global_softmax": "all"}, []),
    ],
)
def test_each_ablation_switch_changes_the_loss_and_rests_its_part(encoder, model, loss, unused):
    full, all_parts = backpropagated(encoder)
    ablated, used = backpropagated(encoder, model, loss)
    assert ablated != pytest.approx(full)
    assert used == {name for name in all_parts if not name.startswith(tuple(unused))}


def test_a_missing_level_gets_no_gradient(nlp):
    pipe = nlp.get_pipe("golf_discourse")
    sizes = pipe.hierarchy.sizes
    ids = target_ids([Label("Contingency.Cause")], pipe.hierarchy)
    loss = make_golf_loss(global_weight=0.0, local_weight=0.0)
    gradients = loss({"logits": torch.randn(1, sum(sizes))}, ids, sizes)[1]["logits"]
    assert [bool(level.any()) for level in gradients.split(sizes, dim=1)] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("kind", ["roberta", "bert", "xlm-roberta"])
@pytest.mark.parametrize("form", ["pair", "slot"])
def test_each_encoder_family_learns_and_reloads(tmp_path, kind, form):
    folder = make_encoder(tmp_path, kind)
    nlp = train(make_nlp(folder, {"input_form": form}), steps=60)
    assert [r.sense for r in predictions(nlp)] == [pair[2] for pair in PAIRS]
    assert confidences(make_nlp(folder).from_bytes(nlp.to_bytes())) == confidences(nlp)


@pytest.mark.parametrize("kind", ["roberta", "bert", "xlm-roberta"])
def test_the_pair_form_is_the_tokenizers_own_and_markup_stays_text(tmp_path, kind):
    pipe, transformer, _ = parts(
        train(make_nlp(make_encoder(tmp_path, kind), PAPER_MODEL), steps=0)
    )
    tokenizer = transformer.tokenizer
    markup = f"a {tokenizer.mask_token} b {tokenizer.sep_token}"
    plain, marked = encode_pairs(pipe.model, [PAIRS[0][:2], (markup, markup)])
    expected = tokenizer(*PAIRS[0][:2], return_token_type_ids=True)
    assert (plain.ids, plain.type_ids) == (expected["input_ids"], expected["token_type_ids"])
    assert plain.arg2_start == expected.sequence_ids().index(1)
    assert tokenizer.mask_token_id not in marked.ids
    assert marked.ids.count(tokenizer.sep_token_id) == plain.ids.count(tokenizer.sep_token_id)


def test_the_slot_form_cuts_arg1_from_its_left(nlp):
    pipe, transformer, _ = parts(nlp)
    [pair] = encode_pairs(pipe.model, [("a storm " * 2500 + "had come", "We went home")])
    assert pair.truncated and len(pair.ids) == 100
    assert transformer.tokenizer.decode(pair.ids).endswith("had come,<mask> we went home.</s>")
    assert pair.ids[pair.anchor] == transformer.tokenizer.mask_token_id


def test_the_slot_starts_as_the_masked_language_model(encoder):
    pipe, _, _ = parts(train(make_nlp(encoder), steps=0))
    [pair] = encode_pairs(pipe.model, [PAIRS[0][:2]])
    masked_lm, tokenizer = (
        AutoModelForMaskedLM.from_pretrained(encoder),
        AutoTokenizer.from_pretrained(encoder),
    )
    words = masked_lm(torch.tensor([pair.ids])).logits[0, pair.anchor]
    connectives = pipe.hierarchy.levels["connective"]
    pieces = tokenizer([f" {word}" for word in connectives], add_special_tokens=False)["input_ids"]
    expected = torch.stack([words[ids].mean() for ids in pieces]).softmax(0)
    logits = pipe.model.predict(Batch([pair], "fp32"))["logits"][0, -len(connectives) :]
    torch.testing.assert_close(logits.softmax(0), expected, atol=1e-5, rtol=0)


def test_an_encoder_without_a_masked_lm_head_in_half_precision(encoder, tmp_path):
    AutoModel.from_pretrained(encoder).half().save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(encoder).save_pretrained(tmp_path)
    with pytest.warns(UserWarning, match="no masked-LM head"):
        pipe, transformer, head = parts(train(make_nlp(str(tmp_path)), steps=0))
        nlp = train(make_nlp(str(tmp_path)))
    row = pipe.hierarchy.levels["connective"].index("because")
    pieces = transformer.tokenizer(" because", add_special_tokens=False)["input_ids"]
    expected = transformer.transformer.get_input_embeddings().weight[pieces].mean(dim=0)
    torch.testing.assert_close(head.classifier.levels[-1].weight[row, :32], expected)
    assert parts(nlp)[1].transformer.dtype == torch.float32
    assert [r.sense for r in predictions(nlp)] == [pair[2] for pair in PAIRS]


def test_surface_cues_change_nothing(nlp):
    forms = [
        ("The well-made bus didn't stop.", 'We said "no", (twice)!'),
        ("the well-made bus didn’t stop", "we said “no”, (twice)"),
        ("The well - made bus did n't stop ,", "We said “ no ” , ( twice ) ."),
    ]
    first, *others = encode_pairs(nlp.get_pipe("golf_discourse").model, forms)
    assert others == [first, first]


def test_bf16_trains_and_predicts_close_to_fp32(encoder):
    nlp = train(make_nlp(encoder, {"lora_rank": 4}, precision="bf16"), steps=5)
    before = confidences(nlp)
    nlp.update(make_examples(nlp))
    in_bf16 = confidences(nlp)
    nlp.get_pipe("golf_discourse").precision = "fp32"
    assert before != in_bf16 != confidences(nlp)
    assert in_bf16 == pytest.approx(confidences(nlp), abs=0.05)


def test_a_pipeline_that_has_predicted_in_bf16_can_be_pickled(encoder):
    nlp = train(make_nlp(encoder, precision="bf16"), steps=1)
    before = confidences(nlp)
    assert confidences(pickle.loads(pickle.dumps(nlp))) == before


@pytest.mark.parametrize("native", [True, False])
def test_auto_takes_bf16_only_where_it_is_native(monkeypatch, native):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": native})
    assert use_bf16("auto", torch.device("cpu")) is native


def test_a_label_does_not_depend_on_its_batch(nlp):
    alone = [predictions(nlp, [pair])[0].confidence for pair in PAIRS]
    numpy.testing.assert_allclose(alone, confidences(nlp), atol=1e-5)


@given(st.lists(st.integers(1, 200)), st.integers(1, 4000))
def test_chunks_hold_each_sequence_once_within_the_budget(lengths, budget):
    chunks = chunk_by_length(lengths, budget)
    assert sorted(i for chunk in chunks for i in chunk) == list(range(len(lengths)))
    for chunk in chunks:
        assert len(chunk) == 1 or len(chunk) * max(lengths[i] for i in chunk) <= budget


@pytest.mark.parametrize("precision", ["bf16", "int8"])
def test_threads_share_a_batch_and_leave_torchs_setting_alone(saved, precision, monkeypatch):
    # As on a CPU with native bf16.
    monkeypatch.setattr("spacy_golf.encoder.shim.can_pack", lambda _: True)
    pipe = spacy.load(saved, config={"components.golf_discourse.precision": precision}).get_pipe(
        "golf_discourse"
    )
    pairs = [Pair(*pair[:2]) for pair in PAIRS] * 40
    before, found, workers = torch.get_num_threads(), {}, set()

    def note_worker(module, _):
        if isinstance(module, torch.nn.Embedding) and current_thread() is not main_thread():
            workers.add(torch.get_num_threads())

    try:
        for threads in (1, 3):
            torch.set_num_threads(threads)
            with torch.nn.modules.module.register_module_forward_pre_hook(note_worker):
                found[threads] = pipe.label_pairs(pairs)[1]
        with ThreadPoolExecutor(1) as new:
            assert new.submit(torch.get_num_threads).result() == torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(before)
    assert workers == {1}
    numpy.testing.assert_allclose(found[3], found[1], atol=0.1)


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs oneDNN")
def test_torchs_private_operators_multiply_as_its_public_ones(monkeypatch):
    if not can_pack(torch.device("cpu")):
        # The same operators take fp32 on any CPU.
        monkeypatch.setattr(torch.Tensor, "bfloat16", torch.Tensor.float)
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(8, 6), torch.randn(5, 8)
    for packed, expected in (
        (PackedLinear, layer(inputs)),
        (PackedGeluLinear, torch.nn.functional.gelu(layer(inputs))),
    ):
        torch.testing.assert_close(packed(layer)(inputs).float(), expected, atol=0.03, rtol=0)
