"""Writes a problem's meaning in the formal language, using every part of it or declining."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from quod.core.errors import UnsolvedError
from quod.notation import to_text
from quod.notation.definitions import expand
from quod.notation.tree import Node, constant, free_symbols, node, symbol, value_of, walk
from quod.tools.algebra.english import facts, goals, loci
from quod.tools.algebra.english.engine import formula
from quod.tools.algebra.english.meaning import IT, OWNER, DeclinedError, has, members, surely
from quod.tools.algebra.english.progressions import without_sequences
from quod.tools.algebra.english.requests import Goal
from quod.tools.algebra.english.setting import Setting, settle, unbound

_OWN_HEADS = frozenset(
    {
        "group",
        "solutions",
        "image",
        "first",
        "last",
        "aggregate",
        "with",
        "request",
        "fact",
        "style",
    }
    | {"whole", "party", "them", "member", "members", "ask", "mark", "distinct", "lies", "ellipsis"}
    | {"ratio", "that equation"}
)
# Between an angle and a percentage, a slope or a share of a turn may be meant.
_SLOPES = {("as a percentage", "degrees"), ("in degrees", "percent"), ("radians", "percent")}
_NEEDING_NO_WORDS = frozenset(
    {"every", "exact", "fraction", "set", "radians", "terms", "shape", "residue", "unordered"}
)


@dataclass
class Reading:
    formal: str
    assumptions: list[str]
    presumes_answer: bool


def readings(parses: Iterable[tuple[Node, ...]], earlier: Collection[str]) -> list[Reading]:
    """The different readings of those parses that have one."""
    found: dict[frozenset[str], Reading] = {}
    for parts in dict.fromkeys(parses):
        try:
            reading = _reading(parts, earlier)
        except (DeclinedError, UnsolvedError):
            continue
        found.setdefault(_in_any_order(reading.formal), reading)
    return list(found.values())


def _in_any_order(formal: str) -> frozenset[str]:
    """The order of the givens, and of a system's equations, makes no difference."""
    *givens, request = formal.split("\n")
    pieces = (
        re.split(r"^solve |, | (?=for )", request) if request.startswith("solve ") else [request]
    )
    return frozenset([*givens, *pieces])


def _reading(parts: tuple[Node, ...], earlier: Collection[str]) -> Reading:
    setting, question = settle(parts, earlier)
    question = without_sequences(setting, question)
    facts.state_variation(setting)
    loci.state_graphs(setting)
    if (
        question.text != "solve"
        or question.args[0].head != "="
        or not has(question.args[0], "prime")
    ):
        setting.gather_definitions()
    for name, state in (
        ("roots", facts.state_roots),
        ("form", facts.state_form),
        ("least", facts.state_extreme),
        ("greatest", facts.state_extreme),
    ):
        for fact in setting.take_facts(name):
            state(fact, setting)
    if setting.take_facts("base 10"):
        setting.assumptions.append("log has base 10; write ln for the natural logarithm.")
    if question.text == "restate" and not setting.styles:
        raise DeclinedError
    set_to = [r.args[0] for r in setting.relations if r.head == "=" and not unbound(r.args[1])]
    if any(name.head == "symbol" and set_to.count(name) > 1 for name in set_to):
        raise DeclinedError  # two cases, as in "y = 3 at x = 1; find y at x = 2"
    goal = goals.choose(question, setting)
    request = _styled(goal, setting, restating=question.text == "restate")
    _drop_idle_givens(goal, setting)
    trees = [*goal.args, *setting.relations, *(tree for tree, _ in setting.identities)]
    trees += [definition.body for definition in setting.definitions.values()]
    if setting.facts or any(
        p.head in _OWN_HEADS or p in (IT, OWNER) for tree in trees for p in walk(tree)
    ):
        raise DeclinedError
    open_ended = question.text in ("solve", "all")
    return Reading("\n".join([*_set_up(setting), request]), setting.assumptions, not open_ended)


def _set_up(setting: Setting) -> list[str]:
    lines = [
        f"let {name}({', '.join(definition.params)}) = {to_text(definition.body)}"
        for name, definition in setting.definitions.items()
    ]
    for relation in setting.relations:
        prime = goals.is_declaration(relation) and relation.args[1].text == "Primes"
        lines.append(
            f"given {relation.args[0].text} prime" if prime else f"given {to_text(relation)}"
        )
    lines += [f"given {to_text(tree)} for all {name}" for tree, name in setting.identities]
    lines += [
        f"given {to_text(node('items', *names))} roots of {to_text(p)}"
        for names, p in setting.roots
    ]
    return lines


def _drop_idle_givens(goal: Goal, setting: Setting) -> None:
    """A given that has no bearing on the question suggests a misreading, unless it is harmless."""

    def names_in(tree: Node) -> set[str]:
        return set(unbound(expand(tree, setting.definitions)))

    asked = node("items", *goal.args)
    reached = names_in(asked)
    links = [names_in(relation) for relation in setting.relations]
    links += [names_in(tree) - {name} for tree, name in setting.identities]
    links += [names_in(node("items", *names, polynomial)) for names, polynomial in setting.roots]
    links += [
        names_in(d.body) - set(d.params) | reached
        for d in setting.definitions.values()
        if has(asked, "inverse", "prime")
    ]
    for _ in links:
        reached = reached.union(*(link for link in links if link & reached))
    if any(not link & reached for link in links[len(setting.relations) :] if link):
        raise DeclinedError
    idle = [r for r, link in zip(setting.relations, links, strict=False) if not link & reached]
    if goal.uses_all_givens:
        idle = [r for r in idle if not has(r, "index", "apply", "prime") and not unbound(r)]
    params = {name for definition in setting.definitions.values() for name in definition.params}
    shapes = {
        name for style in setting.styles if style.text == "shape" for name in free_symbols(style)
    }
    some_used = len(idle) < len(setting.relations)
    for relation in idle:
        names = names_in(relation)
        if not names:
            harmless = surely(expand(relation, setting.definitions))
        elif relation.head == "=":
            harmless = (
                some_used and relation.args[0].head == "symbol" and not unbound(relation.args[1])
            )
        else:
            direct = goal.template.startswith(("evaluate", "enumerate")) and not has(
                asked, "inverse"
            )
            unrestricting = relation.head == "!=" or relation.args[-1].text == "Reals"
            harmless = names <= shapes or (names <= params and (direct or unrestricting))
        if not harmless:
            raise DeclinedError
        setting.relations.remove(relation)


