"""What the PDTB's names mean wherever they occur, also in a hierarchy that does not say."""

from functools import cache

from .files import load_hierarchy
from .graph import Hierarchy

# Other corpora's name for a sense of PDTB 3.0.
_VARIANTS = {"Contingency.Cause.NegResult": "Contingency.Negative-cause"}


@cache
def pdtb_hierarchy() -> Hierarchy:
    """The senses and roles of both versions."""
    new, old = load_hierarchy("pdtb3-full"), load_hierarchy("pdtb2-full")
    variants = {variant: new.roles[sense] for variant, sense in _VARIANTS.items()}
    return Hierarchy([*new.senses, *old.senses, *variants], roles=new.roles | old.roles | variants)
