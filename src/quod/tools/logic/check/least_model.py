"""Recomputes a goal's matches with clingo, from the premises as they were read."""

import json

import clingo

from quod.core.errors import UnsolvedError
from quod.tools.logic.certificates import Matches
from quod.tools.logic.formulas import (
    COMPARISONS,
    Application,
    Atom,
    Compound,
    Formula,
    Quantified,
    Signature,
    Term,
    Variable,
    free_variables,
    negation,
)
from quod.tools.logic.problem import Problem


def matches_agree(problem: Problem, matches: Matches) -> bool:
    """Raises UnsolvedError when it cannot tell."""
    program = _Program()
    asked = problem.asked
    for constant in Signature.of(*problem.formulas, *asked).constants or ["anything"]:
        program.lines.append(f"thing({program.term(constant)}).")
    for formula in problem.formulas:
        program.state(formula, [])
    program.rule(Atom("match", tuple(map(Variable, matches.variables))), [matches.goal], "match")
    program.lines.append(f"#show match/{len(matches.variables)}.")
    control = clingo.Control(["--models=2"], logger=lambda _code, _message: None)
    control.add("\n".join(program.lines))
    control.ground()
    with control.solve(yield_=True) as handle:
        models = [{str(symbol) for symbol in model.symbols(shown=True)} for model in handle]
    claimed = (program.applied("match", row) for row in matches.rows)
    return models == [{str(clingo.parse_term(text)) for text in claimed}]


class _Program:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._names: dict[tuple[str, str], str] = {}

    def term(self, term: Term) -> str:
        if isinstance(term, Variable):
            return self._name("V", term.name)
        if isinstance(term, Application):
            return self.applied(self._name("f", term.function), term.arguments)
        if not term.removeprefix("-").isdecimal() or str(int(term)) != term:
            return json.dumps(self._name("c", term))
        if abs(int(term)) >= 2**31:
            raise UnsolvedError("A number is too large for clingo.")
        return term

    def applied(self, name: str, arguments: tuple[Term, ...]) -> str:
        return f"{name}({','.join(map(self.term, arguments))})" if arguments else name

    def state(self, formula: Formula, conditions: list[Formula]) -> None:
        match formula:
            case Atom():
                self.rule(formula, conditions, self._name("p", formula.predicate))
            case Quantified("forall", _, body):
                self.state(body, conditions)
            case Compound("and", parts):
                for part in parts:
                    self.state(part, conditions)
            case Compound("implies", (condition, consequence)):
                self.state(consequence, [*conditions, condition])
            case Compound("iff", (left, right)):
                self.state(left, [*conditions, right])
                self.state(right, [*conditions, left])
            case Compound("not", (denied,)):
                self.rule(None, [*conditions, denied], "")
            case _:
                raise UnsolvedError("A premise is not a rule that clingo takes.")

    def rule(self, head: Atom | None, conditions: list[Formula], name: str) -> None:
        literals = [literal for part in conditions for literal in self._literals(part)]
        bound = {v for _, atom, binds in literals if binds for v in free_variables(atom)}
        used = [atom for _, atom, _ in literals] + ([head] if head else [])
        loose = [v for v in free_variables(Compound("and", tuple(used))) if v not in bound]
        body = [text for text, _, _ in literals] + [f"thing({self._name('V', v)})" for v in loose]
        concluded = self.applied(name, head.arguments) if head else ""
        self.lines.append(f"{concluded} :- {', '.join(body) or '#true'}.")

    def _name(self, kind: str, name: str) -> str:
        return self._names.setdefault((kind, name), f"{kind}{len(self._names)}")

    def _literals(self, formula: Formula) -> list[tuple[str, Atom, bool]]:
        """Each literal's text, its atom, and whether it gives its variables their values."""
        match formula:
            case Atom(predicate, (left, right)) if predicate in COMPARISONS:
                return [(f"{self.term(left)} {predicate} {self.term(right)}", formula, False)]
            case Atom(predicate, arguments):
                return [(self.applied(self._name("p", predicate), arguments), formula, True)]
            case Compound("and", parts):
                return [literal for part in parts for literal in self._literals(part)]
            case Compound("not", (Atom() as atom,)):
                return [(f"not {self._literals(atom)[0][0]}", atom, False)]
            case Compound("not", (part,)):
                text, atom = self._define(part, [part])
                return [(f"not {text}", atom, False)]
            case Compound("or", parts):
                return [(*self._define(formula, list(parts)), True)]
            case Compound("implies", (left, right)):
                return [(*self._define(formula, [negation(left), right]), True)]
            case Quantified("exists", _, body):
                return [(*self._define(formula, [body]), True)]
            case Quantified("forall", variable, body):
                return self._literals(negation(Quantified("exists", variable, negation(body))))
        raise UnsolvedError("A condition is not one that clingo takes.")

    def _define(self, formula: Formula, ways: list[Formula]) -> tuple[str, Atom]:
        name = self._name("d", repr(formula))
        head = Atom(name, tuple(map(Variable, free_variables(formula))))
        for way in ways:
            self.rule(head, [way], name)
        return self.applied(name, head.arguments), head
