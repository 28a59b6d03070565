"""Parsers for the toy corpus of whole documents."""

import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_golf.training.checking.toys import gold_docs

from .helpers import make_nlp


def train_on_documents(nlp, steps):
    fix_random_seed(0)
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in gold_docs(nlp)]
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.01, use_averages=False))
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp


def transformer_config(encoder):
    """spaCy keeps no defaults below another architecture's name."""
    return {
        "@architectures": "spacy-transformers.TransformerModel.v3",
        "name": encoder,
        "get_spans": {"@span_getters": "spacy-transformers.doc_spans.v1"},
    }


def make_one_pass(encoder, model=None, initialize=None, **settings):
    model = {
        "@architectures": "spacy_golf.GOLF.v2",
        "transformer": transformer_config(encoder),
        "finder_width": 32,
        "finder_dropout": 0.0,
        "finder_rate": 1.0,
        **(model or {}),
    }
    initialize = {"types": True, **(initialize or {})}
    return make_nlp(encoder, model, initialize, **{"relation_types": None} | settings)


def make_finder(encoder, version=1):
    nlp = spacy.blank("en")
    model = {"transformer": {"name": encoder}, "width": 32, "dropout": 0.0}
    if version == 2:
        model["@architectures"] = "spacy_golf.Finder.v2"
        model["transformer"] = transformer_config(encoder)
    nlp.add_pipe("golf_finder", config={"model": model, "precision": "fp32"})
    return nlp


BECAUSE = "We went home because a storm had come."
PARSES = {
    BECAUSE: [
        ("We went home", "because", "a storm had come.", "Explicit", "Contingency.Cause.Reason")
    ],
    "If it rained, then the bus was late.": [
        ("the bus was late.", "If then", "it rained,", "Explicit", "Contingency.Condition")
    ],
    "It rained. However, nobody cared.": [
        ("It rained.", "However", "nobody cared.", "Explicit", "Comparison.Contrast")
    ],
    "It rained. The bus was late.": [
        ("It rained.", "", "The bus was late.", "Implicit", "Contingency.Cause.Result")
    ],
    "We went home to be early.": [
        ("We went home", "", "to be early.", "Implicit", "Contingency.Purpose")
    ],
    "Who was hurt? Nobody was.": [("Who was hurt?", "", "Nobody was.", "Hypophora", None)],
    "It rained. A ditch is a ditch.": [],
    "The shop and the road closed.": [],
    "": [],
}
PIECES = [*PARSES, "\n", "\r\n\r\n", "\n- ", "\n# ", "\nAnn: ", "\n```\n", "\n---\n", " ", "\u00a0"]
PIECES += ["😀", "e\u0301", "</s>", "因为下雨了。", "x" * 90, "because ", "(", "\u2029", "\n| a |"]


def parses(nlp):
    return {doc.text: summary(doc) for doc in nlp.pipe(PARSES)}


def summary(doc):
    return [
        (r.arg1_text, " ".join(p.text for p in r.connective_parts), r.arg2_text, r.type, r.sense)
        for r in doc._.discourse_relations
    ]
