"""./scripts/serve, in a checkout whose pip and manage.py only say how they were called."""

import shutil
import subprocess

import pytest

from tests.support.servers import ROOT

pytestmark = pytest.mark.slow

PYTHON = """#!/bin/sh
echo "$@" >&2
case "$*" in *numba*) [ ! -e alpine ] || exit 1 ;; esac
[ "$3" != install ] || [ ! -e offline ]
"""


@pytest.fixture
def checkout(tmp_path):
    checkout = tmp_path / "a checkout"
    shutil.copytree(ROOT / "scripts", checkout / "scripts")
    (checkout / "requirements.txt").write_text("Django\nnumba\n")
    (checkout / "constraints.txt").write_text("django==5.2.8\n")
    (checkout / ".venv/bin").mkdir(parents=True)
    (checkout / ".venv/bin/python").write_text(PYTHON)
    (checkout / ".venv/bin/python").chmod(0o755)
    return checkout


def serve(checkout):
    command = ["./scripts/serve", "--port", "8123"]
    return subprocess.run(command, cwd=checkout, capture_output=True, text=True).stderr


def test_installs_again_only_when_the_requirements_change(checkout):
    assert "pip install" in serve(checkout)
    assert serve(checkout) == f"{checkout}/manage.py serve --port 8123\n"
    (checkout / "requirements.txt").write_text("Django\ndaphne\n")
    assert "pip install" in serve(checkout)


def test_failed_install_serves_nothing_and_is_tried_again(checkout):
    (checkout / "offline").touch()
    assert "manage.py" not in serve(checkout)
    (checkout / "offline").unlink()
    assert "pip install" in serve(checkout)


def test_installs_the_tested_versions_and_again_when_they_change(checkout):
    serve(checkout)
    (checkout / "constraints.txt").write_text("django==5.2.9\n")
    installs = [line for line in serve(checkout).splitlines() if "pip install" in line]
    assert [f"-c {checkout}/constraints.txt" in line for line in installs] == [True, True]


def test_system_with_no_wheel_of_numba_serves_without_it(checkout):
    (checkout / "alpine").touch()
    said = serve(checkout)
    assert "Going on without numba" in said
    assert "manage.py serve" in said
    assert "numba" not in (checkout / ".venv/wanted.txt").read_text()
