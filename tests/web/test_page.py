"""The workbench in a real Chromium."""

import json
import re
import shutil
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from quod.core.limits import MAX_PROBLEM_CHARACTERS
from tests.models.servers import Fail, Say
from tests.web.serving import ENDLESS, STORY, Server, baker, has_ended, until

AXE = (Path(__file__).parent / "vendor" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script><b>bold</b>'
PATIENCE = 120_000


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def tab(browser):
    permissions = ["clipboard-read", "clipboard-write"]
    tab = browser.new_context(reduced_motion="reduce", permissions=permissions).new_page()
    tab.set_default_timeout(PATIENCE)
    tab.faults, tab.fetched = [], []
    tab.on("pageerror", lambda error: tab.faults.append(str(error)))
    tab.on("console", lambda line: "Content Security" in line.text and tab.faults.append(line.text))
    tab.on("request", lambda request: tab.fetched.append(request.url))
    return tab


@pytest.fixture
def page(tab, server):
    """An empty workbench. It must raise no error, and fetch only from loopback."""
    tab.faults.clear()
    tab.set_viewport_size({"width": 1100, "height": 800})
    tab.emulate_media(color_scheme="light")
    tab.goto(server.url)
    expect(tab.locator("#model-chip")).to_be_visible()
    yield tab
    tab.evaluate("localStorage.clear()")
    assert tab.faults == []
    assert [url for url in tab.fetched if not re.match(r"(blob:)?http://127.0.0.1:", url)] == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def solve(page, problem):
    page.get_by_label("Problem", exact=True).fill(problem)
    page.keyboard.press("Control+Enter")


def expect_answer(page, answer, evidence):
    expect(page.locator("#answer .value")).to_have_attribute("data-answer", answer)
    expect(page.locator(".evidence-name")).to_have_text(evidence)


def choose(page, model, key=""):
    press(page, "Settings")
    page.get_by_label("Provider").select_option("compatible")
    page.get_by_label("API key").fill(key)
    page.get_by_label("Address").fill(model.choice["base_url"])
    page.keyboard.press("Tab")
    page.get_by_label("Model", exact=True).select_option("scripted")


def expect_accessible(page):
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE} }} }}")
    # axe cannot work out a contrast over a gradient, and would pass it unseen.
    page.evaluate("document.querySelector('.aurora').hidden = true")
    report = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
    assert "color-contrast" in [rule["id"] for rule in report["passes"]]
    assert [(v["id"], v["nodes"][0]["html"]) for v in report["violations"]] == []


def test_an_equation_by_keyboard(page):
    expect_accessible(page)
    page.keyboard.type("solve 4x^2 = 17x")
    expect(page.locator("#preview annotation")).to_have_text("\\displaystyle 4 x^{2} = 17 x")
    page.keyboard.press("Enter")
    expect_answer(page, "{0, 17/4}", "Checked")
    expect(page.locator("#answer .mfrac")).to_be_visible()
    expect(page.locator("#steps .katex").first).to_be_visible()
    expect(page.locator("#figure svg polyline").last).to_be_attached()
    expect(page.locator(".stage.by-rules[data-state=done]")).to_have_count(3)
    page.locator(".node[aria-pressed=true]").press("ArrowUp")
    expect(page.locator("#inspector")).to_contain_text(
        re.compile(r"Tool\s*algebra\s*Input\s*solve 4x\^2 = 17x.*Checks.*passed", re.S)
    )
    expect_accessible(page)

    press(page, "Copy LaTeX")
    assert r"\frac{17}{4}" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_text("Export").click()
    with page.expect_download() as saved:
        press(page, "Trace as JSON")
    assert len(json.loads(saved.value.path().read_text())["trace"]) == 3

    press(page, "Focus")
    for hidden in ("#steps", "#graph", "#stages", "#open-history"):
        expect(page.locator(hidden)).to_be_hidden()
    expect(page.locator("#answer .value")).to_be_visible()


