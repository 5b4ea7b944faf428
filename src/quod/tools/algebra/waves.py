"""Writes a trigonometric expression in the sine and cosine of one angle."""

import sympy as sp

SINE, COSINE = sp.Dummy("s", real=True), sp.Dummy("c", real=True)
WAVES = (sp.sin, sp.cos, sp.tan, sp.cot, sp.sec, sp.csc)
MAX_MULTIPLE = 24


def in_sine_and_cosine(f: sp.Expr, x: sp.Symbol) -> tuple[sp.Expr, sp.Expr] | None:
    """The expression in SINE and COSINE, and their angle; None if no one angle serves."""
    waves = [wave for wave in f.atoms(*WAVES) if wave.has(x)]
    angles = sorted({wave.args[0] for wave in waves}, key=sp.default_sort_key)
    if not angles or any(wave.has(x) for angle in angles for wave in angle.atoms(*WAVES)):
        return None
    if len(angles) == 1:
        return f.xreplace({w: _ratio(w.func, SINE, COSINE) for w in waves}), angles[0]
    split = {angle: sp.expand_mul(angle).as_independent(x, as_Add=True) for angle in angles}
    first = split[angles[0]][1]
    ratios = {angle: sp.cancel(moving / first) for angle, (_, moving) in split.items()}
    if not all(ratio.is_Rational for ratio in ratios.values()):
        return None
    unit = sp.gcd_list([abs(ratio) for ratio in ratios.values()])
    if max(abs(ratio) for ratio in ratios.values()) > MAX_MULTIPLE * unit:
        return None
    written = {}
    for wave in waves:
        phase, multiple = split[wave.args[0]][0], ratios[wave.args[0]] / unit
        cosine = sp.chebyshevt(abs(multiple), COSINE)
        sine = sp.sign(multiple) * SINE * sp.factor(sp.chebyshevu(abs(multiple) - 1, COSINE))
        written[wave] = _ratio(
            wave.func,
            sine * sp.cos(phase) + cosine * sp.sin(phase),
            cosine * sp.cos(phase) - sine * sp.sin(phase),
        )
    return f.xreplace(written), unit * first


def _ratio(kind: type, sine: sp.Expr, cosine: sp.Expr) -> sp.Expr:
    top = {sp.sin: sine, sp.tan: sine, sp.cos: cosine, sp.cot: cosine}.get(kind, 1)
    return top / {sp.tan: cosine, sp.sec: cosine, sp.cot: sine, sp.csc: sine}.get(kind, 1)
