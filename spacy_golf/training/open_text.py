"""Raw text as excerpts of about one passage, in shards by genre."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.util import minibatch

from ..atomic import replacing_folder
from ..corpora.documents import Dropped, ReadOptions
from ..corpora.files import kind_of, stem_of
from ..corpora.formats import FORMATS, choose_format
from ..limits import DOCUMENT_CHARACTERS
from .excerpt_files import SUFFIX, write_excerpts
from .excerpts import Excerpt

_SHARD_EXCERPTS = 500


def cut_texts(
    nlp: Language,
    texts: Path,
    output: Path,
    words: int,
    encoding: str | None,
    on_dropped: Callable[[Dropped], None],
) -> dict[str, int]:
    """Write a folder for each genre. Gives each one's number of words."""
    if foreign := next((x for x in _files_in(output) if not x.name.endswith(SUFFIX)), None):
        raise ValueError(f"{output} would be replaced, but holds {foreign}. Choose another.")
    nlp.max_length = DOCUMENT_CHARACTERS
    counts = {}
    with replacing_folder(output) as scratch:
        for genre, path in _genres(texts).items():
            counts[genre] = 0
            excerpts = _excerpts(nlp, path, words, encoding, on_dropped)
            for number, shard in enumerate(minibatch(excerpts, _SHARD_EXCERPTS)):
                write_excerpts(scratch / genre / f"{number:05}{SUFFIX}", shard)
                counts[genre] += sum(len(each.text.split()) for each in shard)
        if not any(counts.values()):
            raise ValueError(f"{texts} holds no text.")
    return counts


def _files_in(path: Path) -> Iterator[Path]:
    return (x for x in (path, *path.rglob("*")) if x.is_file())


def _genres(texts: Path) -> dict[str, Path]:
    parts = sorted(texts.glob("[!.]*")) if texts.is_dir() else []
    named = {stem_of(part): part for part in parts if part.is_dir() or kind_of(part) == ".jsonl"}
    return named if parts and len(named) == len(parts) else {"texts": texts}


def _excerpts(
    nlp: Language,
    path: Path,
    words: int,
    encoding: str | None,
    on_dropped: Callable[[Dropped], None],
) -> Iterator[Excerpt]:
    chance, options = random.Random(0), ReadOptions(encoding, skip_undecodable=True)
    for item in FORMATS[choose_format(path, None)].read(path, options):
        if isinstance(item, Dropped):
            on_dropped(item)
        elif item.text.strip():
            yield from Excerpt.of(nlp.make_doc(item.text)).pieces(words, chance)
