#include "common/engine/prove/defence/needs.h"

#include "common/util/random.h"

static void add(Needs *needs, Bits cells, int size) {
    needs->cells[needs->count] = cells;
    needs->sizes[needs->count++] = (uint8_t)size;
}

// A need that includes another adds nothing: whatever blocks the smaller blocks it too.
static bool includes_one_of(const Needs *needs, int count, Bits cells) {
    for (int i = 0; i < count; i++)
        if (bits_within(needs->cells[i], cells)) return true;
    return false;
}

void needs_of(const Grid *grid, Needs *needs) {
    needs->count = 0;
    needs->held = grid->marks[grid->turn];
    for (int size = 1; size <= grid->k; size++) {
        for (int line = 0; line < grid->line_count; line++) {
            const Bits cells = bits_and(grid->lines[line], grid->free);
            if (grid_is_open(grid, line, grid->turn) &&
                grid->k - grid->held[grid->turn][line] == size &&
                !includes_one_of(needs, needs->count, cells))
                add(needs, cells, size);
        }
    }
}

void needs_give(const Needs *needs, int cell, Needs *after) {
    after->held = bits_or(needs->held, bits_of(cell));
    after->count = 0;
    for (int i = 0; i < needs->count; i++)
        if (bits_has(needs->cells[i], cell))
            add(after, bits_without(needs->cells[i], bits_of(cell)), needs->sizes[i] - 1);
    const int shrunk = after->count;
    for (int i = 0; i < needs->count; i++)
        if (!bits_has(needs->cells[i], cell) && !includes_one_of(after, shrunk, needs->cells[i]))
            add(after, needs->cells[i], needs->sizes[i]);
}

// `after` may be `needs`.
static void remove_touching(const Needs *needs, Bits cells, Needs *after) {
    const int count = needs->count;
    after->held = needs->held;
    after->count = 0;
    for (int i = 0; i < count; i++)
        if (!bits_any(bits_and(needs->cells[i], cells)))
            add(after, needs->cells[i], needs->sizes[i]);
}

void needs_block(const Needs *needs, int cell, Needs *after) {
    remove_touching(needs, bits_of(cell), after);
}

Bits pairs_cells(const Pairs *pairs) {
    Bits cells = {0};
    for (int i = 0; i < pairs->count; i++) {
        bits_flip(&cells, pairs->cells[i][0]);
        bits_flip(&cells, pairs->cells[i][1]);
    }
    return cells;
}

static bool includes_pair(Bits paired_cells, const uint8_t mates[MAX_CELLS]) {
    BITS_FOREACH (cell, paired_cells)
        if (bits_has(paired_cells, mates[cell])) return true;
    return false;
}

void needs_pair_off(const Needs *needs, const Pairs *pairs, Needs *after) {
    const Bits paired = pairs_cells(pairs);
    uint8_t mates[MAX_CELLS] = {0};
    for (int i = 0; i < pairs->count; i++) {
        mates[pairs->cells[i][0]] = pairs->cells[i][1];
        mates[pairs->cells[i][1]] = pairs->cells[i][0];
    }
    after->held = bits_or(needs->held, paired);
    after->count = 0;
    for (int i = 0; i < needs->count; i++) {
        const Bits cells = bits_without(needs->cells[i], paired);
        if (includes_pair(bits_and(needs->cells[i], paired), mates) ||
            includes_one_of(after, after->count, cells))
            continue;
        for (int j = after->count; j-- > 0;) {
            if (!bits_within(cells, after->cells[j])) continue;
            after->cells[j] = after->cells[--after->count];
            after->sizes[j] = after->sizes[after->count];
        }
        add(after, cells, bits_count(cells));
    }
}

Bits needs_winning_cells(const Needs *needs) {
    Bits cells = {0};
    for (int i = 0; i < needs->count; i++)
        if (needs->sizes[i] == 1) cells = bits_or(cells, needs->cells[i]);
    return cells;
}

