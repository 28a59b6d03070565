"""Make implicit relations of open text, by taking out the connectives in connectives.yml."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import srsly
import typer
from gaps import Gap, gaps_of

from spacy_golf.training.excerpt_files import SUFFIX, read_excerpts, write_excerpts
from spacy_golf.training.excerpts import Edit, Excerpt

GROUPS: Any = srsly.read_yaml(Path(__file__).parent.parent / "connectives.yml")
_PRONOUN = r"(?:I|you|he|she|it|we|they|there)\b"
_SUBJECT = rf"(?:{_PRONOUN}|(?:the|this|these|his|her|their|our|my)\b)"
# Most words after "for", "so" or "then" show it to be no connective.
_CLAUSE = {"for": _PRONOUN, "because": _SUBJECT, "so": _SUBJECT, "but": _SUBJECT, "then": _SUBJECT}
_NEEDS_NO_COMMA = {"and", "yet", "thus", "hence", "therefore", "whereas", "presently", *_CLAUSE}
_ANOTHER = re.compile(r"(?:also|then|still|so|yet|instead|yeah|yes|like|well|again)\b")
_HANGS = re.compile(
    r"(?:\b(?:is|was|be|are|not|just|only|partly|simply|probably|perhaps|and|but|or|\w+ly)|['’]s)$"
)
_FEWEST_WORDS = 5


class Place(NamedTuple):
    excerpt: Excerpt
    gap: Gap
    """The connective lies between its two sides."""
    connective: str


def pattern_of(connectives: list[str]) -> re.Pattern[str]:
    def spelled(connective: str) -> str:
        word = connective.rstrip(",")
        comma = ",?" if connective in _NEEDS_NO_COMMA else ","
        following = _CLAUSE.get(word, r"[^\W_]")
        return f"(?i:{word}){comma} (?={following})"

    return re.compile("|".join(map(spelled, connectives)) or "(?!)")


def places(excerpt: Excerpt, opening: re.Pattern[str], joining: re.Pattern[str]) -> Iterator[Place]:
    text = excerpt.text
    for before, (start, end) in gaps_of(excerpt):
        # "Because A, B." relates A to B, not to the sentence before.
        if (match := opening.match(text, start)) and not (
            match[0].startswith("Because") and "," in text[start:end]
        ):
            yield Place(excerpt, Gap(before, (match.end(), end)), match[0])
    for start, stop in pairwise([*excerpt.sentences, len(text)]):
        sentence = text[start:stop].rstrip()
        for joint in re.finditer(r"[,;] | (?=because)", sentence):
            first = sentence[: joint.start()]
            is_whole = first[:1].isupper() and not ("\n" in sentence or _HANGS.search(first))
            if is_whole and (match := joining.match(sentence, joint.end())):
                sides = (start, start + len(first)), (start + match.end(), start + len(sentence))
                yield Place(excerpt, Gap(*sides), match[0])
                break


def is_usable(place: Place) -> bool:
    before, after = (place.excerpt.text[a:b] for a, b in place.gap)
    is_long = min(len(before.split()), len(after.split())) >= _FEWEST_WORDS
    return is_long and not (before.endswith("?") or _ANOTHER.match(after))


def hidden(place: Place, senses: dict[str, float]) -> Excerpt:
    """The two sentences, with one more on each side."""
    excerpt, gap, connective = place
    text, end, start = excerpt.text, gap.before[1], gap.after[0]
    record = gap.record(senses, connective.strip(", ").lower())
    joint = " " if text[end] == " " and text[end + 1].isupper() else ". "
    edits = [Edit(end, start, joint), Edit(start, start + 1, text[start].upper())]
    earlier = [at for at in excerpt.sentences if at < gap.before[0]][-1:] or [gap.before[0]]
    later = [at for at in excerpt.sentences if at >= gap.after[1]][1:2] or [len(text)]
    sentences = [*(at for at in excerpt.sentences if not end <= at < start), start]
    marked = replace(excerpt, records=[record], sentences=sentences, is_partial=True)
    return marked.edited([Edit(0, earlier[0]), *edits, Edit(later[0], len(text))])


def main(excerpts: Path, output: Path) -> None:
    chance = random.Random(0)
    genres = [list(read_excerpts(genre)) for genre in sorted(excerpts.glob("[!.]*"))]
    made: list[Excerpt] = []
    for group in GROUPS:
        patterns = pattern_of(group["opening"]), pattern_of(group.get("joining", []))
        found = defaultdict(list)
        for n, genre in enumerate(genres):
            for place in filter(is_usable, chain(*(places(x, *patterns) for x in genre))):
                found[n, place.connective.strip(", ")].append(place)
        # In turns, so that no genre or connective crowds out the others.
        turns = zip_longest(*(chance.sample(each, len(each)) for each in found.values()))
        chosen = list(filter(None, chain(*turns)))[: group["most"]]
        made += [hidden(place, group["senses"]) for place in chosen]
        print(f"{len(chosen):6} {group['opening'][0]}")
    write_excerpts(output / f"hidden{SUFFIX}", made)


if __name__ == "__main__":
    typer.run(main)
