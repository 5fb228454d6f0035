import subprocess
import tomllib

import pytest

from tests.support.servers import MANAGE, ROOT, clean_env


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
