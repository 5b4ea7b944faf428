"""Clauses that say which values some variables take."""

import re
from dataclasses import dataclass, field

from quod.tools.constraints.language.english.phrases import BE, NAME, NAMES, NUMBER, split_names

_ADJECTIVE = r"(?:distinct|different|positive|negative|non-?negative|non-?zero|even|odd)"
_NOUN = r"integers?|whole numbers?|digits?|real numbers?|reals?|booleans?|binary|bits?"
_TYPE = rf"(?:an? |\d+ )?(?P<adjectives>(?:{_ADJECTIVE},? )*)(?P<noun>{_NOUN})(?: variables?)?"
_SPAN = (
    rf"(?:(?:from|between|in(?: the range)?) (?P<low>{NUMBER})(?: to | and | through | ?\.\. ?)"
    rf"(?P<high>{NUMBER})|in \[(?P<left>{NUMBER}), ?(?P<right>{NUMBER})\])(?P<ends>,? "
    r"\(?inclusive\)?)?"
    r"|(?P<side>less than|below|under|at most|up to|greater than|above|at least) "
    rf"(?P<limit>{NUMBER})"
)
_VALUE = rf"(?:{NUMBER}|{NAME})"
_LIST = (
    rf"(?:either |1 of:? )?(?P<listed>{_VALUE}(?:, ?{_VALUE})*,? or {_VALUE})|"
    rf"1 of:? (?P<named>{_VALUE}(?:, ?{_VALUE})*,? and {_VALUE})|"
    r"(?:1 of|in|from|chosen from|taken from)(?: the set)? (?P<set>\{[^{}]+\}|-?\d+ ?\.\. ?-?\d+)"
)
_VERB = (
    rf"(?:(?:each |all |both )?(?:{BE}|be|can be|may be|takes?(?: (?:a |the )?values?)?|must "
    r"(?:each|all) be|can each be)(?: each| all| both)? )"
)
_SUBJECT = rf"(?:let )?(?:each of |all of |both )?(?:the )?(?:variables? )?(?P<names>{NAMES})"
_ASKING = (
    r"(?:(?P<count>how many|count the)|(?P<list>(?:find|list) all(?: the)?)|"
    r"(?P<find>find|choose|pick|are there|is there|do there exist))"
    r"(?: (?:ordered )?(?:pairs|triples|tuples) of)? "
)
_SENTENCES = [
    re.compile(pattern)
    for pattern in (
        rf"(?:(?:(?:all |both )(?:the )?|the )(?:variables|unknowns) {BE} (?:all )?|all |both |"
        rf"(?:in|over) (?:the )?){_TYPE}",
        rf"(?P<names>{NAMES}) ?(?:>=|≥) ?(?P<floor>0),? (?:and )?{_TYPE}",
        rf"{_SUBJECT} {_VERB}?{_TYPE}(?:,? (?:each )?(?:{_SPAN}))?",
        rf"(?:{_ASKING})?(?:the )?{_TYPE} \(?(?P<names>{NAMES})\)?(?:,? (?:{BE} )?(?:each "
        rf")?(?:{_SPAN}))?(?: are there| exist)?",
        rf"{_SUBJECT} {_VERB}?(?:(?P<truth>(?:either )?true or false)|"
        rf"(?P<distinct>(?:different|distinct) values )?(?:{_LIST}))",
    )
]
_LIMITS = {"less than": "<", "below": "<", "under": "<", "at most": "<=", "up to": "<="}
_LIMITS |= {"greater than": ">", "above": ">", "at least": ">="}
_SIGNS = {"positive": "> 0", "negative": "< 0", "nonnegative": ">= 0"}
_TESTS = {"nonzero": "!= 0", "even": "mod 2 = 0", "odd": "mod 2 = 1"}


