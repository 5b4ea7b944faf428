"""The contract between the pipeline and a tool."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from typing import Any, Protocol, TypeVar, runtime_checkable

from quod.core.deadline import Deadline
from quod.core.figure import Figure
from quod.core.result import Check, Judgement, Step, Witness
from quod.core.trace import Tracer

ENTRY_POINT_GROUP = "quod.tools"

TaskT = TypeVar("TaskT")
TaskT_contra = TypeVar("TaskT_contra", contravariant=True)


@dataclass
class Context:
    """What a tool may know beyond the problem's text."""

    deadline: Deadline
    tracer: Tracer = field(default_factory=Tracer)
    names: Mapping[str, str] = field(default_factory=dict)  # `ans` and earlier names, as text
    proof_path: str | None = None  # where to write a refutation's CNF and DRAT files
    program_timeout: float = 120.0
    allow_code: bool = False  # run a program from the input even where it cannot be confined


@dataclass
class Solution:
    """A tool's candidate answer. `answer` is None when it claims that there is no solution."""

    answer: str | None
    latex: str | None = None
    decimal: str | None = None
    unit: str | None = None
    option_text: str | None = None
    witness: Witness | None = None
    assumptions: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    figure: Figure | None = None
    method: str = ""  # how it was found, for the trace
    names: dict[str, str] = field(default_factory=dict)  # what later problems may refer to
    value: Any = None  # the tool's own form of the answer, for its checks


class Task(Protocol):
    @property
    def reading(self) -> str:
        """Formal text that, submitted alone, gives the same answer."""


class Tool(Protocol[TaskT]):
    """One field. Its methods run on the main thread of a worker process that can be killed.

    Every tool's module is imported for every problem, so import solvers on first use.
    """

    name: str
    priority: int  # tools are offered a problem in rising order

    def read(self, text: str, context: Context) -> TaskT | None:
        """Account for every word and return a Task, or decline with None.

        Raise InputError only for text that is plainly in this tool's language and faulty.
        """

    def solve(self, task: TaskT, context: Context) -> Iterable[Solution]:
        """Yield candidates lazily; the next is asked for only when one fails a check.

        Raise UnsolvedError to say why there is none.
        """

    def check(self, task: TaskT, solution: Solution, context: Context) -> list[Check]:
        """Test a candidate by methods that share no code with `solve`."""


@runtime_checkable
class Judge(Protocol[TaskT_contra]):
    """A tool that can say why someone's answer or working is wrong."""

    def judge(
        self, task: TaskT_contra, solution: Solution | None, answer: str, context: Context
    ) -> Judgement | None:
        """`solution` is the tool's own, if it found one. None leaves it to plain comparison."""


@cache
def installed_tools() -> tuple[Tool[Any], ...]:
    tools = []
    for point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            tools.append(point.load())
        except Exception as error:  # one broken plug-in must not take the other tools down
            LOAD_FAULTS[point.name] = f"{type(error).__name__}: {error}"
    return tuple(sorted(tools, key=lambda tool: (tool.priority, tool.name)))


LOAD_FAULTS: dict[str, str] = {}
