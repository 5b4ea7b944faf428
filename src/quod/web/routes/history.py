"""Past results."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from quod.core.errors import InputError
from quod.history import store
from quod.web import bodies
from quod.web.replies import json_reply
from quod.web.view import Wanted, with_view

router = APIRouter(prefix="/history", tags=["history"], responses={422: bodies.REFUSALS[422]})

_LISTED_CHARACTERS = 500


@router.get("", response_model=list[store.Entry])
def search(
    q: Annotated[str, Query(description="Words that the problem or answer must hold.")] = "",
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    before: Annotated[int | None, Query(ge=1, description="Only entries with a lower id.")] = None,
) -> Response:
    """Newest first, with each problem and answer cut to 500 characters."""
    entries = [asdict(entry) for entry in store.search(q, limit=limit, before=before)]
    for entry in entries:
        for name in ("problem", "answer"):
            entry[name] = entry[name] and entry[name][:_LISTED_CHARACTERS]
    return json_reply(entries)


@router.get("/{number}", response_model=bodies.Result)
def reopen(number: int, view: Wanted = False) -> Response:
    """The whole result, with `created` and `mark`."""
    with _known_entry():
        entry, result = store.get(number)
    body = {**result.to_dict(), "created": entry.created, "mark": entry.mark}
    return json_reply(with_view(body, result, view))


@router.patch("/{number}", status_code=204)
def mark(number: int, body: bodies.Marking) -> None:
    """Say whether the answer was right; null withdraws the mark."""
    with _known_entry():
        store.set_mark(number, body.mark)


@router.delete("/{number}", status_code=204)
def delete(number: int) -> None:
    with _known_entry():
        store.delete(number)


@contextmanager
def _known_entry() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise HTTPException(404, str(error)) from None
