"""Times each feature through each interface, on a random input and on one ten times as large."""

import base64
import os
import random
import socket
import ssl
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import Callable

from common import BUILD, heading, row


class Link:
    """One connection over TCP, TLS or WebSocket, with one command in flight."""

    def __init__(self, kind: str, port: int, web_port: int) -> None:
        self.is_framed = kind == "WebSocket"
        self.socket = socket.create_connection(("127.0.0.1", web_port if self.is_framed else port))
        if kind == "TLS":
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            self.socket = context.wrap_socket(self.socket)
        self.input = self.socket.makefile("rb")
        if self.is_framed:
            key = base64.b64encode(os.urandom(16)).decode()
            head = [
                "GET /ws HTTP/1.1",
                "Host: localhost",
                "Upgrade: websocket",
                "Connection: Upgrade",
                f"Sec-WebSocket-Key: {key}",
                "Sec-WebSocket-Version: 13",
                "",
                "",
            ]
            self.socket.sendall("\r\n".join(head).encode())
            while self.input.readline().strip():
                pass
        self.ask("HELLO 1")

    def read_line(self) -> bytes:
        if not self.is_framed:
            return self.input.readline()
        size = self.input.read(2)[1]
        return self.input.read(int.from_bytes(self.input.read(2), "big") if size == 126 else size)

    def ask(self, command: str) -> dict[str, str]:
        text = command.encode()
        head = b"\x81" + (
            bytes([128 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2, "big")
        )
        self.socket.sendall(head + bytes(4) + text if self.is_framed else text + b"\n")
        while not (line := self.read_line()).startswith(b"OK"):
            assert line and not line.startswith(b"ERR"), (command, line)
        return dict(word.split("=", 1) for word in line.decode().split() if "=" in word)


def run(program: str, *words: object, typed: str = "") -> str:
    command = [str(BUILD / program), *map(str, words)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout


def time_ms(action: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - started))
    return median(times)


def random_board(cells: int) -> str:
    marks = list("XO".ljust(cells, "B"))
    random.shuffle(marks)
    return "".join(marks)


def random_moves(count: int) -> str:
    """On 9×9 with five. Every fifth cell of each line stays empty, so nobody wins."""
    cells = [f"{y},{x}" for y in range(9) for x in range(9) if (x + 2 * y) % 5]
    return " ".join(random.sample(cells, count))


def commands(link: Link, db: str, scale: int) -> dict[str, str]:
    """Fills the server with so many tens of each thing, and gives the commands that ask for them."""
    cups = [
        line.split(",")[0] for line in run("ttt-admin", "--db", db, "tournaments").splitlines()[1:]
    ]
    cup = next(each for each in cups if link.ask(f"STANDINGS {each}")["count"] == str(10 * scale))
    link.ask("REGISTER")
    for _ in range(5 * scale):
        for command in ("NEW 3 vs=self", "RESIGN"):
            link.ask(command)
    code = link.ask("NEW 3 vs=self")["game"]
    for command in ["RESIGN", "AGAIN"] * 10 * scale + ["LEAVE"]:
        link.ask(command)
    board = random_board(9 if scale == 1 else 81)
    return {
        "`STATE`, 9 cells": f"STATE {board}",
        "`REPLAY`, 10 rounds": f"REPLAY {code}",
        "`GAMES`, 5 games": "GAMES",
        "`STANDINGS`, 10 entrants": f"STANDINGS {cup}",
        "`REVIEW`, 4 moves": f'REVIEW 9 k=5 moves="{random_moves(4 * scale)}"',
    }


def programs(folder: str, port: int, scale: int) -> dict[tuple[str, str], Callable[[], object]]:
    boards = "".join(f"{random_board(25)}\n" for _ in range(1000 * scale))
    roster = Path(folder, f"{scale}.csv")
    roster.write_text("name\n" + "".join(f"Pupil {random.random()}\n" for _ in range(30 * scale)))
    series = "resign\ny\n" * 10 * scale
    play = partial(run, "ttt-client", "--size", 3, "--name", "Ann", "--computer=1", typed=series)
    return {
        ("`--state`, 1,000 boards", "ttt-client"): partial(
            run, "ttt-client", "--state", "-", "--format", "line", typed=boards
        ),
        ("a series of 10 rounds", "ttt-client"): partial(play, f"localhost:{port}", "--guest"),
        ("a series of 10 rounds", "ttt-client --local"): partial(play, "--local"),
        ("`add`, 30 pupils", "ttt-admin"): partial(
            run, "ttt-admin", "--db", f"{folder}/games.db", "add", "--file", roster
        ),
        ("100 rounds of two levels", "ttt-match"): partial(
            run, "ttt-match", "--rounds", 100 * scale, "computer:1", "computer:2"
        ),
    }


def features(rounds: int) -> None:
    times: dict[tuple[str, str], list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        db = f"{folder}/games.db"
        os.environ["XDG_STATE_HOME"] = folder
        for players in (10, 100):
            run("ttt-match", "--rounds", 1, "--db", db, *["computer:1"] * players)
        flags = [
            "--port",
            "0",
            "--web-port",
            "0",
            "--db",
            db,
            "--log-level",
            "error",
            "--exempt",
            "127.0.0.1",
        ]
        with subprocess.Popen(
            [str(BUILD / "ttt-server"), *flags], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                ports = (
                    int(line.rsplit(":", 1)[1])
                    for line in server.stdout
                    if "listening on" in line or "web on" in line
                )
                port, web_port = next(ports), next(ports)
                for scale in (1, 10):
                    actions = programs(folder, port, scale)
                    for kind in ("TCP", "TLS", "WebSocket"):
                        link = Link(kind, port, web_port)
                        for name, command in commands(link, db, scale).items():
                            actions[name, kind] = partial(link.ask, command)
                    for key, action in actions.items():
                        times.setdefault(key, []).append(time_ms(action, rounds))
            finally:
                server.kill()
    heading("feature", "through", "ms", "ms at ten times the size")
    for key, pair in sorted(times.items(), key=lambda item: -item[1][1]):
        row(*key, *(f"{each:,.2f}" for each in pair))
