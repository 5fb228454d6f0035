"""A real SMTP server on loopback, which demands TLS and a password, and answers as it is told."""

import asyncio
import email
import email.policy
import ssl
import threading
from contextlib import contextmanager

from aiosmtpd.smtp import SMTP, AuthResult

LOGIN, PASSWORD = "kletka", "a-mail-password"
SILENCE = "silence"
HANG_UP = "hang up"


class Mailbox:
    """`answers` maps RCPT, DATA or QUIT to a reply, SILENCE or HANG_UP. The rest go well."""

    def __init__(self):
        self.answers = {}
        self.connections = 0
        self.messages = []
        self.url = ""

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return await self._answer("RCPT", server, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        # A server that gives no reply may have taken the message all the same.
        if self.answers.get("DATA") in {None, SILENCE, HANG_UP}:
            message = email.message_from_bytes(envelope.content, policy=email.policy.default)
            self.messages.append(message)
        return await self._answer("DATA", server, "250 OK")

    async def handle_QUIT(self, server, session, envelope):
        return await self._answer("QUIT", server, "221 Bye")

    async def _answer(self, command, server, usual):
        answer = self.answers.get(command, usual)
        if answer == HANG_UP:
            server.transport.abort()
        if answer in {SILENCE, HANG_UP}:
            # aiosmtpd cancels this once the connection is gone.
            await asyncio.Event().wait()
        return answer


@contextmanager
def mail_server(authority, scheme):
    """Serve "smtp+tls" or "smtp+ssl", with a certificate from a trustme authority."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    starttls = scheme == "smtp+tls"
    mailbox, loop = Mailbox(), asyncio.new_event_loop()

    def session():
        mailbox.connections += 1
        return SMTP(
            mailbox,
            hostname="localhost",
            loop=loop,
            tls_context=tls if starttls else None,
            require_starttls=starttls,
            # aiosmtpd does not see TLS that it did not start.
            auth_require_tls=starttls,
            auth_required=starttls,
            authenticator=_check_password,
        )

    listening = loop.create_server(session, "127.0.0.1", 0, ssl=None if starttls else tls)
    server = loop.run_until_complete(listening)
    mailbox.url = f"{scheme}://{LOGIN}:{PASSWORD}@127.0.0.1:{server.sockets[0].getsockname()[1]}"
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield mailbox
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        server.close()
        loop.run_until_complete(_end_sessions())
        loop.close()


async def _end_sessions():
    sessions = asyncio.all_tasks() - {asyncio.current_task()}
    for session in sessions:
        session.cancel()
    await asyncio.gather(*sessions, return_exceptions=True)


def _check_password(server, session, envelope, mechanism, given):
    right = (given.login.decode(), given.password.decode()) == (LOGIN, PASSWORD)
    return AuthResult(success=right, handled=False)
