#!/usr/bin/env python3
"""Runs Quod from this checkout, making its environment in .venv the first time.

python3 run.py "solve x^2 = 4"     any arguments of `quod`
python3 run.py --test              the tests; further arguments go to pytest
"""

import os
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEWEST_TESTED = (3, 14)
# Bytecode for these would fill 150 MB. Python makes it for the few of their files that get used.
SELDOM_IMPORTED = r"[/\\](tests?|anthropic|openai|genai|pydantic_ai|fontTools|lexers)[/\\]"


def install(extras):
    """Does nothing if these extras are installed already, at these pins."""
    pins = ROOT / "constraints.txt"
    digest = zlib.crc32(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes())
    wanted = f"{digest} {ROOT} {extras}"
    stamp = ENVIRONMENT / "installed.txt"
    # Adding an extra with pip leaves a copy of Quod, which would not follow this checkout.
    copied = any(ENVIRONMENT.glob("lib/*/site-packages/quod"))
    copied = copied or (ENVIRONMENT / "Lib/site-packages/quod").exists()
    if stamp.exists() and stamp.read_text(encoding="utf-8").startswith(wanted) and not copied:
        return
    import subprocess
    import venv

    print("Installing Quod into .venv. This takes a minute or two, once.", file=sys.stderr)
    try:
        if not stamp.exists():
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except OSError as error:
        sys.exit(f"Cannot make {ENVIRONMENT}: {error.strerror}.")
    except subprocess.CalledProcessError:
        sys.exit("This Python cannot make an environment. On Debian, install python3-venv.")
    command = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--no-compile"]
    command += ["-c", pins.name, "-e", f".{extras}"]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"The install failed; pip says why above. {after_a_failure()}")
    command = [PYTHON, "-W", "ignore", "-m", "compileall", "-qq", "-j", "0", "-x", SELDOM_IMPORTED]
    subprocess.call([*command, Path(".venv", "Lib" if os.name == "nt" else "lib"), "src"], cwd=ROOT)
    stamp.write_text(wanted, encoding="utf-8")


def after_a_failure():
    if sys.version_info[:2] <= NEWEST_TESTED:
        return "The same command goes on from there."
    return (
        "Some of Quod's libraries may have no build for this Python yet. "
        "Remove .venv, and run this with Python 3.11 to {}.{}.".format(*NEWEST_TESTED)
    )


def main():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Quod needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if (ENVIRONMENT / "installed.txt").exists() and not PYTHON.exists():
        sys.exit(f"The Python that made {ENVIRONMENT} is gone. Remove that folder, and try again.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["--test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON), "-P", "-m", "quod", *arguments]
    if os.name == "nt":
        import subprocess

        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
