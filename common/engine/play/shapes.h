// What a mark on a free cell would make of one row, column or diagonal.
//
// The names are gomoku's, where five in a row win. With another k they count from the top: a "four"
// lacks one mark, and a "three" two.
#pragma once

#include "common/rules/limits.h"
#include "common/util/util.h"

typedef enum {
    SHAPE_DEAD, // no line through the cell can be completed, or the cell is taken
    SHAPE_ONE,
    SHAPE_OPEN_ONE, // one more mark can make an open two
    SHAPE_TWO,
    SHAPE_OPEN_TWO, // one more can make an open three
    SHAPE_WIDE_TWO, // in four ways or more
    SHAPE_THREE,
    SHAPE_OPEN_THREE, // one more can make an open four
    SHAPE_WIDE_THREE, // in two ways or more
    SHAPE_FOUR,       // one cell would then win
    SHAPE_OPEN_FOUR,  // two would, so it cannot be blocked
    SHAPE_FIVE,
    SHAPE_COUNT,
} Shape;

// A row's contents are a number in base 3, one digit a cell. Cells past the end of a short row
// count as blocked.
typedef enum { DIGIT_FREE, DIGIT_OWN, DIGIT_BLOCKED } Digit;
enum { ROW_CONTENTS = 19683, SHAPE_BITS = 4, SHAPE_MASK = (1 << SHAPE_BITS) - 1 };
extern const uint16_t powers_of_3[MAX_SIZE];

// Fills in, for every possible row, the shapes of its cells, SHAPE_BITS each.
void shapes_tabulate(uint64_t table[ROW_CONTENTS], int k);