def test_a_word_problem_with_a_repair(page, model):
    page.emulate_media(color_scheme="dark")
    choose(page, model, key="sk-browser")
    expect(page.locator("#key-note")).to_have_text(
        "Keys stay in the browser's storage and travel with each request; "
        "the server passes them to the provider and keeps nothing."
    )
    press(page, "Test connection")
    expect(page.locator("#test-report")).to_contain_text("Connected: compatible/scripted")
    expect_accessible(page)
    press(page, "Done")
    solve(page, STORY)
    expect_answer(page, "58", "Corroborated")
    assert {call.headers["authorization"] for call in model.calls} == {"Bearer sk-browser"}
    colour = "element => getComputedStyle(element).color"
    repair, execute = (page.locator(f".stage[data-stage={s}]") for s in ("repair", "execute"))
    assert repair.evaluate(colour) != execute.evaluate(colour)
    page.locator(".node.failed[data-stage=execute]").click()
    expect(page.locator("#inspector")).to_contain_text("NameError")

    page.reload()  # from the history now
    expect(page.locator("#fold-repairs .fold-body")).to_be_hidden()
    folded = {
        "reasoning": "Count all the rolls first",
        "hints": "No hints",
        "programs": "baked = 7 * 9",
        "repairs": "name 'baked' is not defined",
        "log": "vote",
    }
    for name, text in folded.items():
        page.locator(f"#fold-{name} summary").click()
        expect(page.locator(f"#fold-{name}")).to_contain_text(text, use_inner_text=True)
    expect(page.locator("#fold-reasoning strong")).to_have_text("keeps")
    expect(page.locator("#fold-reasoning .katex")).to_have_count(2)
    expect_accessible(page)


def test_a_puzzle_and_its_picture_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    overflow = "document.documentElement.scrollWidth - innerWidth"
    assert page.evaluate(overflow) <= 0
    page.get_by_role("button", name="8 queens").click()
    expect(page.locator("#answer").get_by_role("img")).to_be_visible()
    expect(page.locator("#answer svg text", has_text=re.compile("^[Q♛]"))).to_have_count(8)
    assert page.evaluate(overflow) <= 0

    solve(page, "2^300")  # cut off at the edge, it would read as another number
    expect_answer(page, str(2**300), "Checked")
    assert page.locator("#answer .value").evaluate("e => e.scrollWidth - e.clientWidth") <= 4


def test_an_edited_reading_runs_with_no_model(page, model):
    choose(page, model)
    press(page, "Done")
    solve(page, "What is the derivative of x^3?")
    expect_answer(page, "3*x^2", "Checked")
    reading = page.get_by_label("Reading", exact=True)
    reading.fill(STORY)
    press(page, "Run again")
    expect(page.locator("#reading [role=alert]")).to_contain_text("No rule reads this")
    expect(reading).to_have_value(STORY)
    reading.fill("differentiate x^4")
    press(page, "Run again")
    expect_answer(page, "4*x^3", "Checked")
    expect(page.locator("#answer h2")).to_have_text("Answer to your edited reading")
    assert model.calls == []


def test_checking_marks_the_faulty_line_and_holds_back_the_solution(page):
    page.get_by_label("Check my work").check()
    page.get_by_label("Your answer").fill("2x + 3 = 11\n2x = 14\nx = 7")
    solve(page, "solve 2x + 3 = 11")
    expect(page.locator(".working .faulty annotation")).to_contain_text("2 x = 14")
    expect(page.locator("#answer")).to_be_hidden()
    press(page, "Show Quod’s solution")
    expect_answer(page, "4", "Checked")


def test_stop_ends_the_model_and_the_solver(page, server, model):
    model.script = [Say(thought="Seven trays, so", fault="hang")]
    choose(page, model)
    press(page, "Done")
    solve(page, STORY)
    expect(page.locator("#fold-reasoning summary")).to_contain_text("Seven trays, so")
    expect(page.locator(".stage.by-model[data-state=running]").first).to_be_visible()
    press(page, "Stop")
    expect(page.locator("#answer")).to_contain_text("Stopped")
    assert model.hung_up.wait(60)
    until(server.idle)

    solve(page, ENDLESS)
    expect(page.locator(".stage[data-stage=execute]")).to_have_attribute("data-state", "running")
    solvers = server.processes()
    page.keyboard.press("Escape")
    until(server.idle)
    assert solvers - server.processes()


def test_a_providers_error_says_what_to_change(page, model):
    model.script = [Fail(401, {"error": {"message": "Incorrect key"}})]
    choose(page, model, key="sk-wrong")
    press(page, "Done")
    solve(page, STORY)
    expect(page.locator("#answer")).to_contain_text("refused the key")
    press(page, "Open settings")
    expect(page.get_by_label("API key")).to_have_value("sk-wrong")


