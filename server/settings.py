"""The host's settings, from `QCADE_*` environment variables."""

import fcntl
import hmac
import os
import re
import secrets
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import Field, IPvAnyNetwork, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from ..engine.errors import InputError, unknown
from ..engine.registry import GAMES

MEGABYTE = 10**6
_LONGEST_TITLE = 20
_DATABASE = re.compile(r"sqlite:///.+|postgres(ql)?(\+psycopg)?://([^@]*@)?([^:/]*|\[.+\])(:\d+)?([/?].*)?")
_ORIGIN = re.compile(r"https?://([\w.-]{1,253}|\[[0-9a-fA-F:]+\])(:\d{1,5})?/?", re.ASCII)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="QCADE_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    data_dir: Path = platformdirs.user_data_path("qcade")
    max_open_matches: int = Field(1000, ge=1)
    max_strain: float = Field(0.75, gt=0, le=1)
    """Newcomers queue rather than make the event loop busier than this. At 1 only the count above does."""
    games: Annotated[tuple[str, ...], NoDecode] = tuple(GAMES)
    titles: Annotated[dict[str, str], NoDecode] = {}
    """What visitors read in place of a game's usual title."""
    public_url: str | None = None
    """Where others reach this server, for link previews and QR codes."""
    booth: bool = False

    # Watching the server; docs/hosting.md describes each.
    metrics_token: SecretStr | None = Field(None, min_length=16)
    log_format: Literal["auto", "json", "text"] = "auto"
    log_tracebacks: bool = False

    # Outages, and several instances; docs/cluster.md describes each.
    database_patience: float = Field(5, gt=0)
    database: SecretStr | None = Field(None, validation_alias="QCADE_DATABASE_URL")
    redis_url: SecretStr | None = None
    secret: SecretStr | None = Field(None, validation_alias="QCADE_SECRET_KEY", min_length=32)
    instance_url: str | None = None
    lease_seconds: float = Field(10, ge=1, le=300)

    # docs/limits.md describes these.
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode] = ()
    people_per_address: int = Field(250, ge=1)
    patience_seconds: float = Field(15, gt=0)
    storage_mb: int = Field(20_000, ge=1)

    # Visitors' training runs; docs/training.md describes each.
    train_slots: int = Field(2, ge=1)
    train_paused: int = Field(4, ge=0)
    train_queue: int = Field(400, ge=1)
    train_runs_each: int = Field(2, ge=1)
    train_seconds: float = Field(120, ge=0.01, le=3600)
    train_absent_seconds: float = Field(20, ge=0.5)
    train_memory_mb: int = Field(400, ge=1)
    train_run_mb: int = Field(150, ge=1)
    train_disk_mb: int = Field(4000, ge=1)
    train_days: float = Field(7, ge=0)
    train_ahead: bool = True

    @field_validator("games", mode="before")
    @classmethod
    def _known_games(cls, listed: str | tuple[str, ...]) -> tuple[str, ...]:
        names = tuple(map(str.strip, listed.split(","))) if isinstance(listed, str) else listed
        for name in names:
            if name not in GAMES:
                raise unknown("game", name, GAMES)
        return names

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split(cls, listed: object) -> object:
        return listed.replace(",", " ").split() if isinstance(listed, str) else listed

    @field_validator("titles", mode="before")
    @classmethod
    def _titles_of_games(cls, given: str | dict[str, str]) -> dict[str, str]:
        pairs = (
            [pair.partition("=")[::2] for pair in given.split(",")]
            if isinstance(given, str)
            else given.items()
        )
        titles = {name.strip(): title.strip() for name, title in pairs}
        for name, title in titles.items():
            if name not in GAMES:
                raise unknown("game", name, GAMES)
            if not (0 < len(title) <= _LONGEST_TITLE and title.isprintable()):
                raise ValueError(
                    f"give {name} a title of 1 to {_LONGEST_TITLE} characters, as in {name}=Maze Run"
                )
        return titles

    @field_validator("database")
    @classmethod
    def _a_known_database(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None and not _DATABASE.fullmatch(url.get_secret_value()):
            raise ValueError("give one such as postgresql://qcade:PASSWORD@localhost:5432/qcade")
        return url

    @field_validator("public_url", "instance_url")
    @classmethod
    def _only_an_origin(cls, url: str | None) -> str | None:
        if url is not None and not _ORIGIN.fullmatch(url):
            raise ValueError("give an address with no path, such as http://192.168.1.20:8000")
        return url and url.rstrip("/")

    @property
    def database_url(self) -> str:
        from sqlalchemy import URL  # slow to import, and `qcade serve` does not need it before it hands over

        if self.database:
            return self.database.get_secret_value()
        return URL.create("sqlite", database=str(self.data_dir / "qcade.sqlite3")).render_as_string()

    def booth_key(self) -> str:
        """What makes a browser the booth's host. It lasts as long as the data folder."""
        return hmac.new(self.secret_key().encode(), b"booth", "sha256").hexdigest()[:24]

    def secret_key(self) -> str:
        """The key that signs cookies. It is made on first use, and only its owner can read it."""
        path = self.data_dir / "secret-key"
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(
                path, "a+", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)
            ) as file:
                if self.secret:
                    return self.secret.get_secret_value()
                fcntl.flock(file, fcntl.LOCK_EX)  # instances that share the folder may start together
                if not file.seek(0, os.SEEK_END):
                    file.write(secrets.token_hex(32))
                file.seek(0)
                return file.read()
        except OSError as error:
            raise InputError(
                f"cannot keep data in {self.data_dir}: {error.strerror}; set QCADE_DATA_DIR"
            ) from None


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem.get("ctx", {}).get("error", problem["msg"])
        raise InputError(f"QCADE_{str(problem['loc'][0]).upper().removeprefix('QCADE_')}: {cause}") from None
