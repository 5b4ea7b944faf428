# ruff: noqa: E501 (each problem keeps to one line of its table)
"""Texts whose likeliest formula is not what they say, beside near twins that must be answered."""

import pytest

from quod.core.errors import UnsolvedError
from tests.logic.helpers import DECLINED, answer, lines, solved

TALL = "Ann is taller than Bo. Bo is taller than Cy. "

WITHHELD = {
    "sound questions that are not formulas": [
        "Is p or not p always a tautology?",
        "Make a truth table for a half adder",
        "Truth table for p and q when p is true",
        "5 xor 3",
    ],
    "words that may be linked": [
        "If it rains, the grass is wet. The grass is dry. Therefore it did not rain. Is this valid?",
        "If Ann studies, she passes. Ann failed. Therefore Ann did not study.",
        "All giants are tall. Bo is short. Is Bo a giant?",
        "All ravens are black. Bob is white. Is Bob a raven?",
        "All humans are mortal. Socrates is a man. Is Socrates mortal?",
        "Everyone who enters has a ticket. Ann lacks a ticket. Does Ann enter?",
        "The graph is a tree. Every tree is connected. Is the graph bipartite?",
        "Tom is at home or at work. Tom is at home. Is Tom at work?",
    ],
    "two wordings of one thing": [
        "If Jo studies, she passes the exam. Jo studies. Does Jo pass the test?",
        "Anyone who buys a ticket enters. Ann purchased a ticket. Therefore Ann enters.",
        "Every cat loves fish. Tom is a cat. Does Tom hate fish?",
        "All metals shine. Iron is metallic. Does iron shine?",
        "All Italians love pasta. Marco is from Italy. Does Marco love pasta?",
        "If it rains, the match is cancelled. It rains. Is the game cancelled?",
        "Ann works with Bo. Everyone who works with Ann is tired. Is Bo tired?",
        "Paris is in France. France is in Europe. Everything in Europe is old. Therefore Paris is old.",
        "Tom is in London. Everyone who is in Paris is happy. True or false: Tom is in Paris.",
        "Every clerk either types or files. Jo does not type. Therefore Jo files.",
        "Someone is either a knight or a page. Jo is not a page. Therefore Jo is a knight.",
        "All sailors swim. Marianne is a sailor. Does Marianme swim?",
    ],
    "another time, standard or subject": [
        "Tom was a child. No child is an adult. Is Tom an adult?",
        "Tom is a tall jockey. Tom is a man. All tall things are noticed. Is Tom a tall man?",
        "Ann and Bo are a team. Is Ann a team?",
        "Tom can have tea or coffee. Can Tom have tea?",
        "Ann has longer hair than Bo. Bo has longer hair than Cy. Who is the shortest?",
        "Ann, Bo and Cy ran a race with Di. Ann finished before Bo. Bo finished before Cy. Who finished last?",
        "Ann, Bo, Cy and Di sit at a campfire. Ann is next to Bo. Bo is next to Cy. Is Ann next to Di?",
        "A says that B is a knight only if he is a knave. What is A?",
        'A says "We are both knaves." B says nothing. Is A ' + "very " * 80 + "old?",
    ],
    "slips of the pen": [
        "All cats are mammals. Tom is a cat. Is Tom a mamal?",
        "All cats are mammals. Felix is a cat. Is Felxi a mammal?",
        "∀x (Man(x) → Mortal(x)). Man(Socrates). Therefore Mortal(socrates).",
        "Is pq -> p a tautology?",
        "Is p ∨ c ≡ p?",
    ],
    "existence": [
        "All cats are animals. Are some animals cats?",
        "All pens are books. Some books are red. Which conclusion follows? (A) Some pens are red (B) Some books are pens (C) None of these",
        "Ann seeks a unicorn. All unicorns are white. Is there a unicorn?",
        "All cats purr. Some dogs bark. Which animals purr?",
    ],
    "pronouns": [
        "If you study, you pass. Tom studies. Does Tom pass?",
        "Tom has a dog. It is black. Is Tom black?",
        "Tom has a sister. She is tall. Is Tom tall?",
        "Tom is a dog. Cats are animals. They purr. Does Tom purr?",
        "A says that B would say that he is a knave. What is B?",
    ],
    "not every one": [
        "Jo is a suspected thief. All thieves are criminals. Is Jo a criminal?",
        "Humans are numerous. Ann is a human. Is Ann numerous?",
        "Students are in the hall. Ann is a student. Is Ann in the hall?",
        "A man who wears a hat robbed the bank. Tom is a man. Tom wears a hat. Did Tom rob the bank?",
        "Members are men and women. Al is a member. Is Al a woman?",
        "Certain cats purr. Does it follow that some cats purr?",
        "Ann and Bo have three cats. Does Ann have three cats?",
    ],
    "scope": [
        "All old men and women are wise. Sue is a woman. Is Sue wise?",
        "All French and German people are Europeans. Luc is French. Is Luc a European?",
        "If Cy plays then Bo dances, but Ann sings. Does Ann sing?",
        "Ann sings, and Bo dances if Cy plays. Does Ann sing?",
        "Ann asks if Bo dances. Bo dances. Does Ann ask?",
    ],
    "no premises": [
        "Which of the following is true? (A) All squares are rectangles (B) All rectangles are squares (C) None of these",
        "Is conjunction a tautology?",
        "truth table of implication",
    ],
    "orders": [
        TALL + "Which girl is the tallest?",
        TALL + "List the girls.",
        "Ann, Bo and Cy sit in a row - Bo too. Ann is left of Bo - far left. Who is first?",
        TALL + "List them from tallest to youngest.",
        TALL + "Is Ann the tallest in the class?",
        "Ann beat Bo. Bo beat Cy. Did Ann beat Cy?",
        "Ann is left of Bo. Bo is left of Cy. Is Ann next to Bo?",
        "Ann, Bo, Cy and Di sit at the corners of a square. Ann is next to Bo. Bo is next to Cy. Cy is next to Di. Is Di next to Ann?",
        "Ann, Bo and Cy arrived in reverse order. Ann arrived after Cy. Who arrived second?",
        "Amy, Ben and Cal ran a race. Amy and Ben finished first and second. Who finished first?",
        "Ann is taller than Bo and Cy. Who is shortest? (A) Bo (B) Cy (C) None of these",
    ],
    "reported speech": ['B says "A said that B is a knave." What is A?'],
}  # fmt: skip

