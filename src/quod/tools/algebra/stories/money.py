"""Percentages and interest, as arithmetic that the algebra tool evaluates and checks."""

import re

from quod.tools.algebra.stories.wording import ASK, NUMBER, plain_number

_PERCENT = "percent(?:age)?"
_UP = r"(?:increased?|raised?|marked up|grows?|rises?|rose|goes up|went up|increases)"
_DOWN = r"(?:decreased?|reduced?|discounted|marked down|lowered|falls?|fell|drops?|dropped|decreases|goes down|went down)"
_THING = r"(?:an?|the) [a-z]+(?: of [a-z]+)?"
_NEW = r"the (?:new|final|sale|discounted|resulting) (?:price|value|cost|amount|number)"
_OLD = r"(?:the|its) original (?:price|value|cost|amount|number)"
_COSTS = rf"(?:if )?{_THING} (?:costs?|is priced at|sells for|priced at|costing|that costs) <a>"
_OFF = rf"(?:{_DOWN} (?:by )?|(?:on sale (?:for|at) )?(?=\S+ off))<p>(?: off)?"
_CHANGE = rf"(?:the price|{_THING}|the (?:price|population|value) of {_THING}) (?:is |was )?"
# <a> and <b> are amounts, and <p> a percentage.
_PERCENTAGES = {
    "{p} * {a}": [
        rf"{ASK}?<p> of <a>",
        rf"(?:{ASK}|how much is )?(?:an? |the )?<p> (?:tip|tax|sales tax|vat|commission) (?:on|for|of) (?:an? )?<a>(?: bill| meal| purchase| sale)?",
    ],
    "{a} / {b} as a percentage": [
        rf"<a> is what {_PERCENT} of <b>",
        rf"what {_PERCENT} of <b> is <a>",
        rf"what {_PERCENT} is <a> (?:out )?of <b>",
        rf"(?:{ASK}|express )?<a> (?:as an? {_PERCENT} of|out of) <b>",
    ],
    "{a} / {p}": [
        "<a> is <p> of what(?: number)?",
        "<p> of what(?: number)? (?:is|equals) <a>",
        rf"(?:if )?<p> of a number is <a>[.,] {ASK}(?:the|that) number",
    ],
    "{a} * (1 + {p})": [
        rf"{ASK}?<a> {_UP} by <p>",
        r"(?:increase|raise|mark up) <a> by <p>",
        r"add <p> to <a>",
        rf"(?:{ASK}|what number is )?<p> (?:more|greater) than <a>",
        rf"{ASK}?(?:the (?:total|price|cost) of )?<a> (?:plus|with|after) (?:an? )?<p> (?:tip|tax|sales tax|vat|increase|markup|raise)",
        rf"{_COSTS}(?: and|\. it)? is {_UP} by <p>[.,] {ASK}{_NEW}",
    ],
    "{a} * (1 - {p})": [
        rf"{ASK}?<a> {_DOWN} by <p>",
        r"(?:decrease|reduce|discount) <a> by <p>",
        rf"(?:{ASK}|what number is )?<p> (?:less than|off(?: of)?) <a>",
        rf"{ASK}?(?:the (?:price|cost) of )?<a> (?:with|after) (?:an? )?<p> (?:discount|decrease|reduction)",
        rf"{_COSTS}(?: and|\. it)? is {_OFF}[.,] {ASK}{_NEW}",
        rf"an? <a> [a-z]+ is {_OFF}[.,] {ASK}{_NEW}",
    ],
    "{a} / (1 - {p})": [
        rf"after an? <p> (?:discount|decrease|reduction), {_COSTS}[.,] {ASK}{_OLD}",
        rf"{_COSTS} after an? <p> (?:discount|decrease|reduction)[.,] {ASK}{_OLD}",
    ],
    "{a} / (1 + {p})": [
        rf"after an? <p> (?:increase|markup), {_COSTS}[.,] {ASK}{_OLD}",
        rf"{_COSTS} after an? <p> (?:increase|markup)[.,] {ASK}{_OLD}",
    ],
    "({b} - {a}) / {a} as a percentage": [
        rf"{ASK}?(?:the )?{_PERCENT} (?:of )?(?:change|increase) from <a> to <b>",
        rf"(?:if )?{_CHANGE}(?:{_UP}|changes|changed) from <a> to <b>[.,] {ASK}the {_PERCENT} (?:of )?(?:change|increase)",
        rf"<b> is what {_PERCENT} (?:more|greater) than <a>",
    ],
    "({a} - {b}) / {a} as a percentage": [
        rf"{ASK}?(?:the )?{_PERCENT} (?:of )?(?:decrease|reduction|discount) from <a> to <b>",
        rf"(?:if )?{_CHANGE}{_DOWN} from <a> to <b>[.,] {ASK}the {_PERCENT} (?:of )?(?:decrease|reduction|discount)",
        rf"<b> is what {_PERCENT} less than <a>",
    ],
}
_PERIODS = {
    "annually": 1, "yearly": 1, "semiannually": 2, "semi-annually": 2, "half-yearly": 2,
    "quarterly": 4, "monthly": 12, "weekly": 52, "daily": 365, "continuously": 0,
}  # fmt: skip
_FACTS = {
    "rate": rf"({NUMBER})%(?: (?:per (?:year|annum)|a year|p\.a\.?|apr))?",
    "time": rf"({NUMBER})[ -](year|month)s?",
    "period": rf"compounded ({'|'.join(_PERIODS)})",
    "principal": rf"¤?({NUMBER})(?: dollars)?",
}
_ASKED = {
    "payment": r"monthly (?:re)?payments?",
    "interest": r"^(?:(?:simple|compound|total) )?interest\b|how much (?:(?:simple|compound) )?interest"
    rf"|{ASK}the (?:(?:simple|compound|total) )?interest(?! rate)",
    "amount": r"(?:future|final|total|accumulated) (?:value|amount|balance)|(?:the|its) (?:value|amount|balance)"
    r"|how much (?:money )?(?:will|would) (?:\w+ ){1,2}?(?:be worth|have|grow to)|how much (?:money )?will be",
}
# Words that join those facts without changing the sum.
_JOINING = frozenset(
    "what is will be find calculate compute determine the a an of on at for after over in into if"
    " and with that it you i invest invests invested deposit deposits deposited put borrow borrowed"
    " is are earn earns earned earning pays paying account savings bank investment loan mortgage"
    " principal annual interest rate simple compound end worth grow to there".split()
)


