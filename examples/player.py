#!/usr/bin/env python3
"""A player for ttt-match: ttt-match player.py computer:3

Each line of input is a turn, such as: XOBBBBBBB X 3 0,2 1,0 1,1 1,2 2,0 2,1 2,2
"""

import math
import sys

for line in sys.stdin:
    board, mark, k, *legal = line.split()
    middle = (math.isqrt(len(board)) - 1) / 2

    # Put your own ideas here. This one takes the legal cell nearest to the middle.
    move = min(legal, key=lambda cell: sum((int(part) - middle) ** 2 for part in cell.split(",")))

    print(move, flush=True)  # without the flush, nobody sees the move
