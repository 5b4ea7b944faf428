# ruff: noqa: E501 (each problem keeps to one line of its table)
"""Arguments as a teacher or a student would type them. DECLINED is a right answer too."""

import pytest

from tests.logic.helpers import CONTRADICTION, DECLINED, answer, lines, solved

RULES = [
    ("All men are mortal. Socrates is a man. Is Socrates mortal?", "True"),
    ("all men are mortal. socrates is a man. is socrates mortal?", "True"),
    ("All men are mortal\nSocrates is a man\nIs he mortal?", "True"),
    ("All squares are rectangles. No rectangle is round. ABCD is a square. Is ABCD round?", "False"),
    ("All squares are rectangles. No rectangle is round. Is a square round?", "False"),
    ("All squares are rectangles. No rectangle is round. Are any squares round?", "False"),
    ("All squares are rectangles. Tile is a square. Is Tile blue?", "Unknown"),
    ("If something is red and not big then it chases the cat. The fox is red. The fox is not big. Does the fox chase the cat?", "True"),
    ("If something is red and not big then it chases the cat. The fox is red. Does the fox chase the cat?", "Unknown"),
    ("If something is red and not big then it chases the cat. The fox is red. Does the fox chase the cat? Assume a closed world.", "True"),
    ("Under the closed-world assumption: all cats purr. Tom is a dog. Does Tom purr?", "False"),
    ("Mice are rodents. Rodents have teeth. Jerry is a mouse. Does Jerry have teeth?", "True"),
    ("Geese fly. Gus is a goose. Does Gus fly?", "True"),
    ("Sheep eat grass. Dolly is a sheep. Does Dolly eat grass?", "True"),
    ("Wolves howl. Akela doesn't howl. Is Akela a wolf?", "False"),
    ("Children like sweets. Mia is a child. Does Mia like sweets?", "True"),
    ("Every wumpus is a tumpus. Tumpuses are not shy. Max is a wumpus. True or false: Max is shy.", "False"),
    ("Every blorf glims the snark. Zed is a blorf. Does Zed glim the snark?", "True"),
    ("Birds can fly. Tweety is a bird. Can Tweety fly?", "True"),
    ("Penguins cannot fly. Pingu is a penguin. Can Pingu fly?", "False"),
    ("Every student who studies passes. Ann is a student. Ann studies. Does Ann pass?", "True"),
    ("Every student who studies passes. Bo is a student. Ann studies. Does Ann pass?", "Unknown"),
    ("Cats and dogs are mammals. Mammals aren't fish. Is a cat a fish?", "False"),
    ("All of Tom's friends are rich. Ann is Tom's friend. Is Ann rich or not?", "True"),
    ("All cats are animals. No animal is a plant. Tom is a cat. Could Tom be a plant?", "False"),
    ("Tom doesn't like anyone who smokes. Ann smokes. Does Tom like Ann?", "False"),
    ("Tom likes only cats. Rex is not a cat. Does Tom like Rex?", "False"),
    ("All non-smokers are healthy. Al is not a smoker. Is Al healthy?", "True"),
    ("Every student reads a book. Ann is a student. Emma is a book. Does Ann read Emma?", "Unknown"),
    ("A, B and C are suspects. If A is guilty, B is guilty. A is guilty. Who is guilty?", "{A, B}"),
    ("Students who study hard pass the exam. Raj is a student and he studies hard. Did Raj pass the exam?", "True"),
    ("Anyone who owns a dog is happy. Lee owns Rex. Rex is a dog. Is Lee happy?", "True"),
    ("Whoever lies is dishonest. Pat lies. Is Pat dishonest?", "True"),
    ("Animals that have fur are mammals. Rex is an animal. Rex has fur. Is Rex a mammal?", "True"),
    ("Only members can vote. Jo can vote. Is Jo a member?", "True"),
    ("Only members can vote. Jo is a member. Can Jo vote?", "Unknown"),
    ("Nobody who smokes is healthy. Al smokes. Is Al healthy?", "False"),
    ("Nothing red is edible. The berry is red. Is the berry edible?", "False"),
    ("A square is a rectangle. A rectangle is a polygon. Is every square a polygon?", "True"),
    ("If a farmer owns a donkey then he feeds it. Pedro is a farmer. Pedro owns Burro. Burro is a donkey. Does Pedro feed Burro?", "True"),
    ("A shape is convex if it is round. Disc is a shape. Disc is round. Is Disc convex?", "True"),
    ("If a person is kind, that person is loved. Uma is kind. Is Uma loved?", "True"),
    ("If X is a parent of Y and Y is a parent of Z then X is a grandparent of Z. Tom is a parent of Bob. Bob is Ann's parent. Is Tom a grandparent of Ann?", "True"),
    ("Everyone loves Mary. Does John love Mary?", "True"),
    ("Everyone who loves Mary is happy. Mary is loved by John. Is John happy?", "True"),
    ("Every cat chases every mouse. Tom is a cat. Jerry is a mouse. Does Tom chase Jerry?", "True"),
    ("Tom and Felix are cats. Cats are mammals. Rex is a dog. Who is a mammal?", "{Felix, Tom}"),
    ("Tom is a cat. Rex is a dog. All cats are furry. All dogs are furry. Which dogs are furry?", "Rex"),
    ("Every cat chases the mouse. Tom is a cat. What does Tom chase?", "the mouse"),
    ("All cats and dogs are pets. Rex is a dog. Is Rex a pet?", "True"),
    ("All big dogs bark. Rex is a dog. Rex is big. Does Rex bark?", "True"),
    ("All chess players are patient. Ida is a chess player. Is Ida patient?", "True"),
    ("All dogs bark. The dog is old. Does the dog bark?", "True"),
    ("All metals conduct electricity. Copper is a metal. Does copper conduct electricity?", "True"),
    ("All Greeks are human. All humans are mortal. Plato is Greek. Is Plato mortal?", "True"),
    ("All people are mortal. Fido is a dog. Is Fido mortal?", "Unknown"),
    ("Everyone in the club is rich. Bo is in the club. Is Bo rich?", "True"),
    ("Every number is either even or odd. N is a number. N is not even. Is N odd?", "True"),
    ("Vegans never eat meat. Kim eats meat. Is Kim a vegan?", "False"),
    ("Snakes have no legs. Kaa is a snake. Does Kaa have legs?", "False"),
    ("Everyone admires themselves. Does Ann admire Ann?", "True"),
    ("All birds fly. Penguins are birds. No penguin flies. Pingu is a penguin. Is Pingu a bird?", CONTRADICTION),
    ("All men are mortal. Socrates is a man. What follows?", "mortal(Socrates)"),
    ("Facts:\n- Bob is cold\n- Bob is big\nRules:\n- Cold, big things are slow\nQuestion: Is Bob slow?", "True"),
    ("James is a pilot. Pilots travel. Does James travel?", "True"),
]  # fmt: skip

