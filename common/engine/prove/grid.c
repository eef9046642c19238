#include "common/engine/prove/grid.h"

#include "common/engine/play/shapes.h"
#include "common/util/random.h"

static void add_lines(Grid *grid) {
    Run runs[MAX_LINES];
    grid->line_count =
        board_lines(&(Board){.rules = {.n = (uint8_t)grid->n, .k = (uint8_t)grid->k}}, runs);
    for (int line = 0; line < grid->line_count; line++) {
        for (int i = 0; i < runs[line].length; i++) {
            const int cell = run_cell(runs[line], i);
            grid->lines[line] = bits_or(grid->lines[line], bits_of(cell));
            grid->lines_through[cell][grid->line_count_through[cell]++] = (uint16_t)line;
        }
    }
}

static int image_of(int n, int cell, int symmetry) {
    const int row = symmetry & 1 ? n - 1 - cell / n : cell / n;
    const int column = symmetry & 2 ? n - 1 - cell % n : cell % n;
    return symmetry & 4 ? column * n + row : row * n + column;
}

// Flipping the rows after a transposition is the same as flipping the columns before it.
static int flips_before(int flips, int symmetry) {
    return symmetry & 4 ? (flips & 1) << 1 | (flips & 2) >> 1 : flips & 3;
}

int symmetry_then(int first, int second) {
    return first ^ flips_before(second, first) ^ (second & 4);
}

int symmetry_undoing(int symmetry) {
    return flips_before(symmetry, symmetry) | (symmetry & 4);
}

// Puts a mark on a free cell (+1), or takes it off again (-1).
static void toggle(Grid *grid, int cell, Mark mark, int change) {
    bits_flip(&grid->free, cell);
    bits_flip(&grid->marks[mark], cell);
    for (int i = 0; i < grid->line_count_through[cell]; i++) {
        uint8_t *held = &grid->held[mark][grid->lines_through[cell][i]];
        *held = (uint8_t)(*held + change);
    }
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const Key key = grid->cell_keys[mark][grid->images[cell][symmetry]];
        grid->keys[symmetry].place ^= key.place;
        grid->keys[symmetry].check ^= key.check;
    }
}

void grid_init(Grid *grid, const Question *question) {
    const int cell_count = board_cell_count(&question->board);
    uint64_t random_state = 0;
    memset(grid, 0, sizeof *grid);
    grid->n = question->board.rules.n;
    grid->k = question->board.rules.k;
    add_lines(grid);
    for (int cell = 0; cell < cell_count; cell++) {
        grid->free = bits_or(grid->free, bits_of(cell));
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
            grid->images[cell][symmetry] = (uint8_t)image_of(grid->n, cell, symmetry);
        for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
            grid->cell_keys[mark][cell].place = random_next(&random_state);
            grid->cell_keys[mark][cell].check = random_next(&random_state);
        }
    }
    for (int cell = 0; cell < cell_count; cell++)
        if (question->board.cells[cell] != MARK_NONE)
            toggle(grid, cell, (Mark)question->board.cells[cell], +1);
    grid->turn = question_mover(question);
}

void grid_play(Grid *grid, int cell) {
    toggle(grid, cell, grid->turn, +1);
    grid->turn = mark_opponent(grid->turn);
}

void grid_undo(Grid *grid, int cell) {
    grid->turn = mark_opponent(grid->turn);
    toggle(grid, cell, grid->turn, -1);
}

Key grid_key(const Grid *grid) {
    Key least = grid->keys[0];
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
        if (grid->keys[symmetry].place < least.place) least = grid->keys[symmetry];
    return least;
}

Bits grid_image(const Grid *grid, Bits cells, int symmetry) {
    Bits image = {0};
    if (symmetry == 0) return cells;
    BITS_FOREACH (cell, cells)
        image = bits_or(image, bits_of(grid->images[cell][symmetry]));
    return image;
}

Prospects grid_prospects(const Grid *grid, Mark mark) {
    Prospects found = {.fewest = MAX_CELLS};
    for (int line = 0; line < grid->line_count; line++) {
        if (!grid_is_open(grid, line, mark)) continue;
        const int lacking = grid->k - grid->held[mark][line];
        found.useful = bits_or(found.useful, grid->lines[line]);
        if (lacking == 1) found.winning = bits_or(found.winning, grid->lines[line]);
        if (lacking == 2) found.forcing = bits_or(found.forcing, grid->lines[line]);
        if (lacking < found.fewest) found.fewest = lacking;
        found.potential += WHOLE >> lacking;
    }
    found.winning = bits_and(found.winning, grid->free);
    found.forcing = bits_and(found.forcing, grid->free);
    found.useful = bits_and(found.useful, grid->free);
    return found;
}

void grid_score(const Grid *grid, Bits cells, Candidates *candidates) {
    // Each mark already in a line triples its worth. Building counts for more than blocking.
    enum { BUILDING = 10, BLOCKING = 8 };
    const uint8_t *own = grid->held[grid->turn];
    const uint8_t *other = grid->held[mark_opponent(grid->turn)];
    candidates->count = 0;
    BITS_FOREACH (cell, cells) {
        int score = 0;
        for (int i = 0; i < grid->line_count_through[cell]; i++) {
            const int line = grid->lines_through[cell][i];
            if (other[line] == 0) score += BUILDING * powers_of_3[own[line]];
            if (own[line] == 0) score += BLOCKING * powers_of_3[other[line]];
        }
        candidates->cells[candidates->count] = (uint8_t)cell;
        candidates->scores[candidates->count++] = score;
    }
}
