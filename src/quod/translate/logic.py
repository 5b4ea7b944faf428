"""Has a model translate a logic problem, one sentence at a time, into the logic tool's formulas."""

import re
from dataclasses import dataclass

from quod.core.deadline import Deadline
from quod.core.errors import InputError
from quod.core.trace import Tracer
from quod.models.base import Message, Model, Request
from quod.tools.logic.formulas import TRUE, Atom, Formula, Signature, atoms, freed, show, substitute
from quod.tools.logic.limits import MAX_PUZZLE_NAMES
from quod.tools.logic.problem import Cast, Ranking, Statement, spoken
from quod.tools.logic.read.assembly import Question, assemble
from quod.tools.logic.read.frames import frame_prose
from quod.tools.logic.read.symbols import Dialect, Parser, identifier, without_latex
from quod.translate.asking import Asker, unusable

MAX_SENTENCES = 40
_MAX_TOKENS = 120
_WHO = "who"  # stands in a question's formula for what is asked

_ARITHMETIC = re.compile(r"\d\s*[-+*/^=%]|[$£€]\s*\d|\d\.\d|\bhow (?:much|long|far)\b", re.I)
_TRUTH_TELLERS = re.compile(r"\b(?:knaves?|liars?|truth-?tellers?|always lies?)\b", re.IGNORECASE)
_ORDER = re.compile(
    r"\b(?:\w{2,20}er than|(?:more|less) \w{2,20} than|(?:left|right|ahead|front) of|next to"
    r"|(?:finish|arriv|came|sit|stand)\w* (?:\w+ )?(?:before|after|behind|first|last))\b",
    re.IGNORECASE,
)
_ARGUMENT = re.compile(
    r"\b(?:therefore|premises?|conclusion|conclude|follows?|valid|syllogism|infer\w*|deduce"
    r"|must be (?:true|false)|true,? (?:or )?false)\b",
    re.IGNORECASE,
)
_GENERAL = re.compile(r"\b(?:all|every\w*|no|nobody|some\w*|any\w*|if|unless|either|only)\b", re.I)

_CONNECTIVES = """
formula ::= side ((" -> " | " <-> " | " xor ") side)?
side ::= unit ((" and " | " or ") unit){0,5}
"""
_FIRST_ORDER = (
    _CONNECTIVES
    + """root ::= formula
unit ::= "not "? (atom | "(" formula ")" | prefix{1,3} "(" formula ")")
prefix ::= ("forall " | "exists ") [xyz] " "
atom ::= [A-Z] [A-Za-z0-9]{1,30} ("(" term (", " term){0,2} ")")?
term ::= [a-z] [a-z0-9_]{0,24}
"""
)
_NAMES = 'root ::= name (", " name){1,11}\nname ::= [A-Za-z] [A-Za-z0-9_]{0,24}\n'


@dataclass(frozen=True)
class _Prompt:
    style: str
    instruction: str
    examples: tuple[tuple[str, str], ...]


_FORMULAS = _Prompt(
    "logic",
    "Translate each sentence into one formula of first-order logic. Reuse earlier names.",
    (
        ("No reptile that swims has fur.", "forall x (Reptile(x) and Swims(x) -> not HasFur(x))"),
        ("Some poets admire Ada.", "exists x (Poet(x) and Admires(x, ada))"),
        ("Is Ada a poet or a pilot?", "Poet(ada) or Pilot(ada)"),
        ("Who admires Ada?", "Admires(who, ada)"),
    ),
)
_PLACES = _Prompt(
    "logic-order",
    "Write each clue as a formula. A name stands for its place; 1 is the leftmost, first or "
    "greatest. Write true if the sentence is no clue.",
    (
        ("Ada is somewhere left of Kit.", "Ada < Kit"),
        ("Kit is right behind Lu, who is not second.", "Kit = Lu + 1 and Lu != 2"),
        ("Who is first?", "who = 1"),
    ),
)
_ROLES = _Prompt(
    "logic-roles",
    "Write each sentence as a formula. knight(X) means that X tells the truth. Write true if the "
    "sentence only sets the scene.",
    (
        ('Ada says: "Kit lies."', "knight(Ada) <-> not knight(Kit)"),
        ('Kit says: "Ada and I are honest."', "knight(Kit) <-> (knight(Ada) and knight(Kit))"),
        ("Who is lying?", "not knight(who)"),
    ),
)
_MEMBERS = _Prompt(
    "logic-names",
    "List the people or things that the puzzle is about.",
    (("Ada is left of Kit. The red car is last. Who is first?", "Ada, Kit, red_car"),),
)


def looks_like_logic(problem: str) -> bool:
    if _ARITHMETIC.search(problem) or len(re.findall(r"\b\d+\b(?![.)] )", problem)) > 2:
        return False
    if _TRUTH_TELLERS.search(problem):
        return True
    if re.search(r"\bhow many\b", problem, re.IGNORECASE):
        return False
    general = len(_GENERAL.findall(problem)) + len(_ARGUMENT.findall(problem))
    return general >= 2 or len(_ORDER.findall(problem)) >= 2


