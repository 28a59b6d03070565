"""Senses and the label graph. Nothing here needs spaCy or torch."""

from .decoding import decode_paths
from .files import inventory_names, load_hierarchy
from .graph import CONNECTIVE, MISSING, Hierarchy
from .path_scores import path_scores, same_path
from .pdtb import pdtb_hierarchy
from .senses import Label, Speller, cut_sense, spelling_key

__all__ = [
    "CONNECTIVE",
    "MISSING",
    "Hierarchy",
    "Label",
    "Speller",
    "cut_sense",
    "decode_paths",
    "inventory_names",
    "load_hierarchy",
    "path_scores",
    "pdtb_hierarchy",
    "same_path",
    "spelling_key",
]
