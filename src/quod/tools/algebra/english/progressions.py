"""Replaces talk of a problem's arithmetic or geometric sequence with formulas."""

from dataclasses import dataclass
from itertools import pairwise

from quod.notation.progressions import ELLIPSIS
from quod.notation.tree import (
    COMPARISONS,
    Node,
    conjuncts,
    free_symbols,
    joined,
    node,
    number,
    rewrite,
    value_of,
    walk,
)
from quod.tools.algebra.english.engine import formula
from quod.tools.algebra.english.meaning import DeclinedError, both, each, has
from quod.tools.algebra.english.setting import Setting

_HEADS = ("term", "terms", "step", "length", "total")
_MOST_TERMS_WRITTEN_OUT = 12


@dataclass
class _Progression:
    setting: Setting
    kind: str
    first: Node
    step: Node
    length: Node | None = None
    name: str = ""  # the `a` of terms written a_1, a_2, ...

    def term(self, place: Node) -> Node:
        if place.text == "1":
            return self.first
        steps = number(value_of(place) - 1) if place.head == "number" else formula("A - 1", place)
        return formula(
            "A + C B" if self.kind == "arithmetic" else "A B^C", self.first, self.step, steps
        )

    def total(self, count: Node) -> Node:
        if self.kind == "arithmetic":
            return formula("C (A + B)/2", self.first, self.term(count), count)
        if count.head == "number" and 0 < value_of(count) <= _MOST_TERMS_WRITTEN_OUT:
            return joined("add", [self.term(number(n + 1)) for n in range(int(value_of(count)))])
        return formula("A (1 - B^C)/(1 - B)", self.first, self.step, count)

    def replace(self, part: Node) -> Node:
        stem, _, label = part.text.partition("_")
        if self.name and stem == self.name and (part.head == "index" or label.isdigit()):
            return self.term(part.args[0] if part.args else number(int(label)))
        match part.head:
            case "term":
                return self.term(part.args[0])
            case "terms":
                return self.total(part.args[0])
            case "step" if part.text == self.kind:
                return self.step
            case "length" if self.length:
                return self.length
            case "total" if self.length:
                return self.total(self.length)
            case "total" if self.kind == "geometric":
                self.setting.add(formula("-1 < A < 1", self.step))
                return formula("A/(1 - B)", self.first, self.step)
        if part.head in _HEADS:
            raise DeclinedError
        return part


def without_sequences(setting: Setting, question: Node) -> Node:
    kinds = [kind for kind in ("arithmetic", "geometric") if setting.take_facts(kind)]
    lists = setting.take_facts("terms")
    if not kinds:
        if lists or any(p.head in _HEADS for t in (question, *setting.relations) for p in walk(t)):
            raise DeclinedError
        return question
    if len(kinds) > 1 or len(lists) > 1:
        raise DeclinedError
    written = lists[0].args if lists else ()
    if written and written[0].text.endswith("_1") and written[1].text.endswith("_2"):
        progression = _unknown(setting, kinds[0])
        progression.name = written[0].text.partition("_")[0]
    else:
        progression = (
            _listed(setting, kinds[0], written) if written else _unknown(setting, kinds[0])
        )
    _describe_terms(progression, question)
    given, setting.relations = setting.relations, []
    for relation in given:
        setting.add(rewrite(relation, progression.replace))
        for part in walk(relation):
            if part.head in ("term", "terms") and free_symbols(part.args[0]):
                setting.add(formula("A in Integers and A > 0", part.args[0]))
    return rewrite(question, progression.replace)


def _describe_terms(progression: _Progression, question: Node) -> None:
    """Say it of the first two terms only. That may admit other sequences, so one value is asked."""
    setting, leading = progression.setting, [progression.term(number(n)) for n in (1, 2, 3)]
    said = [each(fact.args[0], leading[:2]) for fact in setting.take_facts("each term")]
    said += [formula("A < B < C", *leading) for _ in setting.take_facts("increasing")]
    if said and has(question, "group", "solutions"):
        raise DeclinedError
    setting.add(both(*(part for part in conjuncts(both(*said)) if part.head in COMPARISONS)))


def _unknown(setting: Setting, kind: str) -> _Progression:
    step = setting.fresh("dhk" if kind == "arithmetic" else "rqk")
    return _Progression(setting, kind, setting.fresh("auw"), step)


def _listed(setting: Setting, kind: str, written: tuple[Node, ...]) -> _Progression:
    gap = written.index(ELLIPSIS) if ELLIPSIS in written else len(written)
    leading, trailing = written[:gap], written[gap + 1 :]
    if gap < 2 or ELLIPSIS in trailing:
        raise DeclinedError
    onward = "B - A" if kind == "arithmetic" else "B/A"
    progression = _Progression(setting, kind, leading[0], formula(onward, *leading[:2]))
    for run in (leading[1:], trailing):
        for pair in pairwise(run):
            setting.add(node("=", formula(onward, *pair), progression.step))
    if trailing:
        count = "(C - A)/B + 1" if kind == "arithmetic" else "log(abs(C/A), abs(B)) + 1"
        progression.length = formula(count, leading[0], progression.step, trailing[-1])
        setting.add(formula("A in Integers and A > 0", progression.length))
    elif gap == len(written):
        progression.length = number(gap)
    return progression
