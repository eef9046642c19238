#!/usr/bin/env python3
"""Times ttt-match on a class of twenty Python programs, three of them broken.

programs.py BUILD_FOLDER
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

EACH_TURN = "import sys, time\nfor line in sys.stdin:\n    legal = line.split()[3:]\n    {}\n"
BROKEN = ["print(legal[0]", "print(legal[0])", "time.sleep(600)"]


def main(build: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        sound = [f"print(legal[{number} % len(legal)], flush=True)" for number in range(17)]
        for number, body in enumerate(sound + BROKEN):
            Path(folder, f"pupil{number:02}.py").write_text(EACH_TURN.format(body))
        started = time.monotonic()
        subprocess.run([f"{build}/ttt-match", "--rounds", "4", folder], check=True)
        print(f"{time.monotonic() - started:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
