#include "client/screen/widgets/board_paint.h"

#include "common/rules/ultimate.h"

enum { TALLEST_CELL = 11, LARGE_MARKS_FROM = 3, LABEL_COLUMNS = 2 };

int board_least_lines(Rules rules, bool is_compact) {
    if (variant_of(rules)->block_size) return ULTIMATE_LINES + 1;
    return is_compact ? rules.n + 1 : 2 * rules.n + 2;
}

int board_least_columns(Rules rules, bool is_compact) {
    if (variant_of(rules)->block_size) return ULTIMATE_COLUMNS + LABEL_COLUMNS;
    return is_compact ? 3 * rules.n + 2 : 4 * rules.n + 3;
}

// Characters are about twice as tall as wide, so a cell is h lines by 2h + 1 columns.
Area board_place(Area area, Rules rules) {
    const int n = rules.n;
    if (variant_of(rules)->block_size) {
        const int64_t fitting = smaller((area.height - 1 - ULTIMATE_LINES) / n,
                                        (area.width - LABEL_COLUMNS - ULTIMATE_COLUMNS) / n / 2);
        const int growth = (int)larger(smaller(fitting, TALLEST_CELL), 0);
        const int height = ULTIMATE_LINES + growth * n;
        const int width = ULTIMATE_COLUMNS + 2 * growth * n;
        return (Area){area.y + 1 + (area.height - 1 - height) / 2,
                      area.x + LABEL_COLUMNS + (area.width - LABEL_COLUMNS - width) / 2, height,
                      width};
    }
    if (area.height < board_least_lines(rules, false) ||
        area.width < board_least_columns(rules, false))
        return (Area){area.y + 1 + (area.height - 1 - n) / 2,
                      area.x + LABEL_COLUMNS + (area.width - LABEL_COLUMNS - 3 * n) / 2, n, 3 * n};
    const int64_t by_height = (area.height - 2) / n - 1;
    const int64_t by_width = ((area.width - 1 - LABEL_COLUMNS) / n - 2) / 2;
    int cell_height = (int)larger(smaller(smaller(by_height, by_width), TALLEST_CELL), 1);
    if (cell_height == 2)
        cell_height = 1; // too low for a large mark, and a letter has no middle line
    const int height = n * (cell_height + 1) + 1;
    const int width = n * (2 * cell_height + 2) + 1;
    return (Area){area.y + 1 + (area.height - 1 - height) / 2,
                  area.x + LABEL_COLUMNS + (area.width - LABEL_COLUMNS - width) / 2, height, width};
}

static bool is_compact(Area grid, int n) {
    return grid.height == n;
}

// The grid's lines enclose blocks, which are single cells except in Ultimate.
static int block_size(Rules rules) {
    return (int)larger(variant_of(rules)->block_size, 1);
}

// A block with the lines around it.
static Area frame_of(Area grid, Rules rules, int block) {
    const int count = rules.n / block_size(rules);
    assert(count > 0);
    const int down = (grid.height - 1) / count;
    const int across = (grid.width - 1) / count;
    return (Area){grid.y + block / count * down, grid.x + block % count * across, down + 1,
                  across + 1};
}

Area board_cell_area(Area grid, Rules rules, int cell) {
    const int size = block_size(rules);
    const int row = cell / rules.n;
    const int column = cell % rules.n;
    if (is_compact(grid, rules.n)) return (Area){grid.y + row, grid.x + column * 3, 1, 3};
    const Area frame = frame_of(grid, rules, row / size * (rules.n / size) + column / size);
    const int height = (frame.height - 2) / size;
    const int width = (frame.width - 2) / size;
    return (Area){frame.y + 1 + row % size * height, frame.x + 1 + column % size * width, height,
                  width};
}

int board_cell_at(Area grid, Rules rules, int y, int x) {
    for (int cell = 0; cell < rules_cell_count(rules) && grid.height > 0; cell++)
        if (area_has(board_cell_area(grid, rules, cell), y, x)) return cell;
    return NO_CELL;
}

// The characters of a grid. `joints` is indexed by first, middle or last row, and then by column.
typedef struct {
    const char *joints[3][3];
    const char *horizontal;
    const char *vertical;
} Strokes;

static void paint_grid(Area grid, int n, const Strokes *strokes, attr_t style) {
    assert(n > 0);
    const int down = (grid.height - 1) / n;
    const int across = (grid.width - 1) / n;
    assert(down > 0 && across > 0);
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            const int joint_row = y == 0 ? 0 : y < grid.height - 1 ? 1 : 2;
            const int joint_column = x == 0 ? 0 : x < grid.width - 1 ? 1 : 2;
            const char *joint = strokes->joints[joint_row][joint_column];
            const char *piece = y % down == 0     ? (x % across == 0 ? joint : strokes->horizontal)
                                : x % across == 0 ? strokes->vertical
                                                  : "";
            paint_text(grid.y + y, grid.x + x, 1, style, piece);
        }
    }
}

