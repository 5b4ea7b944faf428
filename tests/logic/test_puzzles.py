# ruff: noqa: E501 (each problem keeps to one line of its table)
import pytest

from tests.logic.helpers import CONTRADICTION, DECLINED, answer, lines, solved

HEIGHTS = "Ann is taller than Bo. Cy is shorter than Bo. "
RACE = "Four runners, Ann, Bo, Cy and Di, ran a race. "

ORDERINGS = [
    (HEIGHTS + "Who is the tallest?", "Ann"),
    (HEIGHTS + "Who is shortest?", "Cy"),
    (HEIGHTS + "Who is the second tallest?", "Bo"),
    (HEIGHTS + "Is Ann taller than Cy?", "True"),
    (HEIGHTS + "Is Cy the tallest?", "False"),
    (HEIGHTS + "Who is taller, Cy or Ann?", "Ann"),
    (HEIGHTS + "Who is taller than Cy?", "{Ann, Bo}"),
    (HEIGHTS + "Order them from shortest to tallest.", "Cy, Bo, Ann"),
    (HEIGHTS + "What is the order from tallest to shortest?", "Ann, Bo, Cy"),
    (HEIGHTS + "Therefore Ann is taller than Cy.", "True"),
    (HEIGHTS + "Who is the shortest? (A) Ann (B) Bo (C) Cy (D) Cannot be determined", "C"),
    ("Ann is older than Bo. Ann is older than Cy. Who is the youngest?", "Unknown"),
    ("Ann is older than Bo. Ann is older than Cy. Who could be the youngest?", "{Bo, Cy}"),
    ("Ann is older than Bo and Cy. Who is youngest? A) Bo B) Cy C) Cannot be determined", "C"),
    ("Ann is older than Bo. Ann is older than Cy. Rank them from oldest to youngest.", "2 solutions; in all of them Ann is in place 1"),
    ("Ann is older than Bo. Bo is older than Cy. Cy is older than Ann. Who is oldest?", CONTRADICTION),
    ("Ann is older than Bo but younger than Cy. Who is the oldest?", "Cy"),
    ("Ann is richer than Bo, who is richer than Cy. Who is the poorest?", "Cy"),
    ("If A is heavier than B and B is heavier than C, which is the lightest?", "C"),
    ("Tom runs faster than Sam. Lee runs slower than Sam. Who runs the fastest?", "Tom"),
    ("Tom has more marbles than Sam. Lee has fewer marbles than Sam. Who has the most marbles?", "Tom"),
    ("Mia scored higher than Jo. Jo scored higher than Li. Who scored the lowest?", "Li"),
    ("Apples cost more than pears. Plums are cheaper than pears. Which is the most expensive?", "Apples"),
    ("The lamp is more fragile than the vase. The jug is less fragile than the vase. Which is the least fragile?", "the jug"),
    ("Zib is glorpier than Zab. Zab is glorpier than Zob. Who is the glorpiest?", "Zib"),
    ("An elephant is bigger than a horse. A mouse is smaller than a horse. Which animal is the biggest?", "the elephant"),
    ("The red box is left of the blue box. The green box is right of the blue box. Which box is in the middle?", "the blue box"),
    (RACE + "Ann finished before Bo. Cy finished last. Di won. Who finished second?", "Ann"),
    (RACE + "Ann beat Bo. Cy came in right after Bo. Di was not last. Di finished behind Ann. What was the finishing order?", "Ann, Di, Bo, Cy"),
    (RACE + "Bo was neither first nor last. Ann finished two places ahead of Bo. Di finished after Cy. What place did Cy finish?", "2"),
    (RACE + "Ann finished before Bo. Cy finished second. Could Bo be first?", "False"),
    (RACE + "Ann finished first. Bo finished before Cy. Which of the following could be true?\nA. Cy finished second.\nB. Bo finished last.\nC. Di finished third.", "C"),
    (RACE + "Ann finished first. Bo finished before Cy. Which cannot be true? (a) Cy finished second (b) Di finished last", "a"),
    (RACE + "If Ann is first then Bo is last. Ann is first. Cy is before Di. Which is the correct order? A) Ann, Di, Cy, Bo B) Ann, Cy, Di, Bo", "B"),
    ("Five friends sit in a row: Al, Bea, Cal, Dee and Ed. Cal sits in the middle. Al is at the far left. Bea sits next to Al. Ed is not at either end. Who is on the far right?", "Dee"),
    ("A, B, C and D stand in a line. B is immediately behind A. D is in front of A. C is last. Who is first?", "D"),
    ("There are three houses: a red house, a green house and a blue house. The green house is between the red house and the blue house. The red one is leftmost. Which house is rightmost?", "the blue house"),
    ("A stall sells three teas: oolong, sencha and chai. Chai is the second cheapest. Sencha is more expensive than chai. Which tea is the cheapest?", "oolong"),
    ("Box A is above box B. Box C is below box B. Which box is at the bottom?", "Box C"),
    ("Among Ann, Bo and Cy, Ann is the tallest. Bo is taller than Cy. Who is the shortest?", "Cy"),
    ("The oldest is Ann. Bo is younger than Cy. Who is the youngest?", "Bo"),
    ("The meeting is after lunch. Lunch is after the call. What is first?", "the call"),
    ("Ely is north of Rye. Hull is north of Ely. Is Rye south of Hull?", "True"),
    ("Ann, Bo and Cy are sitting in a row. Ann and Bo are not next to each other. Who is in the middle?", "Cy"),
    ("Ann arrived before Bo. Cy arrived after Bo. Who arrived first?", "Ann"),
]  # fmt: skip

ISLAND = "On an island, knights always tell the truth and knaves always lie. "

