"""Exporting and deleting one's own data."""

import json

import pytest
from sqlalchemy import select

from qcade.server.matches.export import import_match
from qcade.server.store.schema import metadata

from .ledger import contest, ledger_in


@pytest.fixture
def ledger(server):
    with ledger_in(server.data_dir) as opened:
        yield opened


def secret_id(ledger, visitor):
    return ledger.owner(visitor.ask("/api/matches", kind="solo", game="2048")["id"])


def tables_that_mention(connection, *words):
    dumps = {table.name: str(connection.execute(select(table)).all()) for table in metadata.sorted_tables}
    return {name for name, dump in dumps.items() if any(word in dump for word in words)}


def test_an_export_has_every_replay_but_no_secret(alice, ledger):
    ann = secret_id(ledger, alice)
    alice.ask("/api/me/name", name="Exporter")
    lesson = alice.ask("/api/classes", title="Open", game="2048")["id"]
    sealed, unsealed = (ledger.solo(ann, 5, challenge=each)["match"] for each in (lesson, "closed"))
    shared = ledger.lose("a friend's secret", ann)["match"]
    live = alice.start()
    alice.move()
    answer = alice.get("/api/me/export")
    data = answer.json()
    by_id = {match["id"]: match for match in data["matches"]}
    assert (data["nickname"], data["games"][0]["rating"]["wins"]) == ("Exporter", 1)
    assert import_match(json.dumps(by_id[shared]["replay"]).encode()).result.winner == 1
    assert by_id[unsealed]["replay"]["setup"]["seed"] == 1
    assert [len(by_id[match]["moves"]) for match in (sealed, live)] == [6, 1]
    assert '"seed"' not in json.dumps([by_id[sealed], by_id[live]])
    assert ann not in answer.text
    assert "a friend's secret" not in answer.text


def test_a_deletion_leaves_no_trace_and_dodges_no_loss(alice, bob, ledger):
    ann, ben = secret_id(ledger, alice), secret_id(ledger, bob)
    player = alice.ask("/api/me/name", name="Soon gone")["player"]
    solo, shared = ledger.solo(ann, 20)["match"], ledger.win(ben, ann)["match"]
    ledger.win(ann, 1)
    ledger.lose(ann, 1, rated=False)
    stored_only = ledger.begin(begun := contest(ben, ann))
    begun.time_out(0, begun.opens_at)
    ledger.save(stored_only, begun)
    ledger.end(contest(ben, ann), 0, "void")
    bob.join(shared)
    bot = alice.ask("/api/bots", name="Soon gone's bot")["id"]
    assert bob.get(f"/api/players/{bot}").json()["species"] == "bot"
    alice.ask("/api/invitations", game="2048", kind="race")
    alice.ask("/api/classes", title="Soon gone's class", game="2048")
    lesson = bob.ask("/api/classes", title="Bob's class", game="2048")["id"]
    alice.ask(f"/api/classes/{lesson}/entries", name="Soon gone")
    tried = alice.ask(f"/api/classes/{lesson}/tries")["match"]
    watched = alice.start("watch", agents=["random"], pace=None)
    unsaved = alice.start()
    alice.move()
    live = alice.start("race", rung=2)
    traces = ann, player, bot, "Soon gone", "soongone"
    assert ledger.run(tables_that_mention, *traces) >= {
        "matches",
        "players",
        "ratings",
        "best_scores",
        "bots",
        "tries",
    }

    assert alice.post("/api/me/delete").status_code == 400
    alice.ask("/api/me/delete", confirm=True)

    alice.wait_for(lambda frame: frame["result"])
    assert alice.get("/api/me").json()["player"] != player
    assert bob.get(f"/api/players/{player}").status_code == 404
    assert {bob.get(f"/match/{gone}").status_code for gone in (solo, tried, watched, unsaved)} == {404}
    for kept, winner in (shared, 0), (stored_only, 0), (live, 1):
        seats = bob.get(f"/api/results/{kept}").json()["result"]["seats"]
        assert (seats[winner]["points"], seats[1 - winner]["player"]) == (1, None)
        bob.join(kept)
        assert [bob.header["seats"][1 - winner][key] for key in ("name", "player")] == ["Player", None]
    assert ledger.rating(ben)["wins"] == 2
    assert ledger.run(tables_that_mention, *traces) == set()
    bob.ask("/api/me/name", name="Soon gone")
