"""Problems in GSM8K's and MathQA's formats, written for these tests."""

import json


def story(question, *lines):
    return {"question": question, "answer": "\n".join(lines)}


def quiz(problem, formula, values, correct="b"):
    options = " , ".join(f"{label} ) {value}" for label, value in zip("abc", values, strict=True))
    return {
        "Problem": problem,
        "annotated_formula": formula,
        "options": options,
        "correct": correct,
    }


def crates(count, each, bad):
    total = count * each
    return story(
        f"Mira packs {count} crates with {each} pears and bins {bad}. How many pears are left?",
        f"The crates hold <<{count}*{each}={total}>>{total} pears.",
        f"Left are <<{total}-{bad}={total - bad}>>{total - bad} pears.",
        f"#### {total - bad}",
    )


def beads(red, blue):
    return story(
        f"Tom threads {red} red beads and then {blue} blue ones. How many beads has he used?",
        f"Tom used <<{red}+{blue}={red + blue}>>{red + blue} beads.",
        f"#### {red + blue}",
    )


def tiles(side, gap):
    return quiz(
        f"a square patio with sides of {side} m has a pond of {gap} sq m . what area is paved ?",
        f"subtract(square_area({side}), {gap})",
        [1, side**2 - gap, 2],
    )


STORIES = [*(crates(n, n + 9, n - 7) for n in (13, 18, 27)), *(beads(n, 41) for n in (15, 23, 36))]
QUIZZES = [tiles(side, side + 4) for side in (13, 17, 21, 25)]


def write_data(folder):
    (folder / "gsm8k").mkdir()
    (folder / "mathqa").mkdir()
    (folder / "gsm8k/train.jsonl").write_text("".join(f"{json.dumps(s)}\n" for s in STORIES))
    (folder / "mathqa/dev.json").write_text(json.dumps(QUIZZES))
    return folder
