"""What can be shown of the container without a Docker engine."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from quod.web.app import STATIC

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text(encoding="utf-8")


def test_the_copied_files_build_a_wheel_that_holds_the_whole_page(tmp_path):
    admitted = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    copied = " ".join(re.findall(r"^COPY (?!--)(.*) \S+$", DOCKERFILE, re.MULTILINE)).split()
    assert sorted(copied) == sorted(admitted)
    for name in copied:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(ROOT / name, tmp_path)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel"]
    subprocess.run(build, cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        packed = set(wheel.namelist())
    wanted = {path for path in STATIC.rglob("*") if path.is_file()}
    for sheet in STATIC.rglob("*.css"):
        fonts = re.findall(r'url\("?([^")]+)', sheet.read_text(encoding="utf-8"))
        wanted |= {(sheet.parent / font).resolve() for font in fonts}
    assert {f"quod/web/static/{path.relative_to(STATIC).as_posix()}" for path in wanted} <= packed


def test_the_health_check_tells_a_good_reply_from_a_bad_one(server):
    _, flag, code = json.loads(re.search(r"HEALTHCHECK.*\n\s*CMD (.*)", DOCKERFILE)[1])
    code = code.replace("8765", str(server.port))
    for route, status in (("/api/health", 0), ("/api/nothing", 1)):
        probe = [sys.executable, flag, code.replace("/api/health", route)]
        assert subprocess.run(probe, check=False).returncode == status
