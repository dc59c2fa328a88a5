"""The action server: rasa-sdk's Sanic app with the knowledge base mounted in it."""

import hmac
import ipaddress
import logging
import os
import pkgutil
import socket
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

from rasa_sdk.endpoint import create_app
from sanic import Request, Sanic
from sanic.exceptions import SanicException
from sanic.response import HTTPResponse

from kb.http import action
from kb.http.routes import answer, blueprint
from kb.http.wire import TOKEN_VARIABLE
from kb.local import LocalKB

logger = logging.getLogger(__name__)

MAX_WEBHOOK_BYTES = 32_000_000  # Rasa sends the whole tracker with each action
_SDK_APP = "rasa_sdk"


def mount(config_path: str | Path, token: str | None = None) -> None:
    """Adds the routes and `action_query_kb` to the running action server. Call it in your actions module.

    Without a token, here or in HMN_KB_TOKEN, they serve only this machine. Other routes stay as they are.
    """
    try:
        app = Sanic.get_app(_SDK_APP)
    except SanicException:  # the module is being imported by a test or a tool
        return
    if not hasattr(app.ctx, "kb"):  # `--auto-reload` imports the module again
        _attach(app, LocalKB.open(config_path), token or os.environ.get(TOKEN_VARIABLE), guard_all=False)


def serve(config_path: str | Path, host: str, port: int, actions: str | None, token: str | None) -> None:
    """Runs until it is stopped. `actions` is a module of further actions."""
    if not token and not _is_loopback(host):
        raise ValueError(f"Listening on {host} would open the table to others. Set {TOKEN_VARIABLE} first.")
    kb = LocalKB.open(config_path)
    if actions:
        try:
            _import_all(actions)  # before there is an app, so that a `mount` in them does nothing
        except ImportError as error:
            raise ValueError(f"Can't import the actions in {actions}: {error}") from error
    app = create_app(actions or action, cors_origins=None)
    _attach(app, kb, token, guard_all=True)
    app.config.REQUEST_MAX_SIZE = MAX_WEBHOOK_BYTES
    app.config.RESPONSE_TIMEOUT = 300  # time to reload the largest table

    @app.exception(SanicException)
    async def refuse(request: Request, error: SanicException) -> HTTPResponse:
        return answer({"error": str(error)}, error.status_code)  # the SDK would call a 404 a 500

    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise OSError(f"Can't listen on {host}:{port}: {error.strerror}") from error
    logger.info("Serving the knowledge base on %s, port %d.", host, port)
    logging.getLogger("sanic").setLevel(logging.ERROR)
    app.run(sock=listener, access_log=False, motd=False)  # an access log would record `?token=`


def _import_all(package: str) -> None:
    """As the SDK does, but it waits until it has made the app."""
    for module in pkgutil.walk_packages(getattr(import_module(package), "__path__", []), f"{package}."):
        import_module(module.name)


def _attach(app: Sanic, kb: LocalKB, token: str | None, guard_all: bool) -> None:
    app.ctx.kb = kb
    app.blueprint(blueprint(kb))

    @app.on_request
    async def guard(request: Request) -> HTTPResponse | None:
        allowed = _has_token(request, token) if token else _is_local(request)
        action.granted_kb.set(kb if allowed else None)
        route = request.route.name if request.route else ""
        is_guarded = route != f"{app.name}.health" if guard_all else route.startswith(f"{app.name}.kb.")
        if is_guarded and not allowed:
            needed = (
                "the token" if token else f"a token on the server ({TOKEN_VARIABLE}), except from localhost"
            )
            return answer({"error": f"This needs {needed}."}, 401)
        return None


def _has_token(request: Request, token: str) -> bool:
    # Rasa sends an endpoint's token as a query parameter.
    offered = (
        request.headers.get("authorization", "").removeprefix("Bearer "),
        request.args.get("token", ""),
    )
    return any(hmac.compare_digest(text.encode(errors="replace"), token.encode()) for text in offered)


def _is_local(request: Request) -> bool:
    """From a program on this machine. A web page that it shows has an Origin, or a Host of its own."""
    try:
        host = urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
    except ValueError:
        return False
    return _is_loopback(request.ip) and _is_loopback(host) and "origin" not in request.headers


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
