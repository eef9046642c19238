"""How long bystanders wait while a few addresses flood a stored server. It needs Linux."""

import contextlib
import multiprocessing
import selectors
import socket
import ssl
import struct
import subprocess
import tempfile
import time
from dataclasses import dataclass
from multiprocessing.queues import Queue
from pathlib import Path
from typing import Callable, Iterator

from common import BUILD, Peer, heading, row

SECONDS = 5
PER_ADDRESS = 250
CONNECTIONS = 4 * PER_ADDRESS
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
)


@dataclass
class Target:
    ports: dict[str, int]
    long_game: str = ""  # it has 1,000 rounds
    bystanders_game: str = ""


@contextlib.contextmanager
def public_server() -> Iterator[Target]:
    with tempfile.TemporaryDirectory() as folder:
        key, cert = f"{folder}/key.pem", f"{folder}/cert.pem"
        request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split()
        subprocess.run([*request, "-keyout", key, "-out", cert], check=True, capture_output=True)
        flags = "--port 0 --web-port 0 --tls-port 0 --exempt 127.0.0.1 --log-level error".split()
        files = ["--db", f"{folder}/games.db", "--tls-cert", cert, "--tls-key", key]
        command: list[str | Path] = [BUILD / "ttt-server", *flags, *files]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                ports: dict[str, int] = {}
                while not (line := process.stdout.readline()).startswith("Games"):
                    if line.split()[1] == "on" and line[0].islower():
                        ports[line.split()[0]] = int(line.rsplit(":", 1)[1])
                yield Target(ports)
            finally:
                process.kill()


def dial(port: int, number: int) -> socket.socket:
    source = f"127.0.0.{2 + number % CONNECTIONS // PER_ADDRESS}"
    sock = socket.create_connection(("127.0.0.1", port), 20, (source, 0))
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    return sock


def pour(socks: list[socket.socket], payload: bytes, reads: bool, until: float) -> None:
    """Sends the payload over and over on every socket."""
    selector, sent = selectors.DefaultSelector(), dict.fromkeys(socks, 0)
    for sock in socks:
        sock.setblocking(False)
        wanted = selectors.EVENT_WRITE * bool(payload) | selectors.EVENT_READ * reads
        selector.register(sock, wanted, sock)
    while time.monotonic() < until:
        for key, ready in selector.select(0.05):
            sock = key.data
            try:
                if ready & selectors.EVENT_READ and not sock.recv(1 << 18):
                    raise ConnectionError
                if ready & selectors.EVENT_WRITE:
                    sent[sock] = (sent[sock] + sock.send(payload[sent[sock] :])) % len(payload)
            except (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError):
                pass
            except OSError:
                selector.unregister(sock)


Started = Callable[[], float]  # to be called when the flood is ready; returns when it should end
Flood = Callable[[Target, Started], None]


