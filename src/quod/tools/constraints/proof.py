"""Writes a refutation as a DIMACS CNF file and a DRAT proof, for any checker to verify."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, cast

import pysolvers
from pysat.solvers import Cadical300

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, OutOfTimeError, UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.core.trace import Notice
from quod.tools.constraints.cnf import Cnf, solve_in_turns
from quod.tools.constraints.portfolio import finish

_METHOD = "DRAT proof"
_SHARE = 0.8  # of the time that is left, so that the other checks are still reported


def proof_checks(
    solution: Solution, encode: Callable[[Deadline], Cnf], context: Context
) -> list[Check]:
    """Write the proof that `context` asks for, or say why there is none.

    `encode` gives clauses that have no model if the claim is true, or raises UnsolvedError.
    """
    if context.proof_path is None:
        return []
    deadline = context.deadline.within(_SHARE * context.deadline.remaining)
    try:
        if solution.answer is not None:
            raise UnsolvedError("The problem has a solution, so there is nothing to refute.")
        check = _write(encode(deadline), context.proof_path, deadline)
    except CancelledError:
        raise
    except OutOfTimeError:
        check = _missing("The SAT solver did not finish in time; a larger --timeout may help.")
    except UnsolvedError as error:
        check = _missing(str(error))
    except OSError as error:
        check = _missing(f"Cannot write beside {context.proof_path}: {error.strerror}.")
    context.tracer.emit(Notice(check.detail))
    return [check] if solution.answer is None else []


def _missing(reason: str) -> Check:
    return Check(_METHOD, "inconclusive", f"No proof was written. {reason}")


def _write(cnf: Cnf, chosen: str, deadline: Deadline) -> Check:
    stem = str(Path(chosen).expanduser()).removesuffix(".cnf").removesuffix(".drat")
    cnf_path, drat_path = Path(f"{stem}.cnf"), Path(f"{stem}.drat")
    # A file with no name is not left behind if the process is killed.
    with tempfile.TemporaryFile(dir=cnf_path.parent) as lemmas:
        if _satisfiable(cnf, cast(BinaryIO, lemmas), deadline):
            return Check(_METHOD, "failed", "The SAT solver found a solution.")
        lemmas.seek(0)
        # Earlier files of these names are replaced only by a finished proof.
        with tempfile.TemporaryDirectory(dir=cnf_path.parent, prefix=".quod-") as folder:
            formula, proof = Path(folder, "cnf"), Path(folder, "drat")
            with proof.open("wb") as file:
                shutil.copyfileobj(lemmas, file)
            with formula.open("w", encoding="utf-8") as text:
                text.writelines(f"c {line}\n" for note in cnf.notes for line in note.splitlines())
                text.write(f"p cnf {cnf.variables} {len(cnf.clauses)}\n")
                text.writelines(f"{' '.join(map(str, clause))} 0\n" for clause in cnf.clauses)
            formula.replace(cnf_path)
            proof.replace(drat_path)
    return Check(_METHOD, "passed", f"CaDiCaL refuted {cnf_path}; its proof is {drat_path}.")


def _satisfiable(cnf: Cnf, file: BinaryIO, deadline: Deadline) -> bool:
    with Cadical300() as solver:
        solver.configure({"binary": 0})
        # PySAT's own `with_proof` would hold the whole proof in memory and convert it in Python.
        stream = pysolvers.cadical300_tracepr(solver.cadical, file)
        solver.append_formula(cnf.clauses)
        try:
            return finish(solve_in_turns(solver), deadline)
        finally:
            pysolvers.flushpr(stream)
