#include "common/engine/play/shapes.h"

static_assert(MAX_SIZE == 9, "ROW_CONTENTS is 3 to the power of MAX_SIZE");

const uint16_t powers_of_3[MAX_SIZE] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

static int run_through(const Digit digits[MAX_SIZE], int cell) {
    int length = 1;
    for (int at = cell - 1; at >= 0 && digits[at] == DIGIT_OWN; at--)
        length++;
    for (int at = cell + 1; at < MAX_SIZE && digits[at] == DIGIT_OWN; at++)
        length++;
    return length;
}

// `ways` counts, for each shape, the cells on which a further mark would make it.
static Shape shape_leading_to(const int ways[SHAPE_COUNT]) {
    const int open_threes = ways[SHAPE_OPEN_THREE] + ways[SHAPE_WIDE_THREE];
    if (ways[SHAPE_FIVE]) return ways[SHAPE_FIVE] > 1 ? SHAPE_OPEN_FOUR : SHAPE_FOUR;
    if (ways[SHAPE_OPEN_FOUR])
        return ways[SHAPE_OPEN_FOUR] > 1 ? SHAPE_WIDE_THREE : SHAPE_OPEN_THREE;
    if (ways[SHAPE_FOUR]) return SHAPE_THREE;
    if (open_threes) return open_threes >= 4 ? SHAPE_WIDE_TWO : SHAPE_OPEN_TWO;
    if (ways[SHAPE_THREE]) return SHAPE_TWO;
    if (ways[SHAPE_OPEN_TWO] || ways[SHAPE_WIDE_TWO]) return SHAPE_OPEN_ONE;
    return ways[SHAPE_TWO] || ways[SHAPE_OPEN_ONE] || ways[SHAPE_ONE] ? SHAPE_ONE : SHAPE_DEAD;
}

static Shape shape_at(const uint64_t *table, int row, const Digit digits[MAX_SIZE], int cell) {
    int ways[SHAPE_COUNT] = {0};
    for (int other = 0; other < MAX_SIZE; other++)
        if (other != cell && digits[other] == DIGIT_FREE)
            ways[table[row + DIGIT_OWN * powers_of_3[other]] >> cell * SHAPE_BITS & SHAPE_MASK]++;
    return shape_leading_to(ways);
}

// Adding a mark raises a row's number, so counting down fills in each row before it is needed.
void shapes_tabulate(uint64_t table[ROW_CONTENTS], int k) {
    for (int row = ROW_CONTENTS - 1; row >= 0; row--) {
        Digit digits[MAX_SIZE];
        for (int cell = 0, rest = row; cell < MAX_SIZE; cell++, rest /= 3)
            digits[cell] = (Digit)(rest % 3);
        table[row] = 0;
        for (int cell = 0; cell < MAX_SIZE; cell++) {
            if (digits[cell] != DIGIT_FREE) continue;
            const Shape shape =
                run_through(digits, cell) >= k ? SHAPE_FIVE : shape_at(table, row, digits, cell);
            table[row] |= (uint64_t)shape << cell * SHAPE_BITS;
        }
    }
}
