"""Puts proofs and countermodels into the user's own sentences."""

from collections import defaultdict

from quod.core.figure import Branch, Figure, Table, Tree
from quod.core.result import Step
from quod.tools.logic.certificates import Core, Fact, Finding, Inference, Proof, Situation
from quod.tools.logic.formulas import (
    Atom,
    Formula,
    Term,
    atoms,
    is_propositional,
    negation,
    show,
    show_term,
)
from quod.tools.logic.problem import Problem, listed, spoken, with_article
from quod.tools.logic.solve.cases import by_cases
from quod.tools.logic.solve.reasoner import as_fact

MAX_TREE_DEPTH = 25  # a deeper proof is written as a list
_MAX_FACTS_SHOWN = 40


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Explainer:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        worded = not problem.program and any(premise.sentence for premise in problem.premises)
        self._in_words = bool(worded or problem.ranking or problem.cast)

    def name(self, term: Term) -> str:
        return spoken(show_term(term)) if self._in_words else show_term(term)

    def fact(self, fact: Fact) -> str:
        names = [self.name(term) for term in fact.arguments]
        if self._problem.cast:
            verb = "is" if fact.positive else "is not"
            return f"{names[0]} {verb} {with_article(spoken(fact.predicate))}"
        if phrase := self._problem.phrases.get((fact.predicate, len(names))):
            plural = bool(names) and fact.arguments[0] in self._problem.plurals
            return capitalised(phrase.say(names, fact.positive, plural))
        atom = Atom(fact.predicate, fact.arguments)
        return show(atom if fact.positive else negation(atom))

    def arrangement(self, situation: Situation) -> list[str]:
        """A puzzle's solution: the names in order, or each person's role."""
        if cast := self._problem.cast:
            held = {atom.arguments[0]: atom.predicate for atom in situation.facts}
            return [spoken(held[person]) for person in cast.people]
        return [spoken(name) for name in sorted(situation.places, key=situation.places.__getitem__)]

    def step(self, heading: str, finding: Finding) -> Step:
        """The heading, with the finding beneath it."""
        if isinstance(finding, Situation):
            return Step(heading, children=[Step(line) for line in self._describe(finding)])
        if self._problem.cast and isinstance(finding, Proof) and len(finding.ends) == 2:
            used = {i.source for i in finding.inferences} - {len(self._problem.premises)}
            core = Core(finding.supposition, sorted(used))
            finding = core if by_cases(self._problem, core) else finding
        if isinstance(finding, Core):
            return Step(heading, children=[self._ruled_out(finding)])
        steps = self.derivation(finding.inferences, finding.ends)
        terms = {term for inference in finding.inferences for term in inference.fact.arguments}
        if unnamed := [name for name in finding.witnesses.values() if name in terms]:
            steps.insert(0, Step(f"Name what is said to exist: {listed(unnamed)}"))
        if len(finding.ends) == 2:
            steps.append(Step("These two contradict each other."))
            if finding.supposition:
                steps.insert(0, Step(f"Suppose: {self._supposed(finding.supposition)}"))
        return Step(heading, children=steps)

    def figure(self, finding: Finding) -> Figure | None:
        if isinstance(finding, Situation):
            return self._table(finding)
        if isinstance(finding, Core):
            return None
        return self.tree(finding.inferences, finding.ends)

    def sentences(self, refutation: Proof | Core) -> list[str]:
        """The premises that it uses."""
        if isinstance(refutation, Core):
            used = refutation.premises
        else:
            used = sorted({inference.source for inference in refutation.inferences})
        premises = self._problem.premises
        return [premises[index].text for index in used if index < len(premises)]

    def derivation(self, inferences: list[Inference], ends: tuple[Fact, ...]) -> list[Step]:
        if branches := self._branches(inferences, ends):
            return [_as_step(branch) for branch in branches]
        return [_as_step(self._branch(inference)) for inference in inferences]

    def tree(self, inferences: list[Inference], ends: tuple[Fact, ...]) -> Tree | None:
        branches = self._branches(inferences, ends)
        if not branches:
            return None
        root = branches[0] if len(ends) == 1 else Branch(label="Contradiction", children=branches)
        return Tree(kind="tree", title="Proof", root=root)

    def _branches(self, inferences: list[Inference], ends: tuple[Fact, ...]) -> list[Branch] | None:
        depths: dict[Fact, int] = {}
        for inference in inferences:
            depths[inference.fact] = 1 + max((depths[s] for s in inference.supports), default=0)
        if max(depths.values()) > MAX_TREE_DEPTH:
            return None
        reasons = {inference.fact: inference for inference in inferences}
        shown: set[Fact] = set()

        def grow(fact: Fact) -> Branch:
            inference = reasons[fact]
            if fact in shown and inference.supports:
                return Branch(label=self.fact(fact), note="shown above", children=[])
            shown.add(fact)
            branch = self._branch(inference)
            branch["children"][:0] = map(grow, inference.supports)
            return branch

        return [grow(fact) for fact in ends]

    def _branch(self, inference: Inference) -> Branch:
        label, premises = self.fact(inference.fact), self._problem.premises
        if inference.source == len(premises):
            note = "by the supposition"
        elif as_fact(premises[inference.source].formula):
            label, note = premises[inference.source].text.rstrip("."), "given"
        else:
            note = f"by: {premises[inference.source].text}"
        absent = [
            Branch(label=self.fact(fact), note="nothing proves otherwise", children=[])
            for fact in inference.absent
        ]
        return Branch(label=label, note=note, children=absent)

    def _supposed(self, supposition: Formula) -> str:
        if fact := as_fact(supposition):
            return self.fact(fact)
        for claim in self._problem.claims:
            asked = claim.text.endswith("?")
            if claim.formula == supposition:
                return "the answer is yes" if asked else claim.text
            if asked and negation(claim.formula) == supposition:
                return "the answer is no"
            if negation(claim.formula) == supposition:
                return f"“{claim.text.rstrip('.')}” is false"
        for choice in self._problem.choices:
            if not isinstance(choice.meaning, str) and negation(choice.meaning) == supposition:
                return f"“{choice.text.rstrip('.')}” is false"
            if choice.meaning == supposition:
                return choice.text
        return show(supposition)

    def _ruled_out(self, core: Core) -> Step:
        if self._problem.cast and (cases := by_cases(self._problem, core)):
            other = "other " if core.supposition else ""
            return Step(f"Every {other}case fails:", children=cases)
        sentences = [Step(sentence) for sentence in self.sentences(core)]
        if not sentences:
            return Step("There is no case in which it is otherwise.")
        if core.supposition is None:
            return Step("No case satisfies all of these:", children=sentences)
        return Step("It is so in every case that satisfies these:", children=sentences)

    def _asked(self, situation: Situation) -> list[Formula]:
        return self._problem.formulas + ([situation.supposition] if situation.supposition else [])

    def _describe(self, situation: Situation) -> list[str]:
        problem = self._problem
        if problem.ranking:
            return [f"{', '.join(self.arrangement(situation))} ({problem.ranking.first} first)"]
        if problem.cast:
            roles = zip(problem.cast.people, self.arrangement(situation), strict=True)
            return [", ".join(f"{spoken(who)} is {with_article(role)}" for who, role in roles)]
        if values := self._truth_values(situation):
            if not problem.phrases:
                return [", ".join(f"{show(atom)} = {value}" for atom, value in values.items())]
            return [self.fact(Fact(a.predicate, a.arguments, v)) for a, v in values.items()]
        lines = [f"Things: {listed([self.name(thing) for thing in situation.things])}"]
        lines += [
            f"{show_term(term)} = {thing}"
            for term, thing in situation.values.items()
            if term != thing
        ]
        facts = sorted(self.fact(Fact(a.predicate, a.arguments, True)) for a in situation.facts)
        lines += facts
        if len(lines) > _MAX_FACTS_SHOWN:
            lines[_MAX_FACTS_SHOWN:] = [f"… and {len(lines) - _MAX_FACTS_SHOWN:,} more facts"]
        return [*lines, "Nothing else holds." if facts else "No property or relation holds."]

    def _truth_values(self, situation: Situation) -> dict[Atom, bool]:
        asked = self._asked(situation)
        used = atoms(*asked)
        if len(used) > _MAX_FACTS_SHOWN or not is_propositional(*asked):
            return {}
        if any(not isinstance(term, str) for atom in used for term in atom.arguments):
            return {}
        return {atom: atom in situation.facts for atom in used}

    def _table(self, situation: Situation) -> Table | None:
        if self._problem.ranking or self._problem.cast or len(situation.facts) > 200:
            return None
        if values := self._truth_values(situation):
            header = [self.fact(Fact(atom.predicate, atom.arguments, True)) for atom in values]
            rows = [["T" if value else "F" for value in values.values()]]
            return Table(kind="table", title="A case", header=header, rows=rows)
        holders = defaultdict(list)
        for atom in sorted(situation.facts, key=show):
            names = ", ".join(map(self.name, atom.arguments)) or "true"
            holders[atom.predicate].append(f"({names})" if len(atom.arguments) > 1 else names)
        rows = [[self.name(name), ", ".join(things)] for name, things in holders.items()]
        if not rows:
            return None
        return Table(kind="table", title="A case", header=["predicate", "holds of"], rows=rows)


def _as_step(branch: Branch) -> Step:
    children = [_as_step(child) for child in branch["children"]]
    return Step(f"{branch['label']} ({branch['note']})", children=children)
