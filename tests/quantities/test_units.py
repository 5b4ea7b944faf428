import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.core.errors import InputError
from quod.tools.quantities import TOOL, arithmetic, operations, verify
from quod.tools.quantities.catalogue import PRODUCTS, all_units, find_unit
from quod.tools.quantities.constants import CONSTANTS
from quod.tools.quantities.english import plain_units
from quod.tools.quantities.phrases import read_unit
from quod.tools.quantities.units import base_units, combined, single, unit_text
from tests.quantities.running import context, run, shown

UNITS = [*all_units(), *map(find_unit, ["km", "µF", "MiB", "kcal", "hPa", "mL", "Gbit", "keV"])]


@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.singular)
def test_every_unit_agrees_with_pint(unit):
    target = unit_text(base_units(unit.dimension)) or "rad"
    result = run(f"7 {unit.symbol} to {target}").result
    assert result.evidence == "checked", result.reason
    assert read_unit(unit.plural) == read_unit(unit.singular) == single(unit.symbol)


@pytest.mark.parametrize("constant", CONSTANTS.values(), ids=lambda constant: constant.name)
def test_every_constant_agrees_with_pint(constant):
    for spelling in (constant.name, *constant.spellings):
        result = run(spelling).result
        assert result.evidence == "checked", result.reason
        assert float(result.answer) == pytest.approx(float(constant.value), rel=1e-9, abs=0)


def test_abbreviated_products_are_units():
    assert all(map(read_unit, PRODUCTS))


@given(
    st.lists(st.tuples(st.sampled_from(UNITS), st.fractions(-3, 3, max_denominator=2)), max_size=4)
)
def test_a_written_unit_reads_back(factors):
    powers = combined((unit, power) for unit, power in factors if not unit.zero)
    if powers:
        assert dict(read_unit(unit_text(powers))) == dict(powers)


def test_the_units_of_a_physics_book_are_read(shared):
    records = json.loads((shared / "data/scibench/fund.json").read_text())
    units = {re.sub(r"^10\^\{?-?\d+\}? ?", "", plain_units(r["unit"])) for r in records}
    unread = {unit for unit in units if unit and not read_unit(unit)}
    assert unread == {"e", "electrons;", r"N \hat{ i}"}


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ("5 m + 3 s", "Cannot add metres (length) and seconds (time)."),
        ("2 kg - 4", "Cannot subtract a plain number from kilograms (mass)."),
        ("5 kg in litres", "Cannot convert kilograms (mass) to litres (volume)."),
        ("3 km > 2 hours", "Cannot compare kilometres (length) with hours (time)."),
        ("sin(3 km)", "must be a plain number"),
        ("2^(3 kg)", "An exponent must be a plain number"),
        ("2 kg * 4186 J/(kg K) * 30 °C", "Write Δ°C for a change"),
        ("round(5.3 km)", "depends on the unit"),
        ("5 km / 0 h", "Division by zero"),
        ("2 * 3000 rpm in Hz", "ambiguous"),
        ("100 cm in inches and feet", "larger unit first"),
        ("9^9^9^9 m in km", "limit"),
        ("(2 km)^1000", "limited to 100"),
        ("apples = 5\ntotal = aples + 2", "Line 2 (total): aples is not a unit"),
        ("apples = 5\n\ntotal = apples / 0", "Line 3 (total): The value is undefined"),
        ("length = 5 m\nwrong = length + 2 s", "Line 2 (wrong): Cannot add metres"),
        ("apples = (5\ntotal = 1", "Line 1 (apples): Unbalanced"),
        ("total = 1\n" * 501, "limited to 500 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(problem, message):
    result = run(problem).result
    assert result.outcome == "invalid"
    assert message in result.reason


def test_a_line_with_several_values_cannot_be_calculated_with():
    result = run("roots = solve x^2 = 4\ndouble = roots * 2").result
    assert result.outcome == "unsolved"
    assert "Line 2 (double): roots has several values" in result.reason


@pytest.mark.parametrize(
    ("problem", "assumption"),
    [
        ("2 m + 3 m", "m means metres."),
        ("3 gallons in litres", "US"),
        ("2 years in days", "365 days"),
        ("5 kg * g", "g is standard gravity"),
        ("angle = 30\nheight = 10 * sin(angle)", "write 30° for degrees"),
        ("1/2 km in m", "(1/2) km"),
        ("load = 2 t + 300 kg", "t means tonnes."),
    ],
)
def test_a_guess_is_stated(problem, assumption):
    assert any(assumption in note for note in run(problem).result.assumptions)


@pytest.mark.parametrize("name", ["min", "sum", "in", "days", "cost", "pi", "tank", "mod", "ans"])
def test_any_word_is_a_name(name):
    assert run(f"{name} = 3 * 4\nanswer = 2 * {name} + {name} / 4").result.answer == "27"


def test_each_line_is_a_step_that_needs_the_names_it_uses():
    within = context()
    sheet = "# Closing speed\nspeed = 60 km/h + 40 km/h\ngap = 200 km\ngap / speed  # time to meet"
    result = run(sheet, within=within).result
    speed, gap, last = (step for step in within.tracer.steps if step.tool == "calculator")
    assert (speed.why, last.why, last.output) == ("Closing speed.", "Time to meet.", "2 h")
    assert gap.why == "Take 200 km as gap."
    assert last.needs == [gap.id, speed.id]
    assert result.steps[2].text == "Time to meet: gap / speed = 200 km / (100 km/h) = 2 h"


def test_names_carry_over_and_the_reading_stands_alone():
    names = {}
    for problem in ("speed = 10 m / 3 s", "speed * 6 s", "ans in cm"):
        found = run(problem, within=context(names))
        names |= found.solution.names
        assert shown(run(found.result.reading).result) == shown(found.result)
    assert shown(found.result) == "2000 cm"
    assert run("ans * 2", within=context({"ans": "5*m"})) is None


@pytest.mark.parametrize(
    "problem",
    [
        "3 miles in km",
        "solve 2 km * x = 6 m^2",
        "5 ft in m to 2 decimal places",
        "a = 2 km\nb = a / 1 m\nb + 1",
    ],
)
def test_a_wrong_conversion_factor_fails_the_check(problem, monkeypatch):
    size_of = arithmetic.size_of
    monkeypatch.setattr(arithmetic, "size_of", lambda powers: size_of(powers) ** 2)
    result = run(problem).result
    assert result.outcome == "unsolved"
    assert "failed its check" in result.reason


@pytest.mark.parametrize("change", [{"text": "3"}, {"text": "2.0000000001"}, {"unit": "km"}])
def test_a_corrupted_claim_fails_the_check(change):
    found = run("200 km / 100 km/h")
    claim = found.solution.value[-1].claim
    value, unit = claim.parts[0]
    unit = single(change["unit"]) if "unit" in change else unit
    claim.parts = [(replace(value, text=change.get("text", value.text)), unit)]
    assert TOOL.check(found.task, found.solution, context())[-1].status == "failed"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("7/3 h", "right"), ("140 minutes", "right"), ("2.33 h", "right"), ("2 h", "undecided"),
     ("2.35 h", "wrong"), ("7/3 km", "wrong")],
)  # fmt: skip
def test_an_answer_is_judged_in_its_own_unit(answer, verdict):
    found = run("140 km / 60 km/h")
    assert TOOL.judge(found.task, found.solution, answer, context()).verdict == verdict


