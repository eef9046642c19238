#include "common/rules/ultimate.h"

enum { LINE_COUNT = 8, ALL_PLACES = 0x1ff };

// Each is a first place and a step, in a square of three by three.
static const struct {
    int first;
    int step;
} lines[LINE_COUNT] = {{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}};

static unsigned places_of_line(int line) {
    return (1U | 1U << lines[line].step | 1U << 2 * lines[line].step) << lines[line].first;
}

// Returns the first line that lies within those places, or NO_LINE.
static int line_within(unsigned places) {
    for (int line = 0; line < LINE_COUNT; line++)
        if ((places & places_of_line(line)) == places_of_line(line)) return line;
    return NO_LINE;
}

// Whether one last move can have made all of the lines, if there are any.
static bool lines_share_a_place(unsigned places) {
    unsigned shared = ALL_PLACES;
    for (int line = 0; line < LINE_COUNT; line++)
        if ((places & places_of_line(line)) == places_of_line(line)) shared &= places_of_line(line);
    return shared != 0;
}

static unsigned places_with(const Board *board, int small_board, Mark mark) {
    unsigned places = 0;
    for (int place = 0; place < SMALL_BOARDS; place++)
        if (board->cells[cell_in_small_board(small_board, place)] == mark) places |= 1U << place;
    return places;
}

static char letter_of(const Board *board, int small_board) {
    const unsigned x_places = places_with(board, small_board, MARK_X);
    const unsigned o_places = places_with(board, small_board, MARK_O);
    if (line_within(x_places) != NO_LINE) return 'X';
    if (line_within(o_places) != NO_LINE) return 'O';
    return (x_places | o_places) == ALL_PLACES ? 'D' : 'B';
}

SmallBoards ultimate_small_boards(const Board *board) {
    SmallBoards all = {""};
    for (int small_board = 0; small_board < SMALL_BOARDS; small_board++)
        all.letters[small_board] = letter_of(board, small_board);
    return all;
}

unsigned small_boards_with(const SmallBoards *all, char letter) {
    unsigned boards = 0;
    for (int small_board = 0; small_board < SMALL_BOARDS; small_board++)
        if (all->letters[small_board] == letter) boards |= 1U << small_board;
    return boards;
}

int ultimate_target(const Board *board) {
    if (board->last_cell == NO_CELL) return ANY_BOARD;
    const int sent_to = place_in_small_board(board->last_cell);
    return letter_of(board, sent_to) == 'B' ? sent_to : ANY_BOARD;
}

int ultimate_target_after(const Board *board, int cell, Mark mover) {
    Board after = board_copy(board);
    after.cells[after.last_cell = cell] = (uint8_t)mover;
    return ultimate_target(&after);
}

const char *small_board_name(int small_board) {
    static const char *const names[SMALL_BOARDS] = {"top left",    "top middle",    "top right",
                                                    "middle left", "centre",        "middle right",
                                                    "bottom left", "bottom middle", "bottom right"};
    return names[small_board];
}

void ultimate_describe_target(Buffer *out, int target) {
    const int row = target / 3 * 3;
    const int column = target % 3 * 3;
    if (target == ANY_BOARD)
        buffer_add_text(out, "any open board");
    else
        buffer_printf(out, "the %s board (rows %d-%d, columns %d-%d)", small_board_name(target),
                      row, row + 2, column, column + 2);
}

bool ultimate_allows(const Board *board, int cell) {
    const int target = ultimate_target(board);
    return target == ANY_BOARD ? letter_of(board, small_board_of(cell)) == 'B'
                               : target == small_board_of(cell);
}

static uint8_t small_board_as_cell(int place) {
    return (uint8_t)(place / 3 * 9 + place % 3);
}

PlayState ultimate_play_state(const Board *board, int last_cell UNUSED, int mark_count) {
    const SmallBoards all = ultimate_small_boards(board);
    const unsigned won[] = {
        [MARK_X] = small_boards_with(&all, 'X'), [MARK_O] = small_boards_with(&all, 'O')};
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        const int line = line_within(won[mark]);
        if (line == NO_LINE) continue;
        const uint8_t first = small_board_as_cell(lines[line].first);
        return (PlayState){
            .status = status_win_for(mark),
            .line = {first,
                     (uint8_t)(small_board_as_cell(lines[line].first + lines[line].step) - first),
                     3}};
    }
    if (strchr(all.letters, 'B')) return play_state_running(mark_count);
    const int lead = __builtin_popcount(won[MARK_X]) - __builtin_popcount(won[MARK_O]);
    return (PlayState){.status =
                           lead == 0 ? STATUS_DRAW : status_win_for(lead > 0 ? MARK_X : MARK_O)};
}

// It does not search for an order of moves that obeys the rule of sending.
bool ultimate_status_of(const Board *board, PositionStatus *judged, Problem *problem) {
    int counts[MARK_O + 1] = {0};
    bool has_played_on = false;
    for (int small_board = 0; small_board < SMALL_BOARDS; small_board++) {
        const unsigned x_places = places_with(board, small_board, MARK_X);
        const unsigned o_places = places_with(board, small_board, MARK_O);
        if (line_within(x_places) != NO_LINE && line_within(o_places) != NO_LINE)
            return FAIL(problem,
                        "Both X and O have 3 in a row in the %s board, which no game allows.",
                        small_board_name(small_board));
        has_played_on |= !lines_share_a_place(x_places) || !lines_share_a_place(o_places);
        counts[MARK_X] += __builtin_popcount(x_places);
        counts[MARK_O] += __builtin_popcount(o_places);
    }
    const SmallBoards all = ultimate_small_boards(board);
    const unsigned x_boards = small_boards_with(&all, 'X');
    const unsigned o_boards = small_boards_with(&all, 'O');
    if (line_within(x_boards) != NO_LINE && line_within(o_boards) != NO_LINE)
        return FAIL(problem, "Both X and O have 3 small boards in a row, which no game allows.");
    const int x_lead = counts[MARK_X] - counts[MARK_O];
    PlayState play_state = ultimate_play_state(board, NO_CELL, counts[MARK_X] + counts[MARK_O]);
    if (!status_is_final(play_state.status)) play_state.turn = x_lead > 0 ? MARK_O : MARK_X;
    has_played_on |=
        !lines_share_a_place(x_boards) || !lines_share_a_place(o_boards) ||
        (play_state.line.length > 0 && (play_state.status == STATUS_X_WIN) != (x_lead == 1));
    *judged = (PositionStatus){play_state, counts[MARK_X], counts[MARK_O],
                               x_lead != 0 && x_lead != 1 ? UNREACHABLE_COUNTS
                               : has_played_on            ? UNREACHABLE_PLAYED_ON
                                                          : REACHABLE};
    return true;
}
