"""Sorts a problem's sentences into premises and a question, whatever language they are in."""

import re
from dataclasses import dataclass, field

from quod.notation.options import Option, split_options
from quod.tools.logic.problem import Ask
from quod.tools.logic.read.sentences import sentences


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_MAX_QUESTION_CHARACTERS = 2000  # a longer one must begin with the words that mark it

CLOSED_WORLD = _pattern(
    r"(?:(?:assume|assuming|use|using|under|with|make|in) (?:that )?(?:an? |the )?)?"
    r"(?:(?P<closed>closed[- ]world|world is closed|cwa)|open[- ]world)(?: assumption)?"
    r"|(?:assume (?:that )?)?(?P<unproved>(?:anything|everything|whatever|what) (?:that )?(?:is )?"
    r"(?:not|cannot be) (?:stated|known|provable|proved|proven|derived)(?: or \w+)? is false)"
)
_WORLD_ASIDE = _pattern(rf"^\(?(?:{CLOSED_WORLD.pattern})\)?(?:[.,:] ?|$)")
_WORLD_AFTER = _pattern(rf",? \(?(?:{CLOSED_WORLD.pattern})\)?(?=[.?]?$)")
_METHOD = _pattern(
    r"(?:(?P<forward>apply (?:the )?rules forwards? only|use forward chaining(?: only)?)"
    r"|use classical logic)\.?"
)
_THE_GIVEN = (
    r"(?:only )?(?:all )?(?:this|that|these|those|them|the above|above|(?:the|this|these) "
    r"(?:above |given |following )?(?:information|premises|statements|facts|rules|clues|argument"
    r"|facts and rules|puzzle|sentences|formulas|assumptions|syllogism)(?: above| given| alone)?)"
)
_HEADING = _pattern(
    r"(?:(?:premises?|facts?|rules?|facts and rules|given|statements|clues?|context|assumptions?"
    r"|argument|axioms?|hypotheses|theory|major premise|minor premise|puzzle|problem)(?: ?\d+)?"
    r"|statement ?\d+|[PR]\d+) ?: ?"
    rf"|(?:consider|read|assume|given|suppose|you are given|we know) {_THE_GIVEN}(?:[:.] ?|$)"
    rf"|(?:based on|given|from|according to|using) {_THE_GIVEN}, "
    rf"|(?:if|assuming) (?:{_THE_GIVEN}|the first \w+ statements) (?:are|is) true, "
    r"|(?:suppose|assume|(?:we|you) (?:also )?know|it is (?:known|given|true)(?= that))(?: that)? "
    r"|(?:also|however|moreover|furthermore|now|finally|in addition|but|and),? "
)
_THREE_WAYS = (
    r"(?:true|yes),? ?(?:or |/)?(?:false|no),? ?(?:or |/)(?:unknown|uncertain|undetermined)"
)
_COURTESY = _pattern(
    r"(?:please )?(?:explain(?: why| your (?:answer|reasoning))?|why(?: or why not)?"
    r"|justify your answer|show your (?:work|working|reasoning)|prove it|use a truth table"
    r"|(?:if not, |if it is not, |otherwise,? )?(?:give|show|find) a (?:counter-?\w+|proof)"
    rf"|(?:answer|reply)(?: with)?:? (?:{_THREE_WAYS}|true or false|yes or no))[.?]?"
)
_CONCLUSION = _pattern(
    r"(?:(?:therefore|hence|thus|so|consequently|ergo|it follows that)\b[,:]? |∴ ?"
    r"|(?:conclusion|claim|hypothesis|statement|goal|query|question|(?-i:[QC])) ?: ?)(.*)"
)
_MIDWAY_CONCLUSION = _pattern(r"[,;] (?=(?:therefore|hence|thus|so)\b)| (?=∴|therefore\b)")
_THING = r"(?:statement|claim|conclusion|formula|proposition|sentence|expression)"
_IT = (
    rf"(?:it|this|that|(?:the|this|that) (?:following |above |last |third |final )?(?:{_THING}"
    r"|argument|syllogism|reasoning|inference|deduction)|the following|the argument (?:above|below))"
)
_THEY = rf"(?:they|{_THE_GIVEN}|this set(?: of \w+)?)"
_VALID = r"(?:(?:logically|deductively) )?(?:valid(?: or (?:invalid|not))?|a valid \w+)"
_KINDS = r"(?:an? )?tautology,? (?:an? )?contradiction,? or (?:neither|contingent|a contingency)"
_WHETHER = r"(?:is|(?:determine|decide|check|test|say|tell me) (?:whether|if))"
_CAN_WE = r"(?:can|may) (?:we|you|one|i|it be) (?:validly |logically )?"
_CONCLUDE = r"(?:conclude|infer|deduce|prove|say|concluded|inferred|deduced)"
_CHECK = r"(?:prove|show|verify)(?: that)?"

