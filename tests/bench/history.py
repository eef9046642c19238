"""Writes a long history straight into a stopped server's database, as playing it would take long.

history.py DB PLAYERS ROUNDS

A player's key is their number in 32 hexadecimal digits. The rounds are rated, in series of five.
The first hundredth of the players are X in all of them, so that each has many.
"""

import sqlite3
import sys
from contextlib import closing
from hashlib import sha256

# Each statement names its columns, so those that a later format adds take their defaults.
COUNT_TO = "WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT {}) "
STATEMENTS = [
    COUNT_TO.format(":players")
    + "INSERT INTO players (id, key_hash, name, seen_at, rounds, wins, losses)"
    " SELECT i, hashed(i), 'Ann', unixepoch(), 20, 10, 10 FROM c",
    COUNT_TO.format(":rounds")
    + "INSERT INTO rounds (id, previous_id, code, n, k, round, moves, result, reason, x_name,"
    " o_name, ended_at, x_player, o_player, vs, clock_s, increment_s, rated)"
    " SELECT i, iif(i % 5 = 1, 0, i - 1), printf('%06X', (i - 1) / 5), 3, 3, 1 + (i - 1) % 5,"
    " '0,0 1,0 0,1 1,1 0,2', 'X_WIN', 'line', 'Ann', 'Bob', unixepoch(),"
    " 1 + (i - 1) / 5 % :regulars, 1 + :regulars + (i - 1) / 5 % (:players - :regulars),"
    " 'anyone', 0, 0, 1 FROM c",
    "INSERT INTO closed_games (last_round_id, code, x_player, o_player, x_wins, o_wins, draws)"
    " SELECT id, code, x_player, o_player, 3, 2, 0 FROM rounds WHERE round = 5",
    "INSERT OR IGNORE INTO rivals (id, wins, losses, draws)"
    " SELECT x_player << 32 | o_player, 3, 2, 0 FROM closed_games",
    "INSERT INTO ratings (id, player, n, k, rating, deviation, volatility, rounds, rated_at)"
    " SELECT (id << 24) + 0x303, id, 3, 3, 1500 + random() % 500, 80, 0.06, 20, unixepoch()"
    " FROM players",
    "UPDATE meta SET last_round_id = :rounds, last_player_id = :players, has_all_rounds = 0",
]


def fill_history(db: str, players: int = 100_000, rounds: int = 1_000_000) -> None:
    sizes = {"players": players, "regulars": players // 100, "rounds": rounds}
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.create_function("hashed", 1, lambda i: sha256(b"%032x" % i).digest()[:16])
        for statement in STATEMENTS:
            connection.execute(statement, sizes)


if __name__ == "__main__":
    fill_history(sys.argv[1], *map(int, sys.argv[2:]))
