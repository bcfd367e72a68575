"""Refusals that are not a matter of malformed input, and the wording of those that are."""

import math

from pydantic import ValidationError

from ..engine.errors import InputError


class ForbiddenError(InputError):
    status = 403


class NotFoundError(InputError):
    status = 404


class ConflictError(InputError):
    status = 409


class TooManyError(InputError):
    status = 429

    def __init__(self, what: str, wait: float = 1) -> None:
        self.retry_after = seconds = math.ceil(wait)
        when = (
            "a moment"
            if seconds <= 5
            else "a minute"
            if seconds <= 60
            else f"{math.ceil(seconds / 60)} minutes"
        )
        super().__init__(f"{what}; try again in {when}")


class NoRoomError(InputError):
    """Unlike other refusals, it does not pass with time."""

    status = 413


class UnavailableError(InputError):
    status = 503
    retry_after = 2


class QueueError(UnavailableError):
    def __init__(self, place: int, retry_after: int) -> None:
        super().__init__(
            f"the arcade is full, and you are number {place} in the queue; ask again to keep your place"
        )
        self.place, self.retry_after = place, retry_after


class DatabaseDownError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("the database is unavailable, but games can still be played; try again in a moment")


class ElsewhereError(Exception):
    """Another instance owns what was asked for, so the request is repeated there."""

    def __init__(self, instance: str, url: str) -> None:
        self.instance, self.url = instance, url


class PreparingError(UnavailableError):
    def __init__(self, game: str) -> None:
        super().__init__(f"{game} is still being prepared; try again in a moment")
        self.game = game


def status_of(error: InputError) -> int:
    return getattr(error, "status", 400)


def headers_of(error: InputError) -> dict[str, str]:
    seconds = getattr(error, "retry_after", None)
    return {"Retry-After": str(seconds)} if seconds else {}


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    place = ".".join(str(part)[:40] for part in problem["loc"])
    return f"{place}: {problem['msg']}" if place else problem["msg"][:200]
