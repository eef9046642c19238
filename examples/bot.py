#!/usr/bin/env python3
"""A ttt bot that plays at random. Put your own ideas in choose_move.

bot.py [HOST [PORT]]               plays whoever asks for a 3x3 game
TTT_KEY=... bot.py HOST PORT CODE  plays in that tournament, as the player with that key
"""

import os
import random
import re
import socket
import sys
import time

FIELD = re.compile(r'(\w+)=(?:"((?:[^"\\]|\\.)*)"|([^ ]*))')


def choose_move(board: str, you: str, k: int, legal: list[str]) -> str:
    """The board has X, O or B (blank) for each cell, row by row. Returns one of the legal cells."""
    return random.choice(legal)


def play(server: socket.socket, game: dict[str, str], tournament: str) -> bool:
    """Plays over one connection. Returns whether all is over, rather than cut off."""
    key = os.environ.get("TTT_KEY") or game.get("key")
    login = f"LOGIN {key}" if key else "NAME Random Bot\nREGISTER"
    seat = f"RESUME {game['token']}" if "token" in game else "NEW 3"
    server.sendall(f"HELLO 1\n{login}\n{f'ENTER {tournament}' if tournament else seat}\n".encode())
    for line in server.makefile(encoding="utf-8"):
        if not line.endswith("\n"):
            break
        kind, word, rest = (line.rstrip("\n").split(" ", 2) + [""])[:3]
        if kind == "ERR":
            if word == "STORAGE":  # coming back brings the position again
                break
            if word in ("STALE", "NO_GAME"):  # the round or the game has ended meanwhile
                continue
            sys.exit(f"{word} {rest}")
        for name, quoted, bare in FIELD.findall(rest):
            game[name] = bare or re.sub(r"\\(.)", r"\1", quoted)
        if word in ("START", "MOVE", "RESUME") and game["turn"] == game["you"] != "none":
            n, board = int(game["n"]), game["board"]
            free = [f"{i // n},{i % n}" for i, mark in enumerate(board) if mark == "B"]
            cell = choose_move(
                board, game["you"], int(game["k"]), game.get("legal", "").split() or free
            )
            server.sendall(f"MOVE {cell} if={game['game']}/{game['round']}/playing\n".encode())
        if word == "END":
            print(f"round {game['round']}, as {game['you']}: {game['result']}", flush=True)
        if not tournament and (word == "END" or word == "RESUME" and game["phase"] == "over"):
            server.sendall(b"AGAIN\n")
        if word in ("LEFT", "FINISHED") or word == "BYE" and game["reason"] != "shutdown":
            return True
    return False


def main(host: str = "localhost", port: str = "7333", tournament: str = "") -> None:
    game: dict[str, str] = {}  # the latest value of every field
    while True:
        try:
            with socket.create_connection((host, int(port))) as server:
                server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                if play(server, game, tournament):
                    return
        except OSError as error:
            if not game:
                sys.exit(f"Cannot reach {host}:{port}: {error}")
        print("Reconnecting...", file=sys.stderr, flush=True)
        time.sleep(1)


if __name__ == "__main__":
    if {"-h", "--help"} & set(sys.argv) or len(sys.argv) > 4:
        print(__doc__, end="")
        sys.exit(2 if len(sys.argv) > 4 else 0)
    if "" in sys.argv:
        sys.exit("An argument is empty.")
    main(*sys.argv[1:])
