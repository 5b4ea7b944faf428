"""Reads problems stated as formulas. Every reading of the logic tool but Prolog's is one."""

import re

from quod.core.errors import InputError, LimitError
from quod.notation.options import split_options
from quod.tools.logic.formulas import (
    Atom,
    Signature,
    atoms,
    for_all,
    freed,
    is_quantified,
    negation,
    subformulas,
)
from quod.tools.logic.limits import limit_names
from quod.tools.logic.problem import (
    QUESTIONS,
    Cast,
    Problem,
    Ranking,
    Statement,
    Variant,
)
from quod.tools.logic.read.assembly import Question, assemble
from quod.tools.logic.read.frames import Frame, frame_pieces
from quod.tools.logic.read.sentences import sentences, unquoted
from quod.tools.logic.read.symbols import RESERVED, Dialect, Parser, without_latex

_UNMISTAKABLE = re.compile(r"[∀∃∧∨¬↔⊕⊢⊨]|<->|\b(?:forall|xor|truth table|tautology)\b", re.I)
_CONNECTIVE = re.compile(r"[→⇒⊃~⊤⊥]|->|=>|&|\|\||\b(?:and|or|not|implies|iff|nand|nor)\b", re.I)
_PROSE = re.compile(r"\b([A-Za-z]{2,20}) ([A-Za-z]{2,20}) ([A-Za-z]{2,20})\b(?!\()")
_COMMAND = re.compile(r"([A-Za-z]{4,}):? ")  # as in "simplify (p ∧ q)"
_FOREIGN = re.compile(r"[∈∉⊂⊆∪∩≤≥√∑∫\\*/]|\+ ?\w|(?<![-=])>|<(?![-=])|\^\d|\b\d+ xor \d")
_QUANTIFIER_DOT = re.compile(r"((?:[∀∃]|\b(?:forall|exists) ) ?\w{1,20}(?:,? [a-z]\d?){0,9}) ?\.")
_GLUED = re.compile(
    r"(?:[∀∃] ?|\((?=[xyz]\)))([a-z])(?:\b.{0,40}?(?:\b|(?<=[∀∃][a-z])))?"
    r"[A-Z][a-z]?\1[a-z]?\b(?!\()"
)
_GLUED_OR = re.compile(r"(?<!\w)([p-sA-Z])v(?=[~¬]|[p-sA-Z]\b)")
_BOOLEAN = re.compile(r"\b(?:in )?boolean(?: algebra| logic)?\b[,:]?(?: expressions?)? ?", re.I)
_SUM_OF_PRODUCTS = re.compile(
    r"[A-Za-z)}]['′]? ?\+ ?[~¬!(]*[A-Za-z]|\b[A-Z]+['′](?!s)|\)['′]"
    r"|\b[A-Z][.*][A-Z]\b"
)
_EQUATED = re.compile(r"(?<=[p-sA-CP-S)]) ?= ?(?=[~¬(]*[p-sA-CP-S]\b)")
_BOTH = re.compile(r"^(?:both )?(\w+) and (\w+) are (?:both )?(true|false)\b", re.IGNORECASE)
_SET = re.compile(r"(?:the set )?\{([^{}]*,[^{}]*)\}")
_INFERENCE_LINE = re.compile(r"^ *[-_—─]{3,} *\n", re.MULTILINE)
_BARE_FORMULA = re.compile(r"&&|\|\||~[a-zA-Z(]|(?:[→⇒]|->) ?[~!(]*[A-Za-z]\b")
_TURNSTILE = re.compile(r"⊢|⊨|\|-(?= )|\|=")
_RANK = re.compile(r"Rank \(1 = ([^()]+)\): (.+)")
_PEOPLE = re.compile(r"People \((\w+(?: or \w+)+)\): (.+)")
_LABELLED = re.compile(r'"([^"]+)": (.+)')
_WHICH = re.compile(r"(?:for )?which (\w+(?:, \w+)*)(?::| satisf(?:y|ies)) (.+)", re.IGNORECASE)
# In "p ∧ q is false" it is the whole formula that is false, which the parser sees to.
_ASSIGNMENT = re.compile(
    r"(^|[.,;:] |\b(?:if|then|when|where|that|given|suppose|assume|either) "
    r"|(?:(?<=true)|(?<=false)),? (?:and|or) |(?P<let>\blet ))"
    r"(?!what)(\w+) (?:is|be) (true|false)\b(?!,? (?:or false|false)\b)",
    re.IGNORECASE,
)
_QUESTION_WORDS = {"what", "who", "which", "how", "why", "where", "when"}


