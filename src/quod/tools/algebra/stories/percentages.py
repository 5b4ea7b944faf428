"""Questions about percentages, as arithmetic that the algebra tool evaluates and checks."""

import re

from quod.tools.algebra.stories.wording import ASK, NUMBER, plain_number, size_of

_PERCENT = "percent(?:age)?"
_UP = r"(?:increased?|raised?|marked up|grows?|rises?|rose|goes up|went up|increases)"
_DOWN = (
    r"(?:decreased?|reduced?|discounted|marked down|lowered|falls?|fell|drops?|dropped|decreases"
    r"|goes down|went down)"
)
_THING = r"(?:an?|the) [a-z]+(?: of [a-z]+)?"
_NEW = r"the (?:new|final|sale|discounted|resulting) (?:price|value|cost|amount|number)"
_OLD = r"(?:the|its) original (?:price|value|cost|amount|number)"
_COSTS = rf"(?:if )?{_THING} (?:costs?|is priced at|sells for|priced at|costing|that costs) <a>"
_OFF = rf"(?:{_DOWN} (?:by )?|(?:on sale (?:for|at) )?(?=\S+ off))<p>(?: off)?"
_CHANGE = rf"(?:the price|{_THING}|the (?:price|population|value) of {_THING}) (?:is |was )?"
_WORTH = rf"{_THING} (?:worth|bought for|valued at|costing) <a>"
_YEARLY = (
    rf"(?:by|at) <p> (?:(?:each|every|per|a) year|per annum|annually)[.,] {ASK}(?:its|the) value "
    r"after (?P<n>\d\d?) years"
)
# <a> and <b> are amounts, and <p> a percentage.
_PERCENTAGES = {
    "{p} * {a}": [
        rf"{ASK}?<p> of <a>",
        rf"(?:{ASK}|how much is )?(?:an? |the )?<p> (?:tip|tax|sales tax|vat|commission) (?:on"
        r"|for|of) (?:an? )?<a>(?: bill| meal| purchase| sale)?",
    ],
    "{a} / {b} as a percentage": [
        rf"<a> is what {_PERCENT} of <b>",
        rf"what {_PERCENT} of <b> is <a>",
        rf"what {_PERCENT} is <a> (?:out )?of <b>",
        rf"(?:{ASK}|express )?<a> as an? {_PERCENT} of <b>",
    ],
    "({a} / {b})": [rf"(?:{ASK}|express )?<a> out of <b>"],
    "{a} / {p}": [
        "<a> is <p> of what(?: number)?",
        "<p> of what(?: number)? (?:is|equals) <a>",
        rf"(?:if )?<p> of a number is <a>[.,] {ASK}(?:the|that) number",
    ],
    "{a} * (1 + {p})": [
        rf"{ASK}?<a> {_UP} by <p>",
        r"(?:increase|raise|mark up) <a> by <p>",
        rf"what (?:number results|is the result) (?:when|if) <a> is {_UP} by <p>",
        r"add <p> to <a>",
        rf"(?:{ASK}|what number is )?<p> (?:more|greater) than <a>",
        rf"{ASK}?(?:the (?:total|price|cost) of )?<a> (?:plus|with|after) (?:an? )?<p> (?:tip|tax"
        r"|sales tax|vat|increase|markup|raise)",
        rf"{_COSTS}(?: and|\. it)? is {_UP} by <p>[.,] {ASK}{_NEW}",
        rf"{_COSTS},? plus <p> (?:tax|sales tax|vat)[.,] {ASK}the (?:total|final)(?: price| cost)?",
    ],
    "{a} * (1 - {p})": [
        rf"{ASK}?<a> {_DOWN} by <p>",
        r"(?:decrease|reduce|discount) <a> by <p>",
        rf"what (?:number results|is the result) (?:when|if) <a> is {_DOWN} by <p>",
        rf"(?:{ASK}|what number is )?<p> (?:less than|off(?: of)?) <a>",
        rf"{ASK}?(?:the (?:price|cost) of )?<a> (?:with|after) (?:an? )?<p> (?:discount|decrease"
        r"|reduction)",
        rf"{_COSTS}(?: and|\. it)? is {_OFF}[.,] {ASK}{_NEW}",
        rf"an? <a> [a-z]+ is {_OFF}[.,] {ASK}{_NEW}",
    ],
    "{a} / (1 - {p})": [
        rf"after an? <p> (?:discount|decrease|reduction),? {_COSTS}[.,] {ASK}{_OLD}",
        rf"{_COSTS} after an? <p> (?:discount|decrease|reduction)[.,] {ASK}{_OLD}",
    ],
    "{a} / (1 + {p})": [
        rf"after an? <p> (?:increase|markup),? {_COSTS}[.,] {ASK}{_OLD}",
        rf"{_COSTS} after an? <p> (?:increase|markup)[.,] {ASK}{_OLD}",
    ],
    "({b} - {a}) / {a} as a percentage": [
        rf"{ASK}?(?:the )?{_PERCENT} (?:of )?(?:change|increase) from <a> to <b>",
        rf"(?:if )?{_CHANGE}(?:{_UP}|changes|changed) from <a> to <b>[.,] {ASK}the {_PERCENT} "
        r"(?:of )?(?:change|increase)",
        rf"<b> is what {_PERCENT} (?:more|greater) than <a>",
        rf"what {_PERCENT} (?:more|greater) is <b> than <a>",
    ],
    "({a} - {b}) / {a} as a percentage": [
        rf"{ASK}?(?:the )?{_PERCENT} (?:of )?(?:decrease|reduction|discount) from <a> to <b>",
        rf"(?:if )?{_CHANGE}{_DOWN} from <a> to <b>[.,] {ASK}the {_PERCENT} (?:of )?(?:decrease"
        r"|reduction|discount)",
        rf"<b> is what {_PERCENT} less than <a>",
        rf"what {_PERCENT} less is <b> than <a>",
    ],
    "{a} * (1 - {p})^{n}": [rf"{_WORTH} (?:depreciates|loses value) {_YEARLY}"],
    "{a} * (1 + {p})^{n}": [rf"{_WORTH} (?:appreciates|increases in value) {_YEARLY}"],
}


