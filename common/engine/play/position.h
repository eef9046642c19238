// The board as the alpha-beta search sees it: for each side, what a mark on each cell would make.
//
// A move changes four rows, and a table gives each row's new shapes. Positions are copied, so there
// is no undoing.
#pragma once

#include "common/engine/play/shapes.h"
#include "common/rules/search.h"

enum { SIDES = 2, MAX_ROWS = 2 * MAX_SIZE + 2 * (2 * MAX_SIZE - 1) }; // columns and diagonals too

// A cell's shapes in the four directions, SHAPE_BITS each.
typedef uint16_t Pattern;
enum { PATTERNS = 1 << DIRECTIONS * SHAPE_BITS };

static inline Shape pattern_shape(int pattern, int direction) {
    return (Shape)(pattern >> direction * SHAPE_BITS & SHAPE_MASK);
}

// Patterns that differ only in the order of their directions share a class. Class 0 is all dead.
enum {
    PATTERN_CLASSES = SHAPE_COUNT * (SHAPE_COUNT + 1) * (SHAPE_COUNT + 2) * (SHAPE_COUNT + 3) / 24
};

// The strongest threat that a mark on a cell would make, judging by the cell's pattern.
typedef enum {
    THREAT_DEAD,
    THREAT_NONE,
    THREAT_FOUR,
    THREAT_FOUR_AND_MORE, // with a three in another direction
    THREAT_DOUBLE,        // an open four, or two fours
    THREAT_WIN,
    THREAT_COUNT,
} Threat;

// What stays the same throughout a search.
typedef struct {
    int n;
    int k;
    Run rows[MAX_ROWS];
    struct {
        uint8_t row;
        uint8_t offset;
    } places[MAX_CELLS][DIRECTIONS];
    Bits cells;
    Bits in_reach[MAX_CELLS]; // the cells that can share a line with it
    uint64_t keys[SIDES][MAX_CELLS];
    uint16_t classes[PATTERNS];
    Pattern examples[PATTERN_CLASSES];
    uint8_t threats[PATTERN_CLASSES];
    uint64_t shapes[MAX_SIZE - MIN_K + 1][ROW_CONTENTS]; // by k, each filled when first needed
} Geometry;

typedef struct {
    Bits threats[SIDES][THREAT_COUNT]; // the cells of each kind
    uint64_t key;
    int side; // to move: 0 for X
    uint16_t rows[SIDES][MAX_ROWS];
    Pattern patterns[SIDES][MAX_CELLS];
    uint16_t classes[SIDES][MAX_CELLS];
} Position;

// The geometry must be zeroed.
void geometry_init(Geometry *geometry);
void geometry_prepare(Geometry *geometry, int n, int k);

void position_init(Position *position, const Geometry *geometry, const uint8_t cells[]);
void position_play(Position *position, const Geometry *geometry, int cell);
void position_pass(Position *position);

// Returns the free cells on which that side could still make a line.
static inline Bits position_live(const Position *position, const Geometry *geometry, int side) {
    return bits_without(geometry->cells, position->threats[side][THREAT_DEAD]);
}
