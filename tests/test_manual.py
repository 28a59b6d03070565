"""The docs' Python runs, their links lead somewhere, and the built package works."""

import re
import shutil
import zipfile

import pytest

from .helpers import ROOT, python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def snippets(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [x for x in PAGES[1:] if snippets(x)], ids=lambda page: page.name)
def test_a_pages_python_runs_in_order(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(snippets(page)), {})
    assert "Contingency.Cause" in capsys.readouterr().out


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
