"""HTML, Word and PDF files become text in which only the prose can be an argument."""

import io
import json
import sys

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, Preformatted, SimpleDocTemplate, Table

from spacy_golf import limits
from spacy_golf.corpora.documents import ReadOptions
from spacy_golf.corpora.formats import FORMATS, choose_format
from spacy_golf.finder.layout import find_blocks

from .fixtures import write
from .helpers import cli

HEADING, CODE = "Why the site failed", "if full: stop(server)"
PROSE = "The disk filled up because nobody had rotated the logs since the move in March. " * 3
ITEMS = ["We added a disk.", "We set an alarm."]
CELLS = [["Step", "Note"], ["One", "It failed because the disk was full, so we stopped."]]
PAGE = f"""<!DOCTYPE html><title>Blog</title><style>p {{}}</style>
<header>Sign in because it is free.</header><nav><p>Home, so to speak.</nav>
<ul><li><a href=/>Home</a> | <a href=/b>If you need help</a></ul>
<h1>{HEADING}</h1><script>if (a) b()</script><!-- Fill this in. -->
<p>{PROSE.replace("disk ", "<b>disk</b>&nbsp;").replace("logs ", "<a href=x>logs</a>   ")}
<sup><a href=#n>[1]</a></sup><span hidden>Unseen.</span>
<pre><code>{CODE}</code></pre><ul><li>{ITEMS[0]}<li><p>{ITEMS[1]}</ul>
<table>{"".join("<tr><td>" + "<td>".join(row) for row in CELLS)}</table>
<div class="footer">Call us if you like.</div>"""


def make_html(file):
    return write(file, PAGE)


def make_docx(file):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Secret, because it is a draft."
    document.add_heading(HEADING, 0)
    document.add_paragraph(PROSE)
    document.add_paragraph().add_run(CODE).font.name = "Consolas"
    for item in ITEMS:
        document.add_paragraph(item, "List Bullet")
    table = document.add_table(0, 2)
    for texts in CELLS:
        for cell, text in zip(table.add_row().cells, texts, strict=True):
            cell.text = text
    document.save(file)
    return file


def make_pdf(file, **settings):
    styles = getSampleStyleSheet()
    story = [
        Paragraph(HEADING, styles["Heading1"]),
        Paragraph(PROSE, styles["BodyText"]),
        Preformatted(CODE, styles["Code"]),
        *(Paragraph(item, styles["BodyText"], bulletText="•") for item in ITEMS),
        Table(CELLS, style=[("GRID", (0, 0), (-1, -1), 1, "black")], spaceBefore=10),
    ]
    SimpleDocTemplate(str(file), **settings).build(story)
    return file


def draw(file, *pages):
    """Each page is a list of (x, y, text, size), or None for a scanned one."""
    canvas = Canvas(str(file))
    for page in pages:
        if page is None:
            canvas.drawImage(ImageReader(Image.new("L", (4, 4))), 0, 0, 595, 842)
        for x, y, text, size in page or ():
            canvas.setFont("Times-Roman", size)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return file


def text_of(file, encoding=None):
    [document] = FORMATS[choose_format(file, None)].read(file, ReadOptions(encoding))
    return document.text


MAKERS = {"a.html": make_html, "b.docx": make_docx, "c.pdf": make_pdf}


@pytest.mark.parametrize("name", MAKERS)
def test_each_format_gives_the_same_blocks(tmp_path, name):
    text = text_of(MAKERS[name](tmp_path / name))
    blocks = [(x.kind, text[x.start : x.end]) for x in find_blocks(text) if x.kind != "other"]
    assert blocks == [
        ("heading", HEADING),
        ("paragraph", PROSE.strip()),
        *(("item", item) for item in ITEMS),
    ]
    assert f"```\n{CODE}\n```" in text and CELLS[1][1] in text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>Menu<main><header><h2>Rain</h2></header>It fell.</main>", "# Rain\n\nIt fell."),
        ("<table><tr><td>It fell.<br><br>We left.</table>", "It fell.\n\nWe left."),
        ("<body class=sidebar><form><p>It fell.<button>Go</button></form>", "It fell."),
        ("<p>10 m<sup>2</sup> of caf&eacute; win&shy;dow", "10 m2 of café window"),
        ("<p>```a<p># 1<pre>```\na</pre>", "\\```a\n\n\\# 1\n\n```\n\\```\na\n```"),
        ("<div><font>" * 3000 + "It fell.", "It fell."),
        ("<p>It fell.</p></body></html><p>We left.", "It fell.\n\nWe left."),
    ],
    ids=["main", "layout table", "form", "entities", "own signs", "unclosed", "closed early"],
)
def test_pages_as_they_are_written(tmp_path, markup, text):
    assert text_of(write(tmp_path / "A.HTM", markup)) == text


def test_a_page_is_in_the_encoding_that_it_declares(tmp_path):
    file = tmp_path / "a.html"
    assert text_of(write(file, '<meta charset="ISO-8859-1">“Café”', "cp1252")) == "“Café”"
    assert text_of(write(file, "<p>Café", "utf-16")) == "Café"
    assert text_of(write(file, "<p>Café", "cp1252"), "cp1252") == "Café"
    with pytest.raises(ValueError, match="--encoding"):
        text_of(file)


