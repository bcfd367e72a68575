"""Two instances behind nginx, with PostgreSQL and Redis."""

import contextlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
import requests

from ..server.conftest import visit  # noqa: F401
from ..server.patience import eventually
from .services import Nginx, PostgreSQL, Redis

LEASE_SECONDS = 4


class Cluster:
    def __init__(self, postgresql, leases, server_type, data_dir):
        self.postgresql, self.redis, self.database = postgresql, leases, postgresql.new_database()
        self.settings = {
            "QCADE_GAMES": "2048",
            "QCADE_DATABASE_URL": self.database,
            "QCADE_DATABASE_PATIENCE": "4",
            "QCADE_LEASE_SECONDS": str(LEASE_SECONDS),
            "QCADE_TRUSTED_PROXIES": "127.0.0.1",
        }
        self.instances = []
        for user in leases.users:
            instance = server_type(data_dir, **self.settings, QCADE_REDIS_URL=leases.url(user))
            instance.log_file, instance.user = data_dir / f"{user}.log", user
            self.instances.append(instance)
        self.first, self.second = self.instances
        self.nginx = Nginx(self.first.port, self.second.port)

    def make_whole(self):
        """Start those that are not running, all at the same moment."""
        down = [each for each in self.instances if each.process is None or each.process.poll() is not None]
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(lambda instance: instance.start(), down))
        eventually(lambda: not any(map(self.problems, self.instances)))
        return self

    def problems(self, instance):
        health = requests.get(f"{instance.url}/healthz", timeout=60).json()
        return [problem for problem in health["problems"] if "data folder" not in problem]

    def query(self, sql, *values):
        return self.postgresql.query(self.database, sql, *values)

    def epoch(self, match_id):
        return self.query("SELECT epoch FROM matches WHERE id = %s", match_id)[0][0]

    def entries(self, match_id):
        chunks = self.query("SELECT entries FROM log_chunks WHERE match_id = %s", match_id)
        return sum(len(entries) for (entries,) in chunks)

    def house(self):
        with redis.Redis("127.0.0.1", self.redis.port, decode_responses=True) as client:
            about = json.loads(client.hget("qcade:instances", client.hget("qcade:owners", "house")))
        return next(instance for instance in self.instances if instance.url == about["url"])

    def close(self):
        for instance in self.instances:
            if instance.process:
                instance.stop()


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="package")
def whole_cluster(postgresql, server_type, tmp_path_factory):
    with Redis() as leases:
        cluster = Cluster(postgresql, leases, server_type, tmp_path_factory.mktemp("cluster"))
        with cluster.nginx, contextlib.closing(cluster):
            yield cluster


@pytest.fixture
def cluster(whole_cluster):
    yield whole_cluster.make_whole()
    for instance in whole_cluster.instances:
        assert instance.forgive("") == instance.failures() == []
        assert whole_cluster.postgresql.password not in instance.log_file.read_text()


@pytest.fixture
def alice(cluster, visit):  # noqa: F811
    return visit(cluster.first)


@pytest.fixture
def bob(cluster, visit):  # noqa: F811
    return visit(cluster.second)