def translate(story: str) -> str | None:
    story = story.lower()
    return _percentage(story) or _interest(story)


def _percentage(story: str) -> str | None:
    for formula, patterns in _PERCENTAGES.items():
        for pattern in patterns:
            pattern = re.sub("<([ab])>", lambda m: rf"¤?(?P<{m[1]}>{NUMBER})(?: dollars)?", pattern)
            pattern = pattern.replace("<p>", f"(?P<p>{NUMBER})%")
            if " out of " in story and "percent" not in story and "{b}" in formula:
                continue
            if found := re.fullmatch(pattern, story):
                values = {name: plain_number(text) for name, text in found.groupdict().items()}
                written = formula.format_map(values | {"p": f"{values.get('p')}%"})
                priced = "¤" in story and not written.endswith("percentage")
                return written + " as a decimal" * priced
    return None


def _interest(story: str) -> str | None:
    asked = [name for name, pattern in _ASKED.items() if re.search(pattern, story)]
    if len(asked) != 1:
        return None
    rest, facts = re.sub(_ASKED[asked[0]], " ", story), {}
    for name, pattern in _FACTS.items():
        if found := re.search(pattern, rest):
            facts[name], rest = found, f"{rest[: found.start()]} {rest[found.end() :]}"
    if (
        not {"rate", "time", "principal"} <= set(facts)
        or not set(re.findall(r"[^\s,.?]+", rest)) <= _JOINING
    ):
        return None
    principal, rate = plain_number(facts["principal"][1]), f"{plain_number(facts['rate'][1])}%"
    years = plain_number(facts["time"][1] + "/12" * (facts["time"][2] == "month"))
    simple, compound = "simple" in story, "compound" in story
    periods = _PERIODS[facts["period"][1]] if "period" in facts else None
    if asked == ["payment"]:
        if simple or periods not in (None, 12) or not re.search("loan|mortgage|borrow", story):
            return None
        return (
            f"{principal} * ({rate}/12) / (1 - (1 + {rate}/12)^(-12*{years})) to 2 decimal places"
        )
    if simple == compound or (
        asked == ["amount"]
        and re.search("loan|mortgage|will be worth|grow to ¤", story)
        and "how much" not in story
    ):
        return None
    if simple:
        growth = f"(1 + {rate} * {years})"
    elif periods == 0:
        growth = f"e^({rate} * {years})"
    else:
        growth = (
            f"(1 + {rate}/{periods})^({periods}*{years})"
            if periods and periods > 1
            else f"(1 + {rate})^{years}"
        )
    return (
        f"{principal} * {growth}{f' - {principal}' * (asked == ['interest'])} to 2 decimal places"
    )