def read_formulas(text: str) -> Problem | None:
    """Raises InputError for a faulty formula in a problem that is plainly made of formulas."""
    choices = split_options(text)
    language = _Formulas(without_latex(choices.stem if choices else text))
    frame = frame_pieces(language.pieces, choices.options if choices else ())
    if frame is None:
        return None
    _settle_question(frame, language)
    problem = assemble(frame, language)
    if problem is None:
        if language.fault:
            raise language.fault
        return None
    problem.ranking, problem.cast = language.ranking, language.cast
    if language.cast:
        problem.premises += language.cast.axioms()
    if language.dialect.widened:
        problem.assumptions.append("A quantifier reaches as far as its variable is used.")
    _close_free_variables(problem)
    if not (problem.ranking or problem.cast):
        _note_slips(problem)
    return problem if _is_logic(problem, language) else None


class _Formulas:
    def __init__(self, text: str) -> None:
        self.ranking: Ranking | None = None
        self.cast: Cast | None = None
        self.labelled: list[tuple[str, str]] = []
        self.pieces: list[str] = []
        self.parsed: list[str] = []
        self.fault: InputError | None = None
        self._notes: dict[str, str] = {}
        named = bool(_BOOLEAN.search(text) or re.search("truth table|tautolog", text, re.I))
        boolean = named and "#" not in text and bool(_SUM_OF_PRODUCTS.search(text))
        for line in _INFERENCE_LINE.sub("∴ ", _BOOLEAN.sub("", text) if boolean else text).split(
            "\n"
        ):
            code, _, note = line.partition("#")
            self._add_line(code.strip(), note.strip())
        self.code = code = "\n".join(self.pieces)
        self.unmistakable = bool(self.ranking or self.cast or _UNMISTAKABLE.search(code))
        self.dialect = Dialect(
            ranked=frozenset(self.ranking.names if self.ranking else ()),
            letters_are_values=_letters_are_values(code) and not self.ranking,
            boolean=boolean,
            glued=bool(_GLUED.search(code)),
        )

    def _add_line(self, code: str, note: str) -> None:
        if declared := _RANK.fullmatch(code):
            self.ranking = Ranking(_names(declared[2]), declared[1])
        elif declared := _PEOPLE.fullmatch(code):
            self.cast = Cast(_names(declared[2]), _names(declared[1].replace(" or ", ",")))
        elif labelled := _LABELLED.fullmatch(code):
            self.labelled.append((labelled[1], labelled[2]))
        else:
            self.pieces += sentences(_spelled_out(code))
            if note:
                bare = re.sub(r"^(?:Question:|Conclusion:|Does it follow that) ", "", code)
                self._notes[unquoted(bare)] = note

    def statements(self, text: str) -> list[Statement] | None:
        text = unquoted(text)
        text = members[1] if (members := _SET.fullmatch(text)) else text
        self.parsed.append(text)
        parser = Parser(text, self.dialect)
        try:
            formulas = parser.formulas()
        except LimitError:
            if self.unmistakable or _CONNECTIVE.search(self.code):
                raise
            return None
        except InputError as error:
            prose = any(not RESERVED.intersection(run) for run in _PROSE.findall(text))
            prose |= bool((first := _COMMAND.match(text)) and first[1].lower() not in RESERVED)
            declared = self.ranking or self.cast
            prose |= parser.stopped_at_a_word and not declared
            if text and self.unmistakable and not prose and (declared or not _FOREIGN.search(text)):
                self.fault = self.fault or error
            return None
        note = self._notes.get(text, "") if len(formulas) == 1 else ""
        return [Statement(formula, note) for formula in formulas]

    def claim(self, text: str) -> Statement | None:
        code, _, note = text.partition("#")
        found = self.statements(_QUANTIFIER_DOT.sub(r"\1:", without_latex(code)))
        if not found or len(found) > 1:
            return None
        return Statement(found[0].formula, note.strip() or found[0].sentence)

    def question(self, text: str) -> Question | None:
        if self.ranking or self.cast:
            if text == QUESTIONS["solve"].rstrip("."):
                return Question("solve")
            for ask in ("certain", "possible"):
                if text == QUESTIONS[ask].rstrip(":") and self.labelled:
                    read = [(label, self.claim(code)) for label, code in self.labelled]
                    claims = [Statement(claim.formula, label) for label, claim in read if claim]
                    return Question(ask, claims) if len(claims) == len(read) else None
        elif which := _WHICH.fullmatch(text):
            variables = tuple(which[1].split(", "))
            claim = self.claim(which[2])
            if claim and set(variables) <= set(Signature.of(claim.formula).constants):
                goal = Statement(freed(claim.formula, variables), claim.sentence)
                return Question("bindings", [goal], variables)
            return None
        if not text or (self.fault and " " in text):
            return None
        claim = self.claim(re.sub(r"^(?:what )?is ", "", text, flags=re.IGNORECASE))
        self.fault = None
        if claim and text.lower().startswith("what") and len(self.pieces) == 1:
            alone = atoms(claim.formula) and not re.search("= ?(?:true|false|[TF01])", self.code)
            claim = None if alone else claim
        return Question("truth", [claim]) if claim else None

    def name(self, text: str) -> str | None:
        return text if re.fullmatch(r"\w+", text) else None