@dataclass
class Domain:
    kind: str  # int, bool or real; empty for a list of values
    within: str = ""  # such as "in 0..9"
    tests: list[str] = field(default_factory=list)  # each follows a name, as "> 0" does
    distinct: bool = False
    trailing: bool = False  # in "x >= 0, y >= 0 and integer", the type may be x's too
    assumptions: list[str] = field(default_factory=list)

    def declaring(self, names: list[str]) -> str:
        return f"{self.kind} {', '.join(names)} {self.within}".strip()

    def conditions(self, names: list[str], declared_before: list[str]) -> list[str]:
        tests = [f"{name} {self.within}" for name in declared_before if self.within]
        tests += [f"{name} {test}" for test in self.tests for name in names]
        if self.distinct and len(names) > 1:
            tests.append(f"all different({', '.join(names)})")
        return [" and ".join(tests)] if tests else []


def read_declaration(text: str) -> tuple[list[str], Domain, str] | None:
    """The names, their domain, and the goal if the clause states one too."""
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _SENTENCES)), None)
    if match is None:
        return None
    said = {name: words for name, words in match.groupdict().items() if words}
    names = split_names(said["names"]) if "names" in said else []
    domain = _typed(said) if "noun" in said else _listed(said, text)
    # "How many integers x, y ..." does not say whether (1, 2) and (2, 1) differ.
    unordered = len(names) > 1 and "count" in said and not re.search(r"ordered|\(", text)
    # Nor does "how many integers between 3 and 10" say whether 3 and 10 count.
    open_ended = said.keys() & {"count", "list"} and "between" in text and "ends" not in said
    if domain is None or unordered or open_ended or len(set(names)) < len(names):
        return None
    if (
        number := re.search(rf"(?<![=≥] )(?<![=≥])\b(\d+) (?:{_ADJECTIVE},? )*(?:{_NOUN})", text)
    ) and int(number[1]) != len(names):
        return None
    if "find" in said and len(names) == 1 and text.startswith("find the "):
        return names, domain, f"value of {names[0]}"
    goals = {"count": "count", "list": "list all", "find": "find"}
    return names, domain, next((goal for key, goal in goals.items() if key in said), "")


def _typed(said: dict[str, str]) -> Domain | None:
    noun = said["noun"]
    domain = Domain(
        "real" if noun.startswith("real") else "bool" if noun.startswith("bool") else "int"
    )
    limits = {"dig": ["in 0..9"], "bin": ["in 0..1"], "bit": ["in 0..1"]}.get(noun[:3], [])
    if low := said.get("low") or said.get("left"):
        limits.append(f"in {low}..{said.get('high') or said['right']}")
        if "ends" not in said:
            domain.assumptions.append("A range includes both of its ends.")
    elif noun.startswith("whole"):
        limits.append(">= 0")
        domain.assumptions.append("The whole numbers start at 0.")
    for word in said.get("adjectives", "").replace("-", "").replace(",", "").split():
        domain.distinct |= word in ("distinct", "different")
        limits += [_SIGNS[word]] if word in _SIGNS else []
        domain.tests += [_TESTS[word]] if word in _TESTS else []
    domain.trailing = "floor" in said and domain.kind != "real"
    limits += [">= 0"] if "floor" in said else []
    if "side" in said:
        limits.append(f"{_LIMITS[said['side']]} {said['limit']}")
    if limits and not (domain.kind == "real" and re.match("[<>] ", limits[0])):
        domain.within = limits.pop(0)
    domain.tests += limits
    return domain


def _listed(said: dict[str, str], text: str) -> Domain | None:
    if "truth" in said:
        return Domain("bool")
    values = said.get("set") or f"{{{', '.join(split_names(said.get('listed') or said['named']))}}}"
    # "Ann is tall or rich" does not say that she is only one of them.
    exclusive = re.search(r"\beach\b|\b1 of|\beither\b", text) or "set" in said
    if re.search(r"[^\W\d]", values) and not exclusive:
        return None
    return Domain("", f"in {values}", distinct="distinct" in said)
