"""The token of a bot that `qcade bot` registered by itself: one private file for each server and script."""

import hashlib
import os
import re
import secrets
from pathlib import Path

import platformdirs

from ....engine.errors import InputError
from .arcade import RefusedError, RemoteArcade

_STEM_LENGTH = 15  # which leaves a name room for a number


class Keyring:
    def __init__(self, arcade: RemoteArcade, script: str) -> None:
        self._arcade, self._script = arcade, Path(script).expanduser().resolve()
        key = hashlib.sha256(os.fsencode(f"{arcade.url} {self._script}")).hexdigest()[:16]
        self.file = platformdirs.user_config_path("qcade") / "bots" / f"{key}.token"

    def saved(self) -> str | None:
        try:
            return self.file.read_text(encoding="ascii").strip()[:100]
        except (OSError, ValueError):
            return None

    def register(self, name: str | None) -> str:
        """Make a bot, under the script's name or one like it unless it is given another."""
        try:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.file.unlink(missing_ok=True)
            descriptor = os.open(self.file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except OSError as error:
            raise InputError(f"cannot keep a token in {self.file.parent}: {error.strerror}") from None
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            token = self._create([name] if name is not None else self._names())
            file.write(token + "\n")
        return token

    def _names(self) -> list[str]:
        stem = re.sub(r"[^\w-]+", "-", self._script.stem)
        return [stem, *(f"{stem[:_STEM_LENGTH]}-{secrets.randbelow(10**digits)}" for digits in (2, 3, 4))]

    def _create(self, names: list[str]) -> str:
        try:
            return str(self._arcade.post("", name=names[0])["token"])
        except RefusedError:
            if not names[1:]:
                raise
            return self._create(names[1:])
