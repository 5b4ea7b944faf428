#!/usr/bin/env python3
"""Runs Quod from this checkout, making its environment in .venv the first time.

python3 run.py "solve x^2 = 4"     any arguments of `quod`
python3 run.py --test              the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras):
    """Does nothing if these extras are installed already, at these pins."""
    pins = ROOT / "constraints.txt"
    digest = hashlib.sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes())
    wanted = f"{digest.hexdigest()} {ROOT} {extras}"
    stamp = ENVIRONMENT / "installed.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8").startswith(wanted):
        return
    print("Installing Quod into .venv. This takes a minute or two, once.", file=sys.stderr)
    try:
        if not stamp.exists():
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        command = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
        command += ["-c", pins.name, "-e", f".{extras}"]
        subprocess.run(command, check=True, cwd=ROOT, stdout=sys.stderr)
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"The install failed: {error}\nOn Debian and Ubuntu it needs python3-venv.")
    stamp.write_text(wanted, encoding="utf-8")


def main():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Quod needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["--test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON), "-P", "-m", "quod", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