# A question about a claim that stands in another sentence.
_POINTERS: list[tuple[Ask, re.Pattern[str]]] = [
    (ask, _pattern(rf"(?:{wording})(?: ?[?.:] ?|$)(?P<rest>.*)"))
    for ask, wording in [
        ("truth", rf"(?:{_WHETHER} {_IT} (?:is )?)?(?:{_THREE_WAYS}|true or false)|is {_IT} true"),
        ("truth", rf"{_IT} is(?=:?$)"),
        ("classify", rf"{_WHETHER} {_IT} (?:is )?{_KINDS}"),
        ("follows", rf"{_WHETHER} {_IT} (?:is )?(?:{_VALID}|a tautology|correct)|{_VALID}"),
        ("follows", rf"does {_IT} (?:\w+ly )?follow(?: \w+ly)?(?: from {_THE_GIVEN})?"),
        ("satisfiable", rf"(?:is|are) {_THEY} (?:\w+ly )?(?:consistent|satisfiable)"),
        ("satisfiable", rf"can {_THEY} (?:all |both )?be true(?: together| at once| at the same time)?"),
        ("unsatisfiable", rf"(?:is|are) {_THEY} (?:inconsistent|contradictory|unsatisfiable)"),
        ("equivalent", rf"are {_THEY} (?:logically )?equivalent"),
        ("conclusions", rf"what (?:\w+ly )?follows(?: from {_THE_GIVEN})?"),
        ("conclusions", rf"what (?:conclusions? )?{_CAN_WE}(?:{_CONCLUDE}|draw|drawn)(?: from {_THE_GIVEN})?"),
    ]
]  # fmt: skip
# A question that holds its claim `a`; `b` is a second claim, and `given` holds premises.
_A = rf"(?:the {_THING}:? )?(?P<a>.+)"
_SLOTS: list[tuple[Ask, re.Pattern[str]]] = [
    (ask, _pattern(wording))
    for ask, wording in [
        ("table", r"(?:(?:make|construct|build|give|show|write|draw|create|what is|find)(?: me| out)? )?(?:an? |the )?truth[- ]tables?(?: (?:of|for))?:? (?P<a>.+)"),
        ("classify", rf"{_WHETHER} {_A}(?<! a)(?<! is) (?:is )?{_KINDS}|classify:? (?P<b>.+?)(?: as {_KINDS})?"),
        ("follows", rf"(?:does it (?:\w+ly )?follow|{_CAN_WE}{_CONCLUDE}|must it be (?:true|the case)|is it necessarily (?:true|the case))(?: from (?:{_THE_GIVEN}|(?P<given>.+)))? that (?P<a>.+)"),
        ("follows", rf"{_CAN_WE}{_CONCLUDE} (?P<a>.+?)(?: from (?:{_THE_GIVEN}|(?P<given>.+)))?"),
        ("follows", rf"does {_A} follow(?: from (?:{_THE_GIVEN}|(?P<given>.+)))?"),
        ("follows", rf"do(?:es)? (?:{_THE_GIVEN}|(?P<given>.+?)) (?:logically )?(?:entail|imply|mean)(?: that)? (?P<a>.+)"),
        ("follows", rf"is {_A} a (?:logical )?consequence of (?P<given>.+)"),
        ("follows", rf"(?:{_WHETHER}|{_CHECK}) (?:the argument )?{_A}(?<! is) (?:is )?(?:{_VALID}|a tautology|always true)"),
        ("follows", r"(?:valid|tautology|validity)(?: of|:)? (?P<a>.+)"),
        ("satisfiable", r"(?:is it possible|(?:can|could) it be(?: true| the case)?) that (?P<a>.+)"),
        ("satisfiable", r"(?:find|give) (?:a satisfying assignment|a model) (?:for|of):? (?P<a>.+)"),
        ("satisfiable", rf"(?:{_WHETHER}|are|{_CHECK}) {_A}(?<! is) (?:is )?(?:satisfiable|consistent)|(?:satisfiable|sat):? (?P<b>.+)"),
        ("unsatisfiable", rf"(?:{_WHETHER}|are|{_CHECK}) {_A}(?<! is) (?:is )?(?:unsatisfiable|inconsistent|a contradiction)"),
        ("equivalent", rf"(?:{_WHETHER}|{_CHECK}) (?P<a>.+?) (?:is )?(?:logically )?(?:equivalent to|the same as) (?P<b>.+)"),
        ("equivalent", rf"(?:are|{_WHETHER}|{_CHECK}) (?:the {_THING}s )?(?P<a>.+?) (?:are )?(?:logically )?equivalent|equivalent:? (?P<b>.+)"),
        ("follows", rf"{_CHECK}:? (?P<a>.+?)(?: (?:follows )?from (?P<given>.+))?"),
        ("truth", r"is it (?:true|the case|true or false) that (?P<a>.+)"),
        ("truth", r"(?:evaluate:?|(?:what is|find) the (?:truth )?value of) (?P<a>.+?)(?:,? (?:when|where|with|given(?: that)?|for(?! all)|if(?! and)) (?P<given>.+))?"),
        ("truth", rf"{_WHETHER} {_A}(?<! is) (?:is )?(?:{_THREE_WAYS}|true or false)"),
        ("truth", rf"(?:is {_A} true|does (?P<b>.+) hold)(?: (?:when|if) (?P<given>.+))?"),
        ("truth", r"(?:determine|decide|check) (?:whether|if) (?P<a>.+)"),
    ]
]  # fmt: skip
_WHICH = (
    r"(?:which|what)(?: one)?(?: of (?:the following|these|the))?"
    rf"(?: {_THING}s?| options?)?(?: below)?"
)
_SELECTIONS: list[tuple[Ask, re.Pattern[str]]] = [
    (ask, _pattern(rf"{_WHICH} (?:{wording})(?:,? (?:from|given|based on) {_THE_GIVEN})?"))
    for ask, wording in [
        ("must", r"(?:is|must(?: also)? be|has to be) (?:\w+ly |always )?(?:true|correct|the case)|must hold"),
        ("must", rf"(?:\w+ly |must )?follows?(?: \w+ly)?|{_CAN_WE}{_CONCLUDE}|can be (?:\w+ly )?(?:{_CONCLUDE}|drawn)"),
        ("must", r"is (?:a tautology|valid|a valid (?:conclusion|inference))"),
        ("must", r"is (?:logically )?equivalent to:? (?P<a>.+)|is the negation of:? (?P<denied>.+)"),
        ("could", r"(?:could|can|may|might) be true|is (?:possible|satisfiable)"),
        ("cannot", r"(?:cannot|can't|can not|could not) be true|(?:must be|is) false|is (?:not true|impossible|a contradiction|unsatisfiable)"),
        ("need not", r"(?:could|can|may|might) be false|need not be true|is not (?:necessarily true|a tautology)|does not follow|cannot be (?:concluded|inferred|deduced)"),
    ]
]  # fmt: skip
_ASKING = r"(?:is|are|was|were|does|do|did|can|could|must|will|has|have|who|whom|what|which)"
_SUPPOSING = _pattern(
    rf"(?:if|given(?: that)?|assuming(?: that)?|from) (?P<given>.+?)(?:,? then|,) (?P<rest>"
    rf"(?:{_ASKING}|evaluate|prove|show)\b.*)"
)
_ORDERING = _pattern(
    rf"{_ASKING} [^.]*$|(?:determine|decide|find|list|order|rank|arrange|sort|put|identify|solve"
    r"|work out|figure out|evaluate|prove|show|verify|check|classify|truth[- ]tables?|satisfiable"
    r"|valid|tautology|equivalent|sat|name those)[ :]|(?:make|construct|build|give|write|draw"
    r"|create) [\w ]{0,12}truth"
)