static void make_survey(const Needs *needs, Survey *survey) {
    survey->cells = (Bits){0};
    survey->potential = 0;
    for (int i = 0; i < needs->count; i++)
        survey->cells = bits_or(survey->cells, needs->cells[i]);
    BITS_FOREACH (cell, survey->cells) {
        survey->weights[cell] = 0;
        survey->betters[cell] = bits_without(survey->cells, bits_of(cell));
    }
    for (int i = 0; i < needs->count; i++) {
        const int weight = WHOLE >> needs->sizes[i];
        survey->potential += weight;
        BITS_FOREACH (cell, needs->cells[i]) {
            survey->weights[cell] += weight;
            survey->betters[cell] = bits_and(survey->betters[cell], needs->cells[i]);
        }
    }
}

int survey_heaviest(const Survey *survey, Bits cells) {
    int heaviest = bits_first(cells);
    BITS_FOREACH (cell, cells)
        if (survey->weights[cell] > survey->weights[heaviest]) heaviest = cell;
    return heaviest;
}

// Adds a pair for each group of cells that are in exactly the same needs, and returns its cells.
static Bits find_twins(const Survey *survey, Pairs *pairs) {
    Bits twins = {0};
    Bits seen = {0};
    BITS_FOREACH (cell, survey->cells) {
        BITS_FOREACH (other, bits_has(seen, cell) ? (Bits){0} : survey->betters[cell]) {
            if (survey->weights[other] != survey->weights[cell]) continue;
            seen = bits_or(seen, bits_of(other));
            if (bits_has(twins, cell)) continue;
            twins = bits_or(twins, bits_or(bits_of(cell), bits_of(other)));
            pairs_add(pairs, cell, other);
        }
    }
    return twins;
}

void needs_simplify(Needs *needs, Survey *survey, Pairs *pairs) {
    for (;;) {
        make_survey(needs, survey);
        const Bits twins = find_twins(survey, pairs);
        if (!bits_any(twins)) return;
        remove_touching(needs, twins, needs);
    }
}

// Returns a cell whose only need has two cells, or NO_CELL if there is none.
static int find_idle_block(const Needs *needs, const Survey *survey) {
    for (int i = 0; i < needs->count; i++) {
        BITS_FOREACH (cell, needs->sizes[i] == 2 ? needs->cells[i] : (Bits){0})
            if (survey->weights[cell] == WHOLE / 4) return cell;
    }
    return NO_CELL;
}

void needs_simplify_for_attacker(Needs *needs, Survey *survey, Pairs *pairs) {
    for (;;) {
        needs_simplify(needs, survey, pairs);
        const int block = find_idle_block(needs, survey);
        if (block == NO_CELL || bits_any(needs_winning_cells(needs))) return;
        const int threat = bits_first(survey->betters[block]);
        Needs blocked;
        pairs_add(pairs, threat, block);
        needs_block(needs, block, &blocked);
        needs_give(&blocked, threat, needs);
    }
}

Key needs_key(const Needs *needs, const Grid *grid, int symmetry) {
    Key key = {0};
    for (int i = 0; i < needs->count; i++) {
        const Bits cells = grid_image(grid, needs->cells[i], symmetry);
        const uint64_t hash = random_mix(random_mix(cells.low) + cells.high + 1);
        key.place += hash;
        key.check += random_mix(hash);
    }
    return key;
}

// This uses a quicker hash than needs_key, and computes it for all eight images at once.
int needs_least_symmetry(const Needs *needs, const Grid *grid) {
    uint64_t sums[SYMMETRIES] = {0};
    for (int i = 0; i < needs->count; i++) {
        uint64_t hashes[SYMMETRIES] = {0};
        BITS_FOREACH (cell, needs->cells[i]) {
            for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
                hashes[symmetry] ^= grid->cell_keys[MARK_X][grid->images[cell][symmetry]].place;
        }
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
            sums[symmetry] += hashes[symmetry];
    }
    int least = 0;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
        if (sums[symmetry] < sums[least]) least = symmetry;
    return least;
}

unsigned needs_symmetries(const Needs *needs, const Grid *grid) {
    const Key key = needs_key(needs, grid, 0);
    unsigned found = 1;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        const Key image = needs_key(needs, grid, symmetry);
        if (image.place == key.place && image.check == key.check) found |= 1U << symmetry;
    }
    return found;
}