SYLLOGISMS = [
    ("All cats are mammals. All mammals are animals. Therefore, all cats are animals.", "True"),
    ("All cats are animals. All dogs are animals. So all cats are dogs. Is this argument valid?", "False"),
    ("Is the following argument valid? No fish are mammals. All whales are mammals. Therefore no whales are fish.", "True"),
    ("All roses are flowers. Some flowers fade quickly. Does it follow that some roses fade quickly?", "False"),
    ("All roses are flowers. Some flowers fade quickly. Can we conclude that some roses fade quickly?", "False"),
    ("Some doctors are women. All women are mortal. Are some doctors mortal?", "True"),
    ("Some pets are not dogs. All poodles are dogs. Hence some pets are not poodles. Valid or invalid?", "True"),
    ("If all bloops are razzies and all razzies are lazzies, are all bloops lazzies?", "True"),
    ("All A are B. Some B are C. Therefore some A are C. Is this valid?", "False"),
    ("All As are Bs. No Bs are Cs. Does it follow that no As are Cs?", "True"),
    ("No M is P. Some S is M. Therefore, some S is not P.", "True"),
    ("Premise 1: All poets are dreamers.\nPremise 2: No banker is a dreamer.\nConclusion: No poet is a banker.\nIs the syllogism valid?", "True"),
    ("1. All tigers are cats.\n2. Some tigers are white.\n3. Therefore some cats are white.\nIs the argument valid?", "True"),
    ("Not all birds fly. Does it follow that some birds do not fly?", "True"),
    ("All unicorns are white. Does it follow that some unicorns are white?", "False"),
    ("There is a black swan. Are all swans tame?", "Unknown"),
    ("None of the students failed. Kim is a student. Did Kim fail?", "False"),
    ("Babies are illogical. Nobody who manages a crocodile is despised. Illogical people are despised. Does it follow that no baby manages a crocodile?", "True"),
    ("Someone loves everyone. Does it follow that everyone is loved by someone?", "True"),
    ("Everyone loves someone. Does it follow that someone is loved by everyone?", "False"),
    ("All cats purr. Some cats do not purr. Are these statements consistent?", "False"),
    ("All horses are animals. Therefore every head of a horse is a head of an animal.", "True"),
    ("All artists are dreamers. Some artists are rich. Which of the following must be true?\nA) All dreamers are rich.\nB) Some dreamers are rich.\nC) No dreamers are rich.", "B"),
    ("No cats bark. Tom is a cat. Which of these cannot be true? (A) Tom purrs (B) Tom barks (C) Tom is black", "B"),
    ("Some cats are black. Tom is a cat. Which of the following follows? (A) Tom is black (B) Tom is not black (C) None of the above", "C"),
    ("All cats purr. Tom purrs. Is Tom a cat? (A) Yes (B) No (C) Cannot be determined", "C"),
]  # fmt: skip

