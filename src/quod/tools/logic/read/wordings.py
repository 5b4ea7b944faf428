"""The ways in which people frame a logic problem: its headings, asides and questions."""

import re

from quod.tools.logic.problem import Ask


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def _questions(around: str, *wordings: tuple[Ask, str]) -> list[tuple[Ask, re.Pattern[str]]]:
    return [(ask, _pattern(around % wording)) for ask, wording in wordings]


CLOSED_WORLD = _pattern(
    r"(?:(?:assume|assuming|use|using|under|with|make|in) (?:that )?(?:an? |the )?)?"
    r"(?:(?P<closed>closed[- ]world|world is closed|cwa)|open[- ]world)(?: assumption)?"
    r"|(?:assume (?:that )?)?(?P<unproved>(?:anything|everything|whatever|what) (?:that )?(?:is )?"
    r"(?:not|cannot be) (?:stated|known|provable|proved|proven|derived)(?: or \w+)? is false)"
)
WORLD_ASIDE = _pattern(rf"^\(?(?:{CLOSED_WORLD.pattern})\)?(?:[.,:] ?|$)")
WORLD_AFTER = _pattern(rf",? \(?(?:{CLOSED_WORLD.pattern})\)?(?=[.?]?$)")
METHOD = _pattern(
    r"(?:(?P<forward>apply (?:the )?rules forwards? only|use forward chaining(?: only)?)"
    r"|use classical logic)\.?"
)
_THE_GIVEN = (
    r"(?:only )?(?:all )?(?:this|that|these|those|them|the above|above|(?:the|this|these) "
    r"(?:above |given |following )?(?:information|premises|statements|facts|rules|clues|argument"
    r"|facts and rules|puzzle|sentences|formulas|assumptions|syllogism)(?: above| given| alone)?)"
)
HEADING = _pattern(
    r"(?:(?:premises?|facts?|rules?|facts and rules|given|statements|clues?|context|assumptions?"
    r"|argument|axioms?|hypotheses|theory|major premise|minor premise|puzzle|problem)(?: ?\d+)?"
    r"|statement ?\d+|[PR]\d+) ?: ?"
    rf"|(?:consider|read|assume|given|suppose|you are given|we know) {_THE_GIVEN}(?:[:.] ?|$)"
    rf"|(?:based on|given|from|according to|using) {_THE_GIVEN}, "
    rf"|(?:if|assuming) (?:{_THE_GIVEN}|the first \w+ statements) (?:are|is) true, "
    r"|(?:suppose|assume|(?:we|you) (?:also )?know|it is (?:known|given|true)(?= that))(?: that)? "
    r"|(?:also|however|moreover|furthermore|now|finally|in addition|but|and),? "
)
THREE_WAYS = (
    r"(?:true|yes),? ?(?:or |/)?(?:false|no),? ?(?:or |/)(?:unknown|uncertain|undetermined)"
)
COURTESY = _pattern(
    r"(?:please )?(?:explain(?: why| your (?:answer|reasoning))?|why(?: or why not)?"
    r"|justify your answer|show your (?:work|working|reasoning)|prove it|use a truth table"
    r"|(?:if not, |if it is not, |otherwise,? )?(?:give|show|find) a (?:counter-?\w+|proof)"
    rf"|(?:answer|reply)(?: with)?:? (?:{THREE_WAYS}|true or false|yes or no)|a(?:nswer)?:)[.?]?"
)
CONCLUSION = _pattern(
    r"(?:(?:therefore|hence|thus|so|consequently|ergo|it follows that)\b[,:]? |∴ ?"
    r"|(?:conclusion|claim|hypothesis|statement|goal|query|question|(?-i:[QC])) ?: ?)(.*)"
)
QUESTION_LABEL = _pattern(r"(?:question|q) ?:")
_QUANTIFIED = r"(?:all|some|no|every) [\w -]+?"
SYLLOGISM = _pattern(rf"if (?P<given>{_QUANTIFIED},? and {_QUANTIFIED}),? then (?P<claim>.+)")
REASONED = [
    _pattern(r"(?:since|because) (?P<given>.+), (?P<claim>[^,]+)"),
    _pattern(r"(?P<claim>[^,]+?),? (?:since|because) (?P<given>.+)"),
]
MIDWAY_CONCLUSION = _pattern(r"[,;] (?=(?:therefore|hence|thus|so)\b)| (?=∴|therefore\b)")
_THING = r"(?:statement|claim|conclusion|formula|proposition|sentence|expression|hypothesis)"
_IT = (
    rf"(?:it|this|that|(?:the|this|that) (?:following |above |last |third |final )?(?:{_THING}"
    r"|argument|syllogism|reasoning|inference|deduction)|the following"
    r"|the argument (?:above|below))"
)
_THEY = rf"(?:they|{_THE_GIVEN}|this set(?: of \w+)?)"
_VALID = r"(?:(?:logically|deductively) )?(?:valid(?: or (?:invalid|not))?|a valid \w+)"
_KINDS = (
    r"(?:an? )?tautology(?:,? (?:an? )?contradiction,? or (?:neither|contingent|a contingency)"
    r"| or (?:an? )?contradiction)"
)
_WHETHER = r"(?:is|(?:determine|decide|check|test|say|tell me) (?:whether|if))"
_CAN_WE = r"(?:can|may) (?:we|you|one|i|it be) (?:validly |logically )?"
_CONCLUDE = r"(?:conclude|infer|deduce|prove|say|concluded|inferred|deduced)"
_CHECK = r"(?:prove|show|verify)(?: that)?"

