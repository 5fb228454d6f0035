import signal
from contextlib import ExitStack
from itertools import count

import pytest

from tests.bots.puppets import kletka
from tests.support.servers import wait_until


class Running:
    """A `kletka bot`."""

    def __init__(self, process, file, token):
        self.process, self._file, self._token = process, file, token

    @property
    def output(self):
        return self._file.read_text()

    def says(self, words):
        wait_until(lambda: words in self.output or self.process.poll() is not None, seconds=120)
        assert words in self.output

    def ends_with(self, status):
        assert self.process.wait(180) == status, self.output
        assert "Traceback" not in self.output
        assert not self._token or self._token not in self.output
        return self.output

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        self.process.wait(60)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


@pytest.fixture
def bridge(tmp_path):
    """Starts one. Unless told another `--wait`, it waits for challenges and plays no level."""

    numbers = count()

    def start(url, token, command, *arguments, **options):
        file = tmp_path / f"bridge-{next(numbers)}"
        env = {"KLETKA_TOKEN": token, "no_proxy": "*"}
        arguments = ("bot", url, "--wait", 600, *arguments, "--", *command)
        with file.open("w") as output:
            running = Running(kletka(*arguments, env=env, stdout=output, **options), file, token)
        stack.callback(running.stop)
        return running

    with ExitStack() as stack:
        yield start