def test_a_wrong_unit_for_an_unknown_fails_the_check(monkeypatch):
    monkeypatch.setattr(operations, "_unknown_dimension", lambda _: find_unit("kg").dimension)
    monkeypatch.setattr(operations, "_dimension", lambda *_: None)
    result = run("solve 5 km/h * t = 10 km").result
    assert "failed its check. The dimensions do not agree" in result.reason


def test_a_product_of_names_is_typeset_with_a_dot():
    step = run("speed = 2 m/s\ntime = 3 s\nspeed * time").result.steps[-1]
    assert step.latex.startswith(r"\mathrm{speed} \cdot \mathrm{time} = ")


PIECES = [
    "0", "1", "2.5", "-3", "1/2", "10^3", "m", "km", "s", "h", "°C", "°F", "K", "in", "to", "per",
    "ft", "g", "c", "square", "total", "x", "ans", "pi", "+", "-", "*", "/", "^", "(", ")", "=",
    "#", ",", "%", "$", ";", "and", "sqrt(", "min(", "convert", "\n", "\\text{", "}", "²",
]  # fmt: skip


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join),
    st.sampled_from(["", "total = ", "3 km "]),
)
def test_no_text_crashes_and_a_reading_gives_the_same_answer(text, start):
    found = run(start + text)
    assert not found or not any(check.status == "failed" for check in found.result.checks)
    if found and found.result.answered:
        assert shown(run(found.result.reading).result) == shown(found.result)


@given(st.text(st.characters(max_codepoint=0x2200), max_size=60))
def test_any_characters_are_read_declined_or_refused(text):
    try:
        task = TOOL.read(f"2 km {text}", context())
    except InputError as error:
        assert str(error)
    else:
        assert task is None or task.reading


def test_pint_loads_only_for_units():
    script = (
        "import sys; from tests.quantities.running import run\n"
        "run('solve 2m + 3 = 9'); print('sympy' in sys.modules)\n"
        "run('left = 16 - 3\\nleft * $2'); print('pint' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False"] * 2
    )


@pytest.mark.parametrize(
    ("problem", "answer", "verdict"),
    [
        ("100 miles in m", "161000 m", "right"),
        ("100 miles in m", "1.61 x 10^5 m", "right"),
        ("100 miles in m", "160000 m", "wrong"),
        ("5 km in miles", "about 3.11 miles", "right"),
        ("5 km in miles to 1 decimal place", "3.107 mi", "undecided"),
        ("100 °C in °F", "212 F", "right"),
        ("100 °C in °F", "212 degrees", "right"),
        ("100 °C in °F", "212 C", "wrong"),
        ("2 km + 500 m", "2500", "undecided"),
        ("2 km + 500 m", "2400", "wrong"),
    ],
)
def test_an_answer_is_judged_as_people_write_it(problem, answer, verdict):
    found = run(problem)
    assert TOOL.judge(found.task, found.solution, answer, context()).verdict == verdict


def test_a_damaged_cache_of_definitions_is_dropped(quod_home):
    verify._registry.__wrapped__()
    cached = list((quod_home / "cache" / "pint").glob("*.pickle"))
    for file in cached:
        file.write_bytes(file.read_bytes()[:100])
    assert cached
    assert verify._registry.__wrapped__().Quantity(1, "foot").to("inch").magnitude == 12
    assert not any(file.exists() for file in cached)
