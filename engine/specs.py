"""Specs: `name` or `name:key=value,key=value`, the one way to name a game, an agent or a learner."""

import contextlib
from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, model_validator

from .errors import InputError, shorten, unknown


def split_spec(spec: str) -> tuple[str, dict[str, str]]:
    name, _, listed = spec.partition(":")
    settings: dict[str, str] = {}
    for setting in filter(str.strip, listed.split(",")):
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise InputError(f"expected key=value in {shorten(spec)}, not {shorten(setting)}")
        if key in settings:
            raise InputError(f"{shorten(key)} is set twice in {shorten(spec)}")
        settings[key] = value
    return name.strip(), settings


def _written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def join_spec(name: str, settings: Mapping[str, object]) -> str:
    listed = ",".join(f"{key}={_written(value)}" for key, value in settings.items())
    return f"{name}:{listed}" if listed else name


class Options(BaseModel):
    """Typed settings. One model gives the validation, the command line's help and the browser's form.

    A default that depends on another option goes in the field's schema, as
    `default_when: {option: {its value in a spec: the default then}}`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True)

    @model_validator(mode="before")
    @classmethod
    def _fill_in_special_defaults(cls, settings: Mapping[str, Any]) -> dict[str, Any]:
        return {**cls._special_defaults(settings), **settings}

    @classmethod
    def _special_defaults(cls, settings: Mapping[str, Any]) -> dict[str, Any]:
        special = {}
        for key, field in cls.model_fields.items():
            schema: Any = field.json_schema_extra or {}
            for other, cases in schema.get("default_when", {}).items():
                kind: Any = cls.model_fields[other].annotation
                with contextlib.suppress(KeyError, ValidationError):  # its own check names a bad value
                    special[key] = cases[_written(TypeAdapter(kind).validate_python(settings[other]))]
        return special

    @classmethod
    def parse(cls, owner: str, settings: Mapping[str, object], *, files: bool = True) -> Self:
        """Unless `files` is false, as for a visitor's text, an option may name a file to read."""
        for key in settings:
            if key not in cls.model_fields:
                raise unknown(f"{owner} option", key, cls.model_fields)
        try:
            return cls.model_validate(settings, context={"files": files})
        except ValidationError as error:
            problem = error.errors()[0]
            key = "".join(map(str, problem["loc"][:1]))  # none if it is about the options together
            if isinstance(cause := problem.get("ctx", {}).get("error"), InputError):
                raise InputError(f"{owner} option {key}: {cause}" if key else str(cause)) from None
            schema = cls.model_json_schema()["properties"][key]
            span = (
                f" (its range is {schema['minimum']} to {schema['maximum']})" if "maximum" in schema else ""
            )
            raise InputError(
                f"{owner} option {key}={shorten(settings[key])}: {problem['msg']}{span}"
            ) from None

    def spec(self, name: str, *, resolved: bool = False) -> str:
        """The spec of these options. A resolved one spells out the defaults, in case they change."""
        settings = self.model_dump(exclude_none=True)
        defaults = {key: field.default for key, field in type(self).model_fields.items()}
        defaults |= self._special_defaults(settings)
        return join_spec(
            name, {key: value for key, value in settings.items() if resolved or value != defaults[key]}
        )
