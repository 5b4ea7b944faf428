import subprocess
import sys

QUOD = [sys.executable, "-m", "quod"]


def quod(*arguments, stdin=""):
    """Runs the real command."""
    done = subprocess.run(
        [*QUOD, *map(str, arguments)], input=stdin, capture_output=True, text=True, timeout=200
    )
    assert "Traceback" not in done.stderr
    return done
