"""The prompt: one problem after another, with the solvers and the model kept warm."""

import contextlib
import sys

from quod.cli.progress import ProgressLines
from quod.cli.show import show
from quod.cli.text import harmless, print_json
from quod.core.errors import QuodError
from quod.core.result import Result
from quod.core.settings import Settings
from quod.pipeline.run import solve_problem

_HELP = """Type a problem. `ans` is the last answer, and names that you define carry over.
End a line with \\ to go on to another. Ctrl-C stops a problem.
:steps  the last result in full    :names  what is defined    :clear  forget names    :quit"""


def converse(settings: Settings, steps: bool, as_json: bool) -> None:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  (gives input() editing and recall)
    print(_HELP, file=sys.stderr)
    names: dict[str, str] = {}
    last: Result | None = None
    while True:
        try:
            match text := _read():
                case ":quit" | ":q" | "quit" | "exit":
                    return
                case ":steps" if last:
                    show(last, steps=True)
                case ":names":
                    print(
                        harmless("\n".join(f"{n} = {v}" for n, v in names.items()) or "None yet.")
                    )
                case ":clear":
                    names.clear()
                case _ if text.startswith(":") or text in ("help", "?"):
                    print(_HELP, file=sys.stderr)
                case _ if text:
                    with ProgressLines(stages=False) as progress:
                        last = solve_problem(text, settings, listener=progress, names=names)
                    print_json(last.to_dict()) if as_json else show(last, steps=steps)
        except QuodError as error:
            print(harmless(str(error)), file=sys.stderr)
        except KeyboardInterrupt:
            print("\nStopped.", file=sys.stderr)
        except EOFError:
            print(file=sys.stderr)
            return


def _read() -> str:
    print(file=sys.stderr)
    text = input("quod> ")
    # A LaTeX row ends in two backslashes, and a fenced program goes on until its fence closes.
    while (continued := text.endswith("\\")) or text.count("```") % 2:
        text = text[:-1] if continued and not text.endswith("\\\\") else text
        text += "\n" + input("  ... ")
    return text.strip()
