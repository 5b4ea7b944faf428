"""JSON replies, and the HTTP status of each error."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response

from quod.core.errors import InputError, ModelError, OutOfTimeError, QuodError, SettingsError
from quod.web.lanes import BusyError
from quod.web.policy import ForbiddenError

_STATUSES: dict[type[QuodError], int] = {
    ForbiddenError: 403,
    BusyError: 429,
    SettingsError: 400,
    InputError: 400,
    ModelError: 502,
    OutOfTimeError: 504,
}


def json_reply(body: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """In ASCII, since a problem may hold a lone surrogate that UTF-8 cannot carry."""
    return Response(json.dumps(body), status, headers, "application/json")


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return json_reply({"detail": detail}, status, headers)


def status_of(error: Exception) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)


async def explain_error(_request: Request, error: Exception) -> Response:
    wait = {"Retry-After": str(error.retry_after)} if isinstance(error, BusyError) else None
    return refusal(status_of(error), str(error), wait)


async def explain_malformed(_request: Request, error: Exception) -> Response:
    """FastAPI's own reply repeats the body, with any key in it."""
    assert isinstance(error, RequestValidationError)
    return refusal(422, " ".join(_fault(fault) for fault in error.errors()[:5]))


def _fault(fault: dict[str, Any]) -> str:
    field = ".".join(map(str, fault["loc"][1:]))[:60]
    if fault["type"] == "json_invalid" or not field:
        return "The body must be a JSON object, sent as application/json."
    if fault["type"] == "extra_forbidden":
        return f"A request has no field {field!r}; /openapi.json lists those that it has."
    return f"{field}: {fault['msg']}."
