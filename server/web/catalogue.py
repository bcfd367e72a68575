"""What the browser is told about a game: its options, agents and contests."""

import functools

from ...agents.roster import roster, visitors_schema
from ...engine.game import Json
from ...engine.registry import game_type
from ..titles import reworded


def listing(name: str) -> Json:
    game = game_type(name)
    formats = {contest.name: contest.title for contest in game.contests}
    return {"name": name, "title": game.title, "blurb": reworded(game.blurb), "formats": formats}


@functools.cache
def catalogue(name: str) -> Json:
    game, players = game_type(name), roster(name)
    options = game.options_type.model_json_schema()
    options["properties"] = {
        key: rule for key, rule in options["properties"].items() if not rule.get("contest_only")
    }
    agents = [
        {
            "name": agent.name,
            "summary": agent.summary,
            "how": agent.how,
            "options": visitors_schema(name, agent),
        }
        for agent in players.agents
    ]
    shown_terms = "name", "title", "summary", "end", "winner", "tie_break", "turn_seconds", "layout"
    contests = [
        {term: getattr(contest, term) for term in shown_terms}
        | {
            "ladder": [
                {"name": r.name, "blurb": r.blurb, "agent": r.agent, "pace": 1 / r.pace}
                for r in players.ladders[contest.name]
            ]
        }
        for contest in game.contests
    ]
    return listing(name) | {
        "options": reworded(options),
        "tables": game.browser_tables(),
        "roles": reworded(game.roles),
        "agents": reworded(agents),
        "contests": reworded(contests),
    }
