"""Equations, inequalities and systems, and what can be found from them."""

from quod.tools.algebra.forms import Form

_DEFINED = frozenset({"prime", "inverse"})
_FIND = Form("finding:read", body="any", conditions="any", open_heads=_DEFINED)
_EXTREME = Form("finding:read", ("on",), body="any", conditions="any", open_heads=_DEFINED)
_AGGREGATES = ["all", "value of", "sum of all", "product of all", "number of"]

KINDS = {
    "solve": Form(
        "solving:read", ("for",), "relations", "any", open_heads=_DEFINED | {"apply", "index"}
    ),
    "find": _FIND,
    **{f"find {the}{words}": _FIND for words in _AGGREGATES for the in ("", "the ")},
    **{f"find {the}{words}": _EXTREME for words in ("largest", "smallest") for the in ("", "the ")},
    **dict.fromkeys(["maximum of", "maximize", "maximise"], _EXTREME),
    **dict.fromkeys(["minimum of", "minimize", "minimise"], _EXTREME),
}
