"""Reads facts, rules and one query in Prolog's syntax."""

import re
from typing import NoReturn

from quod.core.errors import InputError, LimitError
from quod.core.limits import MAX_NESTING
from quod.notation.options import split_options
from quod.tools.logic.formulas import (
    COMPARISONS,
    TRUE,
    Application,
    Atom,
    Compound,
    Formula,
    Quantified,
    Term,
    Variable,
    conjunction,
    disjunction,
    for_all,
    free_variables,
    implication,
    negation,
    show,
)
from quod.tools.logic.problem import Problem, Statement
from quod.tools.logic.read.assembly import Question, assemble
from quod.tools.logic.read.frames import Frame
from quod.tools.logic.read.wordings import CLOSED_WORLD
from quod.tools.logic.read.words import word_set

_PLAINLY_PROLOG = re.compile(r"\) ?:-|(?:^|\. )\?-", re.MULTILINE)
_TOKEN = re.compile(
    r"(?:\s|%[^\n]*|/\*.{0,2000}?\*/)*+"
    r"(:-|\?-|\\\+|\\==?|=\\=|=:=|==|=<|<=|>=|!=|-?[0-9]{1,100}\b|\w+|'[^'\n]*'|\"[^\"\n]*\"|\S)",
    re.DOTALL,
)
_WORLD = re.compile(rf"(?<![^\s.])\(?(?:{CLOSED_WORLD.pattern})\)?[.,:]?(?!\S)", re.IGNORECASE)
# These declare what the engine does anyway.
_DIRECTIVE = re.compile(r":- ?(?:dynamic|discontiguous|table)[ (][\w/, ]{1,200}\)?\.")
_WORDY_QUERY = re.compile(
    r"(?:(?:query|question|goal): ?(?:\?-)?|(?:is|does|find|prove) (?:it (?:true|follow) that )?)?"
    r"(?P<goal>[^:]+?)(?: true| hold| follow)?[?.]?",
    re.IGNORECASE,
)
_RELATIONS = {"=": "=", "==": "=", "=:=": "=", "<": "<", ">": ">", "=<": "<=", "<=": "<="}
_RELATIONS |= {">=": ">=", "\\=": "!=", "\\==": "!=", "=\\=": "!=", "!=": "!="}
_BUILT_IN = word_set(
    "findall bagof setof assert asserta assertz retract call forall write writeln nl var"
    " nonvar atom integer number between succ plus length member append fail false dif"
)
_UNSUPPORTED = {"[": "lists", "!": "cuts", "is": "arithmetic", "+": "arithmetic", "*": "arithmetic"}


def read_prolog(text: str) -> Problem | None:
    choices = split_options(text)
    stem = choices.stem if choices else text
    closed = any(world["closed"] or world["unproved"] for world in _WORLD.finditer(stem))
    plainly = bool(_PLAINLY_PROLOG.search(stem))
    try:
        program = _Program(_with_query(_DIRECTIVE.sub("", _WORLD.sub("", stem)).strip()))
    except InputError:
        if plainly:
            raise
        return None
    if not plainly and ":-" not in stem and not program.asked.variables:
        return None  # plain facts and a plain question are formulas
    frame = Frame(options=choices.options if choices else (), closed_world=closed or program.fails)
    frame.question = "?-"
    problem = assemble(frame, program)
    if problem:
        problem.premises = program.clauses
        source = "Assume a closed world.\n" * closed + program.text
        problem.program = choices.with_stem(source) if choices else source
        if program.fails and not closed:
            problem.assumptions.append("Negation as failure needs a closed world.")
    return problem


def _with_query(text: str) -> str:
    """Writes "Is p(a) true?" and "p(X)?" at the end of a program as `?- p(a).`"""
    if re.search(r"(?:^|[.\n]\s{0,9})\?-", text):
        return text
    cut = max(text.rfind(". ", 0, -1), text.rfind("\n")) + 1
    last = text[cut:].strip()
    asked = _WORDY_QUERY.fullmatch(last) if len(last) < 2000 else None
    if asked and (last.endswith("?") or asked.start("goal")):
        goal = re.sub(r"^([a-z]\w*) (?:an? )?([a-z]\w*)$", r"\2(\1)", asked["goal"].strip())
        return f"{text[:cut]}\n?- {goal}."
    return text


def _is_denial(goal: Formula) -> bool:
    return isinstance(goal, Compound) and goal.connective == "not"


