#!/usr/bin/env python3
"""Times ttt-match: getting a mixed class ready, playing its rounds, and what confinement costs.

programs.py BUILD_FOLDER
"""

import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from common import ROOT

EXAMPLES = ROOT / "examples"
PLAYERS = {
    "player.py": (EXAMPLES / "player.py").read_text(),
    "player.c": (EXAMPLES / "player.c").read_text(),
    "player.cpp": """#include <iostream>
        #include <sstream>
        #include <vector>
        int main() { for (std::string line, word; getline(std::cin, line);) {
            std::istringstream(line) >> word >> word >> word >> word;
            std::cout << word << std::endl; } }""",
    "Player.java": """public class Player { public static void main(String[] words) {
        var in = new java.util.Scanner(System.in);
        while (in.hasNextLine()) System.out.println(in.nextLine().split(" ")[3]); } }""",
    "player.js": """require("readline").createInterface({ input: process.stdin })
        .on("line", (line) => console.log(line.split(" ")[3]));""",
}


def pack(path: Path, files: list[str]) -> str:
    with zipfile.ZipFile(path, "w") as archive:
        for number, file in enumerate(files):
            archive.writestr(f"Pupil {number}_{number}_assignsubmission_file/{file}", PLAYERS[file])
    return str(path)


def seconds(*command: str) -> float:
    started = time.monotonic()
    subprocess.run(command, check=True, capture_output=True)
    return time.monotonic() - started


def main(build: str) -> None:
    match = f"{build}/ttt-match"
    with tempfile.TemporaryDirectory() as folder:
        mixed = pack(Path(folder, "mixed.zip"), list(PLAYERS) * 6)
        ready = seconds(match, "--rounds=1", "--against=computer:1", mixed)
        print(f"30 submissions, up to the end of one round each: {ready:.1f} s")
        print(f"The same, with all 870 rounds: {seconds(match, mixed):.1f} s")
        pair = [match, "--jobs=1", "--rounds=1000", pack(Path(folder, "c.zip"), ["player.c"] * 2)]
        runs = [(seconds(*pair), seconds(*pair, "--no-sandbox")) for _ in range(5)]
        confined, free = (statistics.median(times) for times in zip(*runs))
        print(f"A round of two C programs: {confined:.2f} ms confined, {free:.2f} ms not")


if __name__ == "__main__":
    main(*sys.argv[1:])
