import datetime
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from quod.core.errors import InputError
from quod.core.tables import parse_table, read_table, stream_rows

PROBLEMS = ["solve x + y = 3, x - y = 1", "What is ½ of 8?"]
CSV = 'id,problem\n1,"solve x + y = 3, x - y = 1"\n2,What is ½ of 8?\n'


def read(text, name="in.csv", **options):
    return parse_table(text if isinstance(text, bytes) else text.encode(), name, **options)


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", CSV),
        ("in.csv", CSV.encode("utf-16")),
        ("in.csv", CSV.encode("utf-8-sig")),
        ("in.csv", CSV.replace("\n", "\r\n").encode("cp1252")),
        ("in.csv", "My homework, week 3\n\n" + CSV + ",\n\n"),
        ("in.csv", "sep=;\nID; Problem Statement\n1;{}\n;\n2;{}".format(*PROBLEMS)),
        ("in.txt", "QUESTION\tnote\n{}\ta\n{}\tb".format(*PROBLEMS)),
        ("in.csv", "problem\n{}\n{}\n".format(*PROBLEMS)),
        ("in.csv", 'Week 3\nPrompt\n"{}"\n\n{}\n'.format(*PROBLEMS)),
        ("in.txt", "{}\n\n{}\n".format(*PROBLEMS)),
        ("-", CSV),
        ("in.csv", f"```csv\n{CSV}```\n"),
        ("in.json", f"// week 3\n{json.dumps(PROBLEMS)}"),
        ("-", "\n".join(json.dumps({"Question": p}) for p in PROBLEMS)),
        ("in.json", json.dumps([{"problem": p} for p in PROBLEMS], indent=2)),
        ("in.json", json.dumps(PROBLEMS)),
        ("in.json", json.dumps({"name": "set", "problems": [{"prompt": p} for p in PROBLEMS]})),
        ("in.jsonl", "\n".join(json.dumps({"problem": p}, indent=1) for p in PROBLEMS)),
        ("in.xlsx", workbook([["Week 3"], [], [None, "Problem"], *([1, p] for p in PROBLEMS)])),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_every_way_of_saving_gives_the_same_problems(name, content):
    assert [(row.problem, row.error) for row in read(content, name).rows] == [
        (problem, None) for problem in PROBLEMS
    ]