class _Program:
    """Parses on construction, and raises InputError."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.clauses: list[Statement] = []
        self.fails = False  # whether it uses negation as failure
        self._queries: list[Question] = []
        self._called: set[str] = set()
        self._defined: set[str] = set()
        self._blanks = self._depth = self._end = 0
        self._advance()
        while self._token:
            self._clause()
        if missing := sorted(self._called & _BUILT_IN - self._defined):
            raise InputError(f"Prolog's built-in {missing[0]} is not supported.")
        if len(self._queries) != 1:
            raise InputError("Ask one question of the rules, as in: ?- ancestor(tom, X).")
        self.asked = self._queries[0]

    def statements(self, text: str) -> None:
        return None

    def claim(self, text: str) -> None:
        return None

    def question(self, text: str) -> Question:
        return self.asked

    def name(self, text: str) -> str | None:
        named = re.fullmatch(r"(?:[A-Z]\w* ?= ?)?([a-z0-9]\w*)", text)
        return named[1] if named else None

    def _advance(self) -> None:
        match = _TOKEN.match(self.text, self._end)
        self._token: str = match[1] if match else ""
        self._start, self._end = match.span(1) if match else (len(self.text), len(self.text))

    def _take(self, *tokens: str) -> bool:
        found = self._token in tokens
        if found:
            self._advance()
        return found

    def _fail(self, expected: str) -> NoReturn:
        feature = _UNSUPPORTED.get(self._token)
        message = f"Prolog's {feature} cannot be used here." if feature else f"Expected {expected}."
        raise InputError.at(message, self.text, self._start)

    def _clause(self) -> None:
        start = self._start
        if self._take("?-"):
            start, goal = self._start, self._goals()
            text = self._source(start)
            if not self._take(".", "?", ""):
                self._fail("a full stop")
            goal = self._localised(goal, [n for n in free_variables(goal) if n[0] != "_"])
            shown = tuple(name for name in free_variables(goal) if not name.startswith("_"))
            for name in free_variables(goal):
                goal = goal if name in shown else Quantified("exists", name, goal)
            self._queries.append(
                Question("bindings" if shown else "truth", [Statement(goal, text)], shown)
            )
            return
        denied = self._take("not", "-", "~", "¬")
        head = self._goal()
        if not isinstance(head, Atom) or head.predicate in COMPARISONS:
            self._fail("a fact or a rule")
        self._defined.add(head.predicate)
        rule = negation(head) if denied else head
        if self._take(":-"):
            rule = implication(self._localised(self._goals(), free_variables(head)), rule)
        text = self._source(start) + "."
        if not self._take("."):
            self._fail("a full stop")
        self.clauses.append(Statement(for_all(free_variables(rule), rule), text))

    def _source(self, start: int) -> str:
        return " ".join(re.sub("%.*", "", self.text[start : self._start]).split())

    def _localised(self, body: Formula, outside: list[str]) -> Formula:
        """`\\+ parent(X, _)` denies every parent: a rule of its own says that there is one."""
        if not isinstance(body, Compound):
            return body
        if body.connective == "or":
            return disjunction(self._localised(way, outside) for way in body.parts)
        if body.connective == "and":
            bound = free_variables(conjunction(g for g in body.parts if isinstance(g, Atom)))
            goals = []
            for goal in body.parts:
                goals.append(self._localised(goal, outside + bound))
                bound += [] if _is_denial(goal) else free_variables(goals[-1])
            return conjunction(goals)
        denied = negation(body)
        names = free_variables(denied)
        shared = tuple(Variable(name) for name in names if name in outside)
        if len(shared) == len(names):
            return body
        some = Atom(f"a case of [{show(denied)}] #{len(self.clauses)}", shared)
        self.clauses.append(Statement(for_all(names, implication(denied, some))))
        return negation(some)

    def _goals(self) -> Formula:
        ways: list[Formula] = []
        while not ways or self._take(";"):
            goals = [self._goal()]
            while self._take(","):
                goals.append(self._goal())
            ways.append(conjunction(goals))
        return disjunction(ways)

    def _nested(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise LimitError(f"A rule may be nested {MAX_NESTING} deep.")

    def _goal(self) -> Formula:
        self._nested()
        called = self._token == "not" and self.text.startswith("(", self._end)
        self.fails |= self._token == "\\+" or called
        if self._take("\\+", "not", "-", "~", "¬"):
            goal = negation(self._goal())
        elif self._take("true"):
            goal = TRUE
        elif self._take("("):
            goal = self._goals()
            if not self._take(")"):
                self._fail("a closing bracket")
        else:
            goal = self._atom()
        self._depth -= 1
        return goal

    def _atom(self) -> Formula:
        term = self._term()
        if relation := _RELATIONS.get(self._token):
            self._advance()
            atom = Atom(relation.lstrip("!"), (term, self._term()))
            return negation(atom) if relation == "!=" else atom
        if isinstance(term, Variable):
            self._fail("a comparison")
        atom = Atom(term) if isinstance(term, str) else Atom(term.function, term.arguments)
        if atom.predicate == "dif" and len(atom.arguments) == 2:
            return negation(Atom("=", atom.arguments))
        self._called.add(atom.predicate)
        return atom

    def _term(self) -> Term:
        name = self._token
        if not re.match(r"-?\w|['\"].", name):
            self._fail("a name")
        calls = self.text.startswith("(", self._end)
        if calls and name[0].isupper():
            self._fail("a predicate in lower case")
        self._advance()
        if name == "_":
            self._blanks += 1
            return Variable(f"_{self._blanks}")
        if name[0].isupper() or name[0] == "_":
            return Variable(name)
        if re.fullmatch(r"'[a-z]\w*'", name):
            name = name[1:-1]
        elif re.fullmatch("-?[0-9]+", name):
            name = str(int(name))
        if not calls:
            return name
        self._nested()
        arguments: list[Term] = []
        while self._take("," if arguments else "("):
            arguments.append(self._term())
        if not self._take(")"):
            self._fail("a comma or a closing bracket")
        self._depth -= 1
        return Application(name, tuple(arguments))
