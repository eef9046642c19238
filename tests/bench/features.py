"""Times each feature through each interface, on a random input and on one ten times as large."""

import base64
import json
import os
import pty
import random
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import Callable

from common import BUILD, ROOT, Peer, heading, random_board, row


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


def random_position(n: int) -> str:
    """One that is not refused for having two winners."""
    while True:
        board = random_board(n)
        command = [str(BUILD / "ttt-client"), "--state", board]
        if subprocess.run(command, capture_output=True).returncode == 0:
            return board


def random_moves(count: int) -> str:
    """On 9×9 with five. Every fifth cell of each line stays empty, so nobody wins."""
    cells = [f"{y},{x}" for y in range(9) for x in range(9) if (x + 2 * y) % 5]
    return " ".join(random.sample(cells, count))


def end_tournaments(port: int, count: int) -> None:
    """Ten at a time, as that is all that an organiser may have open."""
    peer = Peer(port)
    peer.ask("HELLO 1\nREGISTER")
    for _ in range(count // 10):
        peer.socket.sendall(b"TOURNAMENT 3 listed=no\n" * 10)
        codes = [peer.expect(b"OK TOURNAMENT")["tournament"] for _ in range(10)]
        peer.ask("".join(f"CANCEL {code}\n" for code in codes) + "PING")


def commands(link: Link, cup: str, scale: int) -> dict[str, str]:
    """Fills the server with so many tens of each thing, and gives the commands that ask for them."""
    link.ask("REGISTER")
    for _ in range(5 * scale):
        for command in ("NEW 3 vs=self", "RESIGN"):
            link.ask(command)
    code = link.ask("NEW 3 vs=self")["game"]
    for command in ["RESIGN", "AGAIN"] * 10 * scale + ["LEAVE"]:
        link.ask(command)
    board = random_position(3 if scale == 1 else 9)
    return {
        "`STATE`, 9 cells": f"STATE {board}",
        "`REPLAY`, 10 rounds": f"REPLAY {code}",
        "`GAMES`, 5 games": "GAMES",
        "`STANDINGS`, 10 entrants": f"STANDINGS {cup}",
        "`TOURNAMENTS`, 1,000 unlisted ones": "TOURNAMENTS",
        "`REVIEW`, 4 moves": f'REVIEW 9 k=5 moves="{random_moves(4 * scale)}"',
    }


def play_on_screen(port: int, rounds: int) -> None:
    """The client's trace says when to press each key, and cat plays the part of the terminal."""
    ours, theirs = pty.openpty()
    trace, trace_end = os.pipe()
    flags = f"localhost:{port} --guest --size 3 --name Ann --computer=1 --trace /dev/fd/{trace_end}"
    with subprocess.Popen(
        [BUILD / "ttt-client", *flags.split()],
        stdin=theirs,
        stdout=theirs,
        pass_fds=[trace_end],
        env=os.environ | {"TERM": "xterm", "LINES": "24", "COLUMNS": "80"},
    ) as client, subprocess.Popen("cat", stdin=ours, stdout=subprocess.DEVNULL) as terminal:
        with open(trace) as lines:
            for left in reversed(range(rounds)):
                for event, keys in ("* START", b"ry\r"), ("* END", b"y" if left else b"q"):
                    next(line for line in lines if event in line)
                    os.write(ours, keys)
            client.wait()
            terminal.kill()
    for fd in (ours, theirs, trace_end):
        os.close(fd)


def programs(folder: str, port: int, scale: int) -> dict[tuple[str, str], Callable[[], object]]:
    boards = "".join(f"{random_position(5)}\n" for _ in range(100)) * 10 * scale
    player = Path(folder, "player")
    subprocess.run(["cc", "-O2", "-o", player, ROOT / "examples/player.c"], check=True)

    def add_pupils() -> None:
        roster = Path(folder, "class.csv")
        names = (f"Pupil {random.random()}\n" for _ in range(30 * scale))
        roster.write_text("name\n" + "".join(names))
        run("ttt-admin", "--db", f"{folder}/games.db", "add", "--file", roster)

    series = "resign\ny\n" * 10 * scale
    play = partial(run, "ttt-client", "--size", 3, "--name", "Ann", "--computer=1", typed=series)
    return {
        ("`--state`, 1,000 boards", "ttt-client"): partial(
            run, "ttt-client", "--state", "-", "--format", "line", typed=boards
        ),
        ("a series of 10 rounds", "ttt-client"): partial(play, f"localhost:{port}", "--guest"),
        ("a series of 10 rounds", "ttt-client --local"): partial(play, "--local"),
        ("a series of 10 rounds", "the full screen"): partial(play_on_screen, port, 10 * scale),
        ("`add`, 30 pupils", "ttt-admin"): add_pupils,
        ("100 rounds of two C programs", "ttt-match"): partial(
            run, "ttt-match", "--jobs", 1, "--rounds", 100 * scale, player, player
        ),
        ("100 rounds of two levels", "ttt-match"): partial(
            run, "ttt-match", "--rounds", 100 * scale, "computer:1", "computer:2"
        ),
    }


def time_page(web_port: int, rounds: int) -> dict[str, list[float]]:
    browser = shutil.which("chromium-headless-shell") or shutil.which("chromium") or ""
    command = ["node", str(ROOT / "tests/web/timings.js"), browser, str(web_port), str(rounds)]
    return dict(json.loads(subprocess.check_output(command)))


def features(rounds: int) -> None:
    times: dict[tuple[str, str], list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        db = f"{folder}/games.db"
        os.environ["XDG_STATE_HOME"] = folder
        cups: dict[int, str] = {}
        for scale in (1, 10):
            run("ttt-match", "--rounds", 1, "--db", db, *["computer:1"] * 10 * scale)
            codes = {
                line[:6] for line in run("ttt-admin", "--db", db, "tournaments").split("\n")[1:-1]
            }
            (cups[scale],) = codes - set(cups.values())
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
                    end_tournaments(port, 1000 if scale == 1 else 9000)
                    actions = programs(folder, port, scale)
                    for kind in ("TCP", "TLS", "WebSocket"):
                        link = Link(kind, port, web_port)
                        for name, command in commands(link, cups[scale], scale).items():
                            actions[name, kind] = partial(link.ask, command)
                    for key, action in actions.items():
                        times.setdefault(key, []).append(time_ms(action, rounds))
                for name, pair in time_page(web_port, rounds).items():
                    times[name, "the page"] = pair
            finally:
                server.kill()
    heading("feature", "through", "ms", "at ten times the size")
    for name in sorted(
        {name for name, _ in times},
        key=lambda name: -max(pair[1] for key, pair in times.items() if key[0] == name),
    ):
        kinds = [kind for each, kind in times if each == name]
        columns = (
            ", ".join(
                f"{times[name, kind][i]:,.{0 if times[name, kind][i] >= 10 else 2}f}"
                for kind in kinds
            )
            for i in (0, 1)
        )
        row(name, ", ".join(kinds), *columns)
