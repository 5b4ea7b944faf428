"""Parses the pieces of a reading, knowing what its `let` lines and earlier problems defined."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from quod.notation import NotationError, Scope, WordError, parse, to_text
from quod.notation.definitions import Definition, expand
from quod.notation.tree import Node, free_symbols, node, number, rewrite, substitute, walk
from quod.tools.algebra.errors import UnreadableError

_TAKE_ANGLES = frozenset({"sin", "cos", "tan", "cot", "sec", "csc"})
_GIVE_ANGLES = frozenset({"asin", "acos", "atan", "acot", "asec", "acsc", "atan2", "arg"})
_HEADING = re.compile(r"\$?\s*\\?([^\W\d]\w*)\s*(\([^()=]*\))?\s*:?=\s*(.+)", re.S)
_PLAIN_NUMBER = re.compile(r"(?:0|[1-9][0-9]{0,15})(?:\.[0-9]{1,15})?")
PI = Node("constant", text="pi")


@dataclass
class Vocabulary:
    text: str  # the whole reading, for error messages
    functions: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)
    degrees: bool = False  # angles are measured in degrees
    degrees_used: bool = False
    values: dict[str, Node] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    assumptions: list[str] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)  # each piece parsed, in plain notation

    def parse(self, text: str) -> Node:
        tree = self.resolve(self.parse_as_written(text))
        return self._in_degrees(tree) if self.degrees else tree

    def parse_as_written(self, text: str) -> Node:
        if not text:
            raise UnreadableError("Some mathematics is missing.")
        if _PLAIN_NUMBER.fullmatch(text):  # data come by the thousand
            return Node("number", text=text)
        try:
            parsed = parse(text, Scope(frozenset(self.functions), frozenset(self.variables)))
        except WordError:
            raise
        except NotationError as error:
            raise UnreadableError(str(error)) from None
        self.assumptions += [note for note in parsed.assumptions if note not in self.assumptions]
        self.spellings[text] = to_text(parsed.tree)
        return parsed.tree

    def resolve(self, tree: Node) -> Node:
        if not self.values and not self.definitions:
            return tree
        tree = expand(rewrite(tree, self._derivative), self.definitions)
        tree = substitute(tree, self.values)
        for part in walk(tree):
            if part.head in ("derivative", "integral") and part.args[1].head != "symbol":
                raise UnreadableError("A name with a fixed value cannot be a variable of calculus.")
        return tree

    def functions_with_values(self) -> dict[str, Definition]:
        """Each defined function, with the values of `let` lines put into its formula."""
        found = {}
        for name, definition in self.definitions.items():
            fixed = {n: value for n, value in self.values.items() if n not in definition.params}
            found[name] = Definition(definition.params, substitute(definition.body, fixed))
        return found

    def _derivative(self, tree: Node) -> Node:
        """f'(x), for a defined f and a plain variable, is a derivative like any other."""
        inner = tree.args[0] if tree.head == "prime" else tree
        if tree.head == "prime" and inner.head == "derivative":
            return node("derivative", *inner.args[:2], number(int(inner.args[2].text) + 1))
        if tree.head == "prime" and inner.head == "apply" and inner.text in self.definitions:
            variable = inner.args[0]
            if (
                len(inner.args) == 1
                and variable.head == "symbol"
                and variable.text not in self.values
            ):
                return node("derivative", inner, variable, number(1))
        return tree

    def announce(self, statement: str) -> None:
        """Note the name that a `let` will define, so that any line may use it."""
        if heading := _HEADING.fullmatch(statement):
            (self.functions if heading[2] else self.variables).add(heading[1])
            self.variables.update(re.findall(r"\b[ei]\b", heading[2] or ""))

    def define(self, statement: str) -> None:
        tree = self.parse_as_written(statement.replace(":=", "=", 1))
        self.spellings[statement] = to_text(tree)
        if tree.head != "=":
            raise UnreadableError("Write a definition as `let a = 5` or `let f(x) = 3x + 1`.")
        name, body = tree.args[0].text, tree.args[1]
        parameters = tuple(argument.text for argument in tree.args[0].args)
        if tree.args[0].head == "symbol":
            body = self.resolve(body)
            if name in free_symbols(body) or name in self.values:
                raise UnreadableError(f"{name} is defined twice, or in terms of itself.")
            self.values = {key: substitute(old, {name: body}) for key, old in self.values.items()}
            self.values[name] = body
        elif (
            tree.args[0].head == "apply"
            and all(argument.head == "symbol" for argument in tree.args[0].args)
            and len(set(parameters)) == len(parameters)
            and name not in self.definitions
            and not any(part.head == "apply" and part.text == name for part in walk(body))
        ):
            self.definitions[name] = Definition(parameters, body)
        else:
            raise UnreadableError("A function is defined once, by a formula in its variables.")

    def _in_degrees(self, tree: Node, is_angle: bool = True) -> Node:
        """Functions take and give degrees. A half turn, pi, is 180, but not in 2 pi sin(x)."""
        takes_angle = tree.head == "call" and tree.text in _TAKE_ANGLES
        gives_angle = tree.head == "call" and tree.text in _GIVE_ANGLES
        if tree.head not in ("and", "or", "items") and any(
            p.text in _TAKE_ANGLES for p in walk(tree)
        ):
            is_angle = False
        inside = takes_angle or (is_angle and not gives_angle)
        tree = Node(tree.head, tuple(self._in_degrees(arg, inside) for arg in tree.args), tree.text)
        if tree.head == "degrees":
            changed = tree.args[0]
        elif tree == PI and is_angle:
            changed = number(180)
        elif takes_angle:
            changed = Node("call", (node("degrees", tree.args[0]),), tree.text)
        elif gives_angle:
            changed = node("div", node("mul", number(180), tree), PI)
        else:
            return tree
        self.degrees_used = True
        return changed

    def respell(self, statement: str) -> str:
        """The statement with its mathematics in plain notation, which shows how it was read."""
        pieces = sorted((p for p in self.spellings if p in statement), key=len, reverse=True)
        if all(piece == self.spellings[piece] for piece in pieces):
            return statement
        pattern = rf"(?<![\w\\])(?:{'|'.join(map(re.escape, pieces))})(?!\w)"
        return re.sub(pattern, lambda match: self.spellings[match[0]], statement)


def earlier_definitions(text: str, names: Mapping[str, str]) -> list[str]:
    """A `let` line for each earlier name that the text uses and does not define itself."""
    lines = []
    for key, value in names.items():
        name = re.escape(key.partition("(")[0])
        edge = "" if len(name) == 1 else r"(?<![^\W\d])"
        redefined = rf"(?:\b(?:let|for)\s+{name}\b|(?:^|[;\n]|\bwhere)\s*{name}(\(\w\))?\s*=)"
        if re.search(edge + name, text) and not re.search(redefined, text):
            lines.append(f"let {key} = {value}")
    return lines