ANSWERED = [
    ("Is p and q a tautology or a contradiction?", "contingent"),
    ("All giants are tall. Bo is short. Bo is a giant. Is Bo a king?", "Unknown"),
    ("All cats are happy. Tom is a cat. Is Tom unhappy?", "False"),
    ("Every wumpus is shy. Max is a tumpus. Is Max shy?", "Unknown"),
    ("If someone kicks the ball, it moves. Ann kicks the ball. Does the ball move?", "True"),
    ("Tom has a ticket. He enters. Everyone who enters pays. Does Tom pay?", "True"),
    ("Every axis is a line. All axes are straight. K is an axis. Is K straight?", "True"),
    ("Marcus was a Pompeian. All Pompeians were Romans. Was Marcus a Roman?", "True"),
    ("If all Zips are Zaps, and all Zaps are Zops, then are all Zips definitely Zops?", "True"),
    ("If some Zips are Zaps and some Zaps are Zops, then some Zips are definitely Zops. True or false?", "False"),
    ("Every triangle has 3 sides. ABC is a triangle. Does ABC have three sides?", "True"),
    ("If a number is divisible by 4, then it is even. 12 is divisible by 4. Is 12 even?", "True"),
    ("Everyone who is taller than Bo is proud. Ann is taller than Bo. Is Ann proud?", "True"),
    ("Neither cats nor dogs fly. Rex is a dog. Does Rex fly?", "False"),
    ("Ann goes if Bo goes, and Cy goes if Ann goes. Bo goes. Does Cy go?", "True"),
    ("Tom is an animal, because all cats are animals and Tom is a cat. Is this argument valid?", "True"),
    ("Q: All dogs bark. Rex is a dog. Does Rex bark? A:", "True"),
    ("ALL DOGS BARK. REX IS A DOG. DOES REX BARK?", "True"),
    ("All cats purr. Tom purrs. So Tom is a cat. Is this valid? (A) Valid (B) Invalid (C) Cannot be determined", "B"),
    ("If it rains, I stay home. I stayed home. What can be concluded? (A) It rained (B) It did not rain (C) No conclusion can be drawn", "C"),
    ("All cats purr. Tom is a cat. Therefore: (A) Tom purrs (B) Tom does not purr", "A"),
    ("If p → q is false, what is the truth value of q?", "False"),
    ("p ∧ q is false. Is p true?", "Unknown"),
    ("Let p be true and q be false. What is p ∨ q?", "True"),
    ("What is true XOR false?", "True"),
    ("Is ~(pvq) equivalent to ~p ^ ~q?", "True"),
    ("Is P ∧ T equivalent to P?", "True"),
    ("S → T, T ⊢ S", "False"),
    ("Show that p ∧ q = q ∧ p", "True"),
    (r"Is (p /\ q) -> (p \/ q) valid?", "True"),
    (r"Is $\overline{p \land q}$ equivalent to $\overline{p} \lor \overline{q}$?", "True"),
    ("In Boolean algebra, is (A + B)' equivalent to A'B'?", "True"),
    ("truth table of A'B + AB'", "F, T, T, F"),
    ("Is p unless q equivalent to p or q?", "True"),
    ("Is neither p nor q equivalent to ~p & ~q?", "True"),
    ("p → q\n¬q\n-----\n¬p", "True"),
    ("Is the set {p ∨ q, ¬p, ¬q} consistent?", "False"),
    ("∀xPx ⊢ Pa", "True"),
    ("Man(X) -> Mortal(X). Man(socrates). Therefore Mortal(socrates).", "True"),
    ("bird(t). flies(X) :- bird(X), not(penguin(X)). ?- flies(t).", "True"),
    (":- dynamic man/1. man(socrates). mortal(X) :- man(X), true. Is socrates mortal?", "True"),
    ("Ann is taller than Bo but not as tall as Cy. Who is the least tall?", "Bo"),
    ("In a race, Amy finished ahead of Ben. Ben finished ahead of Cal. Who came last?", "Cal"),
    ("Ann, Bo and Cy sit in a row. Ann sits on Bo's left. Cy sits on Bo's right. Who sits in the middle?", "Bo"),
    (TALL + "How many people are shorter than Ann?", "2"),
    (TALL + "All of the following are true EXCEPT: (A) Ann is tallest (B) Bo is tallest", "B"),
    ("""In Al's words: "Al is a knave and Bo is a knave". As Bo put it, "Al is a knave". Who is what?""", "Al is a knave, Bo is a knight"),
    ('A says: "At least one of us is a knave." What are A and B?', "A is a knight, B is a knave"),
]  # fmt: skip


