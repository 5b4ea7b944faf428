"""What the readers know of English words: the closed classes, and how the open ones inflect."""

from collections.abc import Container


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _pairs(words: str) -> dict[str, str]:
    """From "go:went,gone" to {"went": "go", "gone": "go"}."""
    entries = (entry.split(":") for entry in words.split())
    return {form: base for base, forms in entries for form in forms.split(",")}


COPULAS = word_set("is are was were am")
AUXILIARIES = COPULAS | word_set("do does did has have had can will must be been")
PREPOSITIONS = word_set(
    "of in on at to from with for by about into onto over under near inside outside through"
    " around against across along among behind beside up down out off away above below than"
)
PRONOUNS = word_set("it he she they him her them i me we us you itself himself herself themselves")
POSSESSIVES = word_set("my your our his her its their")
DETERMINERS = word_set("a an the all every each any some no only none this that these those")
INDEFINITES = word_set(
    "someone somebody something anyone anybody anything everyone everybody everything nobody"
    " nothing whoever whatever"
)
SURELY = word_set("necessarily definitely certainly surely")
# Words whose meaning first-order logic over unrelated predicates would lose.
UNREADABLE = word_set(
    "most many few several more less fewer least much than as usually often sometimes rarely"
    " seldom probably possibly likely perhaps maybe might may should could would ought almost"
    " mostly generally typically normally hardly barely nearly because since although though while"
    " until before after during except without besides between same different other others another"
    " else exactly just one two three four five six seven eight nine ten eleven twelve"
    " twenty hundred thousand half twice once first second third last next former fake alleged"
    " false true how why where whether whose zero plus minus times equals longer ever exist exists"
    " again anymore together necessary sufficient possible impossible enough such so therefore"
    " rather certain various clearly obviously allegedly apparently supposedly presumably"
)
FUNCTION_WORDS = (
    AUXILIARIES
    | PREPOSITIONS
    | PRONOUNS
    | POSSESSIVES
    | DETERMINERS
    | INDEFINITES
    | SURELY
    | UNREADABLE
    | word_set(
        "and or but nor not if then unless when whenever either neither both who whom which what"
        " there never always also too still iff provided implies 's , ;"
    )
)
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())}

IRREGULAR_PLURALS = _pairs(
    "person:people child:children mouse:mice louse:lice goose:geese foot:feet tooth:teeth ox:oxen"
    " die:dice wolf:wolves leaf:leaves knife:knives wife:wives calf:calves elf:elves thief:thieves"
    " shelf:shelves loaf:loaves dwarf:dwarves scarf:scarves hoof:hooves cactus:cacti fungus:fungi"
    " octopus:octopi rhombus:rhombi nucleus:nuclei radius:radii alumnus:alumni stimulus:stimuli"
    " hippopotamus:hippopotami bacterium:bacteria criterion:criteria phenomenon:phenomena"
    " polyhedron:polyhedra automaton:automata larva:larvae alga:algae formula:formulae"
    " matrix:matrices vertex:vertices index:indices analysis:analyses thesis:theses crisis:crises"
    " hypothesis:hypotheses oasis:oases bus:buses gas:gases virus:viruses quiz:quizzes"
)
SAME_IN_PLURAL = word_set(
    "sheep fish deer moose salmon trout shrimp bison swine cattle police aircraft species series"
    " offspring cod tuna squid goldfish jellyfish shellfish reindeer elk staff japanese"
    " chinese swiss"
)
_SINGULAR_MEN = word_set("specimen omen abdomen ramen semen regimen stamen carmen yemen")
_SINGULAR_IN_S = word_set("gas lens news mathematics physics atlas canvas bias chaos rhinoceros")

IRREGULAR_VERBS = _pairs(
    "eat:ate,eaten go:went,gone see:saw,seen take:took,taken give:gave,given write:wrote,written"
    " drive:drove,driven ride:rode,ridden fly:flew,flown swim:swam,swum sing:sang,sung run:ran"
    " drink:drank,drunk ring:rang,rung begin:began,begun speak:spoke,spoken steal:stole,stolen"
    " break:broke,broken choose:chose,chosen freeze:froze,frozen wake:woke,woken wear:wore,worn"
    " know:knew,known grow:grew,grown throw:threw,thrown blow:blew,blown draw:drew,drawn"
    " fall:fell,fallen bite:bit,bitten hide:hid,hidden forget:forgot,forgotten get:got,gotten"
    " rise:rose,risen shake:shook,shaken sink:sank,sunk come:came become:became win:won lose:lost"
    " make:made buy:bought bring:brought think:thought teach:taught catch:caught fight:fought"
    " seek:sought sell:sold tell:told say:said pay:paid lay:laid find:found feed:fed lead:led"
    " meet:met sleep:slept keep:kept feel:felt leave:left send:sent spend:spent build:built"
    " lend:lent sit:sat stand:stood understand:understood hold:held hear:heard shine:shone"
    " shoot:shot dig:dug hang:hung sting:stung strike:struck burn:burnt learn:learnt beat:beaten"
    " do:does,did,done have:has,had lie:lying die:dying tie:tying"
)
UNCHANGED_IN_PAST = word_set("cut hit hurt let put quit read set shut beat cost spread")
# These only break ties: any word may be a verb.
COMMON_VERBS = (
    frozenset(IRREGULAR_VERBS.values())
    | UNCHANGED_IN_PAST
    | word_set(
        "admire allow answer apply arrive ask attack attend avoid bake bark believe belong boil"
        " borrow breathe call cancel carry cause change chase cheat climb close commit complete"
        " conduct contain cook crash cross cry dance deserve dislike dissolve divide dream earn"
        " end enjoy enter exercise expand explode fail fear finish float follow glow graduate"
        " greet hate help hire howl hunt improve include increase invite join jump kill kiss land"
        " laugh like listen live look love marry melt meow miss move need obey open own paint pass"
        " place play practice practise prefer produce protect purr qualify rain rank reach receive"
        " rely remain reply require respect rest return roar rust save scare score shave smell"
        " smile smoke snore snow sound start stay stop study succeed suffer supply support survive"
        " talk train travel trust try turn use visit vote wait walk want wash watch"
        " weigh work worry"
    )
)


