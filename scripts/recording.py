"""Makes an animated SVG of two terminals: recording.py COLUMNS LEFT RIGHT [LEFT RIGHT]...

Each file is one frame of one terminal, as `tmux capture-pane -e -N -p` prints it.
"""

import re
import sys
from html import escape
from pathlib import Path

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
INK, PAPER = "#dddddd", "#1c1c1c"
COLOURS = {"38;5;166": "#d75f00", "38;5;32": "#0087d7", "31": "#cc3333", "36": "#11a8cd"}
ENDS = {"22": {"1", "2"}, "27": {"7"}, "39": set(COLOURS)}
BLOCKS = {"▀": (0.0, 0.5), "▄": (0.5, 0.5), "█": (0.0, 1.0)}
FRAME_S, LAST_FRAME_S = 1.5, 4


def restyle(style: set[str], codes: str) -> set[str]:
    for code in re.findall(r"[34]8;5;\d+|\d+", codes or "0"):
        ended = style if code == "0" else ENDS.get("39" if code in COLOURS else code, set())
        style = style - ended | {code}
    return style


def box(x: int, y: float, width: int, height: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y:g}" width="{width}" height="{height:g}" fill="{colour}"/>'


def draw(text: str, x: int, y: int, style: set[str]) -> str:
    """Draws characters of one style. Each gets its own x, since fonts differ in width."""
    ink = next((COLOURS[code] for code in style if code in COLOURS), INK)
    shapes = box(x, y, CELL_WIDTH * len(text), CELL_HEIGHT, ink) if "7" in style else ""
    ink = PAPER if shapes else ink
    letters = {}
    for column, character in enumerate(text):
        left = x + column * CELL_WIDTH
        if character in BLOCKS:
            top, height = BLOCKS[character]
            shapes += box(left, y + top * CELL_HEIGHT, CELL_WIDTH, height * CELL_HEIGHT, ink)
        elif character != " ":
            letters[str(left)] = escape(character)
    if not letters:
        return shapes
    look = ' font-weight="bold"' * ("1" in style) + ' opacity=".6"' * ("2" in style)
    place = f'x="{" ".join(letters)}" y="{y + 14}"'
    return f'{shapes}<text {place} fill="{ink}"{look}>{"".join(letters.values())}</text>'


def draw_screen(lines: list[str], left: int) -> str:
    shapes = ""
    style: set[str] = set()
    for row, line in enumerate(lines):
        x = left + MARGIN
        for codes, text in re.findall(r"\x1b\[([\d;]*)m|([^\x1b]+)", line):
            style = style if text else restyle(style, codes)
            shapes += draw(text, x, MARGIN + row * CELL_HEIGHT, style)
            x += CELL_WIDTH * len(text)
    return shapes


def main() -> None:
    screens = [Path(name).read_text(encoding="utf-8").splitlines() for name in sys.argv[2:]]
    frames = list(zip(screens[::2], screens[1::2]))
    width = int(sys.argv[1]) * CELL_WIDTH + 2 * MARGIN
    height = len(screens[0]) * CELL_HEIGHT + 2 * MARGIN
    total_s = FRAME_S * (len(frames) - 1) + LAST_FRAME_S
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * width + MARGIN}"', end=" ")
    print(f'height="{height}" font-family="DejaVu Sans Mono,Menlo,monospace"', end=" ")
    print('font-size="15" shape-rendering="crispEdges">')
    # Each frame covers the earlier ones, so a viewer that does not animate shows the last.
    for number, frame in enumerate(frames):
        start = number * FRAME_S / total_s
        print('<g><animate attributeName="opacity" calcMode="discrete" values="0;1"', end=" ")
        print(f'keyTimes="0;{start:.3f}" dur="{total_s}s" repeatCount="indefinite"/>')
        for left, lines in zip((0, width + MARGIN), frame):
            print(box(left, 0, width, height, PAPER) + draw_screen(lines, left))
        print("</g>")
    print("</svg>")


if __name__ == "__main__":
    main()
