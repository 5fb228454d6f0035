"""Starts the duties under any ASGI server. Without them no flag would ever fall."""

from config.gates.asgi_types import Application, Receive, Scope, Send
from core import duties


def starting_duties(application: Application) -> Application:
    """Starts them at the first call: the lifespan's, or if the server has none, a visitor's."""

    async def gate(scope: Scope, receive: Receive, send: Send) -> None:
        duties.start()
        await application(scope, receive, send)

    return gate


async def answer_lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    for event in ("startup", "shutdown"):
        await receive()
        await send({"type": f"lifespan.{event}.complete"})
