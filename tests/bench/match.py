"""Plays the computer at its best against a Gomocup program, on 9x9 with five in a row.

    match.py [--bin FOLDER] [--openings N] [--empty N] [--move-ms MS] COMMAND

Each opening is played from both sides. Both have one thread and the same time for a move.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

SIZE = 9


def opening(seed: int) -> str:
    """Two to four moves, within two cells of the centre."""
    dice = random.Random(seed)
    cells = [f"{row},{column}" for row in range(2, SIZE - 2) for column in range(2, SIZE - 2)]
    return " ".join(dice.sample(cells, dice.randint(2, 4)))


def play_both_sides(options: argparse.Namespace, port: str, moves: str) -> list[str]:
    """The computer's results, as O and then as X."""
    command = [options.bin / "ttt-client", "--port", port, "--guest", "--computer=best"]
    command += ["--size", str(SIZE), "--k", "5", "--first", "me", "--from", moves, "--rounds", "2"]
    command += ["--bot", f"gomocup:{options.command}", "--move-ms", str(options.move_ms)]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    sys.stderr.write(run.stderr)
    if "resigns" in run.stderr:
        sys.exit("The program failed, so the match does not count.")
    ends = re.findall(r"^(.*)\nScore: ", run.stdout, re.MULTILINE)
    return [
        "drawn" if "wins" not in end else "won" if "Computer" in end else "lost" for end in ends
    ]


def play_match(options: argparse.Namespace, port: str, title: str, openings: list[str]) -> None:
    totals: Counter[str] = Counter()
    for moves in openings:
        results = play_both_sides(options, port, moves)
        totals.update(results)
        print(f"from '{moves}': as O {results[0]}, as X {results[1]}", flush=True)
    score = (totals["won"] + totals["drawn"] / 2) / (2 * len(openings))
    print(f"| {title} | {totals['won']} | {totals['drawn']} | {totals['lost']} | {score:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build"))
    parser.add_argument("--openings", type=int, default=50)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--empty", type=int, default=25)
    parser.add_argument("--move-ms", type=int, default=600)
    parser.add_argument("command")
    options = parser.parse_args()
    start = [options.bin / "ttt-server", "--port", "0", "--threads", "1", "--log-level", "error"]
    with subprocess.Popen(start, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port = re.findall(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[0]
            seeds = range(options.first_seed, options.first_seed + options.openings)
            if seeds:
                play_match(options, port, "varied openings", [opening(seed) for seed in seeds])
            if options.empty:
                play_match(options, port, "the empty board", [""] * options.empty)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
