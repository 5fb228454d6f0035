"""Real servers for tests and benchmarks, each a context manager on a free loopback port.

with Kletka(database_env()) as site:      # on the running test's database
    urlopen(site.url + "/healthz")
with Postgres() as db, Redis() as redis:  # a site of its own
    with Kletka({"DATABASE_URL": db.url, "REDIS_URL": redis.url}, workers=2) as site: ...
"""

import contextlib
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg

from tests.support.made_once import made_once

ROOT = Path(__file__).resolve().parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain."
        time.sleep(0.05)
    return value


def clean_env(env=None):
    """This process's environment without any setting of the site, plus `env`."""
    ours = ("KLETKA_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in (env or {}).items()}


def database_env():
    """Gives a server the running test's database, Redis and secret key, with no rate limits.

    The server sees only what is committed, so the test needs `django_db(transaction=True)`.
    """
    from django.conf import settings
    from django.db import connection

    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    return {
        "DATABASE_URL": url,
        "REDIS_URL": settings.REDIS_URL,
        "KLETKA_REDIS_PREFIX": settings.REDIS_PREFIX,
        "KLETKA_DATA_DIR": settings.DATA_DIR,
        "KLETKA_RATE_LIMITS": "off",
    }


def find_program(name):
    """Its path, or None. Debian keeps PostgreSQL's programs and nginx off a user's PATH."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    return shutil.which(name) or shutil.which(name, path=os.pathsep.join(map(str, folders)))


class Service:
    """A process with a port, a scratch folder and a log, all three kept across restarts."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="kletka-server-"))
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def start(self):
        with (self.folder / "log").open("ab") as log:
            self._log_start = log.tell()
            self.process = self._launch(stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        wait_until(lambda: self.process.poll() is not None or self._is_ready(), seconds=120)
        assert self.process.poll() is None, f"{type(self).__name__} did not start:\n{self.log}"

    def stop(self):
        """Stops it cleanly, and returns its exit status."""
        if self.process is None:
            return None
        self.process.send_signal(self.stop_signal)
        try:
            return self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        """SIGKILL for the process and all of its children, as in a crash of the machine."""
        parent = psutil.Process(self.pid)
        for process in [parent, *parent.children(recursive=True)]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_until(lambda: not self.is_listening())

    def restart(self):
        self.stop()
        self.start()

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _log_since_start(self):
        return (self.folder / "log").read_bytes()[self._log_start :].decode(errors="replace")


class Kletka(Service):
    """`manage.py serve`. With no `env` it is a new site on SQLite, whatever the tests run on."""

    def __init__(self, env=None, *, workers=1, command=MANAGE):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.workers = workers
        self.command = command
        own = {"KLETKA_DATA_DIR": self.folder / "data", "KLETKA_REDIS_PREFIX": self.folder.name}
        unasked = ("COMPILE_AHEAD", "IDLE_REVIEWS", "ARENAS", "BACKUPS")
        quiet = {f"KLETKA_{name}": "off" for name in unasked}
        self.env = clean_env(own | quiet | (env or {}))

    @property
    def worker_pids(self):
        """The processes that serve: the children of the parent, or the only one."""
        if self.workers == 1:
            return [self.pid]
        children = psutil.Process(self.pid).children()
        return [child.pid for child in children if child.status() != psutil.STATUS_ZOMBIE]

    def manage(self, *arguments):
        """Runs a command with this site's settings, whether or not the site is up."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )

    def start(self):
        # Any other program may be another release, with its own tables and files.
        if self.command is MANAGE or self.command[1:2] in (["-c"], ["-m"]):
            self._fill_data_folder()
        super().start()

    def _fill_data_folder(self):
        """Migrating and compressing the static files would take most of a new site's start."""
        data = Path(self.env["KLETKA_DATA_DIR"])
        if data == self.folder / "data" and not data.exists():
            data.mkdir(mode=0o700)
            if not self.env.get("DATABASE_URL"):
                shutil.copy(migrated_database(), data)
        if data.is_dir() and not (data / "static").exists():
            shutil.copytree(made_once(_collect_static_files) / "static", data / "static")

    def _launch(self, **streams):
        options = ["--port", str(self.port), "--workers", str(self.workers)]
        return subprocess.Popen(
            [*self.command, "serve", *options], env=self.env, cwd=self.folder, **streams
        )

    def _is_ready(self):
        if self.env.get("KLETKA_LOG_LEVEL", "info").lower() in {"warning", "error"}:
            return "Kletka is at" in self._log_since_start()
        return self._log_since_start().count("Serving on") >= self.workers


def migrated_database():
    """The SQLite file of a new site, to be copied."""
    return made_once(_migrate) / "kletka.sqlite3"


def _migrate(folder, **env):
    env = clean_env({"KLETKA_DATA_DIR": folder} | env)
    subprocess.run([*MANAGE, "migrate", "--verbosity=0", "--skip-checks"], env=env, check=True)


def _collect_static_files(folder):
    load_site = [*MANAGE, "shell", "--verbosity=0", "--command", "import config.asgi"]
    subprocess.run(load_site, env=clean_env({"KLETKA_DATA_DIR": folder}), check=True)


class Redis(Service):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def _launch(self, **streams):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(["redis-server", *options], cwd=self.folder, **streams)

    def _is_ready(self):
        return "Ready to accept connections" in self._log_since_start()


class Postgres(Service):
    """A new cluster. `durable=False` skips fsync, which matters only if the machine goes down.

    With `for_sites=True` it is a copy of one made earlier, and offers `create_site`.
    """

    stop_signal = signal.SIGINT  # A fast shutdown: SIGTERM would wait for every client to leave.

    def __init__(self, *, durable=False, for_sites=False):
        super().__init__()
        self.url = f"postgres://kletka@127.0.0.1:{self.port}/postgres"
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 300,
            "fsync": "on" if durable else "off",
        }
        self._options = {"cwd": self.folder}
        if for_sites:
            shutil.copytree(made_once(_make_cluster) / "cluster", self.folder / "cluster")
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            for path in [self.folder, *self.folder.rglob("*")]:
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def create_database(self, name, template="template1"):
        """Returns its URL."""
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}" TEMPLATE "{template}"')
        return self.url.removesuffix("postgres") + name

    def create_site(self):
        """Returns the URL of a new database that is already migrated."""
        return self.create_database(f"site_{uuid.uuid4().hex}", template="migrated")

    def _launch(self, **streams):
        if not (self.folder / "cluster").exists():
            options = ["--username=kletka", "--auth=trust", "--encoding=UTF8", "--no-locale"]
            initdb = [find_program("initdb"), *options, "--no-sync", "cluster"]
            subprocess.run(initdb, check=True, **self._options, **streams)
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        postgres = [find_program("postgres"), "-D", "cluster", *settings]
        return subprocess.Popen(postgres, **self._options, **streams)

    def _is_ready(self):
        return "ready to accept connections" in self._log_since_start()


def _make_cluster(folder):
    with Postgres() as postgres:
        _migrate(folder, DATABASE_URL=postgres.create_database("migrated"))
        postgres.stop()
        shutil.move(postgres.folder / "cluster", folder)