PROPOSITIONS = [
    ("If it rains, the ground is wet. It is raining. Is the ground wet?", "True"),
    ("If it rains, the ground gets wet. The ground is not wet. Did it rain?", "False"),
    ("If it rains then the ground is wet. The ground is wet. Therefore it rained. Is this valid?", "False"),
    ("If it rains the match is cancelled. It doesn't rain. Is the match cancelled?", "Unknown"),
    ("If I study, I will pass. I did not pass. Therefore, I did not study.", "True"),
    ("Either the butler is guilty or the maid is guilty. The maid is not guilty. Is the butler guilty?", "True"),
    ("Either Ann or Bob is guilty, but not both. Ann is guilty. Is Bob guilty?", "False"),
    ("Ann or Bob is guilty. Ann is guilty. Is Bob guilty?", "Unknown"),
    ("Bo is either a doctor or a lawyer, or both. Bo is a doctor. Is Bo a lawyer?", "Unknown"),
    ("Either Ann sings or Bo sings. Ann sings. So Bo does not sing. Is this valid?", "False"),
    ("Neither Ann nor Bob smokes. Does Bob smoke?", "False"),
    ("We go to the beach unless it rains. It does not rain. Do we go to the beach?", "True"),
    ("Unless Tom apologises, Sue leaves. Sue does not leave. Does Tom apologise?", "True"),
    ("The alarm rings only if the door is open. The alarm rings. Is the door open?", "True"),
    ("The alarm rings only if the door is open. The door is open. Does the alarm ring?", "Unknown"),
    ("The lamp is on if and only if the switch is up. The lamp is not on. Is the switch up?", "False"),
    ("If Tom studies, he passes. If he passes, he graduates. Tom studies. Does Tom graduate?", "True"),
    ("If Tom studies, he passes. If Tom passes, he graduates. Tom studies. Does Tom graduate?", "True"),
    ("If Ann sings then Bo dances, and if Cy plays then Bo dances. Ann sings or Cy plays. Does Bo dance?", "True"),
    ("It is not the case that both Ann and Bo sing. Ann sings. Does Bo sing?", "False"),
    ("Whenever it snows, the school closes. It is snowing. Does the school close?", "True"),
    ("If today is Monday then Jo works. Today is Monday. Does Jo work?", "True"),
    ("If there is smoke, there is fire. There is smoke. Is there fire?", "True"),
    ("If John goes to the party, Mary will stay at home. John went to the party. Did Mary stay at home?", "True"),
    ("If the battery is flat, the car won't start. The car starts. Is the battery flat?", "False"),
    ("Suppose that Ann sings if Bo sings. Bo sings. Must it be true that Ann sings?", "True"),
    ("If John is in Paris then he is in France. John is not in France. Is John in Paris?", "False"),
    ("Tom is happy whenever he eats pizza. Tom is eating pizza. Is Tom happy?", "True"),
    ("If A is guilty then B is guilty. B is not guilty. Is A guilty?", "False"),
    ('Is "If it rains, the street is wet" equivalent to "If the street is not wet, it does not rain"?', "True"),
    ('Which of the following is the negation of "All swans are white"? (A) No swans are white (B) Some swans are not white', "B"),
]  # fmt: skip

