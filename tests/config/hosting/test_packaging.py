"""What gets installed, on this system and on others, and its version."""

import subprocess
import tomllib

import pytest
from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.build_hook import Dependencies
from tests.support.servers import MANAGE, ROOT, clean_env

LINUX = {"sys_platform": "linux", "platform_machine": "x86_64"}
ARM_MAC = {"sys_platform": "darwin", "platform_machine": "arm64"}
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}


def lines_of(*names):
    lines = [line for name in names for line in (ROOT / name).read_text().splitlines()]
    return [line for line in lines if line[:1].isalpha()]


def versions_on(system, lines):
    return {
        canonicalize_name(requirement.name): requirement.specifier
        for requirement in map(Requirement, lines)
        if not requirement.marker or requirement.marker.evaluate(system)
    }


@pytest.mark.parametrize("system", [LINUX, ARM_MAC, INTEL_MAC])
def test_every_requirement_has_a_tested_version_that_fits(system):
    pins = versions_on(system, lines_of("constraints.txt"))
    wanted = versions_on(system, lines_of("requirements.txt", "requirements-dev.txt"))
    unmet = [
        name
        for name, allowed in wanted.items()
        if not any(pin.version in allowed for pin in pins.get(name, ()))
    ]
    assert not unmet, "Run ./scripts/pin."


@pytest.mark.parametrize(
    ("system", "wheels", "has_numba"),
    [
        (LINUX, "manylinux_2_28_x86_64", True),
        (LINUX, "musllinux_1_2_x86_64", False),
        (ARM_MAC, "macosx_15_0_arm64", True),
        (INTEL_MAC, "macosx_15_0_x86_64", False),
    ],
)
def test_package_asks_for_numba_where_it_has_a_wheel(system, wheels, has_numba, monkeypatch):
    monkeypatch.setattr(tags, "platform_tags", lambda: [wheels])
    metadata = {}
    Dependencies(str(ROOT), {}).update(metadata)
    wanted = versions_on(system, metadata["dependencies"])
    assert "django" in wanted
    assert ("numba" in wanted) == has_numba


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["--version", "version", "serve --port 1 --version", "bot --version"]
)
def test_version_is_ours_and_needs_no_site(words, tmp_path):
    env = clean_env({"KLETKA_DATA_DIR": tmp_path / "data"})
    printed = subprocess.check_output([*MANAGE, *words.split()], env=env, text=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert printed == project["version"] + "\n"
    assert not (tmp_path / "data").exists()
