"""Measures ttt-server and prints the tables of docs/performance.md. Run it through scripts/bench."""

import argparse
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Callable, Iterator
from urllib.request import urlopen

from common import BUILD, Peer, heading, random_board, row
from features import features
from floods import floods
from history import fill_history

CORES = sorted(os.sched_getaffinity(0))
Figures = dict[str, float]


@dataclass
class Server:
    pid: int
    port: int
    start_s: float

    def cpu_us(self) -> float:
        tasks = Path(f"/proc/{self.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1000

    def status(self, key: str) -> int:
        return int(Path(f"/proc/{self.pid}/status").read_text().split(f"\n{key}:")[1].split()[0])


@contextmanager
def running(*command: object, ready: str = "listening on", port: int = 0) -> Iterator[Server]:
    """The server gets the first core, with all of its threads. The load gets the last."""
    started = time.monotonic()
    words = ["taskset", "-c", str(CORES[0]), *map(str, command)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            line = next(line for line in process.stdout if ready in line)
            port = port or int(line.rsplit(":", 1)[1])
            yield Server(process.pid, port, time.monotonic() - started)
        finally:
            process.kill()


@contextmanager
def ttt_server(db: str = "") -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--port", "0", "--log-level", "error", "--grace", "86400"]
        with running(BUILD / "ttt-server", *flags, "--db", db or f"{folder}/games.db") as server:
            yield server


def load(kind: str, size: int = 3, **settings: int) -> Figures:
    baseline = running(BUILD / "ttt-baseline", size)
    with baseline if kind == "baseline" else ttt_server("none" * (kind == "memory")) as server:
        settings.update(size=size, port=server.port, pid=server.pid)
        flags = [f"--{name}={value}" for name, value in settings.items()]
        flags += ["--rated"] * (kind == "rated")
        report = subprocess.check_output([BUILD / "ttt-bench", *flags], text=True)
    return {key: float(value) for key, value in (field.split("=") for field in report.split())}


def moves(rounds: int) -> None:
    heading("games", "server", "moves/s", "CPU µs/move", "of the baseline", "bytes/player")
    for games, size in ((1000, 3), (9000, 3), (1000, 9)):
        kinds = ("memory", "baseline", "stored", "rated")
        runs = [{kind: load(kind, size, games=games) for kind in kinds} for _ in range(rounds)]
        for kind in ("baseline", "memory", "stored", "rated"):
            mid = {key: median(run[kind][key] for run in runs) for key in runs[0][kind]}
            cost = "cpu_us_per_move"
            ratio = median(run["baseline"][cost] / run[kind][cost] for run in runs)
            speed = f"{mid['moves_per_s']:,.0f}"
            held = f"{mid['bytes_per_player']:,.0f}"
            row(f"{games:,} on {size}×{size}", kind, speed, mid[cost], f"{ratio:.2f}", held)


def latency(rounds: int) -> None:
    rate = int(median(load("stored")["moves_per_s"] for _ in range(3)) / 2)
    kinds = ("baseline", "stored")
    runs = [{kind: load(kind, rate=rate, seconds=5) for kind in kinds} for _ in range(rounds)]
    heading(f"at {rate:,} moves/s", "p50 µs", "p99 µs", "max µs")
    for kind in kinds:
        keys = ("p50_us", "p99_us", "max_us")
        row(kind, *(f"{median(run[kind][key] for run in runs):,.0f}" for key in keys))


def slow_disk(_rounds: int) -> None:
    """strace makes each sync take 10 ms longer."""
    syncs = "fsync,fdatasync"
    slow = f"strace -Df --seccomp-bpf -o /dev/null -e {syncs} -e inject={syncs}:delay_exit=10ms"
    with tempfile.TemporaryDirectory() as folder:
        db, roster = f"{folder}/games.db", Path(folder, "class.csv")
        flags = ["--port", "0", "--log-level", "error", "--db", db]
        with running(*slow.split(), BUILD / "ttt-server", *flags) as server:
            heading("with 10 ms for each sync", "ms")
            load = [str(BUILD / "ttt-bench"), f"--port={server.port}", "--games=15", "--rate=30"]
            report = subprocess.check_output([*load, "--seconds=10"], text=True)
            figures = dict(field.split("=") for field in report.split())
            for key in ("p50", "p99"):
                row(f"a move of 30 players, {key}", f"{float(figures[key + '_us']) / 1000:.0f}")
            for count in (30, 300):
                roster.write_text("".join(f"Pupil {count}.{i}\n" for i in range(count)))
                started = time.monotonic()
                command = [BUILD / "ttt-admin", "--db", db, "add", "--file", roster]
                subprocess.run(list(map(str, command)), check=True, capture_output=True)
                row(f"adding {count} pupils", f"{1000 * (time.monotonic() - started):.0f}")


def count_instructions(db: str, seconds: int) -> tuple[int, int]:
    """The server's instructions from start to stop, and the moves that it has played."""
    with tempfile.TemporaryDirectory() as folder:
        counts = Path(folder, "counts")
        counter = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={counts}"]
        flags = ["--port", "0", "--log-level", "error", "--db", db or f"{folder}/games.db"]
        with running(*counter, BUILD / "ttt-server", *flags) as server:
            load = [str(BUILD / "ttt-bench"), f"--port={server.port}", f"--seconds={seconds}"]
            subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
            moves = int(Peer(server.port).ask("STATS")["moves"])
            os.kill(server.pid, signal.SIGTERM)
            os.waitpid(server.pid, 0)
        return int(counts.read_text().split("\nsummary: ")[1].split()[0]), moves


def instructions(_rounds: int) -> None:
    heading("server", "user-space instructions a move")
    for kind, db in (("memory", "none"), ("stored", "")):
        # The difference between a short run and a long one leaves out starting and stopping.
        short, long = count_instructions(db, 3), count_instructions(db, 12)
        row(kind, f"{(long[0] - short[0]) / (long[1] - short[1]):,.0f}")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def pause(rounds: int) -> None:
    heading("load for 5 s", "longest commit in ms: median run", "worst run")
    loads: dict[str, list[str]] = {"flat out": [], "1,000 moves/s": ["--rate=1000"]}
    for name, flags in loads.items():
        longest = []
        for _ in range(rounds):
            with tempfile.TemporaryDirectory() as folder:
                port = free_port()
                own = ["--db", f"{folder}/games.db", "--log-level", "error", "--port", str(port)]
                with running(BUILD / "ttt-server", *own, "--web-port", "0", ready="web on") as web:
                    page = f"http://127.0.0.1:{web.port}"
                    load = [str(BUILD / "ttt-bench"), f"--port={port}", "--seconds=5", *flags]
                    subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
                    metrics = urlopen(f"{page}/metrics").read().decode()
            longest.append(
                1000 * float(metrics.split("\nttt_longest_commit_seconds")[1].split()[0])
            )
        row(name, f"{median(longest):.1f}", f"{max(longest):.1f}")


def soak(_rounds: int) -> None:
    heading("server", "moves", "memory grown after the first half second, KiB")
    run = load("stored", seconds=int(12e6 / load("stored")["moves_per_s"]) + 1)
    row("stored", f"{run['moves']:,.0f}", f"{run['grown_bytes'] / 1024:,.0f}")


def hold_games(server: Server, count: int) -> list[str]:
    """Public games whose players have gone. Returns a token for each."""
    tokens = []
    for _ in range(count):
        pair = Peer(server.port), Peer(server.port)
        tokens.append([peer.ask("HELLO 1\nNEW 3")["token"] for peer in pair][0])
        for peer in pair:
            peer.close()
    return tokens


def command_costs(server: Server, tokens: list[str]) -> Figures:
    count = 500
    hosts, guests = ([Peer(server.port) for _ in range(count)] for _ in range(2))
    costs = {}

    def timed(name: str, peers: list[Peer], step: Callable[[Peer], dict[str, str]]) -> list[str]:
        before = server.cpu_us()
        codes = [step(peer).get("game", "") for peer in peers]
        costs[name] = (server.cpu_us() - before) / count
        return codes

    timed("HELLO", hosts + guests, lambda peer: peer.ask("HELLO 1"))
    timed("LIST", hosts, lambda peer: peer.ask("LIST"))
    codes = timed("NEW", hosts, lambda peer: peer.ask("NEW 3 vs=friend clock=1"))
    timed("JOIN", guests, lambda peer: peer.ask(f"JOIN {codes.pop()}"))
    timed("a timer", guests, lambda peer: peer.expect(b"* END"))
    timed("LEAVE", hosts, lambda peer: peer.ask("LEAVE"))
    spread = tokens[:: len(tokens) // count]
    timed("RESUME", hosts, lambda peer: peer.ask(f"RESUME {spread.pop()}"))
    for peer in hosts + guests:
        peer.close()
    return costs


def scale(rounds: int) -> None:
    with ttt_server() as few, ttt_server() as many:
        held = [(few, hold_games(few, 1000)), (many, hold_games(many, 100_000))]
        runs = [[command_costs(*each) for each in held] for _ in range(rounds)]
    heading("CPU µs for", "with 1,000 games held", "with 100,000")
    for name in ("NEW", "JOIN", "RESUME", "LIST", "a timer"):
        row(name, *(f"{median(run[i][name] for run in runs):.1f}" for i in range(2)))


def restart(rounds: int) -> None:
    heading("live games", "finished rounds", "restart, ms", "memory, MiB")
    for games in (1000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            for finished in (0, 1_000_000):
                with ttt_server(f"{folder}/games.db") as server:
                    if finished:
                        peer = Peer(server.port)
                        peer.ask("HELLO 1\nNEW 3 vs=self\nPING")
                        peer.pipeline(b"DRAW\nAGAIN\n" * finished, 4 * finished)
                    else:
                        hold_games(server, games)
                starts = []
                for _ in range(rounds):
                    with ttt_server(f"{folder}/games.db") as server:
                        starts.append(server.start_s * 1000)
                        memory = server.status("VmRSS") / 1024
                row(f"{games:,}", f"{finished:,}", f"{median(starts):.0f}", f"{memory:.0f}")


def players(rounds: int) -> None:
    count = 500
    commands: dict[str, Callable[[int], str]] = {
        "LOGIN": lambda i: f"LOGIN {1 + i * 997 % 1000:032x}",
        "GAMES, 50 rows": lambda i: "GAMES",
        "PLAYER": lambda i: f"PLAYER p{1 + i * 7919 % 100_000}",
        "RANKING, 100 rows": lambda i: "RANKING 3",
    }
    runs: list[Figures] = []
    with tempfile.TemporaryDirectory() as folder:
        with ttt_server(f"{folder}/games.db") as server:
            hold_games(server, 1000)
        fill_history(f"{folder}/games.db")
        for _ in range(rounds):
            with ttt_server(f"{folder}/games.db") as server:
                run = {"restart, ms": server.start_s * 1000}
                run["memory, MiB"] = server.status("VmRSS") / 1024
                peer = Peer(server.port)
                peer.ask("HELLO 1")
                for name, command in commands.items():
                    before = server.cpu_us()
                    for i in range(count):
                        peer.ask(command(i))
                    run[f"{name}, CPU µs"] = (server.cpu_us() - before) / count
                runs.append(run)
    heading("1,000 live games, a million rounds, 100,000 players", "")
    for name in runs[0]:
        row(name, f"{median(run[name] for run in runs):.0f}")


def round_robin(port: int) -> tuple[float, float]:
    """Its seconds, and the 95th percentile in milliseconds of a move in another game meanwhile."""
    organiser, ann, bob = Peer(port), Peer(port), Peer(port)
    code = organiser.ask("HELLO 1\nNAME Teacher\nREGISTER\nTOURNAMENT 3 pause=0")["tournament"]
    game = ann.ask("HELLO 1\nNEW 3 vs=friend first=me")["game"]
    bob.ask(f"HELLO 1\nJOIN {game}")
    command = [sys.executable, "examples/bot.py", "127.0.0.1", str(port), code]
    bots = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(30)]
    while organiser.ask(f"STANDINGS {code}")["entrants"] != "30":
        time.sleep(0.1)
    started, delays = time.monotonic(), []
    organiser.ask(f"BEGIN {code}")
    while organiser.ask(f"STANDINGS {code}")["phase"] != "done":
        moved = time.monotonic()
        ann.socket.sendall(b"1,1\n")
        bob.expect(b"* MOVE")
        delays.append(time.monotonic() - moved)
        ann.ask("RESIGN\nAGAIN")
        bob.ask("AGAIN")
        ann, bob = bob, ann
        time.sleep(0.01)
    seconds = time.monotonic() - started
    assert all(bot.wait() == 0 for bot in bots)
    return seconds, 1000 * sorted(delays)[int(0.95 * len(delays))]


def tournament(rounds: int) -> None:
    with ttt_server() as server:
        runs = [round_robin(server.port) for _ in range(rounds)]
    heading("round robin", "seconds", "a move in another game, p95 ms")
    row("30 example bots, 870 rounds", *(f"{median(each):.1f}" for each in zip(*runs)))


def export(_rounds: int) -> None:
    heading("export of a million rounds", "seconds", "memory, MiB")
    with tempfile.TemporaryDirectory() as folder:
        with ttt_server(f"{folder}/games.db") as server:
            hold_games(server, 1)
        fill_history(f"{folder}/games.db")
        for form in ("csv", "json", "sgf"):
            flags = ["--db", f"{folder}/games.db", "export", "--format", form]
            started, most_kib = time.monotonic(), 0
            with subprocess.Popen([BUILD / "ttt-admin", *flags], stdout=subprocess.PIPE) as admin:
                while admin.stdout and len(admin.stdout.read(1 << 20)) == 1 << 20:
                    most_kib = Server(admin.pid, 0, 0).status("VmHWM")
            assert admin.returncode == 0
            row(form, f"{time.monotonic() - started:.1f}", f"{most_kib / 1024:.0f}")


def pipeline(rounds: int) -> None:
    count = 2_000_000
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    redis = ("redis-server", "--port", port, "--bind", "127.0.0.1", "--save", "")
    with ttt_server() as ours, running(*redis, ready="Ready to accept", port=port) as theirs:
        Peer(theirs.port).pipeline(b"SET k XXXBOOOBX\r\n", 1)
        loads = {"Redis, GET": (theirs, b"*2\r\n$3\r\nGET\r\n$1\r\nk\r\n" * count, 2 * count)}
        for n in (3, 9):
            boards = "".join(f"STATE {random_board(n)}\n" for _ in range(count // 20))
            loads[f"ttt-server, STATE on {n}×{n}"] = (ours, boards.encode() * 20, count)
        runs = [
            [Peer(server.port).pipeline(text, lines) for server, text, lines in loads.values()]
            for _ in range(rounds)
        ]
    heading("pipelined on one connection", "a second", "against Redis")
    for i, name in enumerate(loads):
        ratio = median(run[0] / run[i] for run in runs)
        row(name, f"{count / median(run[i] for run in runs):,.0f}", f"{ratio:.2f}")


def idle(_rounds: int) -> None:
    with ttt_server() as server:
        peers = [Peer(server.port) for _ in range(18_000)]
        for peer in peers[:9000]:
            peer.ask("HELLO 1\nNEW 3")
        time.sleep(3)  # for the welcomes
        before = server.cpu_us(), server.status("voluntary_ctxt_switches")
        time.sleep(20)
        after = server.cpu_us(), server.status("voluntary_ctxt_switches")
        heading("idle for 20 s", "CPU µs", "wake-ups")
        row(
            "18,000 connections, half in games", f"{after[0] - before[0]:.0f}", after[1] - before[1]
        )


def main() -> None:
    every = (
        moves,
        latency,
        slow_disk,
        instructions,
        pause,
        soak,
        scale,
        restart,
        players,
        tournament,
        export,
        pipeline,
        idle,
        floods,
        features,
    )
    parts = {each.__name__: each for each in every}
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {' '.join(parts)} (default: all)")
    parser.add_argument("--rounds", type=int, default=7, help="runs behind each median")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {' '.join(unknown)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for name in arguments.parts or parts:
        os.sched_setaffinity(0, CORES if name == "floods" else {CORES[-1]})
        parts[name](arguments.rounds)


if __name__ == "__main__":
    main()
