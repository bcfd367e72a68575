"""A user's Python file, run so that its errors point at its own lines and its imports stay its own."""

import hashlib
import itertools
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from ..engine.errors import InputError

_Result = TypeVar("_Result")
_MODULE_NAME = "qcade_own_agent"  # never the file's own name, which may be `random` or `numpy`


class Script:
    def __init__(self, path: str) -> None:
        self.path = path
        try:
            self.file = Path(path).expanduser().resolve()
            source = self.file.read_bytes()
        except (OSError, RuntimeError) as error:
            raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
        self._working_folder = Path.cwd()
        self._folder = str(self.file.parent)
        self.module = ModuleType(_MODULE_NAME)
        self.module.__file__ = str(self.file)
        self._modules = {_MODULE_NAME: self.module}
        self.call(lambda: exec(compile(source, self.file, "exec"), vars(self.module)))

        digest = hashlib.sha256(source)
        for module in list(self._modules.values())[1:]:
            if file := getattr(module, "__file__", None):
                digest.update(Path(file).read_bytes())
        self.content_hash = digest.hexdigest()
        """Of the file, and of those beside it that it imported as it loaded."""

    def files(self) -> set[Path]:
        """What it needs on another machine: the Python beside it, and what its `FILES` lists."""
        folder = self.file.parent
        found = {self.file, *folder.glob("*.py")}
        for marker in folder.glob("*/__init__.py"):
            found.update(marker.parent.rglob("*.py"))
        imported = (getattr(module, "__file__", None) for module in self._modules.values())
        found.update(map(Path, filter(None, imported)))
        patterns = getattr(self.module, "FILES", [])
        if not (isinstance(patterns, list | tuple) and all(isinstance(each, str) for each in patterns)):
            raise InputError(f'{self.path}: FILES is a list of names or patterns, such as ["tables/*.npy"]')
        for pattern in patterns:
            try:
                listed = list(filter(Path.is_file, folder.glob(pattern)))
            except (ValueError, NotImplementedError):  # malformed, or absolute
                listed = []
            if not listed:
                raise InputError(f"{self.path}: FILES lists {pattern!r}, which is no file relative to it")
            found.update(Path(os.path.normpath(path)) for path in listed)
        return set(filter(Path.is_file, found))

    def call(self, function: Callable[[], _Result]) -> _Result:
        """Run the user's code.

        Its imports and its changes of directory hold only meanwhile, so that two agents can each have their
        own `helpers.py`.
        """
        sys.path.insert(0, self._folder)
        sys.modules.update(self._modules)
        our_working_folder = Path.cwd()
        known = len(sys.modules)
        try:
            os.chdir(self._working_folder)
            return function()
        except (Exception, SystemExit) as error:
            raise InputError(self._describe(error)) from error
        finally:
            self._working_folder = Path.cwd()
            os.chdir(our_working_folder)
            for name in list(itertools.islice(reversed(sys.modules), max(0, len(sys.modules) - known))):
                if self._lies_beside(name.partition(".")[0]):
                    self._modules[name] = sys.modules[name]
            for name in self._modules:
                sys.modules.pop(name, None)
            if self._folder in sys.path:
                sys.path.remove(self._folder)

    def _lies_beside(self, top_level_name: str) -> bool:
        spec = getattr(sys.modules.get(top_level_name), "__spec__", None)
        places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
        return any(Path(place).parent == self.file.parent for place in places)

    def _describe(self, error: BaseException) -> str:
        """The error, at the innermost line in the user's own folder."""
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        reason = str(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            reason = error.msg
        where = self.path
        for filename, line in places:
            if Path(filename).parent == self.file.parent and line:
                shown = self.path if Path(filename) == self.file else filename
                where = f"{shown}, line {line}"
        kind = [] if isinstance(error, InputError) else [type(error).__name__]
        return ": ".join(filter(None, [where, *kind, reason]))