def translate_logic(problem: str, model: Model, deadline: Deadline, tracer: Tracer) -> str | None:
    """A reading for the logic tool, options included; None if some sentence has no translation."""
    frame = frame_prose(problem)
    if frame is None or not (frame.ask or frame.question or frame.options):
        return None
    if len(frame.premises) + len(frame.options) > MAX_SENTENCES:
        return None
    asker = Asker(model, deadline, tracer, may_think=False)
    prompt = _FORMULAS
    if _TRUTH_TELLERS.search(problem):
        prompt = _ROLES
    elif len(_ORDER.findall(problem)) > len(_GENERAL.findall(problem)):
        prompt = _PLACES
    names = () if prompt is _FORMULAS else _members(asker, " ".join(frame.premises))
    if prompt is not _FORMULAS and not 2 <= len(names) <= MAX_PUZZLE_NAMES:
        return None
    translated = assemble(frame, _Translator(asker, prompt, names))
    if translated is None:
        return None
    if prompt is _PLACES:
        translated.ranking = Ranking(names, "leftmost, first or greatest")
    elif prompt is _ROLES:
        translated.cast = Cast(names, ("knight", "knave"))
    return translated.reading


def _opening(prompt: _Prompt) -> list[Message]:
    messages = [Message("system", prompt.instruction)]
    for sentence, formula in prompt.examples:
        messages += [Message("user", sentence), Message("assistant", formula)]
    return messages


def _line(asker: Asker, prompt: _Prompt, messages: list[Message], grammar: str, why: str) -> str:
    request = Request(
        tuple(messages),
        max_tokens=_MAX_TOKENS,
        grammar=grammar if asker.model.grammars else None,
        style=prompt.style,
    )
    reply, _ = asker.ask("translate", why, request, asker.tracer.last())
    lines = [line.strip("` ") for line in reply.text.split("\n") if not line.startswith("```")]
    return "" if unusable(reply) else next(filter(None, lines), "")


def _members(asker: Asker, puzzle: str) -> tuple[str, ...]:
    messages = [*_opening(_MEMBERS), Message("user", puzzle)]
    line = _line(asker, _MEMBERS, messages, _NAMES, "List what the puzzle is about.")
    names = (identifier(name.strip(" .")) for name in line.split(","))
    # A name that the puzzle does not hold would add a place or a person.
    held = (n for n in names if n[:1].isalpha() and spoken(n).lower() in puzzle.lower())
    return tuple(dict.fromkeys(name for name in held if name != _WHO))


def _puzzle_grammar(prompt: _Prompt, names: tuple[str, ...]) -> str:
    atom = '("knight(" | "knave(") name ")"'
    if prompt is _PLACES:
        atom = (
            'name (" < " | " > " | " = " | " != ") (name ((" + " | " - ") [1-9])? | [1-9] [0-9]?)'
        )
    quoted = " | ".join(f'"{name}"' for name in names)
    unit = 'unit ::= "not "? (atom | "(" formula ")")'
    return f'{_CONNECTIVES}root ::= "true" | formula\n{unit}\natom ::= {atom}\nname ::= {quoted}\n'


class _Translator:
    """A language for the logic tool's own assembly, whose sentences a model reads.

    The conversation grows by one sentence a call, so a runtime reads each token once.
    """

    def __init__(self, asker: Asker, prompt: _Prompt, names: tuple[str, ...]) -> None:
        self._asker = asker
        self._prompt = prompt
        self._names = names
        self._constants = list(names)
        self._messages = _opening(prompt)

    def statements(self, text: str) -> list[Statement] | None:
        statement = self.claim(text)
        return None if statement is None else [statement] * (statement.formula != TRUE)

    def claim(self, text: str) -> Statement | None:
        formula = self._translate(text, open_question=False)
        return Statement(formula, text) if formula else None

    def question(self, text: str) -> Question | None:
        whole = re.search(r"\b(?:order|rank|arrange\w*|what (?:are|is)|and who|each)\b", text, re.I)
        if self._names and (whole or not text):
            return Question("solve")
        open_question = bool(re.match(r"(?:who|whom|which|what)\b", text, re.IGNORECASE))
        formula = self._translate(f"{text}?", open_question) if text else None
        if formula is None or open_question != (_WHO in Signature.of(formula).constants):
            return None
        if not open_question:
            return Question("truth", [Statement(formula, f"{text}?")])
        goal = freed(formula, (_WHO,))
        if not self._names:
            return Question("bindings", [Statement(goal, f"{text}?")], (_WHO,))
        each = [Statement(substitute(goal, {_WHO: name}), spoken(name)) for name in self._names]
        return Question("certain", each)

    def name(self, text: str) -> str | None:
        wanted = identifier(re.sub(r"^(?:the|an?) ", "", text.lower()))
        return next((name for name in self._constants if name.lower() == wanted), None)

    def _translate(self, sentence: str, open_question: bool) -> Formula | None:
        names = (*self._names, _WHO) if open_question else self._names
        grammar = _puzzle_grammar(self._prompt, names) if self._names else _FIRST_ORDER
        asked = [*self._messages, Message("user", sentence)]
        messages, why = asked, "Translate one sentence into logic."
        for _ in range(2):
            line = _line(self._asker, self._prompt, messages, grammar, why)
            try:
                formula = self._parsed(line, names)
            except InputError as error:
                advice = f"{str(error).splitlines()[0]} Write only the formula for: {sentence}"
                messages = [*asked, Message("assistant", line or "?"), Message("user", advice)]
                why = "Translate the sentence again, since the first try was no formula."
                continue
            self._messages = [*asked, Message("assistant", show(formula))]
            self._constants += Signature.of(formula).constants
            return formula
        return None

    def _parsed(self, line: str, names: tuple[str, ...]) -> Formula:
        ranked = frozenset(names if self._prompt is _PLACES else ())
        formula, *others = Parser(without_latex(line), Dialect(ranked)).formulas()
        if others:
            raise InputError("That is more than one formula.")
        known = {Atom(role, (name,)) for name in names for role in ("knight", "knave")}
        if self._prompt is _ROLES and not known.issuperset(atoms(formula)):
            raise InputError(f"Use only knight(X), where X is one of {', '.join(names)}.")
        return formula
