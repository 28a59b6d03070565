"""What a reader of the text would not read aloud: inline Markdown, tags, times and numbering."""

import re

from .layout import TIME, without_comments

HIDDEN = "\0"

_TARGET = r"\]\((?:[^()\s]|\([^()\s]{0,100}\)){0,2000}(?: \"[^\"]{0,200}\")?\)"
_LABEL = r"[^\[\]]{0,300}"
_MARKUP = re.compile(
    "|".join(
        [
            rf"!\[{_LABEL}{_TARGET}",  # An image.
            rf"\[(?={_LABEL}{_TARGET})|{_TARGET}",  # All of a link but its words.
            r"</?[a-z][a-z0-9]{0,9}(?: [^<>=]{1,30}=[^<>]{1,300})? ?/?>",
            r"(?<![\w*])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_])[*_]{1,3}(?![\w*])",
            r"(?<!`)`(?!`)|~~|[\u00ad\u200b\ufeff]",
            r"^[ \t]{0,8}(?:>[ \t]?){1,8}",
            # The numbers of a list that runs on in one line.
            r"(?<=[.!?:;] )\(?(?:\d\d?|[a-h])\)(?= )|(?<=[.!?] )\d\d?\.(?= [A-Z])",
        ]
    ),
    re.MULTILINE,
)
_LEADING_TIME = re.compile(rf"^[ \t]{{0,8}}(?:[-*] )?{TIME.pattern}(?=[A-Z])", re.MULTILINE)


def hide_markup(text: str) -> str:
    """The text with HIDDEN in the place of each such character, so that offsets hold."""
    text = without_comments(text, HIDDEN)
    for pattern in (_LEADING_TIME, _MARKUP):
        text = pattern.sub(lambda match: HIDDEN * len(match[0]), text)
    return text
