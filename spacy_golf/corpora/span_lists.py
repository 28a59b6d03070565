"""The PDTB's notation for character ranges: `10..25;40..52`."""

import re

from ..relations import Ranges


def parse_span_list(field: str) -> list[list[int]]:
    found = [re.fullmatch(r"\s*(\d+)\.\.(\d+)\s*", piece) for piece in field.split(";")]
    if field.strip() and not all(found):
        raise ValueError(f"{field!r} is not like 10..25;40..52")
    return [[int(match[1]), int(match[2])] for match in found if match]


def format_span_list(ranges: Ranges) -> str:
    return ";".join(f"{start}..{end}" for start, end in ranges)
