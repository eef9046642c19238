#include "common/rules/board.h"
#include "common/rules/ultimate.h"
#include "common/util/scan.h"

typedef struct {
    int rows;
    int columns;
} Direction;

static const Direction directions[DIRECTIONS] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

void board_clear(Board *board) {
    board->last_cell = NO_CELL;
    memset(board->cells, MARK_NONE, (size_t)board_cell_count(board));
}

Board board_copy(const Board *board) {
    Board copy = {.rules = board->rules, .last_cell = board->last_cell};
    memcpy(copy.cells, board->cells, (size_t)board_cell_count(board));
    return copy;
}

static bool is_on_board(const Board *board, int row, int column) {
    return row >= 0 && row < board->rules.n && column >= 0 && column < board->rules.n;
}

static PlayState standard_play_state(const Board *board, int last_cell, int mark_count);

// How each variant judges a board. rules.c has its name and its size.
static const struct {
    bool (*allows)(const Board *board, int free_cell); // NULL if any free cell may be played
    PlayState (*play_state)(const Board *board, int last_cell, int mark_count);
} judges[VARIANT_COUNT] = {
    [VARIANT_STANDARD] = {NULL, standard_play_state},
    [VARIANT_ULTIMATE] = {ultimate_allows, ultimate_play_state},
};

bool board_set_variant(Board *board, Variant variant, const char *last, Problem *problem) {
    if (variants[variant].is_k_in_a_row)
        return !last || FAIL(problem, "The last move matters only in Ultimate.");
    const Rules rules = variants[variant].board;
    if (board->rules.n != rules.n)
        return FAIL(problem, "Those rules need %d marks, and this board has %d.",
                    rules_cell_count(rules), board_cell_count(board));
    board->rules = rules;
    if (!last) return true;
    int row = 0;
    int column = 0;
    int x_lead = 0;
    for (int cell = 0; cell < board_cell_count(board); cell++)
        x_lead += (board->cells[cell] == MARK_X) - (board->cells[cell] == MARK_O);
    if (!scan_move(last, &row, &column) || !is_on_board(board, row, column))
        return FAIL(problem, "The last move is row,column, as in 4,4.");
    board->last_cell = row * rules.n + column;
    return board->cells[board->last_cell] == (x_lead > 0 ? MARK_X : MARK_O) ||
           FAIL(problem, "The last move was %c's, but %d,%d has no such mark.",
                x_lead > 0 ? 'X' : 'O', row, column);
}

MoveCheck board_check_move(const Board *board, int row, int column) {
    if (!is_on_board(board, row, column)) return MOVE_OFF_BOARD;
    const int cell = row * board->rules.n + column;
    if (board->cells[cell] != MARK_NONE) return MOVE_TAKEN;
    const Variant variant = board->rules.variant;
    return !judges[variant].allows || judges[variant].allows(board, cell) ? MOVE_LEGAL
                                                                          : MOVE_WRONG_BOARD;
}

int board_legal_cells(const Board *board, uint8_t cells[MAX_CELLS]) {
    int count = 0;
    for (int cell = 0; cell < board_cell_count(board); cell++)
        if (board_check_move(board, cell / board->rules.n, cell % board->rules.n) == MOVE_LEGAL)
            cells[count++] = (uint8_t)cell;
    return count;
}

// Counts the further cells that hold the same mark, in at most `room` steps away from this one.
static int count_alike(const uint8_t *cell, int step, int64_t room) {
    int count = 0;
    for (const uint8_t *next = cell; count < room && *(next += step) == *cell;)
        count++;
    return count;
}

// Returns the whole run of k or more marks through a marked cell, or else a run of length 0.
static Run line_through(const Board *board, int cell) {
    const int n = board->rules.n;
    const int up = cell / n; // how many cells lie between it and each edge
    const int left = cell % n;
    const int down = n - 1 - up;
    const int right = n - 1 - left;
    const struct {
        int step;
        int64_t behind;
        int64_t ahead;
    } ways[DIRECTIONS] = {{1, left, right},
                          {n, up, down},
                          {n + 1, smaller(up, left), smaller(down, right)},
                          {n - 1, smaller(up, right), smaller(down, left)}};
    for (int i = 0; i < DIRECTIONS; i++) {
        const int step = ways[i].step;
        const int behind = count_alike(&board->cells[cell], -step, ways[i].behind);
        const int length = behind + 1 + count_alike(&board->cells[cell], step, ways[i].ahead);
        if (length >= board->rules.k)
            return (Run){(uint8_t)(cell - behind * step), (uint8_t)step, (uint8_t)length};
    }
    return (Run){0};
}

static PlayState standard_play_state(const Board *board, int last_cell, int mark_count) {
    const Run line = last_cell == NO_CELL ? (Run){0} : line_through(board, last_cell);
    if (line.length > 0)
        return (PlayState){.status = status_win_for((Mark)board->cells[last_cell]), .line = line};
    return mark_count == board_cell_count(board) ? (PlayState){.status = STATUS_DRAW}
                                                 : play_state_running(mark_count);
}

PlayState board_play_state(const Board *board, int last_cell, int mark_count) {
    return judges[board->rules.variant].play_state(board, last_cell, mark_count);
}

// A line's number gives its first cell and its direction. The run has length 0 if that line would
// leave the board.
static Run numbered_line(const Board *board, int number) {
    const int row = number / DIRECTIONS / board->rules.n;
    const int column = number / DIRECTIONS % board->rules.n;
    const Direction way = directions[number % DIRECTIONS];
    const int reach = board->rules.k - 1;
    if (!is_on_board(board, row + reach * way.rows, column + reach * way.columns)) return (Run){0};
    return (Run){(uint8_t)(row * board->rules.n + column),
                 (uint8_t)(way.rows * board->rules.n + way.columns), (uint8_t)board->rules.k};
}

int board_lines(const Board *board, Run lines[MAX_LINES]) {
    int count = 0;
    for (int number = 0; number < board_cell_count(board) * DIRECTIONS; number++) {
        lines[count] = numbered_line(board, number);
        if (lines[count].length > 0) count++;
    }
    return count;
}

int board_open_line(const Board *board, int from) {
    if (!variants[board->rules.variant].is_k_in_a_row) return from;
    for (int number = from; number < board_cell_count(board) * DIRECTIONS; number++) {
        const Run line = numbered_line(board, number);
        unsigned marks = 0;
        for (int i = 0; i < line.length; i++)
            marks |= board->cells[run_cell(line, i)];
        if (line.length > 0 && marks != (MARK_X | MARK_O)) return number;
    }
    return NO_LINE;
}