NOT_UNDERSTOOD = [
    "Most birds fly. Tweety is a bird. Does Tweety fly?",
    "Birds usually fly. Tweety is a bird. Does Tweety fly?",
    "All birds except penguins fly. Pingu is a penguin. Does Pingu fly?",
    "Ann believes that Bo is rich. Is Bo rich?",
    "If it rains, the match might be cancelled. It rains. Is the match cancelled?",
    "Tom has 3 apples. Does Tom have apples?",
    "Tom is a bachelor. Is Tom married?",
    "f is differentiable. Is f continuous?",
    "Ann is married to Bo. Is Bo married to Ann?",
    "Paris is in France. France is in Europe. Is Paris in Europe?",
    "Tom is the father of Bob. Is Bob the son of Tom?",
    "Ann and Bo are married. Cy and Di are married. Are Ann and Di married?",
    "Clark is Superman. Superman flies. Does Clark fly?",
    "Cats chase mice. Tom is a cat. Jerry is a mouse. Does Tom chase Jerry?",
    "All kings are dead. Olaf is a king. Is Olaf alive?",
    "Tom was ill. Is Tom ill?",
    "If Tom likes Bob then he is happy. Tom likes Bob. Is Bob happy?",
    "Ann sings and Bo dances or Cy plays. Does Ann sing?",
    "Tom is not rich and famous. Is Tom famous?",
    "Jim is a good dancer. Jim is a singer. Is Jim a good singer?",
    "Every fake gun is cheap. Toy is a fake gun. Is Toy a gun?",
    "A dog chases Tom. Rex is a dog. Does Rex chase Tom?",
    "Only Ann sings. Does Bo sing?",
    "Exactly one of Ann and Bo sings. Ann sings. Does Bo sing?",
    "Birds can fly. Tweety is a bird. Does Tweety fly?",
    "If a shape is a square then it is a rectangle. S is a square. Is S a rectangle?",
    "If she is a doctor then she is rich. Ann is a doctor. Is Ann rich?",
    "All cats are animals. Tom is a cat. Is Tom an animal or a plant?",
    "Bo is either a doctor or a lawyer. Bo is a doctor. Is Bo a lawyer?",
    "Ghosts do not exist. Is Casper a ghost?",
    "A laptop is a computer. You can work on a computer. Can you work on a laptop?",
    "Is Paris the capital of France?",
    "Who wrote Hamlet?",
    "All cats purr. Tom is a cat. Why does Tom purr?",
    "All cats purr. Tom is a cat. Does Tom purr? Does Rex purr?",
    "All cats purr. Tom is a cat.",
    "A train leaves the station. How fast is it going?",
]


@pytest.mark.parametrize(("text", "expected"), RULES + SYLLOGISMS + PROPOSITIONS)
def test_answers(text, expected):
    assert answer(text) == expected


@pytest.mark.parametrize("text", NOT_UNDERSTOOD)
def test_what_is_not_understood_is_declined(text):
    assert answer(text) == DECLINED


def test_a_proof_is_a_tree_of_the_users_sentences():
    text = (
        "Mice are rodents. Every rodent gnaws the rope. Jerry is a mouse. Does Jerry gnaw the rope?"
    )
    _, solution = solved(text)
    assert lines(solution.steps)[1:] == [
        "Jerry gnaws the rope (by: Every rodent gnaws the rope.)",
        "Jerry is a rodent (by: Mice are rodents.)",
        "Jerry is a mouse (given)",
    ]
    root = solution.figure["root"]
    assert root["children"][0]["children"][0]["label"] == "Jerry is a mouse"


def test_a_clash_names_only_its_own_sentences():
    _, solution = solved("Ann is tall. Cats purr. Tom is a cat. Tom does not purr. Is Ann tall?")
    assert solution.answer is None
    clashing = lines(solution.steps[0].children)
    assert clashing == ["Cats purr.", "Tom is a cat.", "Tom does not purr."]


RULE_BASE = (
    "Ida is not warm. Soft things are warm. Warm things are cosy. Cosy things are dear. "
    "Dear things are rare. Rare things are prized. "
)


def test_a_rule_base_runs_forward_and_says_what_classical_logic_adds():
    asked = RULE_BASE + "True, false or unknown: Ida is soft."
    problem, solution = solved(asked)
    assert answer(asked) == "Unknown"
    assert problem.reading.startswith("Apply the rules forward only.")
    assert any("reasons backwards, gives False" in note for note in solution.assumptions)


@pytest.mark.parametrize(
    "text",
    [
        RULE_BASE + "Is Ida soft?",
        RULE_BASE + "Use classical logic. True, false or unknown: Ida is soft.",
        "Ida is not warm. Soft things are warm. True, false or unknown: Ida is soft.",
    ],
)
def test_any_other_question_reasons_backwards_too(text):
    assert answer(text) == "False"
