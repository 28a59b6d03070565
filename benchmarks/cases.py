"""One system on one task, in a process of its own. speed.py starts it and reads its last line.

Each system imports its own libraries, since their loading is a part of what is measured.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measuring import peak_memory

Job = dict[str, Any]
Run = Callable[[list[Any]], Any]
_LABELS = 117


def released(job: Job) -> Run:
    """fp32, padded to 100, batches of 32, two MHIA steps over all positions; twice in training.

    Speed does not depend on the weights, so the head is untrained and the loss is plain.
    """
    import torch
    from torch import nn
    from transformers import AutoModel, AutoTokenizer

    is_train, device = job["task"] == "training", job["device"]
    tokenizer = AutoTokenizer.from_pretrained(job["encoder"])
    encoder = AutoModel.from_pretrained(job["encoder"], dtype="float32")
    width, heads = encoder.config.hidden_size, encoder.config.num_attention_heads
    blocks = [nn.MultiheadAttention(width, heads, bias=False, batch_first=True) for _ in range(2)]
    classifier = nn.Linear(width, _LABELS)
    whole = nn.ModuleList([encoder, *blocks, classifier]).to(device).train(is_train)
    optimizer = torch.optim.AdamW(whole.parameters(), 1e-5)

    @torch.set_grad_enabled(is_train)
    def run(pairs: list[Any]) -> None:
        for start in range(0, len(pairs), 32):
            batch = [tuple(pair[:2]) for pair in pairs[start : start + 32]] * (1 + is_train)
            inputs = tokenizer(
                batch, padding="max_length", max_length=100, truncation=True, return_tensors="pt"
            )
            states = encoder(**inputs.to(device)).last_hidden_state
            for _ in range(2):
                read = sum(block(states, states, states, need_weights=False)[0] for block in blocks)
                states = nn.functional.layer_norm(states + read, (width,))
            logits = classifier(states[:, 0])
            logits.argmax(dim=1).tolist()
            if is_train:
                logits.logsumexp(dim=1).mean().backward()
                optimizer.step()
                optimizer.zero_grad()

    return run


def cross_encoder(job: Job) -> Run:
    from sentence_transformers import CrossEncoder, export_dynamic_quantized_onnx_model

    settings = {"num_labels": _LABELS, "max_length": 100, "device": job["device"]}
    if job["setting"] == "int8":
        folder, file = Path(job["scratch"]) / "onnx", "onnx/model_int8.onnx"
        if not (folder / file).exists():
            CrossEncoder(job["encoder"], **settings).save_pretrained(str(folder))
            exported = CrossEncoder(str(folder), backend="onnx", **settings)
            export_dynamic_quantized_onnx_model(
                exported, "avx512_vnni", str(folder), file_suffix="int8"
            )
        model = CrossEncoder(
            str(folder), backend="onnx", model_kwargs={"file_name": file}, **settings
        )
    else:
        dtype = {"fp32": "float32", "bf16": "bfloat16"}[job["setting"]]
        model = CrossEncoder(job["encoder"], model_kwargs={"dtype": dtype}, **settings)
    # Not every release sorts by length itself.
    return lambda pairs: model.predict(
        sorted(((a, b) for a, b, *_ in pairs), key=lambda pair: len("".join(pair)))
    )


def golf(job: Job) -> Run:
    from spacy_golf.pipeline.loading import load_for_prediction

    nlp, _ = load_for_prediction(job["model"], None, job["gpu_id"], job["setting"])

    def run(items: list[Any]) -> list[list[str]]:
        docs = nlp.pipe(_doc(nlp, *x[:2]) for x in items)
        return [[r.arg1_text, r.arg2_text, r.second] for d in docs for r in d._.discourse_relations]

    return run


def golf_training(job: Job) -> Run:
    import spacy
    from spacy.training import Example

    from spacy_golf.devices import use_gpu

    use_gpu(job["gpu_id"])
    file = Path(__file__).parent.parent / "configs" / f"{job['setting']}.cfg"
    config = spacy.util.load_config(file, {"vars.encoder": job["encoder"]})
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)

    def examples(pairs: list[Any]) -> list[Example]:
        return [Example(_doc(nlp, *pair[:2]), _doc(nlp, *pair)) for pair in pairs]

    optimizer = nlp.initialize(lambda: examples(job["all"]))

    def run(pairs: list[Any]) -> None:
        for batch in spacy.util.minibatch(examples(pairs), config["vars"]["batch_size"]):
            nlp.update(batch, sgd=optimizer)

    return run


def _doc(nlp: Any, arg1: str, arg2: str, sense: Any = None, connective: Any = None) -> Any:
    from spacy_golf import add_relation

    doc = nlp.make_doc(f"{arg1} {arg2}")
    ranges = [(0, len(arg1))], [(len(arg1) + 1, len(doc.text))]
    add_relation(doc, *ranges, sense=sense, connective=connective)
    return doc


def _timed(run: Run, items: list[Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = run(items)
    return time.perf_counter() - start, result


def main(job: Job) -> Job:
    systems = {"released": released, "CrossEncoder": cross_encoder, "golf": golf}
    is_ours, items = job["system"] == "golf", job["items"]
    run = (golf_training if is_ours and job["task"] == "training" else systems[job["system"]])(job)
    run(job["first"])
    result: Job = {"start": time.time() - job["started"]}
    result["seconds"], found = _timed(run, items)
    return result | {"memory": peak_memory(), "found": found if is_ours else None}


if __name__ == "__main__":
    print(json.dumps(main(json.load(sys.stdin))))