TRUTH_TELLERS = [
    (ISLAND + 'You meet A and B. A says, "We are both knaves." What are A and B?', "A is a knave, B is a knight"),
    ('A says "At least one of us is a knave." B says nothing. Who is a knight and who is a knave?', "A is a knight, B is a knave"),
    ('A says: "B is a knight." B says: "A and I are of opposite types." Who is what?', "A is a knave, B is a knave"),
    ('A says "Either I am a knave or B is a knight." What are they?', "A is a knight, B is a knight"),
    ('A says "If I am a knight, then so is the moon." What is A?', DECLINED),
    ('A says "B is a knight". B says "If A is a knight, so is C". What is C?', "knight"),
    ("A says \"I am a knave, but B isn't.\" What are A and B? (Knights never lie.)", "A is a knave, B is a knave"),
    ('A says "At least one of us is a knave." What is A?', DECLINED),
    ('A says "I am a knave." What is A?', CONTRADICTION),
    ('A says "I am a knight." What is A?', "Unknown"),
    ('A says "B is a knave". B says "A is a knave". Who is what?', "2 solutions; nothing is the same in all"),
    ('A says "All of us are knaves." B says "Exactly one of us is a knight." C is silent. What is C?', "knave"),
    ('A says "B is a knave." B says "A and C are the same type." Determine what each is.', "2 solutions; in all of them C is a knave"),
    ("A very special island is inhabited only by knights and knaves. Knights always tell the truth, and knaves always lie. You meet two inhabitants: Ivy and Max. Ivy tells you that Max is a knave. Max says, \"Neither Ivy nor I are knaves.\" Can you determine who is a knight and who is a knave?", "Ivy is a knight, Max is a knave"),
    ("Ann says that Bo is lying. Bo says that Cy is lying. Cy says that Ann and Bo are both lying. Who is telling the truth?", "Bo"),
    ("Ann tells the truth. Bo says Ann lies. Cy says Bo lies. Does Cy tell the truth?", "True"),
    ("Angels always tell the truth and imps always lie. Uri says, \"Vi and I are both imps.\" Is Vi an angel?", "True"),
    ("Knights always lie and knaves always tell the truth. A says \"We are both knights.\" B says nothing. What is A?", "knight"),
    ('"Bo is a knave," says Ann. Bo replies, "We are both knights." How many knights are there?', "1"),
    ('Ann: "Bo is a knight if and only if I am a knave."\nBo: "Ann is a knave."\nWho are the knights?', "Ann"),
    ("Ann claims that Bo would say that Ann is a knave. Is Bo a knave?", "True"),
    ('There are three people, Al, Bo and Cy. One is a knight, one is a knave and one is a spy. The spy can either lie or tell the truth. Al says "Cy is a knave." Bo says "Al is a knight." Cy says "I am the spy." Who is the spy?', "Bo"),
    (ISLAND + 'A says "We are both knaves." B says nothing. Which is true? (A) A is a knight and B is a knave (B) A is a knave and B is a knight (C) Both are knaves', "B"),
    ('One of them is a knight and the other is a knave. A says "B is a knight or I am a knight." B says "A is a knave." Who is the knight?', "A"),
]  # fmt: skip

NOT_UNDERSTOOD = [
    "Ann is taller than Bo. Bo is older than Cy. Who is the tallest?",
    "Ann is taller than Bo. Bo is taller than Cy. Who is the oldest?",
    "Ann arrived before Bo. Bo left before Cy. Who arrived first?",
    "Ann is as tall as Bo. Bo is taller than Cy. Who is the tallest?",
    "Ann is not taller than Bo. Is Bo taller than Ann?",
    "Ann is 5 cm taller than Bo. Bo is taller than Cy. Who is the tallest?",
    "Ann, Bo and Cy sit around a table. Ann is left of Bo. Bo is left of Cy. Who is right of Cy?",
    "Five runners race. Ann finished before Bo. Bo finished before Cy. Who finished first?",
    "Ann finished second. Bo finished after Ann. Who finished first?",
    "Ann, Bo and Cy stand in a row. The girls stand together. Ann is first. Who is last?",
    "Ann, Bo and Cy stand in a row. Ann is first. Bo wears a hat. Who is last?",
    'A says "One of us is a knave." B says nothing. What is A?',
    'The island is inhabited only by knights. A says "B is a knight." Is B a knight?',
    "Ann looks older than Bo. Bo is older than Cy. Is Ann older than Cy?",
    'A says "B is a knave." B mumbles something. What is A?',
    'You meet three people. A says "We are all knaves." B says nothing. What is B?',
    'There are two knights and one knave. A says "B is a knave." B says "C is a knight." Who is what?',
    'Knights tell the truth on Mondays. A says "I am a knave." What is A?',
    'A says "B is a knave." What would B say about A?',
    'Only one statement is true. A says "B is lying." B says "C is lying." Who is lying?',
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), ORDERINGS + TRUTH_TELLERS)
def test_answers(text, expected):
    assert answer(text) == expected


@pytest.mark.parametrize("text", NOT_UNDERSTOOD)
def test_what_is_not_understood_is_declined(text):
    assert answer(text) == DECLINED


def test_a_unique_solution_is_a_witness():
    _, solution = solved(HEIGHTS + "Order them from shortest to tallest.")
    assert solution.witness == {"Cy": 1, "Bo": 2, "Ann": 3}
    assert solution.figure["rows"] == [["Cy", "Bo", "Ann"]]


def test_a_forced_place_cites_only_the_clues_that_force_it():
    _, solution = solved(RACE + "Ann finished before Bo. Cy finished last. Who finished last?")
    assert "Cy finished last." in lines(solution.steps)
    assert "Ann finished before Bo." not in lines(solution.steps)
