"""Turns what `tmux capture-pane -e -p` prints into an SVG picture: screenshot.py COLUMNS [light]"""

import re
import sys
import unicodedata
from html import escape

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
COLOURS = {"38;5;166": "#d75f00", "38;5;32": "#0087d7", "31": "#cc3333", "36": "#11a8cd"}
ENDS = {"22": {"1", "2"}, "27": {"7"}, "39": set(COLOURS)}
BLOCKS = {"▀": (0.0, 0.5), "▄": (0.5, 0.5), "█": (0.0, 1.0)}


def restyle(style: set[str], codes: str) -> set[str]:
    for code in re.findall(r"[34]8;5;\d+|\d+", codes or "0"):
        ended = style if code == "0" else ENDS.get("39" if code in COLOURS else code, set())
        style = style - ended | {code}
    return style


def box(x: int, y: float, width: int, height: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y:g}" width="{width}" height="{height:g}" fill="{colour}"/>'


def draw(character: str, x: int, y: int, width: int, style: set[str], theme: list[str]) -> str:
    ink = next((COLOURS[code] for code in style if code in COLOURS), theme[0])
    paper = box(x, y, width, CELL_HEIGHT, ink) if "7" in style else ""
    ink = theme[1] if paper else ink
    if character in BLOCKS:
        top, height = BLOCKS[character]
        return paper + box(x, y + top * CELL_HEIGHT, width, height * CELL_HEIGHT, ink)
    if character == " ":
        return paper
    look = ' font-weight="bold"' * ("1" in style) + ' opacity=".6"' * ("2" in style)
    return f'{paper}<text x="{x}" y="{y + 14}" fill="{ink}"{look}>{escape(character)}</text>'


def main() -> None:
    theme = ["#1c1c1c", "#ffffff"] if "light" in sys.argv else ["#dddddd", "#1c1c1c"]
    lines = sys.stdin.read().splitlines()
    width = int(sys.argv[1]) * CELL_WIDTH + 2 * MARGIN
    height = len(lines) * CELL_HEIGHT + 2 * MARGIN
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"', end=" ")
    print('font-family="DejaVu Sans Mono,Menlo,monospace" font-size="15"', end=" ")
    print(f'shape-rendering="crispEdges">{box(0, 0, width, height, theme[1])}')
    style: set[str] = set()
    for row, line in enumerate(lines):
        x = MARGIN
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if not character:
                style = restyle(style, codes)
                continue
            columns = 2 if unicodedata.east_asian_width(character) == "W" else 1
            cell = CELL_WIDTH * columns * (not unicodedata.combining(character))
            print(draw(character, x, MARGIN + row * CELL_HEIGHT, cell, style, theme), end="")
            x += cell
        print()
    print("</svg>")


if __name__ == "__main__":
    main()
