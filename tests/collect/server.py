"""An OpenAI-compatible server on the loopback interface, whose replies each test scripts."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    at: float

    @property
    def text(self):
        return self.body["messages"][-1]["content"]


def completion(content, finish="stop", usage=None, **message):
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **message}}
    usage = usage or {"prompt_tokens": 10, "completion_tokens": 2}
    return {"model": "alpha-1", "choices": [choice | {"finish_reason": finish}], "usage": usage}


def failure(status, message, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Raw({"error": {"code": status, "message": message}}, status, named)


class Server(ThreadingHTTPServer):
    """`reply` takes a Request and gives a text, a body, a Raw, or None to hang up. By default, an echo."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.reply = lambda request: f"echo {request.text}"
        self.release = threading.Event()

    def script(self, *replies):
        """Give these replies in turn, then echo."""
        waiting, echo = list(replies), self.reply
        self.reply = lambda request: waiting.pop(0) if waiting else echo(request)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, dict(self.headers), body, time.monotonic())
        self.server.requests.append(request)
        reply = self.server.reply(request)
        if reply is None:
            return
        reply = completion(reply) if isinstance(reply, str) else reply
        reply = reply if isinstance(reply, Raw) else Raw(reply)
        data = json.dumps(reply.body).encode() if isinstance(reply.body, dict | list) else reply.body
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in [data] if isinstance(data, bytes) else data:
                self.wfile.write(chunk)

    def log_message(self, *arguments):
        pass
