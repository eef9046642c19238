#include "common/engine/play/position.h"

#include "common/util/random.h"

static Threat threat_of(int pattern) {
    int fours = 0;
    int threes = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Shape shape = pattern_shape(pattern, direction);
        if (shape == SHAPE_FIVE) return THREAT_WIN;
        fours += shape == SHAPE_OPEN_FOUR ? 2 : shape == SHAPE_FOUR;
        threes += shape >= SHAPE_THREE && shape < SHAPE_FOUR;
    }
    if (fours > 0) return fours > 1 ? THREAT_DOUBLE : threes ? THREAT_FOUR_AND_MORE : THREAT_FOUR;
    return pattern ? THREAT_NONE : THREAT_DEAD;
}

// Sorts a pattern's shapes, which gives the least pattern of its class. Returns -1 if invalid.
static int sorted_pattern(int pattern) {
    int counts[SHAPE_MASK + 1] = {0};
    int result = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (pattern_shape(pattern, direction) >= SHAPE_COUNT) return -1;
        counts[pattern_shape(pattern, direction)]++;
    }
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        while (counts[shape]-- > 0)
            result = result << SHAPE_BITS | shape;
    return result;
}

void geometry_init(Geometry *geometry) {
    uint16_t count = 0;
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        const int least = sorted_pattern(pattern);
        if (least == pattern) {
            geometry->examples[count] = (Pattern)pattern;
            geometry->threats[count] = (uint8_t)threat_of(pattern);
            geometry->classes[pattern] = count++;
        } else if (least >= 0) {
            geometry->classes[pattern] = geometry->classes[least];
        }
    }
}

static bool is_on_board(int n, int row, int column) {
    return row >= 0 && row < n && column >= 0 && column < n;
}

static void add_row(Geometry *geometry, int index, Run row, int direction) {
    geometry->rows[index] = row;
    for (int offset = 0; offset < row.length; offset++) {
        const int cell = run_cell(row, offset);
        geometry->places[cell][direction].row = (uint8_t)index;
        geometry->places[cell][direction].offset = (uint8_t)offset;
        for (int other = 0; other < row.length; other++)
            if (other - offset < geometry->k && offset - other < geometry->k)
                geometry->in_reach[cell] =
                    bits_or(geometry->in_reach[cell], bits_of(run_cell(row, other)));
    }
}

static void add_rows(Geometry *geometry) {
    static const int steps[DIRECTIONS][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    const int n = geometry->n;
    int count = 0;
    memset(geometry->rows, 0, sizeof geometry->rows);
    memset(geometry->in_reach, 0, sizeof geometry->in_reach);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int down = steps[direction][0];
        const int across = steps[direction][1];
        for (int cell = 0; cell < n * n; cell++) {
            if (is_on_board(n, cell / n - down, cell % n - across)) continue;
            Run row = {.first = (uint8_t)cell, .step = (uint8_t)(down * n + across)};
            while (is_on_board(n, cell / n + row.length * down, cell % n + row.length * across))
                row.length++;
            add_row(geometry, count++, row, direction);
        }
    }
}

void geometry_prepare(Geometry *geometry, int n, int k) {
    if (geometry->n == n && geometry->k == k) return;
    if (geometry->shapes[k - MIN_K][0] == 0) shapes_tabulate(geometry->shapes[k - MIN_K], k);
    geometry->n = n;
    geometry->k = k;
    geometry->cells = (Bits){0};
    uint64_t random_state = 0;
    for (int cell = 0; cell < n * n; cell++) {
        geometry->cells = bits_or(geometry->cells, bits_of(cell));
        for (int side = 0; side < SIDES; side++)
            geometry->keys[side][cell] = random_next(&random_state);
    }
    add_rows(geometry);
}

// Only the cells whose shape differs are touched.
ALWAYS_INLINE void set_row(Position *position, const Geometry *geometry, int side, int index,
                           int direction, int contents) {
    const uint64_t *shapes = geometry->shapes[geometry->k - MIN_K];
    const Run row = geometry->rows[index];
    uint64_t changes = shapes[position->rows[side][index]] ^ shapes[contents];
    position->rows[side][index] = (uint16_t)contents;
    while (changes) {
        const int offset = __builtin_ctzll(changes) / SHAPE_BITS;
        const uint64_t change = changes >> offset * SHAPE_BITS & SHAPE_MASK;
        changes ^= change << offset * SHAPE_BITS;
        const int cell = run_cell(row, offset);
        Pattern *pattern = &position->patterns[side][cell];
        uint16_t *class = &position->classes[side][cell];
        bits_flip(&position->threats[side][geometry->threats[*class]], cell);
        *pattern ^= (Pattern)(change << direction * SHAPE_BITS);
        *class = geometry->classes[*pattern];
        bits_flip(&position->threats[side][geometry->threats[*class]], cell);
    }
}

ALWAYS_INLINE void add_digit(Position *position, const Geometry *geometry, int side, int cell,
                             int digit) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int row = geometry->places[cell][direction].row;
        const int power = powers_of_3[geometry->places[cell][direction].offset];
        set_row(position, geometry, side, row, direction,
                position->rows[side][row] + digit * power);
    }
}

static void place(Position *position, const Geometry *geometry, int side, int cell) {
    position->key ^= geometry->keys[side][cell];
    add_digit(position, geometry, side, cell, DIGIT_OWN);
    add_digit(position, geometry, !side, cell, DIGIT_BLOCKED);
}

// Every row starts out wholly blocked, which matches patterns of 0, and is then opened.
static void clear(Position *position, const Geometry *geometry, int side) {
    position->threats[side][THREAT_DEAD] = geometry->cells;
    for (int row = 0; row < MAX_ROWS; row++)
        position->rows[side][row] = ROW_CONTENTS - 1;
    for (int cell = 0; cell < geometry->n * geometry->n; cell++)
        add_digit(position, geometry, side, cell, -DIGIT_BLOCKED);
}

void position_init(Position *position, const Geometry *geometry, const uint8_t cells[]) {
    memset(position, 0, sizeof *position);
    for (int side = 0; side < SIDES; side++)
        clear(position, geometry, side);
    for (int cell = 0; cell < geometry->n * geometry->n; cell++) {
        if (cells[cell] == MARK_NONE) continue;
        place(position, geometry, cells[cell] == MARK_O, cell);
        position_pass(position);
    }
}

void position_play(Position *position, const Geometry *geometry, int cell) {
    place(position, geometry, position->side, cell);
    position_pass(position);
}

void position_pass(Position *position) {
    position->side = !position->side;
    position->key = ~position->key;
}