def test_rows_keep_their_lines_and_columns():
    table = read('Title\nId,Problem\n\n7,"two\nlines"\n8,next\n')
    assert table.columns == ["Id", "Problem"]
    assert [(row.line, row.get("id"), row.problem) for row in table.rows] == [
        (4, "7", "two\nlines"),
        (6, "8", "next"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("in.csv", 'id,problem\n1,a\n2,"b\n3,"c"\n', "never closed"),
        ("in.csv", "id,problem\n1,a\n2,gcd(4, 6)\n3,c\n", "3 cells"),
        ("in.csv", "id,problem\n1,a\n2,\n3,c\n", "no problem"),
        ("in.jsonl", '\n{"problem": "a"}\n{"problem": "b\n{"problem": "c"}', "Not valid JSON"),
        ("in.jsonl", '\n{"problem": "a"}\n{"problem": "\\sqrt 2"}\n{"problem": "c"}', "backslash"),
        ("in.jsonl", '\n{"problem": "a"}\n{"problem": [1]}\n{"problem": "c"}', "must be text"),
        ("in.jsonl", '\n{"problem": "a"}\n{"problem": "\\frac12"}\n{"problem": "c"}', "backslash"),
        ("in.jsonl", '\n{"problem": "a"}\n{"problem": "\\tan(x)"}\n{"problem": "c"}', "backslash"),
        ("in.jsonl", '\n{"problem": "a"}\n{"problem": "x \\neq 0"}\n{"problem": "c"}', "backslash"),
        ("in.jsonl", '\n{"problem": "a"}\n{“problem”: “b”}\n{"problem": "c"}', "straight"),
        ("in.csv", "problem\na\n#NAME?\nc", "formula"),
        ("in.csv", "problem\na\n2-Jan\nc", "date"),
        ("in.jsonl", '\n{"problem": "a"}\n{"problem": NaN}\n{"problem": "c"}', "no problem"),
        ("in.jsonl", '\n{"problem": "a"}\n42\n{"problem": "c"}', "JSON object"),
        ("in.json", '[\n {"problem": "a"},\n {\n  "problem": b\n },\n {"problem": "c"}]', "JSON"),
        ("in.xlsx", workbook([["problem"], ["a"], [datetime.date(2026, 1, 2)], ["c"]]), "date"),
    ],
    ids=lambda value: value if len(value) < 16 else "",
)
def test_a_bad_row_does_not_stop_the_others(name, text, cause):
    first, bad, last = read(text, name).rows
    assert (first.problem, first.error, last.problem, last.error) == ("a", None, "c", None)
    assert bad.line == 3
    assert cause in bad.error


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("in.csv", "id,task\n1,2+2", "it has 'id', 'task'"),
        ("in.jsonl", '{"task": "2+2"}', "it has 'task'"),
        ("in.json", "{oops", "line 1: Not valid JSON"),
        ("in.csv", "problem,Problem\n1,2", "two columns"),
        ("in.csv", "problem\n", "no problems"),
        ("in.txt", "\n \n", "no problems"),
        ("in.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("in.xls", b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        ("in.txt", "{\\rtf1\\ansi 2+2}", "rich text"),
        ("in.pdf", "%PDF-1.4\n2+2", "a PDF"),
        ("in.txt", "1+1\n2+2\0", "NUL character on line 2"),
        ("in.jsonl", "{'problem': 'a'}\n" * 1000, "from line 1 on.*double quotes"),
        ("in.json", '{\n"problems": [\n"a"\n"b"]}', "on line 4"),
    ],
    ids=lambda value: value if len(value) < 16 else "",
)
def test_an_unreadable_file_names_the_cause(name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_streaming_gives_the_same_rows(tmp_path, encoding):
    path = tmp_path / "in.jsonl"
    path.write_bytes('{"problem": "a"}\r\n\r\n{oops\r\n{"problem": "½"}'.encode(encoding))
    rows = list(stream_rows(path, None, []))
    assert rows == read_table(path).rows
    assert [(row.line, row.problem) for row in rows] == [(1, "a"), (3, ""), (4, "½")]


def test_a_named_field():
    assert read("problem,Task\n7,2+2", problem_field="task").rows[0].problem == "2+2"


@pytest.mark.parametrize(
    "columns",
    [
        {"options": ["A) 1/2", "B) f(b)"]},
        {"Choices": {"A": "1/2", "B": "f(b)"}},
        {"choices": {"label": ["A", "B"], "text": ["1/2", "f(b)"]}},
        {"options": "a ) 1/2 , b ) f(b)"},
        {"options": "['a ) 1/2', 'b ) f(b)']"},
        {"options": "1/2 | f(b)"},
        {"answer_option_2": "f(b)", "Answer Option 1": "1/2", "answer_option_3": ""},
        {"Option A": "1/2", "Option B": "f(b)"},
        {"A": "1/2", "B": "f(b)", "C": "", "D": None},
    ],
)
def test_options(columns):
    assert read(json.dumps({"problem": "p", **columns}), "-").rows[0].options == ["1/2", "f(b)"]


def test_a_question_comes_after_its_context():
    row = read('{"question": "Is it?", "context": "It is."}', "-").rows[0]
    assert row.problem == "It is.\nIs it?"


def test_many_quotes_that_never_close_each_spoil_one_row():
    rows = read("id,problem\n" + 'a","b\n' * 3000 + "1,c").rows
    assert (len(rows), rows[-1].problem, rows[-1].error) == (3001, "c", None)


def test_a_later_row_does_not_choose_the_separator():
    rows = read("id;problem\n1;Read the, question, twice\n").rows
    assert [row.problem for row in rows] == ["Read the, question, twice"]


def test_a_line_that_begins_like_a_latex_command_is_kept():
    problem = "a = 1\neq 2: b = a\n\tan apple"
    assert read(json.dumps({"problem": problem}), "-").rows[0].error is None


def with_shared_string(runs):
    """As Excel stores a cell's formatted text, which openpyxl does not write."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/strings.xml" ContentType="{kind}"/></Types>'
    source, saved = zipfile.ZipFile(io.BytesIO(workbook([["problem"], [0]]))), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as book:
        book.writestr("xl/strings.xml", f'<sst xmlns="{main}"><si>{runs}</si></sst>')
        for name in source.namelist():
            part = source.read(name).decode()
            book.writestr(name, part.replace('t="n"', 't="s"').replace("</Types>", listed))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("base", "raised", "problem"),
    [("10", "3", "10^3"), ("2", "-1", "2^{-1}"), ("5", "th", "5th"), ("a_x000D_\nb", "", "a\nb")],
)
def test_raised_type_in_a_workbook_is_a_power(base, raised, problem):
    style = '<rPr><vertAlign val="superscript"/></rPr>'
    book = with_shared_string(f"<r><t>{base}</t></r><r>{style}<t>{raised}</t></r>")
    assert read(book, "in.xlsx").rows[0].problem == problem


def test_a_percentage_in_a_workbook_is_read_as_it_is_shown():
    book = Workbook()
    book.active.append(["problem", "answer"])
    book.active.append(["a", 0.07])
    book.active["B2"].number_format = "0%"
    book.save(saved := io.BytesIO())
    (row,) = read(saved.getvalue(), "in.xlsx").rows
    assert (row.get("answer"), row.columns["answer"]) == ("7%", 0.07)


def test_an_unread_sheet_is_mentioned():
    table = read(workbook([["problem"], [12]], [["problem"], ["b"]]), "in.xlsx")
    assert [row.problem for row in table.rows] == ["12"]
    assert "Only the sheet" in table.notes[0]


@given(
    st.lists(st.sampled_from([*'{}[]",;:\t\n\\ a1', "problem", "options", '"problem":'])),
    st.sampled_from(["in.csv", "in.json", "in.txt"]),
)
def test_any_text_gives_rows_or_a_message(pieces, name):
    try:
        table = read("".join(pieces), name)
    except InputError as error:
        assert name in str(error)
    else:
        assert all(row.problem or row.error for row in table.rows)