@dataclass
class Frame:
    """`ask` and `slots` are one way to take the question; a language may read `question` itself."""

    premises: list[str] = field(default_factory=list)
    question: str = ""
    ask: Ask | None = None
    slots: list[str] = field(default_factory=list)
    given: str = ""  # premises that the question itself states
    denies: bool = False  # the options are compared with the slot's negation
    options: tuple[Option, ...] = ()
    closed_world: bool = False
    forward_only: bool | None = None  # None unless the text says which
    three_valued: bool = False
    offers_unknown: bool = False  # by that name, as rule engines have it
    about_logic: bool = False  # the wording says that only the premises count


def frame_prose(text: str) -> Frame | None:
    choices = split_options(text)
    if choices and (frame := frame_pieces(sentences(choices.stem), choices.options)):
        return frame
    return frame_pieces(sentences(text), ())


def frame_pieces(pieces: list[str], options: tuple[Option, ...]) -> Frame | None:
    """None unless the pieces ask exactly one question."""
    frame = Frame(options=options)
    frame.offers_unknown = frame.three_valued = any(o.text.lower() == "unknown" for o in options)
    conclusions: list[str] = []
    pointers: list[tuple[Ask, int]] = []
    pending = pieces[::-1]
    while pending:
        piece = _without_asides(pending.pop(), frame)
        if not piece or _COURTESY.fullmatch(piece):
            continue
        if method := _METHOD.fullmatch(piece):
            frame.forward_only, frame.about_logic = bool(method["forward"]), True
        elif pointer := next(
            ((a, m) for a, form in _POINTERS if (m := form.fullmatch(piece))), None
        ):
            about_next = "argument" not in piece[: pointer[1].start("rest")].lower()
            pointers.append((pointer[0], len(frame.premises) if about_next else -1))
            pending.append(pointer[1]["rest"])
        elif marked := _CONCLUSION.fullmatch(piece):
            claim = marked[1] or (pending.pop() if pending else "")
            if _is_question(claim) or any(form.fullmatch(claim) for _, form in _POINTERS):
                pending.append(claim)
            else:
                conclusions.append(claim)
        elif (split := _SUPPOSING.fullmatch(piece[:_MAX_QUESTION_CHARACTERS])) and (
            len(piece) <= _MAX_QUESTION_CHARACTERS
            and (piece.endswith("?") or _ORDERING.match(split["rest"]))
        ):
            frame.premises.append(split["given"])
            pending.append(split["rest"])
        elif _is_question(piece):
            if frame.question:
                return None
            frame.question = piece.rstrip("?.: ")
        elif len(halves := _MIDWAY_CONCLUSION.split(piece, maxsplit=1)) == 2 and '"' not in piece:
            pending += halves[::-1]
        else:
            frame.premises.append(piece)
    if frame.question:
        # "Is Tom a cat? True or false?" asks one thing twice.
        if conclusions or any(ask != "truth" for ask, _ in pointers):
            return None
        _take_question(frame)
    elif len(conclusions) > 1 or len(pointers) > 1:
        return None
    elif conclusions or pointers:
        _take_claim(frame, conclusions, *(pointers[0] if pointers else ("truth", -1)))
    frame.about_logic |= frame.three_valued or frame.ask not in (None, "truth") or bool(conclusions)
    return frame


