import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.core.errors import InputError
from quod.drawing import save, to_svg, to_text
from quod.drawing.graph_layout import positions
from quod.drawing.labels import columns
from quod.drawing.window import Window
from tests.drawing.samples import LARGE, SMALL, branch, curve, graph, plot

MARKUP = '</text><b a="1">$\\x{$&\x1b[31m\x00'


def elements(svg, tag=None):
    found = list(ElementTree.fromstring(svg).iter())
    return [element for element in found if tag is None or element.tag.endswith("}" + tag)]


def with_text(text):
    return [
        plot(text, [curve(text, abs, -1, 1, 5)], [(text, 0, 0.5)]),
        {"kind": "grid", "title": text, "cells": [[text, ""], []]},
        {"kind": "schedule", "title": text, "header": [text], "rows": [[text, text]]},
        {"kind": "tree", "title": text, "root": branch(text, text, branch(text))},
        graph(text, 0, [(0, 1)], nodes=[{"label": text}] * 2),
    ]


@pytest.mark.parametrize("name", SMALL)
def test_svg_is_labelled_and_needs_no_style(name):
    root, *rest = elements(to_svg(SMALL[name]))
    assert root.get("role") == "img"
    assert root.get("aria-label").startswith(SMALL[name]["title"])
    assert {e.tag.split("}")[1] for e in rest} <= {"title", "rect", "text", "polyline", "polygon"}
    assert not any({"style", "id", "class"} & set(e.attrib) for e in [root, *rest])
    assert {e.get("fill") for e in rest if e.tag.endswith("text")} == {"currentColor"}


@pytest.mark.parametrize("figure", with_text(MARKUP), ids=lambda figure: figure["kind"])
def test_markup_stays_text(figure, tmp_path):
    assert any("</text><b" in (e.text or "") for e in elements(to_svg(figure), "text"))
    assert "\x1b" not in to_text(figure)
    save(figure, tmp_path / "figure.pdf")


@given(st.text(max_size=200), st.integers(20, 120))
def test_any_label_fits_the_width(text, width):
    for figure in with_text(text):
        assert all(columns(line) <= width for line in to_text(figure, width).split("\n"))
        assert elements(to_svg(figure))


@given(st.lists(st.tuples(st.floats(), st.none() | st.floats()), max_size=8))
def test_any_numbers_can_be_plotted(samples):
    line = {"label": "f", "x": [x for x, _ in samples], "y": [y for _, y in samples]}
    figure = plot("f", [line], [("", x, y or 0.0) for x, y in samples], [line])
    assert "nan" not in to_svg(figure)
    assert "└" in to_text(figure)


@pytest.mark.parametrize("name", LARGE)
def test_a_large_figure_says_what_it_leaves_out(name):
    svg, text = to_svg(LARGE[name]), to_text(LARGE[name], 80)
    assert len(svg) < 1_500_000
    assert len(text.split("\n")) < 700
    for drawn in (svg, text):
        assert "not shown" in drawn or "The top left" in drawn


def test_text_drawings():
    assert to_text(SMALL["grid"]).split("\n")[1:6:2] == [
        "┌───────┬───────┬───────┐",
        "│ 4 5 6 │ 7 8 9 │ 1 2 3 │",
        "├───────┼───────┼───────┤",
    ]
    assert to_text(SMALL["table"]).split("\n")[3:5] == ["mean        17/4", "median         4"]
    assert "│  └─ Ann is a cat [given]" in to_text(SMALL["tree"])
    assert " 0 ─ 6, 1, 5" in to_text(SMALL["graph"])
    assert to_text(SMALL["plot"]).count("●") == 3


def test_a_pole_breaks_the_curve_and_does_not_flatten_it():
    window = Window.around(SMALL["pole"])
    assert window.y.high < 10
    left, right = window.strokes(SMALL["pole"]["curves"][0])
    assert left[-1][1] == window.y.low
    assert right[0][1] == window.y.high


def test_a_path_is_laid_out_in_order():
    order = [3, 0, 4, 1, 5, 2]
    points = positions(6, list(pairwise(order)))
    across = [points[node].real for node in order]
    assert across in (sorted(across), sorted(across, reverse=True))


@pytest.mark.parametrize("name", ["plot", "board", "directed", "schedule", "tree"])
def test_each_format_is_written(name, tmp_path):
    for suffix, start in {"svg": b"<svg", "PNG": b"\x89PNG", "pdf": b"%PDF"}.items():
        save(SMALL[name], tmp_path / f"figure.{suffix}")
        assert (tmp_path / f"figure.{suffix}").read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.gif", "must end in"), ("absent/a.svg", "does not exist"), ("folder.png", "is a folder")],
)
def test_a_bad_destination_is_explained(name, cause, tmp_path):
    (tmp_path / "folder.png").mkdir()
    with pytest.raises(InputError, match=cause):
        save(SMALL["plot"], tmp_path / name)


def test_importing_loads_no_heavy_library():
    script = "import sys, quod.drawing; print({'matplotlib', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
