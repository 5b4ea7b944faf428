"""Words and phrases that mean the same in every family. See `phrases` for the notation."""

MACROS = {
    "by": "x | by | *",
    "nxn": "{n} @by {n}",
    "order": "(order | size) (n? = | of | is)? {n} (@by {n})?",
    "length": "length (n? = | of | is)? {n}",
    "sized": "@nxn | @order",
    "opening": "(starts | starting | begins | beginning) with {opening}"
    " | first (entry | term | number | element) (is | =) {opening}",
    "many": "(how many | (what is)? number of | count all?) {count=1}"
    " | (list | enumerate | (list | enumerate)? (all | each)) {list=1}",
    "place": "place | put | arrange | position | set | fit | placing | putting | arranging",
    "placed": "is? (placed | put | arranged | positioned)",
    "fill": "(fill | filled | filling) in? | complete | arrange | place | put | write | use"
    " | using | containing | contain | holding | hold",
    "have": "must? (have | contain | hold | use | include) | containing | having | using",
    "appear": "must? (appear | occur | is used) | appearing | occurring | used",
    "once": "(exactly | just | only)? once",
    "distinct": "must? is? (all | pairwise)? (distinct | different | unique) | all? differ",
    "same": "same | equal | identical",
    "atmost": "at most | no more than | not more than | up to | <=",
    "atleast": "at least | no (fewer | less) than | >=",
    "sum": "must? (sum | add | total | summing | adding) up? (to | is | equal | =)?",
    "split": "partition | split | divide | separate | partitioned | divided | separated",
    "grid": "grid | square | array | table | matrix | board",
    "other": "each other | another | any other | other",
    "such": "(such | so) that | so | where | in which | with",
    "largest": "(maximum | largest | biggest | max) possible?",
    "smallest": "(minimum | smallest | least | fewest | min) possible?",
}

# They ask for an object or join phrases, and never add or change a condition.
NEUTRAL = (
    "find construct give show me us please build make create generate produce design solve "
    "determine decide compute calculate get want need i you we help tell whether is there do "
    "exist can it possible what how to of with on in for such that so and where which when given "
    "this following these problem puzzle solution example admit have classic famous also then "
    "here below way able them its suppose consider let must if thus whose"
)

COMMON = (
    "(how many | (what is)? total? number of all? | count all?) (different | distinct | possible)?"
    " (solution | way | arrangement | completion) {count=1}",
    "(list | enumerate | (list | enumerate)? (all | each)) possible?"
    " (solution | way | arrangement | completion) {list=1}",
    "(counting | including) (rotation and reflection | reflection | reversal | symmetric one)"
    " (separately | as (different | distinct))? {separately=1}",
    "(find | give | show | construct | generate | make | create) me? (one | any | some | valid)",
    "if (one | any | it) exist | if possible | if there is (one | any) | if so | or not",
    "or (show | prove | say) that? (there is none | none exist | it is impossible)",
    "there (is | exist)? any | is there any",
    "valid solution | solvable | in such a way | thanks | thank you",
)
