"""The spellings of each token, in plain text, Unicode and LaTeX."""


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {spelling: token for token, listed in table.items() for spelling in listed.split()}


_LOWER_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
GREEK_LETTERS = {
    **{chr(0x3B1 + place): name for place, name in enumerate(_LOWER_GREEK.split())},
    **_spellings({"Gamma": "Γ", "Delta": "Δ", "Theta": "Θ", "Lambda": "Λ", "Phi": "Φ"}),
    **_spellings({"Psi": "Ψ", "Omega": "Ω \u2126", "phi": "ϕ", "epsilon": "ϵ", "theta": "ϑ"}),
    **_spellings({"mu": "µ", "l": "ℓ", "e": "ℯ"}),
}
GREEK = frozenset(name for name in GREEK_LETTERS.values() if len(name) > 1)
LETTER_COMMANDS = {
    **{name: name for name in GREEK},
    "varphi": "phi",
    "varepsilon": "epsilon",
    "vartheta": "theta",
    "ell": "l",
}

OPERATORS = _spellings(
    {
        "+": "+",
        "-": "- − – ‐ ‑",
        "*": r"* · ⋅ ∙ • ∗ \cdot \ast",
        "×": r"× ✕ \times",
        "/": "/ ∕ ⁄",
        "÷": r"÷ \div",
        "^": "^ **",
        "±": r"± +/- \pm",
        "=": "= ==",
        "!=": r"!= ≠ <> =/= \ne \neq \not=",
        "<": r"< \lt",
        ">": r"> \gt",
        "<=": r"<= ≤ ⩽ ≦ \le \leq \leqslant",
        ">=": r">= ≥ ⩾ ≧ \ge \geq \geqslant",
        "≡": r"≡ \equiv",
        "->": r"-> --> → \to \rightarrow \longrightarrow",
        "in": r"∈ \in",
        "divides": r"∣ \mid",
        "and": r"∧ && \land \wedge",
        "or": r"∨ \lor \vee",
        "not": r"¬ \neg \lnot",
        "union": r"∪ \cup",
        "intersection": r"∩ \cap",
        "without": r"∖ \setminus \backslash",
        "mod": r"\mod \bmod",
        "pmod": r"\pmod",
        "choose": r"\choose",
        "over": r"\over",
        "frac": r"\frac \dfrac \tfrac \cfrac",
        "binom": r"\binom \dbinom \tbinom",
        "radical": r"\sqrt",
        "overline": r"\overline \bar",
        "int": r"∫ \int",
        "sum": r"∑ Σ \sum",
        "product": r"∏ Π \prod",
        "limit": r"\lim",
        "∘": r"∘ \circ",
        "°": r"° º \degree",
        "%": r"% \%",
        "'": r"' ′ ’ \prime",
        "...": r"... … ⋯ \dots \ldots \cdots \dotsb \dotsc \dotsm",
        "|": r"| \vert",
        "|(": r"\lvert",
        ")|": r"\rvert",
        "‖": r"‖ \| \Vert \lVert \rVert",
        "⌊": r"⌊ \lfloor",
        "⌋": r"⌋ \rfloor",
        "⌈": r"⌈ \lceil",
        "⌉": r"⌉ \rceil",
        "⟨": r"⟨ \langle",
        "⟩": r"⟩ \rangle",
        "\\{": r"\{ \lbrace",
        "\\}": r"\} \rbrace",
        "[": r"[ \lbrack",
        "]": r"] \rbrack",
        "∅": r"∅ \emptyset \varnothing",
        **{mark: mark for mark in "(){},;:!_√∛∜"},
    }
)
CONSTANTS = _spellings(
    {
        "oo": r"∞ \infty oo inf infty infinity Infinity",
        "true": "true True",
        "false": "false False",
        "Reals": "ℝ Reals",
        "Integers": "ℤ Integers",
        "Rationals": "ℚ Rationals",
        "Complexes": "ℂ Complexes",
        "Primes": "ℙ Primes",
    }
)
CONSTANT_LETTERS = ("e", "i", "pi")
NUMBER_SETS = {"R": "Reals", "Z": "Integers", "Q": "Rationals", "C": "Complexes"}
KEYWORDS = _spellings(
    {
        "mod": "mod modulo",
        "°": "deg degree degrees",
        "if": "if for when",
        "otherwise": "otherwise else",
        "limit": "lim limit Limit",
        "int": "int integrate integral Integral",
        "diff": "diff derivative Derivative",
        "sum": "sum Sum",
        "product": "product prod Product",
        "piecewise": "piecewise Piecewise",
        **{
            word: word
            for word in ("and", "or", "not", "in", "choose", "divides", "union", "without")
        },
    }
)
LAYOUT = words(
    r"\, \; \: \! \> \quad \qquad \displaystyle \textstyle \limits \nolimits \nonumber \notag "
    r"\big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \left \right \middle \$ "
    r"\mathbf \boldsymbol \bold \vec \mathit \allowbreak \thinspace \enspace"
)
OPENING = {"(": ")", "[": "]", "{": "}", "\\{": "\\}", "⌊": "⌋", "⌈": "⌉", "⟨": "⟩", "|(": ")|"}
CLOSING = frozenset(OPENING.values())

# Short runs of letters are products (`xy`, `mgh`) unless they are among these.
SHORT_WORDS = words(
    "am an as at be by do go he hi if in is it me my no of oh ok on or so to up us vs we "
    "add bad bay cab cry dab dad day dry fly fry gym nth pls plz pry shy sky sly spy thx try wrt "
    "why lhs rhs mr mrs etc ie eg ex sh ch th"
)
NEVER_PRODUCTS = frozenset({"one", "two", "six", "ten", "the", "not", "all", "any", "its", "ans"})
# After a number these are units or ordinals, which a product of letters would hide.
UNIT_WORDS = words(
    "mm cm km nm kg mg ml ft yd mi lb lbs oz hr hrs ms mph kph kmh rpm hz khz mhz ghz kw kwh kj "
    "kb mb gb tb psi kpa mpa pm am st nd rd th mol gal"
)