def _spelled_out(code: str) -> str:
    code = _GLUED_OR.sub(r"\1 v ", _QUANTIFIER_DOT.sub(r"\1:", code))
    code = _BOTH.sub(r"\1 = \3, \2 = \3", code)
    if code.count("=") == 1 and re.search("[∧∨&|]", code) and not re.search(r"\w\(|[∀∃]", code):
        code = _EQUATED.sub(" ≡ ", code)  # p ∧ q = q ∧ p
    return _ASSIGNMENT.sub(lambda m: f"{'' if m['let'] else m[1]}{m[3]} = {m[4]}", code)


def _letters_are_values(code: str) -> bool:
    """Whether T and F are true and false, and not two more letters."""
    others = set(re.findall(r"\b[A-EG-SU-Z]\b", code))
    law = others <= set("PQR") and re.search("≡|equivalent|tautology|contradiction", code)
    return bool(law or not others or re.search(r"= ?[TF]\b", code))


def _names(listing: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in listing.split(","))
    limit_names(names)
    if len(set(names)) < len(names) or not all(re.fullmatch(r"[^\W\d]\w*", n) for n in names):
        raise InputError(f"List each name once, as one word, between commas: {listing[:80]}")
    return names


def _settle_question(frame: Frame, language: _Formulas) -> None:
    """A sequent asks whether it holds, and a formula on its own asks what kind it is."""
    alone = not (frame.ask or frame.question or frame.options) and frame.premises
    if alone:  # "not true and false is"
        frame.premises[-1] = re.sub(r" (?:is|=)$", "", frame.premises[-1])
    last = frame.premises[-1] if alone else frame.slots[0] if len(frame.slots) == 1 else ""
    if not last and frame.question and not frame.ask:
        last = re.sub(r"^(?:is|does) ", "", frame.question, flags=re.IGNORECASE)
    if len(sides := _TURNSTILE.split(last)) == 2:
        frame.premises = frame.premises[: -1 if alone else None]
        frame.ask, frame.given, frame.slots = "follows", sides[0].strip(), [sides[1]]
    elif frame.ask == "follows" and len(sides := re.split(r",? (?:∴|therefore,?) ", last)) == 2:
        frame.given, frame.slots = sides[0], [sides[1]]
    elif last.count("≡") == 1 and len(frame.premises) == bool(alone) and frame.ask != "table":
        sides = last.split("≡")
        if sides[0].count("(") == sides[0].count(")") and frame.ask in (None, "follows", "truth"):
            frame.premises, frame.ask, frame.slots = [], "equivalent", sides
    elif alone and len(frame.premises) == 1:
        letters = set(re.findall(r"[^\W\d]\w*", last)) - {"T", "F"}
        constant = {letter.lower() for letter in letters} <= RESERVED
        customary = letters - RESERVED <= set("pqrs") and letters & RESERVED
        if (
            (constant and letters)
            or customary
            or language.unmistakable
            or _BARE_FORMULA.search(last)
        ):
            frame.premises, frame.ask = [], "truth" if constant else "classify"
            frame.slots = [last]


