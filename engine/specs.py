"""Specs: `name` or `name:key=value,key=value`, the one way to name a game, an agent or a learner."""

import contextlib
import copy
from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, ValidationInfo, model_validator

from .errors import InputError, shorten, unknown

CONTEST_ONLY: dict[str, Any] = {"contest_only": True}
"""The schema of an option that is for a second player. Forms leave it out, and a solo game resets it."""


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


def may_read_files(info: ValidationInfo) -> bool:
    """For a validator: whether the text is the user's own, and not a visitor's."""
    return bool(info.context and info.context["files"])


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

    @classmethod
    def retuned(
        cls, name: str, default: object, visitor_maximum: int | None = None, **default_when: dict[str, object]
    ) -> Any:
        """One of these options with another default, for a subclass."""
        field: Any = copy.copy(cls.model_fields[name])
        field.default = default
        for key, rule in (("visitor_maximum", visitor_maximum), ("default_when", default_when)):
            if rule:
                field.json_schema_extra = {**(field.json_schema_extra or {}), key: rule}
        return field

    def is_set(self, key: str) -> bool:
        """To something other than its usual default."""
        return bool(getattr(self, key) != type(self).model_fields[key].default)

    def for_one_player(self) -> Self:
        fields: Mapping[str, Any] = type(self).model_fields
        for_two = [key for key, field in fields.items() if "contest_only" in (field.json_schema_extra or {})]
        return self.model_copy(update={key: fields[key].default for key in for_two})

    def spec(self, name: str, *, resolved: bool = False) -> str:
        """The spec of these options. A resolved one spells out the defaults, in case they change."""
        settings = self.model_dump(exclude_none=True)
        defaults = {key: field.default for key, field in type(self).model_fields.items()}
        defaults |= self._special_defaults(settings)
        return join_spec(
            name, {key: value for key, value in settings.items() if resolved or value != defaults[key]}
        )
