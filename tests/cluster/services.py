"""PostgreSQL, Redis and nginx themselves, each on a free loopback port with a temporary folder."""

import contextlib
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from ..server.patience import eventually

SITE = Path(__file__).parents[2] / "deploy" / "nginx.conf"


def program(name, package):
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{name} is not installed; on Debian, run `apt-get install {package}`")


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.process, self.user = None, {}

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="qcade-"))  # pytest's own are closed to other users
        try:
            self.set_up()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def set_up(self):
        pass

    def start(self):
        log = self.folder / "log"
        with log.open("a") as file:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=file, stderr=file, **self.user
            )
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, log.read_text()
        return self

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @contextlib.contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


@contextlib.contextmanager
def frozen(service):
    """SIGSTOP for a process and its children."""
    parent = psutil.Process(service.process.pid)
    parent.suspend()
    family = [parent, *parent.children(recursive=True)]
    try:
        _signal(family, signal.SIGSTOP)
        yield
    finally:
        _signal(family, signal.SIGCONT)


def _signal(processes, how):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(how)


class PostgreSQL(Service):
    stop_signal = signal.SIGQUIT  # as in a crash

    def set_up(self):
        if os.geteuid() == 0:  # which it refuses to run as
            nobody = pwd.getpwnam("nobody")
            self.user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        self.password = secrets.token_hex(8)
        (self.folder / "password").write_text(self.password)
        options = "-D data -U qcade -A password --pwfile password -E UTF8 --no-locale --no-sync"
        command = [program("initdb", "postgresql"), *options.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self.user)

    def command(self):
        options = f"-D data -h 127.0.0.1 -p {self.port} -F -c unix_socket_directories="
        return [program("postgres", "postgresql"), *options.split()]

    def answers(self):
        with contextlib.suppress(psycopg.OperationalError):
            return self.query(self.url("postgres"), "SELECT 1")

    def url(self, database):
        return f"postgresql://qcade:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        self.query(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    @staticmethod
    def query(url, sql, *values):
        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(sql, values or None)
            return cursor.fetchall() if cursor.description else None


class Redis(Service):
    """Each instance signs in as a user of its own, so that it can be cut off alone."""

    users = "first", "second"

    def command(self):
        users = [word for name in self.users for word in f"--user {name} on >{name} ~* +@all".split()]
        options = "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""
        return [program("redis-server", "redis-server"), *options, *users]

    def url(self, user):
        return f"redis://{user}:{user}@127.0.0.1:{self.port}"

    @contextlib.contextmanager
    def refusing(self, user):
        with redis.Redis("127.0.0.1", self.port) as client:
            client.execute_command("ACL SETUSER", user, "off")
            client.client_kill_filter(user=user)
            try:
                yield
            finally:
                client.execute_command("ACL SETUSER", user, "on")


class Nginx(Service):
    """It serves deploy/nginx.conf, with other ports."""

    def __init__(self, first_port, second_port):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self._changes = {
            ":8001 ": f":{first_port} ",
            ":8002 ": f":{second_port} ",
            "listen 80;": f"listen 127.0.0.1:{self.port};",
        }

    def set_up(self):
        site = SITE.read_text()
        for old, new in self._changes.items():
            assert site.count(old) == 1
            site = site.replace(old, new)
        assert site.count("listen ") == 1, "the test would listen beyond loopback"
        (self.folder / "site.conf").write_text(site)
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        folders = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log stderr; events {}\n"
            f"http {{ access_log off; {folders} include site.conf; }}"
        )

    def command(self):
        return [program("nginx", "nginx"), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]
