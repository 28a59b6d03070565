"""One spelling for each sense, whatever the corpus writes."""

import re
from collections import Counter
from collections.abc import Iterable

from ..hierarchy import Hierarchy, Speller, load_hierarchy, spelling_key

# Relation types and placeholders that corpora write where a sense would stand.
_NO_SENSE = re.compile(r"entrel|norel|hypophora|.*\(hypophora\)|q[/\\]a|undecided")
# Slips in GDTB and TED-MDB.
_REPAIRS = (
    (r"^Cmparison\b", "Comparison"),
    (r"(Arg[12])-as-except$", r"\1-as-excpt"),
    (r"(Arg[12]) as condition$", r"\1-as-cond"),
    (r"\s*\(Arg[12]-gives-evidence\)$", ""),
)
_DETAIL = "Expansion.Level-of-detail"


class SenseSpelling:
    """Prefers the hierarchy's spelling, then the PDTB's, then the corpus's commonest."""

    def __init__(self, senses: Iterable[str] = (), hierarchy: Hierarchy | None = None) -> None:
        counts = Counter(senses)
        known = [hierarchy] if hierarchy else []
        known += [load_hierarchy("pdtb3-full"), load_hierarchy("pdtb2-full")]
        self._speller = Speller(sense for each in known for sense in each.senses)
        # In a corpus with PDTB 3.0's senses, this is a slip into PDTB 2.0's name.
        self._is_pdtb3 = any(spelling_key(s).startswith(spelling_key(_DETAIL)) for s in counts)
        for sense, _ in counts.most_common():
            if all(part.strip() for part in sense.split(".")):
                self.spell(sense)

    def spell(self, sense: str) -> str | None:
        """None for what is no sense."""
        if _NO_SENSE.fullmatch(spelling_key(sense)):
            return None
        if self._is_pdtb3 and spelling_key(sense) == "expansion.restatement.specification":
            return _DETAIL
        for slip, repair in _REPAIRS:
            sense = re.sub(slip, repair, sense.strip(), flags=re.IGNORECASE)
        return self._speller.spell(sense)
