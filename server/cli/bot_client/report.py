"""What `qcade bot` prints as it goes, and the record that `--json` ends with."""

import itertools
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ...bots.formats import KINDS, Format
from ..output import counted

Message = dict[str, Any]

_OUTCOMES = {"win": "Won", "loss": "Lost", "draw": "Drew", None: "Finished"}
_PROBLEMS = {"timeout": "Time-out", "illegal": "Illegal move", "disconnect": "Disconnected"}


def say(line: str) -> None:
    """Names come from strangers, so nothing in a line may steer the terminal."""
    print("".join(letter if letter.isprintable() else " " for letter in line), flush=True)


class Report:
    def __init__(self, server: str) -> None:
        self._server = server
        self.bot: Message = {}
        self.finished: list[Message] = []
        self._begun: dict[str, Message] = {}
        self._latencies: defaultdict[str, list[int]] = defaultdict(list)

    def rehearsing(self, path: str, formats: Iterable[Format]) -> None:
        say(f"Trying {path} at {_listed(formats)}…")

    def dropped(self, failures: Mapping[Format, str]) -> None:
        for _, group in itertools.groupby(failures, lambda each: each.game):
            formats = list(group)
            say(f"It will not play {_listed(formats)}: {failures[formats[0]]}")

    def registered(self, file: Path) -> None:
        say(f"Registered a new bot. Its token is kept in {file}")

    def welcome(self, welcome: Message) -> None:
        if self.bot:
            say("Connected again.")
            return
        self.bot = welcome
        formats = (Format(*each.split("/")) for each in welcome["games"])
        say(f"{welcome['name']} is online for {_listed(formats)}. Ctrl-C stops it.")
        say(f"Play it at {welcome['link']}")
        if not welcome["claimed"]:
            say("To become its keeper, paste its token on that page.")

    def start(self, start: Message) -> None:
        match, game = start["match"], start["game"].partition(":")[0]
        against = f" against {start['opponent']}" if start["opponent"] else ""
        verb = "Resuming" if match in self._begun else "Playing"
        rated = ", rated" if start["rated"] else ""
        self._begun[match] = {key: start[key] for key in ("game", "kind", "seat", "opponent", "rated")}
        self.note(match, f"{verb} {game}/{start['kind']}{against}{rated}: {self._server}/match/{match}")

    def receipt(self, receipt: Message) -> None:
        match, error = receipt["match"], receipt.get("error", "")
        if "latency_ms" in receipt and match in self._begun:
            self._latencies[match].append(receipt["latency_ms"])
            if len(self._latencies[match]) == 1 and not error:
                self.note(match, f"Latency of the first move: {receipt['latency_ms']} ms")
        if receipt.get("late"):
            self.note(match, f"Late: {error}")

    def problem(self, problem: Message) -> None:
        self.note(problem["match"], f"{_PROBLEMS.get(problem['kind'], 'Warning')}: {problem['message']}")

    def end(self, end: Message) -> None:
        match, latencies = end["match"], self._latencies.pop(end["match"], [])
        latency = (
            {"median": round(statistics.median(latencies)), "max": max(latencies)} if latencies else None
        )
        about = self._begun.pop(match, {}) | end | {"answers": len(latencies), "latency_ms": latency}
        self.finished.append(about)
        standings = end["standings"][:: -1 if end["seat"] else 1]
        measure = next(iter(standings[0]))
        figures = " to ".join(f"{standing[measure]:,}" for standing in standings)
        outcome = _OUTCOMES[end["outcome"]]
        if end["outcome"] == "loss":  # the reason is the winner's, such as "Higher score"
            outcome = f"{about.get('opponent') or 'Its opponent'} won"
        words = [
            outcome,
            end["reason"],
            f"{measure.replace('_', ' ').capitalize()} {figures}",
        ]
        if latency:
            words.append(f"Latency {latency['median']} ms, at worst {latency['max']} ms")
        words += [f"{_PROBLEMS[kind]}: {count}" for kind, count in end["lapses"].items()]
        self.note(match, ". ".join(words) + ".")

    def note(self, match: str, line: str) -> None:
        say(f"[{match}] {line}")

    def document(self) -> Message:
        return {key: self.bot.get(key) for key in ("bot", "name", "link", "games")} | {
            "matches": self.finished
        }

    def sum_up(self) -> None:
        outcomes = Counter(_OUTCOMES[match["outcome"]].lower() for match in self.finished)
        tally = ", ".join(f"{word} {count}" for word, count in outcomes.items())
        say(f"Stopped after {counted(len(self.finished), 'game')}{': ' * bool(tally)}{tally}.")


def _listed(formats: Iterable[Format]) -> str:
    groups = (list(group) for _, group in itertools.groupby(formats, lambda each: each.game))
    return ", ".join(
        each[0].game if len(each) == len(KINDS) else ", ".join(map(str, each)) for each in groups
    )
