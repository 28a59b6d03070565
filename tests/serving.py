"""`spacy-golf serve` in a thread, on a free port."""

import json
from contextlib import contextmanager
from http.client import HTTPConnection
from threading import Thread
from unittest.mock import patch

import uvicorn

from .helpers import cli


@contextmanager
def serving(*arguments):
    """The host and port."""
    with patch("uvicorn.run") as run:
        done = cli("serve", *arguments, "--port", 0)
    assert done.code == 0, done.err
    config = uvicorn.Config(*run.call_args.args, **run.call_args.kwargs, log_config=None)
    server = uvicorn.Server(config)
    with config.bind_socket() as socket:
        socket.listen()
        thread = Thread(target=server.run, args=([socket],))
        thread.start()
        try:
            yield socket.getsockname()
        finally:
            server.should_exit = True
            thread.join()


def post(address, body, path="/parse"):
    """The status and the JSON. A dict is sent as JSON, and a list of bytes in chunks."""
    connection = HTTPConnection(*address, timeout=120)
    connection.request("POST", path, json.dumps(body) if isinstance(body, dict) else body)
    with connection.getresponse() as response:
        return response.status, json.load(response)
