"""Serves a practice board on loopback, from a thread of its own."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from rollkeeper import PACKAGE
from rollkeeper.errors import BadInput
from rollkeeper.practice.browsing import view_forum, view_topic
from rollkeeper.practice.forum import Forum
from rollkeeper.practice.members import control_panel, profile
from rollkeeper.practice.posting import posting
from rollkeeper.practice.visit import Visit

HOST = "127.0.0.1"

_VIEWS: dict[str, Callable[[Visit], Response]] = {
    "/": view_forum,
    "/index.php": view_forum,
    "/viewforum.php": view_forum,
    "/viewtopic.php": view_topic,
    "/posting.php": posting,
    "/ucp.php": control_panel,
    "/memberlist.php": profile,
}


def application(forum: Forum) -> Starlette:
    async def handle(request: Request) -> Response:
        form = await request.form(max_files=0)
        visit = Visit(forum, request, {name: str(value) for name, value in form.items()})
        if forum.closed and request.url.path != "/ucp.php":
            return visit.notice("The board is unavailable for a little while.")
        return _VIEWS[request.url.path](visit)

    async def endpoint(request: Request) -> Response:
        return await (forum.fault(request, handle) if forum.fault else handle(request))

    routes = [Route(path, endpoint, methods=["GET", "POST"]) for path in _VIEWS]
    routes.append(Route("/board.css", lambda _: FileResponse(PACKAGE / "templates" / "practice" / "board.css")))
    return Starlette(routes=routes, middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])])


@contextmanager
def serving(forum: Forum, port: int = 0) -> Iterator[str]:
    """Yields the board's address."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise BadInput(f"Cannot listen on port {port}: {error.strerror}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(application(forum), log_config=None, lifespan="off", timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        yield f"http://{HOST}:{listener.getsockname()[1]}/"
    finally:
        server.should_exit = True
        thread.join()
        listener.close()
