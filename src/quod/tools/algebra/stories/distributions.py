"""Questions about a named distribution, in symbols or in words."""

import re

from quod.tools.algebra.stories.wording import ASK, NUMBER, plain_number, size_of

_VALUE = rf"({NUMBER}%?)"
_LAWS = {
    "Normal": r"normal(?:ly)?|gaussian",
    "Binomial": r"binomial(?:ly)?",
    "Poisson": r"poisson",
    "Geometric": r"geometric(?:ally)?",
    "Exponential": r"exponential(?:ly)?",
    "Uniform": r"uniform(?:ly)?",
    "StudentT": r"(?:student's )?t",
    "ChiSquared": r"chi.?squared?",
}
_IS = r"(?: of | ?= ?| is | )"
_PARAMETERS = {
    "mean": rf"(?:mean|average|\\?mu|μ)(?: \\?mu| μ)?{_IS}{_VALUE}",
    "sd": rf"(?:standard deviation|sd|\\?sigma|σ)(?: \\?sigma| σ)?{_IS}{_VALUE}",
    "variance": rf"variance{_IS}{_VALUE}",
    "rate": rf"(?:(?:rate|parameter)(?: \\?lambda| λ)?|\\?lambda|λ){_IS}{_VALUE}",
    "n": rf"n ?= ?{_VALUE}|{_VALUE} (?:independent )?trials",
    "p": rf"(?:p|(?:success )?probability(?: of success)?(?: p)?){_IS}{_VALUE}",
    "df": rf"df{_IS}{_VALUE}|{_VALUE} (?:degrees? of freedom|df)",
}
_COMPARISONS = {
    "at least|no less than|no fewer than|greater than or equal to": ">=",
    "at most|no more than|less than or equal to": "<=",
    "more than|greater than|above|over|higher than|exceeds|exceeding": ">",
    "less than|fewer than|below|under|lower than": "<",
    "exactly|equal to|equals": "=",
}
_SUBJECT = r"(?:an? (?:randomly (?:chosen|selected) |random )?(?:value|score|observation)|it|[A-Z])"
_MOMENTS = {
    "mean": r"E[(\[](\w)[)\]]|(?:mean|expected value|expectation)(?: of (\w))?",
    "variance": r"Var[(\[](\w)[)\]]|variance(?: of (\w))?",
    "standard deviation": r"SD[(\[](\w)[)\]]|standard deviation(?: of (\w))?",
    "median": r"median(?: of (\w))?",
}
_MEASURED = r"(?<=\d) ?([cmk]?m|[mk]?g|m[lL]|lbs?|inches|pounds|grams|seconds|minutes|hours)\b"
_STANDARD = "Z ~ Normal(mean = 0, sd = 1)"


def translate(story: str) -> str | None:
    story = re.sub(r"\\mathcal ?\{N\}", "N", story)
    story = _without_measure(story)
    if counted := re.fullmatch(
        rf"(?i){ASK}?(?:the )?binomial probability(?: with| for|:)? n ?= ?(\d+), p ?= ?{_VALUE},? "
        r"(?:and )?[kx] ?= ?(\d+)",
        story,
    ):
        return (
            f"probability of X = {counted[3]} where X ~ Binomial(n = {counted[1]}, p = "
            f"{counted[2]})"
        )
    if critical := _critical_value(story):
        return critical
    if re.fullmatch(rf"{ASK}?P\([^A-Za-z]*[Zz][^A-Za-z]*\)", story, re.IGNORECASE):
        story = f"{story.replace('z', 'Z')} where {_STANDARD}"
    for cut in re.finditer(r"[.,;] | (?:where|if|when|given(?: that)?|for|of|in) | (?=P\()", story):
        before, after = story[: cut.start()], story[cut.end() :]
        for fact, question in ((before, after), (after, before)):
            declared = _declaration(fact)
            if declared and (request := _request(question, declared)):
                return f"{request} where {declared}"
    return None


def _without_measure(story: str) -> str:
    """Where every number has one unit and a probability is asked for, the unit is idle."""
    units = re.findall(_MEASURED, story)
    numbers = re.findall(NUMBER, story)
    if len(set(units)) == 1 and len(units) == len(numbers) and "probability" in story:
        story = re.sub(_MEASURED, "", story)
    if measured := re.match(r"(?:The )?([A-Za-z]+)s (?:are|follow) ", story):
        story = re.sub(rf"(?<=that )an? {measured[1].lower()}\b", "a value", story)
    return story


