"""The routes: `POST /parse` for programs, and a page for people."""

import json
from asyncio import wrap_future
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from pydantic import ValidationError
from spacy.tokens import Doc
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from .. import limits
from ..corpora.documents import Document
from ..corpora.jsonl import Line, to_document
from ..jobs.worker import Predictor
from ..report.picture import render
from ..report.templates import new_environment
from ..schemas import describe
from ..writers.jsonl import to_line
from .batching import Batcher, UnusableInput, Writer

_JSON = "application/json"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'"


def make_app(worker: Predictor, max_bytes: int) -> Starlette:
    """The model is loaded when this returns."""
    service = _Service(worker, max_bytes)
    return Starlette(
        routes=[
            Route("/", service.page, methods=["GET", "POST"]),
            Route("/parse", service.parse, methods=["POST"]),
        ],
        exception_handlers={HTTPException: _error, Exception: _error},
    )


class _Service:
    def __init__(self, worker: Predictor, max_bytes: int) -> None:
        self.batcher = Batcher(worker)
        self.scores = worker.scores
        self.max_bytes = max_bytes
        self.numbers = count()
        self.template = new_environment(__package__).get_template("page.html")

    async def parse(self, request: Request) -> Response:
        try:
            record = json.loads(await self._body(request))
        except (ValueError, RecursionError) as error:
            raise HTTPException(400, f"The body is not one JSON object: {error}.") from None
        if not isinstance(record, dict):
            raise HTTPException(400, 'The body must be one JSON object, such as {"text": "..."}.')
        return Response(await self._label(record, self._line), media_type=_JSON)

    async def page(self, request: Request) -> Response:
        text, picture, error, status = "", "", "", 200
        if request.method == "POST":
            try:
                form = parse_qs((await self._body(request)).decode("latin-1"))
                text = form.get("text", [""])[0]
                picture = await self._label({"text": text}, _picture)
            except HTTPException as refusal:
                error, status = refusal.detail, refusal.status_code
        html = self.template.render(text=text, picture=picture, error=error)
        return HTMLResponse(html, status, {"Content-Security-Policy": _POLICY})

    async def _body(self, request: Request) -> bytes:
        # Starlette's own `max_body_size` answers in plain text, and does not name the limit.
        body = bytearray()
        async for piece in request.stream():
            body += piece
            if len(body) > self.max_bytes:
                excess = limits.too_many("bytes", self.max_bytes)
                raise HTTPException(413, f"The request has {excess}")
        return bytes(body)

    async def _label(self, record: dict[str, Any], write: Writer) -> str:
        place = f"request {next(self.numbers)}"
        try:
            document = to_document(Path("request"), 1, place, Line.model_validate(record), record)
            return await wrap_future(self.batcher.submit(document, write))
        except ValidationError as error:
            raise HTTPException(422, f"Bad field: {describe(error)}.") from None
        except UnusableInput as error:
            raise HTTPException(422, str(error)) from None

    def _line(self, document: Document, doc: Doc) -> str:
        return json.dumps(to_line(document, doc, scores=self.scores)) + "\n"


def _picture(_: Document, doc: Doc) -> str:
    doc._.golf_meta = None  # Its id would be a heading.
    return render(doc) if doc._.discourse_relations else "<p>No relations were found.</p>"


def _error(_: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        error = HTTPException(500, "The parser failed. The server's log has the cause.")
    body = json.dumps({"error": error.detail}) + "\n"
    return Response(body, error.status_code, error.headers, _JSON)
