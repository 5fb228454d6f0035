"""./scripts/serve, in a checkout whose pip and manage.py only say how they were called."""

import shutil
import subprocess
import sys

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


def serve(checkout, env=None):
    command = ["./scripts/serve", "--port", "8123"]
    return subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True).stderr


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


# Answers questions about its version, makes an environment of itself, and has wheels before 3.15.
VERSIONED_PYTHON = """#!/bin/sh
case "$1 $2 $3" in
-c*) exec "{real}" -S -c "import sys; sys.version_info = (3, {minor}, 0); $2" ;;
"-m venv --clear") mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
"-m pip install") [ {minor} -lt 15 ] ;;
*manage.py*) echo "serving on 3.{minor}" >&2 ;;
esac
"""


@pytest.fixture
def serve_with(checkout, tmp_path):
    """Serves from a checkout with no environment yet, and only these Pythons on the PATH."""
    shutil.rmtree(checkout / ".venv")
    (folder := tmp_path / "bin").mkdir()
    for tool in ["cat", "cp", "dirname", "grep", "mkdir"]:
        (folder / tool).symlink_to(shutil.which(tool))

    def serve_with(minors):
        for name, minor in minors.items():
            (folder / name).write_text(VERSIONED_PYTHON.format(real=sys.executable, minor=minor))
            (folder / name).chmod(0o755)
        return serve(checkout, {"PATH": str(folder)})

    return serve_with


@pytest.mark.parametrize("default", [10, 15])
def test_python_that_has_wheels_is_preferred_to_the_default(serve_with, default):
    assert "serving on 3.13" in serve_with({"python3": default, "python3.13": 13})


@pytest.mark.parametrize("default", [10, 15])
def test_supported_pythons_are_named_and_one_is_used_once_installed(serve_with, default):
    assert "Python 3.11 to 3.14" in serve_with({"python3": default})
    assert "serving on 3.14" in serve_with({"python3.14": 14})
