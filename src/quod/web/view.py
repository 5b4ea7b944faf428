"""What the page shows of a result beyond its fields: the picture, the wording and the exports."""

from typing import Annotated, Any

from fastapi import Query

from quod.core import export
from quod.core.result import EVIDENCE_IN_WORDS, Result
from quod.drawing import to_svg

# For the page alone, and so no part of the published API.
Wanted = Annotated[bool, Query(include_in_schema=False)]


def with_view(body: dict[str, Any], result: Result | None, wanted: bool) -> dict[str, Any]:
    if not wanted or result is None:
        return body
    view = {
        "headline": export.headline(result),
        "latex": export.exact_latex(result),
        "evidence": EVIDENCE_IN_WORDS[result.evidence] if result.evidence else None,
        "svg": to_svg(result.figure) if result.figure else None,
        "markdown": export.to_markdown(result),
        "mermaid": export.to_mermaid(result),
    }
    return {**body, "view": view}
