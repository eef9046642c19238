"""What the benchmarks share: a scripted connection, and printing tables."""

import os
import random
import socket
import struct
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("TTT_BIN", "build"))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def random_board(n: int) -> str:
    """Any number of random moves, so that some boards are won, and some are played on after it."""
    marks = list(("XO" * n * n)[: random.randint(0, n * n)].ljust(n * n, "B"))
    random.shuffle(marks)
    return "".join(marks)


class Peer:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        # No TIME_WAIT, or the ports would run out.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.lines = self.socket.makefile("rb")

    def expect(self, start: bytes) -> dict[str, str]:
        while not (line := self.lines.readline()).startswith(start):
            assert line and not line.startswith(b"ERR"), line
        return dict(word.split("=", 1) for word in line.decode().split() if "=" in word)

    def ask(self, command: str) -> dict[str, str]:
        self.socket.sendall(command.encode() + b"\n")
        return self.expect(b"OK " + command.split("\n")[-1].split()[0].encode())

    def pipeline(self, commands: bytes, lines: int) -> float:
        """Sends while it reads, and returns the seconds until that many lines have come."""
        started = time.monotonic()
        threading.Thread(target=self.socket.sendall, args=(commands,)).start()
        while lines > 0:
            chunk = self.socket.recv(1 << 18)
            assert chunk and b"ERR" not in chunk[:200].replace(b"ERR IMPOSSIBLE_BOARD", b"")[:-20]
            lines -= chunk.count(b"\n")
        return time.monotonic() - started

    def close(self) -> None:
        self.lines.close()
        self.socket.close()
