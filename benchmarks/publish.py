"""Put standard input into the manual, in place of the figures of this name.

python benchmarks/cards.py found | python benchmarks/publish.py found
"""

import re
import sys
from pathlib import Path

import typer

ROOT = Path(__file__).resolve().parent.parent


def main(name: str) -> None:
    figures = sys.stdin.read().strip()
    place = re.compile(rf"(<!-- {re.escape(name)} -->\n).*?(<!-- end -->)", re.DOTALL)
    pages = [page for page in ROOT.glob("docs/*.md") if place.search(page.read_text("utf-8"))]
    if not (figures and pages):
        raise typer.BadParameter("There are no figures, or no page has a place of this name.")
    for page in pages:
        text = place.sub(lambda old: f"{old[1]}{figures}\n{old[2]}", page.read_text("utf-8"))
        page.write_text(text, "utf-8")


if __name__ == "__main__":
    typer.run(main)
