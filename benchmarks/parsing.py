"""One model on raw text, in a process of its own. Without `bare` it runs on any release."""

import json
import sys
import time
from typing import Any

import spacy
from measuring import peak_memory

_PASSAGE = 254


def bare_pass(pipe: Any, texts: list[str]) -> tuple[float, int]:
    """Seconds and operations for the texts' wordpieces alone: no slots, overlap or heads."""
    from spacy_golf.encoder.pairs import EncodedPair
    from spacy_golf.parser.model import encode

    transformer = pipe.model.get_ref("transformer")
    ids = transformer.tokenizer(" ".join(" ".join(texts).split()), verbose=False)["input_ids"]
    cuts = [ids[start : start + _PASSAGE] for start in range(0, len(ids), _PASSAGE)]
    start = time.perf_counter()
    states = encode(
        pipe.model, [EncodedPair(x, [], 0, 0, False) for x in cuts], pipe.precision, None
    )
    states[-1][0, 0].item()
    weights = sum(x.numel() for x in transformer.transformer.encoder.parameters())
    return time.perf_counter() - start, 2 * weights * len(ids)


def main(job: dict[str, Any]) -> dict[str, float]:
    if job["gpu_id"] >= 0:
        spacy.require_gpu(job["gpu_id"])
    nlp = spacy.blank("en")
    config = {"pretrained": job["model"], "precision": job["precision"]}
    pipe = nlp.add_pipe("golf_discourse", config=config)
    nlp("The road was icy. The bus slid into a ditch.")
    start = time.perf_counter()
    list(nlp.pipe(job["texts"]))
    seconds = time.perf_counter() - start
    result = {"rate": len(" ".join(job["texts"]).split()) / seconds, "memory": peak_memory()}
    if job.get("bare"):
        bare, operations = bare_pass(pipe, job["texts"])
        result |= {"passes": seconds / bare, "operations": operations / seconds}
    return result


if __name__ == "__main__":
    print(json.dumps(main(json.load(sys.stdin))))
