"""The live boards: for each game one stream, which every visitor shares.

Nothing here runs by itself. A clip is played only when somebody asks for it, and at most one ahead of the
clock, so a stream costs the same for one visitor as for a thousand, and nothing for none.
"""

import gzip
import itertools
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from gevent.lock import Semaphore

from ...agents.roster import make_visitors_agent
from ..matches.pairing import Pairing
from .exhibition import Exhibition
from .threads import Threads

CLIP_SECONDS = 6
_REHEARSAL_SECONDS = 30
_RUNGS = 5, 4  # of the race's ladder, who take turns


@dataclass(frozen=True)
class Clip:
    id: str
    starts: int
    ends: int
    gzipped: bytes


class Channel:
    """One game's stream. Times are milliseconds on the caller's clock."""

    def __init__(self, game: str, threads: Threads, first: int = 0) -> None:
        self._game, self._threads = game, threads
        self._rungs = itertools.islice(itertools.cycle(_RUNGS), first, None)
        self._playing: tuple[Pairing, Exhibition] | None = None
        self._clips: list[Clip] = []
        """The one on air, and perhaps the next."""
        self._making = Semaphore()

    def clip(self, now: Callable[[], int], after: str | None = None) -> Clip:
        """The clip on air; or the next, for whoever already has that one."""
        with self._making:
            self._clips = [clip for clip in self._clips if clip.ends > now()]
            place = int(bool(self._clips) and after in [clip.id for clip in self._clips])
            if place == len(self._clips):
                clip_id = secrets.token_hex(6)
                ms, gzipped = self._threads.run(self._play, clip_id)
                starts = self._clips[0].ends if self._clips else now()
                self._clips.append(Clip(clip_id, starts, starts + ms, gzipped))
            return self._clips[place]

    def _play(self, clip_id: str) -> tuple[int, bytes]:
        if self._playing is None or self._playing[1].is_between_games:
            race = Pairing(self._game, "race", next(self._rungs))
            self._playing = race, Exhibition(race.game, 1 / race.rung.pace, CLIP_SECONDS, unhurried=True)
        race, exhibition = self._playing
        played = exhibition.next_clip(make_visitors_agent(race.game, race.rung.agent))
        player = {"name": race.rung.name, "blurb": race.rung.blurb, "rung": race.number}
        clip = {"id": clip_id, "player": player, "ms": played["ms"], "boards": played["boards"]}
        return played["ms"], gzip.compress(json.dumps(clip, separators=(",", ":")).encode(), 6)


def rehearse(game: str) -> None:
    """Some kernels run only to show a move, or only later in a game. They must not compile during play."""
    race = Pairing(game, "race", _RUNGS[0])
    exhibition = Exhibition(race.game, 1 / race.rung.pace, _REHEARSAL_SECONDS, unhurried=True)
    exhibition.next_clip(make_visitors_agent(race.game, race.rung.agent))


def open_channels(games: list[str]) -> dict[str, Channel]:
    threads = Threads(1)  # their own, so that they never delay an agent in a match
    return {game: Channel(game, threads, place) for place, game in enumerate(games)}