def repeating(
    payload: bytes, first: bytes = b"", reads: bool = True, door: str = "listening"
) -> Flood:
    def flood(target: Target, started: Started) -> None:
        def filled(text: bytes) -> bytes:
            text = text.replace(b"{long}", target.long_game.encode())
            return text.replace(b"{theirs}", target.bystanders_game.encode())

        dialled = (dial(target.ports[door], number) for number in range(CONNECTIONS))
        socks = list(map(trusting().wrap_socket, dialled) if door == "tls" else dialled)
        for sock in socks:
            sock.sendall(filled(first))
        pour(socks, filled(payload) * (8000 // max(len(payload), 1) + 1), reads, started())

    return flood


def churning(payload: bytes, door: str = "listening") -> Flood:
    """Connects in crowds, sends once, and resets."""

    def flood(target: Target, started: Started) -> None:
        until = started()
        while time.monotonic() < until:
            socks = [dial(target.ports[door], number) for number in range(CONNECTIONS)]
            for sock in socks:
                with contextlib.suppress(OSError):
                    sock.sendall(payload)
            for sock in socks:
                with sock, contextlib.suppress(OSError):
                    sock.settimeout(max(until - time.monotonic(), 0.001))
                    sock.recv(1)

    return flood


def trusting() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def client_hello() -> bytes:
    out = ssl.MemoryBIO()
    with contextlib.suppress(ssl.SSLWantReadError):
        trusting().wrap_bio(ssl.MemoryBIO(), out).do_handshake()
    return out.read()


def frame(first_byte: int, payload: bytes) -> bytes:
    return bytes([first_byte, 0x80 | len(payload), 0, 0, 0, 0]) + payload


FLOODS: dict[str, Flood] = {
    "none": lambda _, started: time.sleep(started() - time.monotonic()),
    "`REPLAY` of 1,000 rounds": repeating(b"REPLAY {long}\n"),
    "`LIST` of 100 games": repeating(b"LIST\n"),
    "`HELP`, never read": repeating(b"HELP\n", reads=False),
    "blank lines": repeating(b"\n"),
    "`RESIGN`, `AGAIN`": repeating(b"RESIGN\nAGAIN\n", b"NEW 9 vs=self\n"),
    "`NEW`, `LEAVE`": repeating(b"NEW 3 vs=friend\nLEAVE\n"),
    "`NAME` in a game": repeating(b"NAME a\n", b"NEW 3 vs=self\n"),
    "`REGISTER`, `GAMES`, `RANKING`": repeating(b"REGISTER\nGAMES\nRANKING 3\n"),
    "`NAME`, holding many seats": repeating(b"NEW 3 vs=self\nADJOURN\nNAME a\n", b"REGISTER\n"),
    "`SOLVE` of 9×9": repeating(b"SOLVE " + b"B" * 81 + b" k=5\n"),
    "games against `best`": repeating(b"", b"NEW 9 k=5 vs=computer first=them\n"),
    "the same, dropped at once": churning(b"NEW 9 k=5 vs=computer first=them\n"),
    "watching the bystanders": repeating(b"BOARD\n", b"WATCH {theirs}\n"),
    "connecting": churning(b"PING\n"),
    "TLS handshakes": churning(client_hello(), "tls"),
    "`HELP` over TLS": repeating(b"HELP\n", door="tls"),
    "HTTP requests": churning(b"GET /metrics HTTP/1.1\r\n" + b"a: b\r\n" * 190 + b"\r\n", "web"),
    "empty WebSocket fragments": repeating(frame(0, b""), UPGRADE + frame(1, b""), door="web"),
    "WebSocket pings": repeating(frame(0x89, b"a"), UPGRADE, door="web"),
}


def stand_by(
    mover: Peer, other: Peer, start: "Queue[float]", results: "Queue[tuple[bool, float]]"
) -> None:
    """Times a move until the opponent has it, or until the computer has answered it."""
    until, delays = start.get(), []
    time.sleep(0.2)
    while time.monotonic() < until:
        started = time.monotonic()
        mover.socket.sendall(b"1,1\n")
        other.expect(b"* MOVE")
        delays.append(time.monotonic() - started)
        if mover is other:
            mover.ask("LEAVE\nNEW 3 vs=computer level=easy first=me")
        else:
            mover.ask("RESIGN\nAGAIN")
            other.ask("AGAIN")
            mover, other = other, mover
        time.sleep(0.02)
    results.put((mover is other, 1000 * sorted(delays)[int(0.95 * len(delays))]))


def measure(flood: Flood) -> dict[bool, float]:
    with public_server() as target:
        ann, bob, alone, historian, *listed = (Peer(target.ports["listening"]) for _ in range(104))
        target.long_game = historian.ask("HELLO 1\nNEW 3 vs=self")["game"]
        historian.ask("DRAW\nAGAIN\n" * 1000 + "PING")
        for number, peer in enumerate(listed):
            peer.ask(f"HELLO 1\nNEW 3 clock={100 + number}")
        target.bystanders_game = ann.ask("HELLO 1\nNEW 3 vs=friend first=me")["game"]
        bob.ask(f"HELLO 1\nJOIN {target.bystanders_game}")
        alone.ask("HELLO 1\nNEW 3 vs=computer level=easy first=me")

        start: Queue[float] = multiprocessing.Queue()
        results: Queue[tuple[bool, float]] = multiprocessing.Queue()
        for pair in ((ann, bob), (alone, alone)):
            multiprocessing.Process(
                target=stand_by, args=(*pair, start, results), daemon=True
            ).start()

        def started() -> float:
            until = time.monotonic() + SECONDS
            start.put(until)
            start.put(until)
            return until

        flood(target, started)
        return dict(results.get(timeout=60) for _ in range(2))


def floods(_rounds: int) -> None:
    heading("flood", "two people, ms", "against the computer, ms")
    for name, flood in FLOODS.items():
        waited = measure(flood)
        row(name, f"{waited[False]:.0f}", f"{waited[True]:.0f}")
