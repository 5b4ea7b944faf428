"""Simple and compound interest on one sum, and the monthly payment on a loan."""

import re
from fractions import Fraction

from quod.tools.algebra.stories.wording import ASK, NUMBER, plain_number

_PERIODS = {
    "annually": 1, "yearly": 1, "semiannually": 2, "semi-annually": 2, "half-yearly": 2,
    "quarterly": 4, "monthly": 12, "weekly": 52, "daily": 365, "continuously": 0,
}  # fmt: skip
# The terms may come in any order. Each is read and taken out, and what is left must be a question.
_TERMS = {
    "rate": r",? (?:at|with|(?:that |which )?(?:pays|paying|earns|earning))"
    r"(?: an?(?: annual)?(?: (?:simple |compound )?interest)? rate of)?"
    rf" ({NUMBER})%(?: (?:per (?:year|annum)|a year|p\.a\.?|apr|annual|simple|compound"
    r"|interest)\b)*",
    "period": rf",? compounded ({'|'.join(_PERIODS)})",
    "time": r",? (?:for|after|over|in|at the end of) "
    r"(\d+(?:\.\d+|(?: \d+)?/[1-9]\d*)?) (year|month)s?",
}
_SUM = rf"¤? ?({NUMBER})(?: dollars)?"
_PUT = r"(?:invest|deposit|put)(?:s|ed)?"
_ACCOUNT = r"(?: in(?:to)? an? (?:savings |bank )?account)?"
_INVESTED = rf"(?:if )?(?:<sum> is {_PUT}|(?:you|i) {_PUT} <sum>){_ACCOUNT}"
_KIND = r"(?:(?:simple|compound|total) )?"
_ON = rf"(?:an? (?:investment|deposit|principal|sum) of )?<sum>(?: {_PUT})?{_ACCOUNT}"
_INTEREST = (
    rf"(?:{ASK}?(?:the )?(?:amount of )?|how much ){_KIND}interest(?: is| will be)?(?: earned)?"
)
_BALANCE = (
    rf"(?:{ASK}the (?:final |total |future )?(?:balance|amount|value)(?: of the investment"
    r"| in the account)?"
    r"|how much (?:money )?will (?:(?:you|i) have|(?:there )?be in the account|it be worth))"
)
_QUESTIONS = {
    "interest": [
        rf"{_INTEREST} on {_ON}",
        rf"{_INVESTED}[.,] {_INTEREST}",
        rf"{_INTEREST} {_INVESTED}",
    ],
    "balance": [
        rf"{_INVESTED}[.,] {_BALANCE}",
        rf"{_BALANCE} {_INVESTED}",
        rf"{ASK}?(?:the )?future value of {_ON}",
        rf"(?:what|how much) will {_ON} (?:be worth|grow to)",
    ],
    "payment": [
        rf"{ASK}?(?:the )?monthly (?:re)?payments? (?:on|for) an? {loan}"
        for loan in ("<sum> (?:loan|mortgage)", "(?:loan|mortgage) of <sum>")
    ],
}


def translate(story: str) -> str | None:
    rest = story = story.lower()
    terms = {}
    for name, pattern in _TERMS.items():
        if found := re.search(pattern, rest):
            terms[name], rest = found, rest[: found.start()] + rest[found.end() :]
    if "rate" not in terms or "time" not in terms:
        return None
    for asked, patterns in _QUESTIONS.items():
        for pattern in patterns:
            if found := re.fullmatch(pattern.replace("<sum>", _SUM), rest):
                principal = plain_number(next(filter(None, found.groups())))
                formula = _formula(asked, principal, terms, story)
                return formula and f"{formula} to 2 decimal places"
    return None


def _formula(asked: str, principal: str, terms: dict[str, re.Match[str]], story: str) -> str | None:
    rate = f"{plain_number(terms['rate'][1])}%"
    years = plain_number(terms["time"][1] + "/12" * (terms["time"][2] == "month"))
    periods = _PERIODS[terms["period"][1]] if "period" in terms else None
    simple = "simple" in story
    if asked == "payment":
        monthly = f"{principal} * ({rate}/12) / (1 - (1 + {rate}/12)^(-12*{years}))"
        return monthly if periods in (None, 12) and not simple else None
    if simple == ("compound" in story):
        return None
    count, unit = terms["time"].groups()
    elapsed = sum(map(Fraction, count.split())) * (periods or 1)
    if not simple and periods != 0 and elapsed % (12 if unit == "month" else 1):
        return None  # conventions differ for part of a period
    if simple:
        growth = f"(1 + {rate} * {years})"
    elif periods == 0:
        growth = f"e^({rate} * {years})"
    elif periods in (None, 1):
        growth = f"(1 + {rate})^{years}"
    else:
        growth = f"(1 + {rate}/{periods})^({periods}*{years})"
    return f"{principal} * {growth}" + f" - {principal}" * (asked == "interest")