def _styled(goal: Goal, setting: Setting, restating: bool) -> str:
    """The request with the endings that the remarks call for."""
    simple = goal.template in ("evaluate {0}", "simplify {0}")
    endings = []
    for style in setting.styles:
        kind = style.text
        if (kind, goal.args[0].head) in _SLOPES:
            raise DeclinedError
        if kind == "standard":
            kind = _standard_form(goal)
        if kind == "base" and style.args[0].text == "10":
            endings += _in_base_ten(goal.args[0])
        elif kind == "base":
            goal = _in_base(goal, style.args[0], restating)
        elif kind == "radians" and simple and _is_bare_number(goal.args[0]):
            goal = Goal(goal.template, (node("degrees", goal.args[0]),))
            setting.assumptions.append("The angle is given in degrees.")
        elif goal.template == f"{kind} {{0}}":
            continue
        elif kind in goals.REWRITINGS or kind == "scientific":
            if not simple:
                raise DeclinedError
            goal = Goal(
                "scientific notation of {0}" if kind == "scientific" else f"{kind} {{0}}", goal.args
            )
        elif (
            kind == "in degrees"
            and restating
            and simple
            and not has(goal.args[0], "call", "degrees")
        ):
            goal = Goal(goal.template, (formula("180 A/pi", goal.args[0]),))
        elif kind == "shape":
            goal = _in_shape(goal, style.args[0], simple)
        elif kind == "terms" and style.args and goal.template.startswith(("find", "enumerate")):
            raise DeclinedError  # those letters would be unknowns, and not parameters
        elif kind == "unordered" and len(members(goal.args[-1])) > 1:
            raise DeclinedError  # one set of values is wanted, and not each way to name them
        elif kind == "residue" and not _is_residue(goal, style):
            raise DeclinedError
        elif kind not in _NEEDING_NO_WORDS:
            endings.append(kind.format(*map(to_text, style.args)))
    if "in degrees" not in endings and _bounded_in_degrees(goal, setting):
        endings.append("in degrees")
    if len(endings) > 1 and "as a decimal" in endings:
        endings.remove("as a decimal")
    in_order = sorted(set(endings), key=lambda ending: (ending != "in degrees", ending))
    return " ".join([goal.text, *in_order])


def _is_bare_number(tree: Node) -> bool:
    return (tree.args[0] if tree.head == "neg" else tree).head == "number"


def _standard_form(goal: Goal) -> str:
    """That of a polynomial or a complex number. For a real number it differs between countries."""
    subject = goal.args[0]
    if subject.head == "symbol" or not (unbound(subject) or constant("i") in walk(subject)):
        raise DeclinedError
    return "expand" if unbound(subject) else "exact"


def _in_base_ten(subject: Node) -> list[str]:
    """The endings for "in decimal", said of a numeral in another base or of a fraction."""
    if subject.text.isdigit():
        raise DeclinedError  # "1010 in decimal" does not say what base it is in
    based = any(part.head == "number" and "_" in part.text for part in walk(subject))
    return [] if based or unbound(subject) else ["as a decimal"]


def _in_base(goal: Goal, base: Node, restating: bool) -> Goal:
    """Declines where the numerals may already be in a base that they do not show."""
    subject = goal.args[0]
    if not restating and subject.head in ("add", "mul", "div") and goal.template == "evaluate {0}":
        numerals = [part.text for part in walk(subject) if part.head == "number"]
        if all(text.isdigit() and int(max(text)) < value_of(base) for text in numerals):
            raise DeclinedError  # "101 + 11 in binary"
    if goal.template not in ("evaluate {0}", "enumerate {0}") or not 2 <= value_of(base) <= 36:
        raise DeclinedError
    return Goal("convert {0} to base {1}", (goal.args[0], base))


def _in_shape(goal: Goal, shape: Node, simple: bool) -> Goal:
    """`a + bi` and `a/b` need nothing; `ax^2 + bx + c` is the expanded form."""
    if not simple or not set(free_symbols(shape)) & set(free_symbols(goal.args[0])):
        if any(
            p.head == "call" and p.text not in ("sqrt", "cbrt") for p in walk(shape)
        ) or constant("e") in walk(shape):
            raise DeclinedError
        return goal
    if shape.head != "add" or any(p.head == "add" for arg in shape.args for p in walk(arg)):
        raise DeclinedError
    return Goal("expand {0}", goal.args)


def _bounded_in_degrees(goal: Goal, setting: Setting) -> bool:
    """`0° < x < 90°` asks for x in degrees."""
    bounds = [
        r for r in setting.relations if r.head in ("<", "<=", ">", ">=") and has(r, "degrees")
    ]
    angles = {symbol(name) for bound in bounds for name in free_symbols(bound)}
    return goal.args[0] in angles


def _is_residue(goal: Goal, style: Node) -> bool:
    """Whether the answer already lies from 0 up to a modulus, as the remark asks."""
    reduced = goal.args[0].text == "mod" or has(goal.args[0], "congruent")
    return reduced and style.args[0].text == "0"
