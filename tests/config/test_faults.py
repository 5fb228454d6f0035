"""The fault run, in its short form."""

import re
import subprocess
import sys

import pytest

from tests.support.servers import ROOT, clean_env


@pytest.mark.parametrize(("options", "faults"), [([], 2), (["--postgres"], 5)])
def test_nothing_is_lost_when_things_break(require, options, faults):
    if options:
        require("initdb")
        require("redis-server")
    # On a busy machine the players themselves are slow. An outage that was charged still shows.
    short = ["--seed=1", "--games=6", "--rounds=1", "--outage=5", "--allowed-loss=4", "--pace=3"]
    command = [sys.executable, "-m", "benchmarks.faults", *short, *options]
    run = subprocess.run(command, cwd=ROOT, env=clean_env(), capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.count("with 6 games running") == faults
    in_events = int(re.search(r"An arena and a Swiss went on, with (\d+) games", run.stdout)[1])
    assert in_events >= 2
    assert re.search(rf"Checked {6 + in_events} games and \d+ ratings: no difference", run.stdout)