def _declaration(text: str) -> str | None:
    text = re.sub(r"(?i)^(?:if|let|suppose(?: that)?|given(?: that)?|for|in) ", "", text)
    if re.fullmatch(r"[A-Za-z] ?~ ?[^()]+\([^~]*\)", text):
        return text if text.count("(") == text.count(")") and "P(" not in text else None
    subject = (
        r"(?:(?:(?:an?|the) random variable )?(?P<name>[A-Z])|(?i:(?:[a-z]{2,} )?[a-z]+)s"
        r"(?= (?:are|have|follow) )) (?:is|be"
        r"|are|has|have|follows?) "
    )
    for law, words in _LAWS.items():
        found = re.fullmatch(
            rf"(?:{subject})?(?i:(?:an? |the )?(?P<standard>standard )?(?:{words})"
            r"(?:[ -](?:distribution|distributed|random variable|variable|experiment))?)"
            r"(?P<rest>.*)",
            text,
        )
        if found and (listed := _parameters(law, found["rest"], bool(found["standard"]))):
            return f"{found['name'] or ('Z' if found['standard'] else 'X')} ~ {law}({listed})"
    if re.fullmatch(r"\d+ (?:independent )?trials.*", text):
        listed = _parameters("Binomial", f" with {text}", standard=False)
        return listed and f"X ~ Binomial({listed})"
    return None


def _parameters(law: str, text: str, standard: bool) -> str | None:
    if standard:
        return "mean = 0, sd = 1" if law == "Normal" and not text else None
    if law == "Uniform":
        ends = re.fullmatch(
            rf" (?:between|from|on|over) [\[(]?{_VALUE}(?: and | to |, ?){_VALUE}[\])]?", text
        )
        return ends and f"low = {ends[1]}, high = {ends[2]}"
    given = []
    while text:
        for name, pattern in _PARAMETERS.items():
            if found := re.match(
                rf"(?i),? (?:(?:with|and|having) )?(?:an? |parameters )?(?:{pattern})", text
            ):
                name = "mean" if (law, name) == ("Poisson", "rate") else name
                given.append(f"{name} = {next(filter(None, found.groups())).replace(',', '')}")
                text = text[found.end() :]
                break
        else:
            return None
    return ", ".join(given)


def _request(question: str, declared: str) -> str | None:
    name = declared[0]
    question = re.sub(rf"(?i)^{ASK}?(?:the )?", "", question)
    if symbolic := re.fullmatch(r"(?:P|Pr) ?[(\[]([^()]*)[)\]]", question):
        return "probability of " + re.sub(rf"\b{name.lower()}\b", name, symbolic[1])
    if rank := re.fullmatch(rf"([\d.]+)(?:st|nd|rd|th) percentile(?: of {name})?", question):
        return f"quantile {rank[1]}% of {name}"
    if cut := re.fullmatch(
        r"(?:value (?:of )?)?([a-z]) (?:such that|so that|for which) "
        rf"P\({name} ?([<>])=? ?\1\) ?= ?{_VALUE}",
        question,
    ):
        continuous = not re.search(r"(?i)~ ?(?:b|po|geo|hyp)", declared)
        return f"quantile {'1 - ' * (cut[2] == '>')}{cut[3]} of {name}" if continuous else None
    for moment, pattern in _MOMENTS.items():
        if (found := re.fullmatch(pattern, question)) and set(found.groups()) <= {None, name}:
            return f"{moment} of {name}"
    worded = re.fullmatch(
        rf"(?:probability|chance) (?:that {_SUBJECT} (?:is |lies |falls )?|of (?:getting |scoring "
        r")?)(.+?)(?: success(?:es)?| events?)?",
        question,
    )
    event = worded and _event(
        worded[1], name, discrete=bool(re.search(r"(?i)~ ?(?:b|po|geo|hyp)", declared))
    )
    return event and f"probability of {event}"


def _event(words: str, name: str, discrete: bool) -> str | None:
    if between := re.fullmatch(rf"between {_VALUE} and {_VALUE}( inclusive)?", words):
        ends = sorted(between.groups()[:2], key=lambda end: size_of(end.rstrip("%")))
        low, high = map(plain_number, ends)
        return f"{low} <= {name} <= {high}" if between[3] or not discrete else None
    if tail := re.fullmatch(rf"{_VALUE} or (?:(more)|less|fewer)", words):
        return f"{name} {'>=' if tail[2] else '<='} {plain_number(tail[1])}"
    for phrases, sign in _COMPARISONS.items():
        if found := re.fullmatch(rf"(?:{phrases}|{sign}) ?{_VALUE}", words):
            return f"{name} {sign} {plain_number(found[1])}"
    return f"{name} = {words}" if discrete and words.isdigit() else None


def _critical_value(story: str) -> str | None:
    found = re.fullmatch(
        rf"(?i){ASK}?(?:the )?(?:critical ([zt])(?:.value)?|([zt]).(?:critical value|score"
        r"|value)) for (?:an? )?"
        r"([\d.]+)% confidence(?: interval| level)?(?: (?:with|and) (\d+) (?:degrees of freedom"
        r"|df))?",
        story,
    )
    if not found or ((found[1] or found[2]).lower() == "t") != bool(found[4]):
        return None
    declared = f"T ~ StudentT(df = {found[4]})" if found[4] else _STANDARD
    return f"quantile (1 + {found[3]}%)/2 of {declared[0]} where {declared}"
