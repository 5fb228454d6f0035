"""Builds the image with buildah, and plays a rated game in it through a restart. Needs root.

    PYTHONPATH=. .venv/bin/python .ci/prove_image.py [--debootstrap] [options of buildah build]

It needs no Docker engine. The image's processes run in a chroot, on this machine's network.
"""

import argparse
import json
import signal
import subprocess
import tempfile
from pathlib import Path

import psutil

from tests.support.servers import ROOT, Service, wait_until
from tests.support.visitor import Visitor, play, start_game


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0], allow_abbrev=False)
    parser.add_argument(
        "--debootstrap",
        nargs="?",
        const="bookworm",
        metavar="SUITE",
        help="make the base image from Debian's packages, and pull none",
    )
    parser.add_argument("--mirror", help="for debootstrap, in place of its own")
    options, build_options = parser.parse_known_args()
    with tempfile.TemporaryDirectory(prefix="kletka-image-") as scratch:
        buildah = Buildah(Path(scratch))
        if options.debootstrap:
            make_base(buildah, options.debootstrap, options.mirror)
            build_options += ["--build-arg", "BASE=localhost/base"]
        build = ["build", "--isolation=chroot", "--format=docker", "--tag=kletka"]
        subprocess.run([*buildah.command, *build, *build_options, ROOT], check=True)
        with Container(buildah) as site:
            prove(site)
    print("The image plays a rated game through a restart, and the computer moves.")


class Buildah:
    """With its storage in `folder`, so that nothing is left on the machine."""

    def __init__(self, folder):
        self.folder = folder
        storage = [f"--root={folder}/storage", f"--runroot={folder}/run", "--storage-driver=vfs"]
        self.command = ["buildah", *storage]

    def __call__(self, *arguments):
        return subprocess.check_output([*self.command, *arguments], text=True).strip()


def make_base(buildah, suite, mirror):
    container = buildah("from", "scratch")
    root = Path(buildah("mount", container))
    options = ["--variant=minbase", "--include=python3-venv,ca-certificates"]
    subprocess.run(["debootstrap", *options, suite, root, *filter(None, [mirror])], check=True)
    for package in root.glob("var/cache/apt/archives/*.deb"):
        package.unlink()
    buildah("config", "--env=PATH=/usr/local/bin:/usr/sbin:/usr/bin", container)
    buildah("commit", "--rm", container, "base")


class Container(Service):
    """Runs with the image's own user, command, volume, health check and stop signal."""

    def __init__(self, buildah):
        super().__init__()
        self.buildah = buildah
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.config = json.loads(buildah("inspect", "--type=image", "kletka"))["Docker"]["config"]
        (self.volume,) = self.config["Volumes"]
        self.data = self.folder / "data"
        self.name = None

    def in_container(self, *command):
        options = [f"--volume={self.data}:{self.volume}", f"--env=PORT={self.port}"]
        return [*self.buildah.command, "run", "--isolation=chroot", *options, self.name, *command]

    def run(self, *command):
        return subprocess.run(self.in_container(*command), capture_output=True, text=True)

    def is_healthy(self):
        _, *command = self.config["Healthcheck"]["Test"]
        return self.run(*command).returncode == 0

    @property
    def server(self):
        """The image's first process, which runs below buildah's own."""
        below = psutil.Process(self.pid).children(recursive=True)
        return next(process for process in below if process.name() == "kletka")

    def stop(self):
        if self.process is None or self.process.poll() is not None:
            return None
        self.server.send_signal(signal.Signals[self.config["StopSignal"]])
        # Docker kills a container that takes longer.
        return self.process.wait(10)

    def _launch(self, **streams):
        """Each start has a new container, so only the volume carries anything over."""
        if self.name:
            self.buildah("rm", self.name)
        self.name = self.buildah("from", "kletka")
        # Or buildah mounts both its own volume and ours there, in either order.
        self.buildah("config", f"--volume={self.volume}-", self.name)
        if not self.data.exists():
            # Docker too fills a new volume from the image, with its owner.
            original = self.buildah("mount", self.name) + self.volume
            subprocess.run(["cp", "--archive", original, self.data], check=True)
        command = self.config["Entrypoint"] + self.config["Cmd"]
        return subprocess.Popen(self.in_container(*command), **streams)

    def _is_ready(self):
        return self.is_listening() and self.is_healthy()


def prove(site):
    assert 0 not in site.server.uids(), "The server runs as root."
    anna, boris = Visitor(site).sign_up("anna"), Visitor(site).sign_up("boris")
    game_id = start_game(anna, boris, "5 1 3", rules="classic", rated="on", clock="10+5")

    assert site.stop() == 0, site.log
    assert not site.is_healthy(), "The health check passes with no server."
    site.start()

    with anna.socket(f"/ws/games/{game_id}/") as socket:
        play(game_id, anna, boris, "2 7")
        while 'data-ply="5"' not in socket.recv(timeout=20):
            pass
    players = [json.loads(anna.get(f"/api/players/{name}/").text) for name in ("anna", "boris")]
    assert sorted(player["ratings"]["classic"]["rating"] for player in players) == [1180, 1220]

    # The top level needs the compiled engine, and so a cache that this user can write.
    game_id = anna.new_game(rules="closed", opponent="computer", level=8, side="o")
    wait_until(lambda: anna.game(game_id)["moves"], seconds=300)
    for command in ("audit", "backup"):
        done = site.run(*site.config["Entrypoint"], command)
        assert done.returncode == 0, done.stdout + done.stderr
    assert site.stop() == 0, site.log
    assert "Traceback" not in site.log, site.log


if __name__ == "__main__":
    main()
