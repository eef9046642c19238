// A position of Ultimate as the search sees it: nine bits for each small board and side.
#pragma once

#include "common/util/random.h"

enum { NINE = 9, ALL_NINE = 0x1ff, NO_MOVE = 0xff, MOVE_CODES = NINE << 4, SYMMETRIES = 8 };

typedef uint16_t Nine; // a set of a small board's cells, or of the small boards, row by row
typedef uint8_t Move;  // a small board in the high four bits, and its cell in the low four

// A closed small board is filled with its winner's marks, or with both sides' if it is drawn. So it
// has no free cell, and positions that differ only inside it are equal.
typedef struct {
    Nine marks[2][NINE]; // X's, and then O's
    Nine won[2];
    Nine closed;
    Nine playable;
    uint8_t side;
    uint64_t key; // of the marks alone
} UltimatePosition;

// For each set, the cells that would complete a line with two of it.
extern const Nine completing[ALL_NINE + 1];

static inline int nine_first(Nine set) {
    return __builtin_ctz(set);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is the name of a new variable
#define NINE_FOREACH(each, set)                                       \
    for (int each##_rest = (set), each = 0;                           \
         each##_rest && (each = nine_first((Nine)each##_rest), true); \
         each##_rest &= each##_rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool nine_has_line(Nine set) {
    return (completing[set] & set) != 0;
}

static inline Move move_of(int board, int cell) {
    return (Move)(board << 4 | cell);
}

static inline Nine free_cells(const UltimatePosition *position, int board) {
    return ALL_NINE & ~(position->marks[0][board] | position->marks[1][board]);
}

// The cells on which that side would win the small board.
static inline Nine capturing_cells(const UltimatePosition *position, int side, int board) {
    return completing[position->marks[side][board]] & free_cells(position, board);
}

// A move that wins the round at once by a line, or NO_MOVE.
static inline Move winning_move(const UltimatePosition *position) {
    NINE_FOREACH (board, completing[position->won[position->side]] & position->playable) {
        const Nine cells = capturing_cells(position, position->side, board);
        if (cells) return move_of(board, nine_first(cells));
    }
    return NO_MOVE;
}

static inline uint64_t board_key(const UltimatePosition *position, int board) {
    return random_mix((uint64_t)(board + 1) << 32 | (uint64_t)position->marks[0][board] << 16 |
                      position->marks[1][board]);
}

// Sets one small board, and closes it if it is won or full.
static inline void position_set_board(UltimatePosition *position, int board, Nine x_marks,
                                      Nine o_marks) {
    const bool x_wins = nine_has_line(x_marks);
    const bool o_wins = nine_has_line(o_marks);
    const Nine bit = (Nine)(1 << board);
    if (x_wins || o_wins || (x_marks | o_marks) == ALL_NINE) {
        x_marks = o_wins ? 0 : ALL_NINE;
        o_marks = x_wins ? 0 : ALL_NINE;
        position->closed |= bit;
        if (x_wins || o_wins) position->won[o_wins] |= bit;
    }
    position->key ^= board_key(position, board);
    position->marks[0][board] = x_marks;
    position->marks[1][board] = o_marks;
    position->key ^= board_key(position, board);
}

// `board` is where the last move sends the side to move, or NINE for anywhere.
static inline void position_send_to(UltimatePosition *position, int board) {
    const Nine open = ALL_NINE & ~position->closed;
    position->playable = open >> board & 1 ? (Nine)(1 << board) : open;
}

static inline void position_play(UltimatePosition *position, Move move) {
    const int board = move >> 4;
    const int bit = 1 << (move & 15);
    position_set_board(position, board,
                       (Nine)(position->marks[0][board] | (position->side ? 0 : bit)),
                       (Nine)(position->marks[1][board] | (position->side ? bit : 0)));
    position->side ^= 1;
    position_send_to(position, move & 15);
}

static inline bool position_is_over(const UltimatePosition *position) {
    return position->closed == ALL_NINE || nine_has_line(position->won[!position->side]);
}

// 1 if the side to move has won the finished round, -1 if it has lost, and 0 for a draw.
int position_result(const UltimatePosition *position);
int position_list_moves(const UltimatePosition *position, Move moves[NINE * NINE]);
int position_free_count(const UltimatePosition *position);

// One of the eight rotations and reflections, of a cell or a small board, and of a whole position.
int nine_turned(int index, int symmetry);
UltimatePosition position_turned(const UltimatePosition *position, int symmetry);
