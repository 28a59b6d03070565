"""The docs' Python runs, their links lead somewhere, and the built package works."""

import re
import shlex
import shutil
import zipfile

import pytest

from spacy_golf.hierarchy import load_hierarchy

from .fixtures import write
from .helpers import ROOT, cli, python
from .serving import post, serving

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RECIPES = ROOT / "docs" / "recipes.md"


def snippets(page, language="python"):
    pattern = rf"^```{language}\n(.*?)^```"
    return re.findall(pattern, page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [x for x in PAGES[1:] if snippets(x) and x != RECIPES], ids=lambda page: page.name
)
def test_a_pages_python_runs_in_order(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(snippets(page)), {})
    assert "Contingency.Cause" in capsys.readouterr().out


def test_the_recipes_python(capsys):
    names = {}
    exec("\n".join(snippets(RECIPES)), names)
    assert re.search(r"the disk was full\.? -> The site went down", capsys.readouterr().out)
    assert names["table"]["cause"].str.contains("the disk was full").any()
    assert [part[0].text for part in names["parts"]] == ["The", "If"]
    assert "because" in [relation.connective for relation in names["whole"]._.discourse_relations]


def test_the_recipes_commands(saved_parser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cohesion, serve, curl = map(shlex.split, "".join(snippets(RECIPES, "sh")).splitlines())
    write(tmp_path / "essays" / "storm.txt", "We went home because a storm had come.")
    assert cli(*cohesion[1:], "--model", saved_parser).code == 0
    assert "storm.txt,8,1,125.0" in (tmp_path / cohesion[-1]).read_text("utf-8")
    with serving(*serve[2:], "--model", saved_parser) as address:
        status, answer = post(address, curl[-1], curl[1].removeprefix("localhost:8000"))
    assert (status, answer["relations"][0]["connective"]) == (200, "because")


def test_the_hierarchy_file(tmp_path):
    [text] = snippets(ROOT / "docs" / "own-senses.md", "yaml")
    hierarchy = load_hierarchy(write(tmp_path / "senses.yaml", text))
    assert hierarchy.roles_of("Argument.Support.Example") == ("claim", "support")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_a_wheel_from_the_sdist_runs_the_readme_from_another_folder(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "spacy_golf", source / "spacy_golf")
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    python("-m", "build", source, "--outdir", tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 90e6
    zipfile.ZipFile(wheel).extractall(site)
    files = (x for x in (ROOT / "spacy_golf").rglob("*") if x.is_file() and x.suffix != ".pyc")
    assert [x for x in files if not (site / x.relative_to(ROOT)).exists()] == []
    script = "\n".join([*snippets(PAGES[0]), "import spacy_golf; print(spacy_golf.__file__)"])
    out = python("-c", script, cwd=tmp_path, PYTHONPATH=str(site))
    assert "Contingency.Cause" in out and str(site) in out