def _is_question(piece: str) -> bool:
    if '"' in piece and piece.endswith('"') and not _ORDERING.match(piece):
        return False
    return piece.endswith("?") or bool(_ORDERING.match(piece))


def _without_asides(piece: str, frame: Frame) -> str:
    lowered = piece.lower()
    if "world" in lowered or "cwa" in lowered or "is false" in lowered:
        for aside in (_WORLD_ASIDE, _WORLD_AFTER):
            if world := aside.search(piece):
                frame.closed_world |= bool(world["closed"] or world["unproved"])
                frame.about_logic = True
                piece = piece[: world.start()] + piece[world.end() :]
    if ("un" in lowered) and (three := re.search(_THREE_WAYS, lowered)):
        frame.three_valued = True
        frame.offers_unknown |= three[0].endswith("unknown")
        if piece[: three.start()].endswith("(") and piece[three.end() :].startswith(")"):
            piece = piece[: three.start() - 1].rstrip() + piece[three.end() + 1 :]
    start = 0
    while heading := _HEADING.match(piece, start):
        start = heading.end()
    return piece[start:].strip()


def _take_question(frame: Frame) -> None:
    if len(frame.question) > _MAX_QUESTION_CHARACTERS:
        forms = [(ask, form) for ask, form in _SLOTS if "(?P<a>.+?)" not in form.pattern]
    else:
        forms = (_SELECTIONS if frame.options else []) + _SLOTS
    for ask, form in forms:
        if match := form.fullmatch(frame.question):
            groups = match.groupdict()
            frame.ask, frame.given = ask, groups.get("given") or ""
            frame.slots = [slot for name in ("a", "b", "denied") if (slot := groups.get(name))]
            frame.denies = bool(groups.get("denied"))
            return


def _take_claim(frame: Frame, conclusions: list[str], ask: Ask, position: int) -> None:
    frame.ask, frame.slots = ask, conclusions
    if ask == "conclusions" and frame.options:
        frame.ask = "must"
    elif ask == "equivalent":
        frame.slots, frame.premises = frame.premises + conclusions, []
    elif ask in ("truth", "follows", "classify") and not conclusions and frame.premises:
        follows_it = ask == "truth" and 0 <= position < len(frame.premises)
        frame.slots = [frame.premises.pop(position if follows_it else -1)]
