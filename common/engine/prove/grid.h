// The board as the search needs it: quick moves and takebacks, and what each side threatens.
#pragma once

#include "common/engine/play/candidates.h"
#include "common/engine/transposition.h"
#include "common/rules/search.h"

enum {
    SYMMETRIES = 8,
    MAX_LINES_THROUGH_CELL = MAX_SIZE * DIRECTIONS,
    // A line that lacks m marks has potential 2^-m. In fixed point, WHOLE stands for 1.
    WHOLE = 1 << MAX_SIZE,
};

static_assert(MAX_LINES <= UINT16_MAX && MAX_LINES_THROUGH_CELL <= UINT8_MAX,
              "a Grid numbers and counts its lines in these types");
static_assert((int64_t)MAX_LINES * WHOLE <= INT32_MAX, "a potential is an int");

typedef struct {
    int n;
    int k;
    int line_count;
    Bits lines[MAX_LINES];
    uint16_t lines_through[MAX_CELLS][MAX_LINES_THROUGH_CELL];
    uint8_t line_count_through[MAX_CELLS];
    uint8_t images[MAX_CELLS][SYMMETRIES]; // where each rotation or reflection takes a cell
    Key cell_keys[MARK_O + 1][MAX_CELLS];

    Bits free;
    Bits marks[MARK_O + 1];
    Mark turn;
    uint8_t held[MARK_O + 1][MAX_LINES]; // how many cells of each line a mark holds
    Key keys[SYMMETRIES];
} Grid;

void grid_init(Grid *grid, const Question *question);
void grid_play(Grid *grid, int cell);
void grid_undo(Grid *grid, int cell);

// Returns a key that is the same for all eight symmetries of a position.
Key grid_key(const Grid *grid);
Bits grid_image(const Grid *grid, Bits cells, int symmetry);

// In a symmetry, bit 1 flips the rows, bit 2 the columns, and bit 4 then swaps rows with columns.
int symmetry_then(int first, int second);
int symmetry_undoing(int symmetry);

// A line is open to a mark if the other mark is not in it.
static inline bool grid_is_open(const Grid *grid, int line, Mark mark) {
    return grid->held[mark_opponent(mark)][line] == 0;
}

// One side's open lines. The sets hold free cells only.
typedef struct {
    Bits winning;  // completes a line
    Bits forcing;  // threatens to complete a line
    Bits useful;   // lies on an open line
    int fewest;    // the fewest marks that any line lacks
    int potential; // of all the lines
} Prospects;

Prospects grid_prospects(const Grid *grid, Mark mark);

// Scores cells for the side to move, by the lines that they build and the lines that they block.
void grid_score(const Grid *grid, Bits cells, Candidates *candidates);
