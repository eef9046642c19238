#include "common/engine/ultimate/position.h"

#define THIRD(set, a, b, c) (((set) >> (a) & (set) >> (b)&1) << (c))
#define LINE(set, a, b, c) (THIRD(set, a, b, c) | THIRD(set, a, c, b) | THIRD(set, b, c, a))
#define ROW_1(s)                                                                 \
    (LINE(s, 0, 1, 2) | LINE(s, 3, 4, 5) | LINE(s, 6, 7, 8) | LINE(s, 0, 3, 6) | \
     LINE(s, 1, 4, 7) | LINE(s, 2, 5, 8) | LINE(s, 0, 4, 8) | LINE(s, 2, 4, 6))
#define ROW_4(s) ROW_1(s), ROW_1((s) + 1), ROW_1((s) + 2), ROW_1((s) + 3)
#define ROW_16(s) ROW_4(s), ROW_4((s) + 4), ROW_4((s) + 8), ROW_4((s) + 12)
#define ROW_64(s) ROW_16(s), ROW_16((s) + 16), ROW_16((s) + 32), ROW_16((s) + 48)
#define ROW_256(s) ROW_64(s), ROW_64((s) + 64), ROW_64((s) + 128), ROW_64((s) + 192)

const Nine completing[ALL_NINE + 1] = {ROW_256(0), ROW_256(256)};

int position_result(const UltimatePosition *position) {
    if (nine_has_line(position->won[!position->side])) return -1;
    const int lead = __builtin_popcount(position->won[position->side]) -
                     __builtin_popcount(position->won[!position->side]);
    return (lead > 0) - (lead < 0);
}

int position_list_moves(const UltimatePosition *position, Move moves[NINE * NINE]) {
    int count = 0;
    NINE_FOREACH (board, position->playable) {
        NINE_FOREACH (cell, free_cells(position, board))
            moves[count++] = move_of(board, cell);
    }
    return count;
}

int position_free_count(const UltimatePosition *position) {
    int count = 0;
    for (int board = 0; board < NINE; board++)
        count += __builtin_popcount(free_cells(position, board));
    return count;
}

int nine_turned(int index, int symmetry) {
    const int row = symmetry & 1 ? 2 - index / 3 : index / 3;
    const int column = symmetry & 2 ? 2 - index % 3 : index % 3;
    return symmetry & 4 ? column * 3 + row : row * 3 + column;
}

static Nine set_turned(Nine set, int symmetry) {
    Nine turned = 0;
    NINE_FOREACH (index, set)
        turned |= (Nine)(1 << nine_turned(index, symmetry));
    return turned;
}

UltimatePosition position_turned(const UltimatePosition *position, int symmetry) {
    UltimatePosition turned = {
        .won = {set_turned(position->won[0], symmetry), set_turned(position->won[1], symmetry)},
        .closed = set_turned(position->closed, symmetry),
        .playable = set_turned(position->playable, symmetry),
        .side = position->side};
    for (int board = 0; board < NINE; board++) {
        const int place = nine_turned(board, symmetry);
        turned.key ^= board_key(&turned, place);
        for (int side = 0; side < 2; side++)
            turned.marks[side][place] = set_turned(position->marks[side][board], symmetry);
        turned.key ^= board_key(&turned, place);
    }
    return turned;
}
