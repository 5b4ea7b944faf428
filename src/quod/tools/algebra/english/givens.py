"""Makes the givens plain relations, and finds which of them are identities."""

from quod.notation.definitions import expand
from quod.notation.tree import (
    Node,
    conjuncts,
    free_symbols,
    symbol,
    walk,
)
from quod.tools.algebra.english.meaning import DeclinedError, about, both, has
from quod.tools.algebra.english.polynomials import (
    main_variable,
)
from quod.tools.algebra.english.setting import Setting
from quod.tools.algebra.english.statements import (
    plain,
    unmarked,
)


def settle_relations(setting: Setting, subject: Node) -> None:
    """Make the givens plain, once the question has added its own."""
    for fact in setting.take_facts("domain"):
        others = subject if free_symbols(subject) else both(*setting.relations)
        names = free_symbols(setting.inlined(others))
        ranged = not any(
            part.text == "Integers" or part.text == "Complexes" or part.text == "Reals"
            for part in walk(fact)
        )
        for name in [main_variable(setting.inlined(others)).text] if ranged else names:
            setting.add(about(fact.args[0], symbol(name)))
    said = [part for relation in setting.relations for part in conjuncts(plain(relation, setting))]
    said = [part for part in said if part.head != "=" or part.args[0] != part.args[1]]
    constants = {
        part.args[0].text for part in said if part.head == "mark" and part.text == "constant"
    }
    setting.relations = list(dict.fromkeys(unmarked(said)))
    _find_identities(setting, set(free_symbols(setting.inlined(subject))), constants)


def _find_identities(setting: Setting, asked: set[str], constants: set[str]) -> None:
    universal = {name.text for fact in setting.take_facts("all") for name in fact.args[0].args}
    equations = [r for r in setting.relations if r.head == "=" and not has(r, "index")]
    if not universal and len(equations) == 1 and "x" not in asked:
        # "Find A and B if 1/(x^2 - 1) = A/(x - 1) + B/(x + 1)" leaves "for all x" unsaid.
        left, right = (set(free_symbols(setting.inlined(side))) for side in equations[0].args)
        unknowns = (left | right) - {"x"}
        lettered = len(unknowns) > 1 and not unknowns & {"y", "z"}
        elsewhere = any("x" in free_symbols(r) for r in setting.relations if r != equations[0])
        if (
            "x" in left & right
            and asked
            and asked <= unknowns
            and not elsewhere
            and (lettered or unknowns <= constants)
        ):
            universal = {"x"}
            setting.assumptions.append("The equation holds for all x.")
    if any(has(expand(r, setting.definitions), "index", "apply") for r in setting.relations):
        return  # a recurrence, which says for itself where it holds
    for relation in list(setting.relations):
        names = [name for name in free_symbols(relation) if name in universal]
        if names and set(free_symbols(relation)) <= universal and relation.head != "=":
            harmless = relation.head == "!=" or relation.args[-1].text in ("Reals", "Complexes")
            rational = not any(
                has(setting.inlined(e), "call")
                for e in equations
                if set(names) & set(free_symbols(e))
            )
            if not (harmless or rational):
                raise DeclinedError
            if not set(names) & asked and any(set(names) & set(free_symbols(e)) for e in equations):
                setting.relations.remove(relation)
        elif names:
            if len(names) > 1 or relation.head != "=":
                raise DeclinedError
            setting.relations.remove(relation)
            setting.identities.append((relation, names[0]))
