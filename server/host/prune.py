"""Making room, when the host asks."""

import contextlib
import shutil
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import OperationalError

from ...agents.learn.checkpoints import checkpoints_in
from ..store import engines, pruning, upgrade
from ..training.shelf import read_records
from .backup_file import RUNS
from .premises import has_other_clients

_AT_ONCE = 200
_REST_SECONDS = 0.05


@dataclass(frozen=True)
class Plan:
    before: datetime
    matches: list[str]
    runs: list[Path]
    bytes: int

    @property
    def batches(self) -> list[list[str]]:
        return _in_batches(self.matches)


def plan(engine: Engine, data_dir: Path, before: datetime, *, with_runs: bool) -> Plan:
    with engine.connect() as connection:
        upgrade.begin(connection, writing=False)
        matches = set(connection.scalars(pruning.spare(before)))
        size = sum(pruning.log_bytes(connection, ids) for ids in _in_batches(list(matches)))
        staying = [agent for match, agent in pruning.trained_agents(connection) if match not in matches]
    in_use = {run for agent in staying for run, _ in checkpoints_in(agent)}
    records = read_records(data_dir / RUNS) if with_runs else ()
    old = [record for record in records if record.created < before.timestamp() and record.id not in in_use]
    runs = [data_dir.joinpath(RUNS, *record.names, record.id) for record in old]
    return Plan(before, sorted(matches), runs, size + sum(record.weights_bytes for record in old))


def carry_out(engine: Engine, chosen: Plan) -> int:
    """In short transactions, between which a running server saves. Returns how many matches went."""
    deleted = 0
    for ids in chosen.batches:
        with engine.begin() as connection:
            upgrade.begin(connection, writing=True)
            engines.write_alone(connection)
            deleted += pruning.delete_unchanged(connection, ids, chosen.before)
        time.sleep(_REST_SECONDS)
    for folder in chosen.runs:
        shutil.rmtree(folder)
    return deleted


def shrink(engine: Engine) -> None:
    """Give the room back to the disk, if there is enough to work in. It would stall a running server."""
    with contextlib.suppress(OperationalError), engine.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        if not has_other_clients(connection):
            is_sqlite = engine.dialect.name == "sqlite"
            connection.exec_driver_sql(
                "VACUUM" if is_sqlite else "VACUUM FULL matches, log_chunks, bot_reasons"
            )


def _in_batches(ids: list[str]) -> list[list[str]]:
    return [ids[start : start + _AT_ONCE] for start in range(0, len(ids), _AT_ONCE)]
