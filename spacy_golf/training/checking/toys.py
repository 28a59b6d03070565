"""Two toy corpora, of pairs and of whole documents, and random encoders that know their words."""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from pathlib import Path
from typing import Any

import torch
import transformers
from spacy.language import Language
from spacy.tokens import Doc

from ...relations import add_relation

TEXT = "The road was icy. The bus slid into a ditch. Nobody was hurt."
ENDINGS = {
    "the bus was late.": ("Contingency.Cause.Result", "so"),
    "a storm had come.": ("Contingency.Cause.Reason", "because"),
    "we went home.": ("Temporal.Asynchronous.Precedence", "then"),
    "nobody cared.": ("Comparison.Contrast", "but"),
}
OPENINGS = ["The road was icy.", "It rained.", "The shop closed early that day."]
PAIRS = [(first, second, *ENDINGS[second]) for first, second in product(OPENINGS, ENDINGS)]
# A text, and for each relation: Arg1, the connective, Arg2, the type and the sense.
_PATTERNS: list[tuple[str, list[tuple[str, str, str, str, str | None]]]] = [
    (
        "We went home because a storm had come.",
        [("We went home", "because", "a storm had come.", "Explicit", "Contingency.Cause.Reason")],
    ),
    (
        "If it rained, then the bus was late.",
        [("the bus was late.", "If|then", "it rained,", "Explicit", "Contingency.Condition")],
    ),
    (
        "{} However, nobody cared.",
        [("{}", "However", "nobody cared.", "Explicit", "Comparison.Contrast")],
    ),
    (
        "{} The bus was late.",
        [("{}", "", "The bus was late.", "Implicit", "Contingency.Cause.Result")],
    ),
    (
        "We went home to be early.",
        [("We went home", "", "to be early.", "Implicit", "Contingency.Purpose")],
    ),
    ("Who was hurt? Nobody was.", [("Who was hurt?", "", "Nobody was.", "Hypophora", None)]),
    ("{} A ditch is a ditch.", [("{}", "", "A ditch is a ditch.", "NoRel", None)]),
    ("The shop and the road closed.", []),
]
TINY = {
    "hidden_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "max_position_embeddings": 130,
    "initializer_range": 0.2,
}


def make_encoder(folder: Path, kind: str, shape: Mapping[str, float] = TINY) -> str:
    """Save a random encoder, with its masked-LM head and its own tokenizer."""
    tokenizer_class, config_class = {
        "roberta": (transformers.RobertaTokenizer, transformers.RobertaConfig),
        "bert": (transformers.BertTokenizer, transformers.BertConfig),
        "xlm-roberta": (transformers.XLMRobertaTokenizer, transformers.XLMRobertaConfig),
    }[kind]
    texts = [" ".join(pair) + " , abcdefghijklmnopqrstuvwxyz <>/" for pair in PAIRS] + [TEXT]
    tokenizer = tokenizer_class().train_new_from_iterator(texts, 400, show_progress=False)
    settings: dict[str, Any] = {"vocab_size": len(tokenizer), **shape}
    config = config_class(pad_token_id=tokenizer.pad_token_id, **settings)
    torch.manual_seed(0)
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def pair_doc(nlp: Language, first: str, second: str, **gold: Any) -> Doc:
    doc = nlp.make_doc(f"{first} {second}")
    add_relation(doc, [(0, len(first))], [(len(first) + 1, len(doc.text))], **gold)
    return doc


def gold_pairs(nlp: Language, pairs: Iterable[tuple[str, str, str, str]] = PAIRS) -> list[Doc]:
    return [pair_doc(nlp, a, b, sense=sense, connective=word) for a, b, sense, word in pairs]


def gold_docs(nlp: Language) -> list[Doc]:
    docs: list[Doc] = []
    for (pattern, relations), opening in product(_PATTERNS, OPENINGS):
        doc = nlp.make_doc(pattern.format(opening))
        for arg1, connective, arg2, kind, sense in relations:
            first, second = ([_place(each.format(opening), doc.text)] for each in (arg1, arg2))
            parts = [match.span() for match in re.finditer(connective, doc.text) if match[0]]
            add_relation(doc, first, second, connective_parts=parts, type=kind, sense=sense)
        doc._.golf_meta = {"id": f"doc{len(docs)}", "genre": "toy"}
        docs.append(doc)
    return docs


def _place(part: str, text: str) -> tuple[int, int]:
    start = text.index(part)
    return start, start + len(part)
