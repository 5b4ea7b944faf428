"""Turns away foreign, unauthorised and oversized requests, and sets the security headers."""

import ipaddress
import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quod.web.bodies import MAX_BODY_BYTES
from quod.web.policy import Policy, is_loopback
from quod.web.replies import refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_TOO_LARGE = f"That is too long to send: a request may have {MAX_BODY_BYTES >> 20} MiB."
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::\d{1,5})?")


class Guard:
    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app = app
        self._policy = policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        private = scope["path"].startswith("/api/")

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-store" if private else "no-cache"}
                MutableHeaders(scope=message).update(_HEADERS | caching)
            await send(message)

        needs_token = private and scope["path"] != "/api/health"
        refused = self._refusal(Headers(scope=scope), needs_token)
        return await (refused or self._app)(scope, receive, send_guarded)

    def _refusal(self, headers: Headers, needs_token: bool) -> Response | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return refusal(403, "This server does not answer to that Host. See --allow-host.")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return refusal(403, "This server takes no requests from other sites' pages.")
        token = self._policy.token
        if token and needs_token:
            scheme, _, sent = headers.get("authorization", "").partition(" ")
            matches = secrets.compare_digest(sent.strip().encode(), token.encode())
            if scheme.lower() != "bearer" or not matches:
                detail = "This server needs its access token, as `Authorization: Bearer TOKEN`."
                return refusal(401, detail, {"WWW-Authenticate": "Bearer"})
        # The application bounds a body of any kind, but without saying what the limit is.
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > MAX_BODY_BYTES:
            return PlainTextResponse(_TOO_LARGE, 413)
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this server, but not a bare address."""
        if not (parts := _HOST.fullmatch(host)):
            return False
        name = parts["v6"] or parts["name"]
        if is_loopback(name) or name in self._policy.host_names:
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return False
        return self._policy.shared
