"""The tables. A change here needs a migration."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
)

LONGEST_NAME_KEY = 128

metadata = MetaData()

matches = Table(
    "matches",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("owner", String(32), nullable=False),
    Column("guest", String(32)),  # the person in it who is not its owner
    Column("game", String(32), nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("setup", JSON, nullable=False),
    # Rises whenever a server takes the match up. A write stamped with an older epoch is turned away.
    Column("epoch", Integer, nullable=False),
    # A solo game under default options, from the usual start: the kind that has a best score.
    Column("ordinary", Boolean, nullable=False),
    # These two follow from the log, and are kept for searching.
    Column("finished", Boolean, nullable=False),
    Column("counted_score", BigInteger, nullable=False),
    # When a contest was last saved, until it ends. A server that starts takes these up again.
    Column("running_at", DateTime(timezone=True)),
    Index("matches_by_owner", "owner", "game"),
    Index("matches_by_guest", "guest"),
    Index("matches_running", "running_at"),
)

log_chunks = Table(
    "log_chunks",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("first_entry", Integer, primary_key=True),
    Column("entries", JSON, nullable=False),
)

# A person who has chosen a nickname, or a bot. `Setup.players` gives the ids.
players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", String(64), nullable=False),
    Column("name_key", String(128), nullable=False, unique=True),  # names that look alike share a key
    Column("created_at", DateTime(timezone=True), nullable=False),
)

# What the host has taken away. Running servers look here for names to take off their tables.
removed_names = Table(
    "removed_names",
    metadata,
    Column("name_key", String(LONGEST_NAME_KEY), primary_key=True),
    Column("barred", Boolean, nullable=False),
    Column("removed_at", DateTime(timezone=True), nullable=False),
)

# One row for each seat of a finished match, written together with the match's last entries.
results = Table(
    "results",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", String(32)),
    Column("species", String(8), nullable=False),
    Column("game", String(32), nullable=False),
    Column("kind", String(8), nullable=False),
    Column("challenge", String(32)),
    Column("score", BigInteger, nullable=False),
    Column("points", Float),  # 1 for a win, a half for a draw and 0 for a loss; null in a game for one
    Column("rated", Boolean, nullable=False),
    Column("finished_at", DateTime(timezone=True), nullable=False),
    # After a rated match: the rating, how far it moved, and why not where the match was exempt.
    # A solo game's only exemption is "practice".
    Column("rating", Float),
    Column("deviation", Float),
    Column("change", Integer),
    Column("exemption", String(16)),
    Index("results_by_player", "player", "finished_at"),
    Index("results_by_time", "finished_at"),
    Index("results_by_game", "game", "finished_at"),
    Index("results_by_player_and_game", "player", "game", "finished_at"),
)

# The next four follow from the results, and are kept so that no page has to add those up.
ratings = Table(
    "ratings",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("species", String(8), nullable=False),
    Column("listed", Boolean, nullable=False),  # whether the player has a name
    Column("rating", Float, nullable=False),
    Column("deviation", Float, nullable=False),
    Column("floor", Float, nullable=False),
    *(Column(count, Integer, nullable=False) for count in ("wins", "draws", "losses")),
    Column("match_id", String(16), nullable=False),  # the latest; a rated match is never deleted
    Index("ratings_ranked", "game", "listed", "floor"),
)

best_scores = Table(
    "best_scores",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("species", String(8), nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("match_id", ForeignKey("matches.id"), nullable=False, index=True),
    Column("reached_at", DateTime(timezone=True), nullable=False),
    Index("best_scores_ranked", "game", "listed", "score"),
)

# A player's rated matches against one rung.
climbs = Table(
    "climbs",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("rung", String(32), primary_key=True),
    *(Column(count, Integer, nullable=False) for count in ("wins", "draws", "losses")),
    Column("match_id", String(16), nullable=False),  # the first win, and until then the latest
)

# Rated matches between a person and a machine.
tallies = Table(
    "tallies",
    metadata,
    Column("game", String(32), primary_key=True),
    Column("side", String(8), primary_key=True),  # humans, machines or draws
    Column("matches", Integer, nullable=False),
    Column("match_id", String(16), nullable=False),  # the latest
)

# One seed for many players: a game's daily challenge, or a teacher's class link.
challenges = Table(
    "challenges",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("setup", JSON, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("closes_at", DateTime(timezone=True), nullable=False),
    Column("day", Date),
    Column("mark", JSON),
    Column("teacher", String(32)),
    Column("title", String(255), nullable=False),
    Index("challenges_by_day", "game", "day"),
    Index("challenges_by_teacher", "teacher", "closes_at"),
)

# Those who have given their name to a class.
entrants = Table(
    "entrants",
    metadata,
    Column("challenge", ForeignKey("challenges.id"), primary_key=True),
    Column("player", String(32), primary_key=True),
    Column("id", String(16), nullable=False),
    Column("name", String(255), nullable=False),
    Column("removed", Boolean, nullable=False),
    Index("entrants_by_player", "player"),
)

# A try is claimed before its match is made. The columns from `score` on are its `Standing`.
tries = Table(
    "tries",
    metadata,
    Column("challenge", ForeignKey("challenges.id"), primary_key=True),
    Column("player", String(32), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("match_id", String(16), nullable=False, unique=True),
    Column("started_at", DateTime(timezone=True), nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("tie_break", BigInteger, nullable=False),
    Column("points", Float),
    Column("ms", BigInteger, nullable=False),
    Column("finished", Boolean, nullable=False),
    Index("tries_by_score", "challenge", "score"),
    Index("tries_by_player", "player"),
)

# A challenge by link, or the offer of a rematch.
invitations = Table(
    "invitations",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("host", String(32), nullable=False),
    Column("game", String(32), nullable=False),
    Column("kind", String(8), nullable=False),
    Column("speed", Integer),
    Column("rated", Boolean, nullable=False),
    Column("expires_at", DateTime(timezone=True), nullable=False),
    Column("rematch_of", ForeignKey("matches.id"), unique=True),
    Column("match_id", ForeignKey("matches.id")),
    Column("claimed_at", DateTime(timezone=True)),  # set while its match is being made
    Index("invitations_by_host", "host", "expires_at"),
    Index("invitations_by_match", "match_id", "expires_at"),
)

# Its name is in `players`, under the same id.
bots = Table(
    "bots",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("keeper", String(32)),  # a visitor's id; null until somebody claims it
    Column("token_hash", String(64), nullable=False, unique=True),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("seen_at", DateTime(timezone=True), nullable=False),
    Index("bots_by_keeper", "keeper", "seen_at"),
)

bot_reasons = Table(
    "bot_reasons",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("board", Integer, primary_key=True),
    Column("step", BigInteger, primary_key=True),
    Column("bot", String(32)),  # null in an imported match
    Column("size", Integer, nullable=False),
    Column("reasons", JSON, nullable=False),
    Index("bot_reasons_by_bot", "bot"),
)

# A place in the booth's line, and what came of it.
booth_turns = Table(
    "booth_turns",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("player", String(32), nullable=False),
    Column("game", String(32), nullable=False),
    Column("kind", String(8), nullable=False),
    Column("rung", Integer, nullable=False),
    Column("state", String(8), nullable=False),
    Column("match_id", String(16)),
    Column("barred", String(128)),  # the key of the nickname that the host removed
    Column("joined_at", DateTime(timezone=True), nullable=False),
    Index("booth_turns_by_time", "joined_at"),
    Index("booth_turns_by_player", "player", "joined_at"),
)