# A question about a claim that stands in another sentence.
POINTERS = _questions(
    r"(?:%s)(?: ?[?.:] ?|$)(?P<rest>.*)",
    ("truth", rf"(?:{_WHETHER} {_IT} (?:is )?)?(?:{THREE_WAYS}|true or false)|is {_IT} true"),
    ("truth", rf"{_IT} is(?=:?$)|{_IT} is:? {THREE_WAYS}"),
    ("classify", rf"{_WHETHER} {_IT} (?:is )?{_KINDS}"),
    ("follows", rf"{_WHETHER} {_IT} (?:is )?(?:{_VALID}|a tautology|correct)|{_VALID}"),
    ("follows", rf"does {_IT} (?:\w+ly )?follow(?: \w+ly)?(?: from {_THE_GIVEN})?"),
    ("satisfiable", rf"(?:is|are) {_THEY} (?:\w+ly )?(?:consistent|satisfiable)"),
    (
        "satisfiable",
        rf"can {_THEY} (?:all |both )?be true"
        r"(?: together| at once| at the same time)?",
    ),
    ("unsatisfiable", rf"(?:is|are) {_THEY} (?:inconsistent|contradictory|unsatisfiable)"),
    ("equivalent", rf"are {_THEY} (?:logically )?equivalent"),
    ("conclusions", r"(?:therefore|so|it follows that)(?=[:,]?$),?"),
    ("conclusions", rf"what (?:\w+ly )?follows(?: from {_THE_GIVEN})?"),
    (
        "conclusions",
        rf"what (?:conclusions? )?{_CAN_WE}(?:{_CONCLUDE}|draw|drawn)"
        rf"(?: from {_THE_GIVEN})?",
    ),
)
# A question that holds its claim `a`; `b` is a second claim, and `given` holds premises.
_A = rf"(?:the {_THING}:? )?(?P<a>.+)"
SLOTS = _questions(
    "%s",
    (
        "table",
        r"(?:(?:make|construct|build|give|show|write|draw|create|what is|find)(?: me| out)?"
        r" )?(?:an? |the )?truth[- ]tables?(?: (?:of|for))?:? (?P<a>.+)|(?P<b>.+?),? truth table",
    ),
    (
        "classify",
        rf"{_WHETHER} {_A}(?<! a)(?<! is) (?:is )?{_KINDS}"
        rf"|classify:? (?P<b>.+?)(?: as {_KINDS})?",
    ),
    (
        "follows",
        rf"(?:does it (?:\w+ly )?follow|{_CAN_WE}{_CONCLUDE}|must it be (?:true|the case)"
        rf"|is it necessarily (?:true|the case))(?: from (?:{_THE_GIVEN}|(?P<given>.+)))?"
        r" that (?P<a>.+)",
    ),
    ("follows", rf"{_CAN_WE}{_CONCLUDE} (?P<a>.+?)(?: from (?:{_THE_GIVEN}|(?P<given>.+)))?"),
    ("follows", rf"does {_A} follow(?: from (?:{_THE_GIVEN}|(?P<given>.+)))?"),
    (
        "follows",
        rf"do(?:es)? (?:{_THE_GIVEN}|(?P<given>.+?)) (?:logically )?(?:entail|imply|mean)"
        r"(?: that)? (?P<a>.+)",
    ),
    ("follows", rf"is {_A} a (?:logical )?consequence of (?P<given>.+)"),
    (
        "follows",
        rf"(?:{_WHETHER}|{_CHECK}) (?:the argument )?{_A}(?<! is) (?:is )?"
        rf"(?:{_VALID}|a tautology|always true)",
    ),
    ("follows", r"(?:valid|tautology|validity)(?: of|:)? (?P<a>.+)"),
    (
        "satisfiable",
        r"(?:is it possible|(?:can|could) it be(?: true| the case)?)"
        r" that (?P<a>.+)",
    ),
    (
        "satisfiable",
        r"(?:find|give) (?:a satisfying assignment|a model) "
        r"(?:for|of):? (?P<a>.+)",
    ),
    (
        "satisfiable",
        rf"(?:{_WHETHER}|are|{_CHECK}) {_A}(?<! is) (?:is )?(?:satisfiable|consistent)"
        r"|(?:satisfiable|sat):? (?P<b>.+)",
    ),
    (
        "unsatisfiable",
        rf"(?:{_WHETHER}|are|{_CHECK}) {_A}(?<! is) (?:is )?"
        r"(?:unsatisfiable|inconsistent|a contradiction)",
    ),
    (
        "equivalent",
        rf"(?:{_WHETHER}|{_CHECK}) (?P<a>.+?) (?:is )?(?:logically )?"
        r"(?:equivalent to|the same as) (?P<b>.+)",
    ),
    (
        "equivalent",
        rf"(?:are|{_WHETHER}|{_CHECK}) (?:the {_THING}s )?(?P<a>.+?) (?:are )?"
        r"(?:logically )?equivalent|equivalent:? (?P<b>.+)",
    ),
    ("follows", rf"{_CHECK}:? (?P<a>.+?)(?: (?:follows )?from (?P<given>.+))?"),
    ("truth", r"is it (?:true|the case|true or false) that (?P<a>.+)"),
    (
        "truth",
        r"(?:evaluate:?|(?:what is|find) the (?:truth )?value of) (?P<a>.+?)"
        r"(?:,? (?:when|where|with|given(?: that)?|for(?! all)|if(?! and)) (?P<given>.+))?",
    ),
    ("truth", rf"{_WHETHER} {_A}(?<! is) (?:is )?(?:{THREE_WAYS}|true or false)"),
    ("truth", rf"(?:is {_A} true|does (?P<b>.+) hold)(?: (?:when|if) (?P<given>.+))?"),
    ("truth", r"(?:determine|decide|check) (?:whether|if) (?P<a>.+)"),
)
_WHICH = (
    r"(?:which|what)(?: one)?(?: of (?:the following|these|the))?"
    rf"(?: {_THING}s?| options?)?(?: below)?"
)
SELECTIONS = _questions(
    rf"{_WHICH} (?:%s)(?:,? (?:from|given|based on) {_THE_GIVEN})?",
    (
        "must",
        r"(?:is|must(?: also)? be|has to be) (?:\w+ly |always )?"
        r"(?:true|correct|the case)|must hold",
    ),
    (
        "must",
        rf"(?:\w+ly |must )?follows?(?: \w+ly)?|{_CAN_WE}{_CONCLUDE}"
        rf"|can be (?:\w+ly )?(?:{_CONCLUDE}|drawn)",
    ),
    ("must", r"is (?:a tautology|valid|a valid (?:conclusion|inference))"),
    (
        "must",
        r"is (?:logically )?equivalent to:? (?P<a>.+)"
        r"|is the negation of:? (?P<denied>.+)",
    ),
    ("could", r"(?:could|can|may|might) be true|is (?:possible|satisfiable)"),
    (
        "cannot",
        r"(?:cannot|can't|can not|could not) be true|(?:must be|is) false"
        r"|is (?:not true|impossible|a contradiction|unsatisfiable)",
    ),
    (
        "need not",
        r"(?:could|can|may|might) be false|need not be true"
        r"|is not (?:necessarily true|a tautology)|does not follow"
        r"|cannot be (?:concluded|inferred|deduced)",
    ),
)
_ALL_OPTIONS = r"(?:all|each) of (?:the following|these)(?: statements)?"
SELECTIONS += _questions(
    rf"{_ALL_OPTIONS} (?:%s) true,? except",
    ("cannot", "is|are|could be|can be|may be"),
    ("need not", "must be"),
)
_ASKING = r"(?:is|are|was|were|does|do|did|can|could|must|will|has|have|who|whom|what|which)"
SUPPOSING = _pattern(
    rf"(?:if|given(?: that)?|assuming(?: that)?|from) (?P<given>.+?)(?:,? then|,) (?P<rest>"
    rf"(?:{_ASKING}|evaluate|prove|show)\b.*)"
)
REQUEST = _pattern(
    rf"{_ASKING} [^.]*$|(?:determine|decide|find|list|order|rank|arrange|sort|put|identify|solve"
    r"|work out|figure out|evaluate|prove|show|verify|check|classify|truth[- ]tables?|satisfiable"
    r"|valid|tautology|equivalent|sat|name those)[ :]|(?:make|construct|build|give|write|draw"
    rf"|create) [\w ]{{0,12}}truth|{_ALL_OPTIONS} [\w ]{{2,8}} true,? except|[^.]*truth table\.?$"
)