def _close_free_variables(problem: Problem) -> None:
    """In `Cat(x) -> Animal(x)`, x stands for anything, unless a fact or the question names it."""
    if problem.ranking or problem.cast:
        return
    asked = problem.asked
    facts = [formula for formula in problem.formulas if len(atoms(formula)) == 1]
    named = set(Signature.of(*asked, *facts).constants)
    for index, premise in enumerate(problem.premises):
        used = Signature.of(premise.formula).constants
        if loose := tuple(name for name in used if name in tuple("xyzXYZ") and name not in named):
            closed = for_all(loose, freed(premise.formula, loose))
            problem.premises[index] = Statement(closed, premise.sentence)
            problem.assumptions.append(f"In premise {index + 1}, {', '.join(loose)} is anything.")


def _note_slips(problem: Problem) -> None:
    """Symbols that may not be as unrelated as they are written."""
    signature = Signature.of(*problem.formulas, *problem.asked)
    first: dict[tuple[str, int], str] = {}
    for name, arity in [*signature.predicates, *((name, -1) for name in signature.constants)]:
        if (other := first.setdefault((name.lower(), arity), name)) != name:
            problem.doubt = f"“{other}” and “{name}” may be meant as one symbol."
    letters = {name for name, arity in signature.predicates if not arity}
    for name in sorted(letters):
        if 1 < len(name) <= 3 and name.isalpha() and letters.intersection(name):
            problem.doubt = f"“{name}” may be meant as letters joined by “and”."
    # Some books write t for a tautology, and c or f for a contradiction.
    values = {"t": True, "f": False, "c": False}
    if letters - values.keys() <= set("pqr") and not problem.premises:
        for name in sorted(letters & values.keys()):
            fixed = Statement(Atom(name) if values[name] else negation(Atom(name)))
            word = str(values[name]).lower()
            problem.variants.append(
                Variant([fixed], f"{name} means {word}", f"If so, write {word}.")
            )


def _is_logic(problem: Problem, language: _Formulas) -> bool:
    """Words that happen to parse, such as "Is Paris true?", are not formulas."""
    asked = problem.asked
    formulas = [*problem.formulas, *asked]
    if language.labelled and problem.ask not in ("certain", "possible"):
        return False
    if cast := problem.cast:
        roles = {Atom(role, (person,)) for person in cast.people for role in cast.roles}
        if problem.ranking or any(map(is_quantified, formulas)) or set(atoms(*formulas)) - roles:
            raise InputError("Each statement must be about the people and roles declared.")
    if problem.ranking or problem.cast:
        return not problem.closed_world and problem.ask not in ("table", "conclusions")
    signature = Signature.of(*formulas)
    if set(signature.constants) & {name for name, arity in signature.predicates if not arity}:
        return False
    if any(name.lower() in _QUESTION_WORDS for name, arity in signature.predicates if not arity):
        return False
    words = [f for f in asked if isinstance(f, Atom) and not f.arguments and len(f.predicate) > 1]
    if not problem.premises and (words or (problem.doubt and problem.ask == "table")):
        return False  # "the truth table of implication"
    if signature.compares and {arity for n, arity in signature.predicates if n != "="} == {0}:
        return False  # "=" may stand for "is equivalent to"
    if language.unmistakable or language.dialect.boolean:
        return True
    written = " ".join(language.parsed)
    if re.search(r"[-^·](?!>)", written) and not (_CONNECTIVE.search(written) or problem.premises):
        return False  # x^y is a power, unless something else says that it is logic
    if signature.compares and all(name == "=" for name, _ in signature.predicates):
        return "Does it follow" in language.code and not signature.functions  # else an equation
    letters = all(len(name) == 1 for name, _ in signature.predicates)
    if letters and problem.ask in ("classify", "follows", "satisfiable", "unsatisfiable"):
        return not any(constant[0].isdigit() for constant in signature.constants)
    if any(constant[0].isdigit() for constant in signature.constants) and not problem.premises:
        return False  # a question of arithmetic, such as prime(7)
    joined = any(not isinstance(part, Atom) for f in formulas for part in subformulas(f))
    if problem.ask == "truth" and not problem.premises and signature.predicates:
        return joined and all(len(name) <= 2 for name, _ in signature.predicates)
    noted = any(premise.sentence for premise in problem.premises)
    return joined or noted or (bool(problem.premises) and bool(signature.constants))
