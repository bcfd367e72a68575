"""An agent that looks at earlier frames gets the same ones at a table, in the inspector and on show."""

import pytest

from qcade.agents.learn.deep.network_file import Judge
from qcade.agents.past import note_turn
from qcade.agents.roster import make_agent
from qcade.engine.registry import make_game
from qcade.server.live.exhibition import Exhibition
from qcade.server.matches.analysis import ask_of_match, describe_decision
from qcade.server.matches.match import Match
from qcade.server.web.messages import NewMatch

from .sitting import Sitting, watch_to_the_end

EIGHT = "snake:width=8,height=8"


def watched():
    return watch_to_the_end(NewMatch(kind="watch", game=EIGHT, agents=["pixel-dqn"], seed=1))


def duelled():
    """The agent is player 1, and thinks ahead of the beat, while the person goes round a square."""
    sitting = Sitting(kind="duel", agent="pixel-dqn")
    for turn in range(12):
        legal = sitting.match.game.legal_actions(sitting.match.boards[0].state, 0)
        sitting.keep_the_beat(turn % 4 if turn % 4 in legal else legal[0])
    return sitting.match


@pytest.mark.parametrize(("play", "player"), [(watched, 0), (duelled, 1)])
def test_a_stored_match_explains_each_move_from_the_frames_that_made_it(play, player, monkeypatch):
    heard, duel = [], Judge.duel
    monkeypatch.setattr(Judge, "duel", lambda self, stack: heard.append(stack.tobytes()) or duel(self, stack))
    played = play()
    match, at_the_table = Match(played.setup, played.log), heard.copy()

    board, past = match.boards[0], {}
    agent = make_agent(match.game, "pixel-dqn").recalling(past)
    own = [count for count, step in enumerate(board.steps[:80]) if step.player == player]
    assert len(own) > 8
    for count, stack in zip(own, at_the_table, strict=False):
        expected = agent.decide(board.state_at(count), player, 0)
        assert heard[-1] == stack
        shown = describe_decision(ask_of_match(match, 0, count, None))
        assert (shown["action"], shown["reanalysis"]) == (board.steps[count].action, False)
        assert shown["inputs"] == [vars(plane) for plane in expected.inputs]
        note_turn(past, board.state_at(count), player)


def test_an_exhibition_plays_the_game_that_an_evaluation_would(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    game = make_game(EIGHT)
    agent, state, exhibition = make_agent(game, "pixel-dqn"), game.new_state(1), Exhibition(game, 12, 6)
    boards = exhibition.next_clip(agent)["boards"]
    agent.play(state, [0], 1, len(boards) - 1)
    assert boards[-1]["view"] == game.view(state)
