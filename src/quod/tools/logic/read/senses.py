"""What the readers know of words' meanings. It serves to withhold answers, never to prove one."""

from quod.tools.logic.read.words import word_set

# Subjects of which "it" says nothing: "it rains", "it is Monday".
_DAYS = "monday,tuesday,wednesday,thursday,friday,saturday,sunday"
AMBIENT = frozenset(_DAYS.split(",")) | word_set(
    "rain snow hail pour thunder sunny rainy cloudy windy snowy foggy stormy"
    " weekend weekday holiday morning afternoon evening"
    " night nighttime daytime day noon midnight summer winter spring autumn christmas"
)
WEATHER = word_set("cold hot warm cool dark late early freezing humid")
COLOURS = word_set("red green blue yellow black white brown grey gray orange purple pink")
GENDERED = word_set("man woman boy girl lady gentleman brother sister son daughter male female")
PERSONS = GENDERED | word_set(
    "@person person child kid adult student pupil teacher farmer doctor nurse lawyer player"
    " driver worker employee customer citizen parent mother father king queen chef cook pilot"
    " soldier artist"
    " manager owner user guest visitor patient officer scientist author writer singer"
)
# "Ann and Bo are married" says nothing of Ann alone.
MUTUAL = word_set(
    "friend sibling brother sister cousin twin neighbour neighbor married related partner"
    " colleague classmate enemy rival equal parallel perpendicular similar congruent adjacent"
    " connected meet marry agree spouse couple alike identical coprime"
)
TRANSITIVE = word_set(
    "in inside part subset contain ancestor descendant north south east west above below behind"
    " under over left right divisible multiple factor divide imply precede"
)
# Relations from which English draws conclusions without saying so.
STRUCTURED = (
    MUTUAL
    | TRANSITIVE
    | word_set(
        "near beside parent child father mother son daughter husband wife grandparent grandfather"
        " grandmother uncle aunt"
    )
)
# A tall jockey need not be a tall man.
RELATIVE = word_set("tall short big small large little good bad fast slow heavy skilful great poor")
# Whoever was one of these still is.
LASTING = GENDERED | word_set("human person mortal animal mammal bird fish")
# A toy dog is no dog, and a suspected thief may be no thief.
PRIVATIVE = word_set(
    "toy counterfeit forged imitation mock pretend artificial stuffed plastic paper model rubber"
    " imaginary fictional mythical virtual retired ex past future aspiring prospective potential"
    " would-be so-called suspected supposed apparent accused presumed failed vice deputy"
    " sea guinea prairie teddy"
)
# To seek a unicorn, there need be none.
INTENSIONAL = word_set("seek need want look search wish hope imagine lack require resemble owe")
# "Dodos are extinct" is about the kind, and "tickets are available" is about some of them.
NOT_OF_EACH = word_set(
    "extinct common rare numerous widespread scarce abundant plentiful endangered"
    " available missing present absent late broken ready asleep awake here"
)
MATHEMATICAL = word_set(
    "even odd prime composite integer rational irrational real positive negative divisible finite"
    " polygon quadrilateral parallelogram rhombus rectangle square trapezoid trapezium isosceles"
    " equilateral convex continuous differentiable integrable bounded convergent converge compact"
    " injective surjective bijective invertible singular diagonalizable symmetric orthogonal"
    " abelian cyclic normal connected planar bipartite acyclic countable"
)
RANGES = [sorted(COLOURS), _DAYS.split(","), ["spring", "summer", "autumn", "winter"]]