def is_name(word: str) -> bool:
    return word[0].isupper()


def is_open(word: str) -> bool:
    """Whether it may be a name, noun, verb or adjective."""
    return word not in FUNCTION_WORDS and word[0].isalpha()


def ends_in_s(word: str) -> bool:
    return len(word) > 2 and word[-1] == "s" and word[-2] != "s" and not word.endswith("ous")


def may_be_plural(word: str) -> bool:
    word = word.lower()
    if word in IRREGULAR_PLURALS or word in SAME_IN_PLURAL or len(word) == 1:
        return True
    if len(word) == 2 and word[1] == "s":  # As, Bs
        return True
    return (ends_in_s(word) and word not in _SINGULAR_IN_S) or _ends_in_men(word)


def may_be_singular(word: str) -> bool:
    word = word.lower()
    if word in SAME_IN_PLURAL or len(word) == 1 or word.endswith(("us", "is")):
        return True
    return not may_be_plural(word)


def _ends_in_men(word: str) -> bool:
    return word.endswith("men") and word not in _SINGULAR_MEN


def _without_s(word: str) -> list[str]:
    """Likeliest first."""
    if word.endswith("ies") and len(word) > 4:
        return [word[:-3] + "y", word[:-1]]
    if word.endswith("ves"):
        return [word[:-1], word[:-3] + "f", word[:-3] + "fe"]
    if word.endswith(("sses", "xes", "zzes", "ches", "shes", "oes")):
        return [word[:-2], word[:-1]]
    return [word[:-1], word[:-2]] if word.endswith(("ses", "zes")) else [word[:-1]]


def singular(word: str, seen: Container[str] = ()) -> str:
    """`seen` holds the text's other words, which settle doubts such as "horses" and "lenses"."""
    word = word.lower()
    if word in IRREGULAR_PLURALS:
        return IRREGULAR_PLURALS[word]
    if _ends_in_men(word):
        return word[:-2] + "an"
    if len(word) == 1 or word in SAME_IN_PLURAL or not may_be_plural(word):
        return word
    guesses = _without_s(word) + ([word[:-2] + "is"] if word.endswith(("ses", "xes")) else [])
    found = next((guess for guess in guesses if guess in seen), None)
    return found or (word if word.endswith(("us", "is")) and len(word) > 2 else guesses[0])


def is_past(word: str) -> bool:
    if word in IRREGULAR_VERBS:
        return word not in ("does", "has") and not word.endswith("ing")
    return len(word) > 3 and word.endswith("ed") and word not in COMMON_VERBS


def base_form(verb: str, seen: Container[str] = ()) -> str:
    if verb in COMMON_VERBS:
        return verb
    if verb in IRREGULAR_VERBS:
        return IRREGULAR_VERBS[verb]
    if ends_in_s(verb):
        guesses = _without_s(verb)
    elif is_past(verb) or (verb.endswith("ing") and len(verb) > 4):
        root = verb[:-2] if verb.endswith("ed") else verb[:-3]
        guesses = [root, root + "e"]
        guesses += [root[:-1]] if root[-1] == root[-2] else []
        guesses = [root[:-1] + "y", *guesses] if root[-1] == "i" else guesses
    else:
        return verb
    known = (g for g in guesses if g in COMMON_VERBS or g in seen or third_person(g) in seen)
    if ends_in_s(verb):
        known = (guess for guess in guesses if guess in COMMON_VERBS or guess in seen)
    return next(known, guesses[0])


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        return verb + "es"
    return verb[:-1] + "ies" if verb[-1] == "y" and verb[-2:-1] not in "aeiou" else verb + "s"


def stem(word: str) -> str:
    """A rough root that all forms of a word share. It only raises doubts, so it may be too bold."""
    word = word.lower()
    word = IRREGULAR_VERBS.get(word) or singular(word)
    for ending in ("ing", "ed", "ly", "er", "est"):
        if word.endswith(ending) and len(word) > len(ending) + 2:
            word = word.removesuffix(ending)
            break
    word = word.rstrip("eiy") or word
    return word[:-1] if word[-1] == word[-2:-1] and word[-1].isalpha() else word
