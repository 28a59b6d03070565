"""A toy corpus of whole documents, and a parser trained on it."""

import re
from itertools import product

import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_golf import add_relation

from .helpers import OPENINGS, make_nlp

# A text, and for each relation: Arg1, the connective, Arg2, the type and the sense.
_PATTERNS = [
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


def gold_docs(nlp):
    docs = []
    for (pattern, relations), opening in product(_PATTERNS, OPENINGS):
        doc = nlp.make_doc(pattern.format(opening))
        for arg1, connective, arg2, kind, sense in relations:
            first, second = (
                [re.search(re.escape(each.format(opening)), doc.text).span()]
                for each in (arg1, arg2)
            )
            parts = [match.span() for match in re.finditer(connective, doc.text) if match[0]]
            add_relation(doc, first, second, connective_parts=parts, type=kind, sense=sense)
        doc._.golf_meta = {"id": f"doc{len(docs)}", "genre": "toy"}
        docs.append(doc)
    return docs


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
