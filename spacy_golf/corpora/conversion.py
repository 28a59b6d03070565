"""A whole corpus into `.spacy` files, with an account of every row."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..atomic import write_text
from ..hierarchy import Hierarchy, cut_sense, load_hierarchy
from ..relations import Gold
from ..relations.docbin import USER_DATA_HINT, write_docs
from .building import DocBuilder
from .documents import Document, Dropped, ReadOptions
from .formats import FORMATS, choose_format
from .spelling import SenseSpelling
from .splits import Assignment

DROPPED_FILE = "dropped.log"


@dataclass
class Corpus:
    format: str
    docs: list[tuple[Document, Doc]] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    respelled: Counter[tuple[str, str]] = field(default_factory=Counter)


@dataclass
class SplitCounts:
    documents: set[str] = field(default_factory=set)
    types: Counter[str] = field(default_factory=Counter)
    senses: Counter[str] = field(default_factory=Counter)
    """The first sense, to the second level, of implicit and untyped relations."""


def blank_pipeline(lang: str) -> Language:
    try:
        return spacy.blank(lang)
    except ImportError as error:
        raise ValueError(f"spaCy can't tokenize '{lang}'; try --lang xx. {error}") from None


def read_corpus(
    path: Path,
    nlp: Language,
    *,
    format: str | None = None,
    encoding: str | None = None,
    hierarchy: Hierarchy | None = None,
    paper: bool = False,
) -> Corpus:
    corpus = Corpus(choose_format(path, format))
    if paper and hierarchy is None:
        hierarchy = load_hierarchy("pdtb2" if corpus.format in ("pdtb2", "conll16") else "pdtb3")
    items = list(FORMATS[corpus.format].read(path, ReadOptions(encoding, paper)))
    rows = (row for item in items if isinstance(item, Document) for row in item.rows)
    spelling = SenseSpelling((label.sense for row in rows for label in row.labels), hierarchy)
    builder = DocBuilder(nlp, corpus.dropped.append, spelling, hierarchy, paper)
    progress = tqdm(items, desc="Reading", disable=None, leave=False)
    corpus.docs.extend(builder.build_all(progress))
    corpus.respelled = builder.respelled
    if not any(doc._.golf_records for _, doc in corpus.docs):
        first = f" The first row was dropped at {corpus.dropped[0]}" if corpus.dropped else ""
        hint = f" {USER_DATA_HINT}" if corpus.format == "spacy" else ""
        hint = hint or (" It has only texts." if items else " It has no rows.")
        raise ValueError(f"{path}, read as {corpus.format}, gives no relations.{first or hint}")
    return corpus


def write_splits(
    corpus: Corpus, assign: Assignment, folder: Path
) -> tuple[dict[str, SplitCounts], list[Dropped]]:
    """Returns the counts of each split, and all rows that are in none."""
    docs: dict[str, list[Doc]] = defaultdict(list)
    counts: dict[str, SplitCounts] = defaultdict(SplitCounts)
    dropped = list(corpus.dropped)
    for document, doc in corpus.docs:
        split = assign(document)
        relations = doc._.discourse_relations
        if split is None:
            dropped += [Dropped(document.place, "section or genre in no split")] * len(relations)
            continue
        docs[split].append(doc)
        counts[split].documents.add(document.id)
        for relation in relations:
            gold = relation.gold or Gold()
            counts[split].types[gold.type or "untyped"] += 1
            if gold.type in ("Implicit", None):
                counts[split].senses[cut_sense(gold.sense, 2) if gold.sense else "no sense"] += 1
    for split, each in docs.items():
        write_docs(folder / f"{split}.spacy", each)
    write_text(folder / DROPPED_FILE, "".join(f"{row}\n" for row in dropped))
    order = {"train": 0, "dev": 1}
    return dict(sorted(counts.items(), key=lambda item: (order.get(item[0], 2), item[0]))), dropped