def translate(story: str) -> str | None:
    story = story.lower()
    for formula, patterns in _PERCENTAGES.items():
        for pattern in patterns:
            pattern = re.sub("<([ab])>", lambda m: rf"¤?(?P<{m[1]}>{NUMBER})(?: dollars)?", pattern)
            pattern = pattern.replace("<p>", f"(?P<p>{NUMBER})%")
            if found := re.fullmatch(pattern, story):
                values = {name: plain_number(text) for name, text in found.groupdict().items()}
                written = formula.format_map(values | {"p": f"{values.get('p')}%"})
                if not _makes_sense(formula, values, story):
                    return None
                priced = not written.endswith("percentage") and ("¤" in story or "/" not in written)
                return written + " as a decimal" * priced
    return _equation(story)


def _makes_sense(formula: str, values: dict[str, str], story: str) -> bool:
    sizes = {name: size_of(text) for name, text in values.items()}
    if "(1 - {p})" in formula:
        return 0 <= sizes["p"] <= 100
    if ") / {a}" not in formula:
        return True
    rise = sizes["b"] - sizes["a"]
    if formula.startswith("({a}"):
        return sizes["a"] >= 0 >= rise
    # A change from a negative amount has no agreed sign.
    return sizes["a"] >= 0 and (rise >= 0 or not re.search(f"{_UP}|more|greater", story))


def _equation(story: str) -> str | None:
    """ "25% of a number is the same as 20% of 30. What is the number?" """
    share = rf"(?:{NUMBER}% of )*(?:{NUMBER}|(?:a|the|that)(?: same| certain)? number|[a-z])"
    found = re.fullmatch(
        rf"(?:if )?({share}) (?:is(?: the same as| equal to)?|equals) ({share})[.,] {ASK}"
        rf"(?:the value of )?({share})",
        story,
    )
    if not found or "%" not in found[1] + found[2]:
        return None
    parts = [
        [re.sub(".*number", "?", factor) for factor in side.split("% of ")]
        for side in found.groups()
    ]
    unknowns = {side[-1] for side in parts if not side[-1][-1].isdigit()}
    if unknowns != {parts[2][-1]}:
        return None
    products = [
        " * ".join(
            [
                *(f"{plain_number(p)}%" for p in shares),
                "x" if last in unknowns else plain_number(last),
            ]
        )
        for *shares, last in parts
    ]
    return "given {} = {}\nfind the value of {}".format(*products)
