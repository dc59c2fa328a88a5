"""Serves the page on loopback, and to itself alone."""

import asyncio
import logging
import re
import socket
import sys
import threading
import webbrowser
from datetime import datetime
from importlib import resources
from pathlib import Path

import msgspec
from sanic import Request, Sanic
from sanic.exceptions import Forbidden, NotFound, SanicException
from sanic.response import HTTPResponse, raw

from hmn_policy.assistant import Assistant
from hmn_policy.bots.lead.bot import LeadBot
from hmn_policy.web.api import Api
from hmn_policy.web.bot import Workbench
from hmn_policy.web.project import Project

logger = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")  # any port, so that ssh can forward it
LARGEST_REQUEST = 5_000_000  # bytes
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def serve(assistant: Assistant, location: Path, *, port: int = 0, now: datetime | None = None) -> None:
    """Until Ctrl-C. `location` is the assistant's table or kb.yml, and port 0 is any that is free."""
    project = Project.of(location)
    if project and not project.leads and isinstance(assistant.engine.bot, LeadBot):
        project = None  # --proactive asked for another bot than the project's
    workbench = Workbench(assistant, project, now)
    asyncio.run(workbench.bot())  # a project that can't be read is refused here, and not in the page
    app = make_app(Api(workbench))
    with socket.create_server((LOOPBACK, port)) as listener:
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The chat is at {address}\nCtrl-C ends it.", flush=True)
        if sys.stdout.isatty():  # on a thread, since some browsers don't return until they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        app.run(sock=listener, access_log=False, motd=False)


def make_app(api: Api) -> Sanic:
    app = Sanic("hmn_web", configure_logging=False)
    app.config.REQUEST_MAX_SIZE = LARGEST_REQUEST
    files = {file.name: file.read_bytes() for file in (resources.files(__package__) / "static").iterdir()}

    @app.on_request
    async def refuse_other_sites(request: Request) -> None:
        """Another site's name can be made to resolve to loopback, and any page can post to any address."""
        host = request.headers.get("Host", "")
        if not OWN_HOST.fullmatch(host):
            raise Forbidden(f"Open this page as {LOOPBACK} or localhost.")
        if request.method != "GET" and request.headers.get("Origin") != f"http://{host}":
            raise Forbidden("Only the chat's own page can post here.")

    @app.get("/<name:path>")
    async def page(request: Request, name: str) -> HTTPResponse:
        if (name := name or "index.html") not in files:
            raise NotFound("There is no such file.")
        return raw(files[name], 200, HEADERS, f"{CONTENT_TYPES[Path(name).suffix]}; charset=utf-8")

    @app.post("/api/<name>")
    async def call(request: Request, name: str) -> HTTPResponse:
        if name not in api.calls:
            raise NotFound("There is no such call.")
        kind, answer = api.calls[name]
        return _json(await answer(msgspec.json.decode(request.body, type=kind)))

    @app.exception(Exception)
    async def refuse(request: Request, error: Exception) -> HTTPResponse:
        if isinstance(error, SanicException):
            return _json({"error": str(error)}, error.status_code)
        if isinstance(error, ValueError | OSError | msgspec.DecodeError):
            return _json({"error": str(error)}, 400)
        logger.error("%s failed", request.path, exc_info=error)
        return _json({"error": "Something went wrong. The terminal has the details."}, 500)

    return app


def _json(body: object, status: int = 200) -> HTTPResponse:
    return raw(msgspec.json.encode(body), status, HEADERS, "application/json")