def test_a_first_download_shows_its_progress(page, server):
    press(page, "Settings")
    page.get_by_label("Model", exact=True).select_option(label="Another…")
    page.get_by_label("Name of another model").fill("someone/tiny")
    press(page, "Download and test")
    expect(page.locator("#test-report")).to_contain_text(re.compile(r"m-Q4_K_M.gguf\d of 6 MB"))
    expect(page.locator("#test-report progress")).to_be_visible()
    press(page, "Stop the test")
    until(server.idle)


def test_a_paste_past_the_limit_is_refused_before_it_is_laid_out(page):
    page.evaluate("navigator.clipboard.writeText('1+'.repeat(1_000_001))")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#answer")).to_contain_text(f"the limit is {MAX_PROBLEM_CHARACTERS:,}")
    expect(page.get_by_label("Problem", exact=True)).to_have_value("")


def test_markup_stays_text(page, model):
    links = "[link](javascript:alert(1)) ![picture](/x.png) $\\href{javascript:1}{y}$ 2*3*4"
    prose = baker(f"{MARKUP}\n\n{links}\n\n<div>\n\nShe keeps \\boxed{{58}}.")
    program = Say(f"```python\nfinal_result = {MARKUP!r} + 1\n```", thought=MARKUP)
    model.script = [lambda seen: program if "Python program" in str(seen.body) else prose(seen)]
    choose(page, model)
    page.get_by_label("Effort").select_option("low")
    press(page, "Done")
    solve(page, f"{STORY} {MARKUP} $x^2$")
    expect_answer(page, "58", "Unchecked")
    expect(page.locator("#preview")).to_contain_text(MARKUP)
    for text in (MARKUP, "[link](javascript:alert(1)) ![picture](/x.png)", "2*3*4", "<div>"):
        expect(page.locator("#steps")).to_contain_text(text)
    expect(page.locator("#fold-reasoning .thought").first).to_be_attached()
    expect(page.locator("#fold-programs")).to_contain_text(MARKUP)
    press(page, "History")
    expect(page.locator(".past").first).to_contain_text(MARKUP)
    assert page.locator("main, dialog").locator("img, script, b, a").count() == 0
    assert page.evaluate("window.ran") is None


def test_history_after_a_shared_server_is_killed(page, tmp_path):
    token = "a-token-for-the-tests"
    own = Server(tmp_path, "--no-model", QUOD_TOKEN=token)
    with own:
        page.goto(own.url)
        page.get_by_label("Access token").fill(token)
        page.keyboard.press("Enter")
        expect(page.locator("#model-chip")).to_have_text("Rules only")
        for problem, answer in (("solve 3x = 1", "1/3"), ("solve x^2 < 9", "(-3, 3)")):
            solve(page, problem)
            expect_answer(page, answer, "Checked")
        press(page, "Mark right")
        expect(page.get_by_role("button", name="Mark right", pressed=True)).to_be_visible()
        before = page.locator("#run").inner_text()
        solve(page, ENDLESS)
        expect(page.locator(".stage[data-stage=execute]")).to_have_attribute(
            "data-state", "running"
        )
        family = psutil.Process(own.process.pid).children(recursive=True)
        own.process.kill()
        until(lambda: all(map(has_ended, family)))
    expect(page.locator("#answer")).to_contain_text("server does not answer")
    expect(page.get_by_label("Problem", exact=True)).to_have_value(ENDLESS)
    with own:
        page.goto(own.url)
        press(page, "History")
        expect(page.locator(".past")).to_have_count(2)
        page.keyboard.type("x^2")
        expect(page.locator(".past")).to_have_count(1)
        expect(page.locator(".past")).to_contain_text("marked right")
        expect_accessible(page)
        page.locator(".past").click()
        expect_answer(page, "(-3, 3)", "Checked")
        assert page.locator("#run").inner_text() == before
        press(page, "Delete from history")
        press(page, "Delete? Press again to confirm")
        expect(page.locator("#welcome")).to_be_visible()
        kept = own.client.get("/api/history", headers={"authorization": f"Bearer {token}"}).json()
        assert [entry["answer"] for entry in kept] == ["1/3"]