@pytest.mark.parametrize("texts", WITHHELD.values(), ids=WITHHELD)
def test_no_answer_is_given(texts):
    assert {text: answer(text) for text in texts} == dict.fromkeys(texts, DECLINED)


@pytest.mark.parametrize(("text", "expected"), ANSWERED)
def test_answers(text, expected):
    assert answer(text) == expected


def test_a_withheld_answer_names_what_it_hangs_on():
    with pytest.raises(UnsolvedError, match="depends on whether “wet” rules out “dry”"):
        solved("If it rains, the grass is wet. The grass is dry. Did it rain?")


def test_a_countermodel_is_small():
    _, solution = solved("Is ∀y ∃x R(x, y) → ∃x ∀y R(x, y) valid?")
    assert len(solution.value[0].things) == 2


def test_a_small_island_is_argued_by_cases():
    _, solution = solved('A says "We are both knaves." B says nothing. What is B?')
    assert [line for line in lines(solution.steps) if "does not fit" in line] == [
        '“A is a knight, B is a knave” does not fit: A says "We are both knaves."',
        '“A is a knave, B is a knave” does not fit: A says "We are both knaves."',
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("All students like maths. Tom is a student. Does Tom like art?", "Unknown"),
        ("All birds fly. Rex is a dog. Does Rex fly?", "Unknown"),
        ("Socrates was a man. All men are mortal. Is Socrates mortal?", "True"),
        ("Ann has longer hair than Bo. Who has the longest hair?", "Ann"),
        ("truth table of A ⊕ B + C", "T, F, T, T, T, T, T, F"),
        ("p or not p", "tautology"),
    ],
)
def test_a_near_twin_of_a_doubtful_text_is_answered(text, expected):
    assert answer(text) == expected