// The heavy frame is around the cursor, or in Ultimate, around the small board to play in.
static void paint_frames(Area grid, const GameState *game, int cursor) {
    static const Strokes thin[] = {{{{"+", "+", "+"}, {"+", "+", "+"}, {"+", "+", "+"}}, "-", "|"},
                                   {{{"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}}, "─", "│"}};
    static const Strokes heavy[] = {{{{"#", "", "#"}, {"", "", ""}, {"#", "", "#"}}, "#", "#"},
                                    {{{"╔", "", "╗"}, {"", "", ""}, {"╚", "", "╝"}}, "═", "║"}};
    const Rules rules = game->board.rules;
    const int n = rules.n;
    for (int i = 0; i < n; i++) {
        const Area cell = board_cell_area(grid, rules, i * n + i);
        paint_format(grid.y - 1, cell.x + cell.width / 2, 1,
                     cursor != NO_CELL && cursor % n == i ? A_REVERSE : A_NORMAL, "%d", i);
        paint_format(cell.y + cell.height / 2, grid.x - LABEL_COLUMNS, 1,
                     cursor != NO_CELL && cursor / n == i ? A_REVERSE : A_NORMAL, "%d", i);
    }
    if (is_compact(grid, n)) return;
    const bool has_blocks = block_size(rules) > 1;
    const int framed = !has_blocks  ? cursor
                       : game->turn ? ultimate_target(&game->board)
                                    : ANY_BOARD;
    const int sent_to = has_blocks ? ultimate_sends_to(game, cursor) : ANY_BOARD;
    paint_grid(grid, n / block_size(rules), &thin[paint_has_unicode()], A_DIM);
    if (framed >= 0)
        paint_grid(frame_of(grid, rules, framed), 1, &heavy[paint_has_unicode()], A_BOLD);
    if (sent_to >= 0)
        paint_text(frame_of(grid, rules, sent_to).y, frame_of(grid, rules, sent_to).x + 2, 6,
                   A_BOLD, " next ");
}

// A large mark is drawn in square dots, two to a character. x and y count half dots from its
// middle.
static bool has_ink(Mark mark, int radius, int y, int x) {
    const int stroke = radius < 10 ? 2 : radius < 16 ? 3 : 4;
    if (mark == MARK_X) return abs(x) < radius && abs(y) < radius && abs(abs(x) - abs(y)) < stroke;
    const int square = x * x + y * y;
    return square <= radius * radius && square > (radius - stroke) * (radius - stroke);
}

void board_paint_large_mark(Area cell, Mark mark, attr_t style) {
    const int radius = 2 * cell.height - 1 - 2 * (cell.height / 5);
    for (int y = 0; y < cell.height; y++) {
        for (int x = 0; x < cell.width; x++) {
            const int across = 2 * x - (cell.width - 1);
            const int down = 4 * y - 2 * (cell.height - 1); // of the character's middle
            const bool upper = has_ink(mark, radius, down - 2, across);
            const bool lower = has_ink(mark, radius, down, across);
            const char *letter = lower ? mark_words[mark] : " ";
            paint_text(cell.y + y, cell.x + x, 1, style,
                       paint_has_unicode() ? paint_half_blocks(upper, lower) : letter);
        }
    }
}

static void paint_cell(Area cell, Mark mark, attr_t style, const char brackets[2]) {
    const int middle = cell.y + cell.height / 2;
    if (mark != MARK_NONE && cell.height >= LARGE_MARKS_FROM)
        board_paint_large_mark(cell, mark, style & ~A_BOLD);
    else
        paint_text(middle, cell.x + cell.width / 2, 1, style,
                   mark != MARK_NONE    ? mark_words[mark]
                   : brackets[0] == '>' ? "?"
                                        : " ");
    paint_format(middle, cell.x, 1, style, "%c", brackets[0]);
    paint_format(middle, cell.x + cell.width - 1, 1, style, "%c", brackets[1]);
}

void board_paint(Area grid, const GameState *game, int cursor, int hint) {
    const Board *board = &game->board;
    const int n = board->rules.n;
    const bool has_blocks = variant_of(board->rules)->block_size > 0;
    const bool has_no_lines = has_blocks || is_compact(grid, n);
    paint_frames(grid, game, cursor);
    for (int cell = 0; cell < board_cell_count(board); cell++) {
        const Mark mark = (Mark)board->cells[cell];
        const bool is_winning =
            !has_blocks && memchr(game->line.cells, cell, game->line.count) != NULL;
        const bool is_offered = has_blocks && game->turn != MARK_NONE &&
                                board_check_move(board, cell / n, cell % n) == MOVE_LEGAL;
        const bool is_cursor = cell == cursor && has_no_lines;
        const char *brackets = is_winning                      ? "**"
                               : cell == hint                  ? "><"
                               : is_cursor                     ? "[]"
                               : cell == game->board.last_cell ? "()"
                                                               : "  ";
        const Area area = board_cell_area(grid, board->rules, cell);
        paint_cell(area, mark,
                   paint_style_of(mark) | A_BOLD | (is_winning || is_cursor ? A_REVERSE : A_NORMAL),
                   brackets);
        if (has_no_lines && mark == MARK_NONE && cell != hint)
            paint_text(area.y + area.height / 2, area.x + area.width / 2, 1,
                       is_cursor    ? A_REVERSE
                       : is_offered ? A_NORMAL
                                    : A_DIM,
                       is_offered ? "*" : ".");
    }
    if (has_blocks) ultimate_paint_winners(grid, game, cursor);
}

void board_paint_sign(Area grid, Rules rules, int cell, const char *sign) {
    const Area area = board_cell_area(grid, rules, cell);
    paint_text(area.y + area.height / 2, area.x + (area.width - 3) / 2, 3, A_REVERSE, sign);
}