def test_a_sentence_goes_on_across_columns_footnotes_and_page_furniture(tmp_path):
    def furniture(number):
        return [(72, 800, "Report on the outage", 10), (280, 40, f"Page {number} of 2", 10)]

    first = [
        (72, 700, "The well-known server stopped at noon be-", 11),
        (320, 700, "the logs, and so the people who run the well-", 11),
        (72, 687, "cause nobody had thought of rotating any of", 11),
        (320, 687, "known site had to drive all the way to the new", 11),
        (72, 150, "1 It is large.", 8),
    ]
    second = [(72, 700, "London office.", 11), (72, 670, "Then they went home.", 11)]
    file = draw(tmp_path / "a.pdf", furniture(1) + first, furniture(2) + second)
    assert text_of(file).split("\n\n") == [
        "The well-known server stopped at noon because nobody had thought of rotating any of the "
        "logs, and so the people who run the well-known site had to drive all the way to the new "
        "London office.",
        "1 It is large.",
        "Then they went home.",
    ]


def test_a_sideways_page_is_not_lost_silently(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.rotate(90)
    canvas.drawString(72, -100, PROSE[:79])
    canvas.save()
    assert "sideways" in cli("predict", tmp_path / "a.pdf").err.split("a.pdf")[-1]


def test_word_is_read_with_its_changes_accepted_and_without_comments(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("We left ")
    document.add_comment(paragraph.runs, "Say why, because it matters.")
    for change, tag, text in (("del", "delText", "late."), ("ins", "t", "early.")):
        run = f"<w:r><w:{tag}>{text}</w:{tag}></w:r>"
        paragraph._p.append(parse_xml(f"<w:{change} {nsdecls('w')}>{run}</w:{change}>"))
    document.save(tmp_path / "a.docx")
    assert text_of(tmp_path / "a.docx") == "We left early."


def test_a_table_without_rules_is_no_prose(tmp_path):
    cells = [(72, 650, "Cause", 11), (300, 650, "Fix", 11)]
    cells += [(72, 630, "disk was full", 11), (300, 630, "so add one", 11)]
    file = draw(tmp_path / "a.pdf", [(72, 700, PROSE[:79], 11), *cells])
    assert text_of(file) == f"{PROSE[:79]}\n\n| Cause | Fix | disk was full | so add one |"


def test_a_mixed_folder_loses_only_what_cannot_be_read(saved, tmp_path):
    for name, make in MAKERS.items():
        make(tmp_path / name)
    markdown = write(tmp_path / "d.md", "# Rain\n\nIt *fell*.  We left.\n").read_text()
    draw(tmp_path / "e.pdf", [(72, 700, PROSE[:79], 11)], None)
    write(tmp_path / "f.docx", "no zip")
    done = cli("predict", tmp_path, "-m", saved)
    texts = {line["id"]: line["text"] for line in map(json.loads, done.out.splitlines())}
    assert list(texts) == [*MAKERS, "d.md", "e.pdf"] and texts["d.md"] == markdown
    assert done.code == 3 and "f.docx is damaged" in done.err
    assert "e.pdf: a part is unreadable" in done.err
    assert "pages are scanned, sideways or only pictures: 2." in done.err


@pytest.mark.parametrize("name", MAKERS)
def test_documents_come_from_standard_input(saved, tmp_path, monkeypatch, name):
    file = MAKERS[name](tmp_path / name)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file.open("rb")))
    assert json.loads(cli("predict", "-", "-m", saved).out)["text"] == text_of(file)


def cut_off(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda file: draw(file, None, None), "scanned"),
        ("a.pdf", lambda file: make_pdf(file, encrypt="secret"), "encrypted"),
        ("a.pdf", lambda file: cut_off(make_pdf(file)), "damaged"),
        ("a.pdf", lambda file: write(file, "no PDF"), "damaged"),
        ("a.docx", lambda file: cut_off(make_docx(file)), "damaged"),
        ("a.docx", lambda file: file.write_bytes(bytes.fromhex("d0cf11e0a1b11ae1")), "encrypted"),
        ("a.docx", lambda file: docx.Document().save(file), "has no text"),
        ("a.html", lambda file: write(file, "<script>start()</script>"), "has no text"),
    ],
)
def test_a_document_that_cannot_be_read_gets_its_cause(tmp_path, name, make, cause):
    make(tmp_path / name)
    done = cli("predict", tmp_path / name)
    assert done.code == 1 and name in done.err and cause in done.err.split(name)[-1]


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("a.html", "HTML_BYTES"),
        ("a.html", "HTML_TAGS"),
        ("b.docx", "DOCUMENT_CHARACTERS"),
        ("b.docx", "DOCX_BYTES"),
        ("b.docx", "DOCUMENT_FILE_BYTES"),
        ("c.pdf", "PDF_PAGES"),
        ("c.pdf", "DOCUMENT_CHARACTERS"),
    ],
)
def test_a_document_past_a_limit_is_refused(tmp_path, monkeypatch, name, limit):
    monkeypatch.setattr(limits, limit, 0)
    assert "which is the limit" in cli("predict", MAKERS[name](tmp_path / name)).err


@pytest.mark.parametrize(
    ("name", "module"), [("a.html", "lxml"), ("b.docx", "mammoth"), ("c.pdf", "pdfplumber")]
)
def test_the_missing_extra_is_named(tmp_path, monkeypatch, name, module):
    file = MAKERS[name](tmp_path / name)
    monkeypatch.setitem(sys.modules, module, None)
    assert "`documents` extra" in cli("predict", file).err
