// Proves that the attacker cannot win, which is what a draw needs for both sides.
//
// The problem. Every one of the attacker's dozens of moves must be answered, at every level, and no
// threat ends the search early.
//
// The guarantee. A defence that is found holds in the real game. Finding none proves nothing.
//
// The way. It searches the simpler game of needs.h, in which the defender only blocks, and stops
// wherever pairing.h has a defence that needs no search. Each defence comes with its zone, the
// cells that it relies on. It works just as well if the attacker moves anywhere outside the zone,
// so one proof answers many moves, and only the moves inside every zone so far are left to try.
#include "server/engine/pairing.h"
#include "server/engine/provers.h"

#include "common/util/util.h"

enum {
    SYMMETRIC_PLIES = 6, // later positions are too seldom symmetric to be worth checking
    EXTRA_LOOKS = 4,     // replies that are assessed beyond those that may be searched
    HOLDS = 0,           // as a danger
    FAILS = INT32_MAX,
};

typedef struct {
    Engine *engine;
    int width;
} Defence;

// A position with the attacker to move, simplified.
typedef struct {
    Needs needs;
    Survey survey;
    Bits paired;
    Key key;
} Node;

static bool holds_by_search(const Defence *defence, const Node *node, int ply, Bits *zone);

static Bits winning_cells(const Needs *needs) {
    Bits cells = {0};
    for (int i = 0; i < needs->count; i++)
        if (needs->sizes[i] == 1) cells = bits_or(cells, needs->cells[i]);
    return cells;
}

static void prepare(const Defence *defence, Node *node) {
    node->paired = needs_simplify(&node->needs, &node->survey, NULL);
    node->key = needs_key(&node->needs, &defence->engine->grid, 0);
}

// The log, unlike the table, forgets nothing, so that each defence has one zone for good.
static bool is_logged(const Defence *defence, const Node *node, Bits *zone) {
    const DefenceLog *log = defence->engine->log;
    const LoggedDefence *logged = log ? defence_log_find(log, node->key) : NULL;
    if (logged) *zone = logged->zone;
    return logged != NULL;
}

// What can be said without search: HOLDS, with a zone; FAILS; or how dangerous it looks.
static int assess(const Defence *defence, const Node *node, Bits unwanted, Bits *zone) {
    TranspositionTable *table = &defence->engine->table;
    if (!meter_count(&defence->engine->meter) || bits_any(winning_cells(&node->needs)))
        return FAILS;
    if (is_logged(defence, node, zone)) return HOLDS;
    const TableEntry *entry = transposition_find(table, node->key);
    if (entry && entry->proof == PROOF_CANNOT_WIN) {
        *zone = entry->zone;
        return HOLDS;
    }
    if (entry && entry->limit >= defence->width) return FAILS;
    const int danger = pairing_danger(&node->needs, &node->survey, unwanted, zone, NULL);
    if (danger >= WHOLE) return danger;
    if (defence->engine->log) defence_log_add(defence->engine->log, node->key, *zone, NULL);
    transposition_add(table, node->key, PROOF_CANNOT_WIN, 0, 0)->zone = *zone;
    return HOLDS;
}

// A cell is no better, for either side, than one that is in all of its needs.
static void find_replies(const Survey *survey, Bits cells, Candidates *replies) {
    int cell = 0;
    replies->count = 0;
    BITS_FOREACH (cell, cells) {
        if (bits_any(survey->betters[cell])) continue;
        replies->cells[replies->count] = (uint8_t)cell;
        replies->scores[replies->count++] = survey->weights[cell];
    }
}

// Looks at the heaviest replies for one that holds at once, and only then searches the safest.
static bool has_reply(const Defence *defence, Needs *needs, Bits unwanted, int ply, Bits *zone,
                      int *reply) {
    const Bits forced = winning_cells(needs);
    if (bits_several(forced)) return false;
    Survey survey;
    const Bits paired = needs_simplify(needs, &survey, NULL);
    *zone = paired;
    if (needs->count == 0) return true;

    Candidates replies = {0};
    Node node;
    int held_by = NO_CELL;
    find_replies(&survey, bits_any(forced) ? forced : survey.cells, &replies);
    const int looked_at = (int)smaller(replies.count, defence->width + EXTRA_LOOKS);
    for (int i = 0; i < looked_at && held_by == NO_CELL; i++) {
        needs_block(needs, candidates_pick(&replies, i), &node.needs);
        prepare(defence, &node);
        replies.scores[i] = -assess(defence, &node, unwanted, zone);
        if (replies.scores[i] == HOLDS) held_by = replies.cells[i];
    }
    replies.count = looked_at;
    for (int i = 0; i < smaller(looked_at, defence->width) && held_by == NO_CELL; i++) {
        needs_block(needs, candidates_pick(&replies, i), &node.needs);
        if (replies.scores[i] == -FAILS) break;
        prepare(defence, &node);
        if (holds_by_search(defence, &node, ply + 1, zone)) held_by = replies.cells[i];
    }
    if (held_by == NO_CELL) return false;
    *reply = held_by;
    *zone = bits_or(bits_or(*zone, node.paired), bits_or(paired, bits_of(held_by)));
    return true;
}

// The defence against `move` works for a lesser cell too, with the two cells' roles swapped.
static void answer_lesser_cells(const Survey *survey, int move, Bits *unanswered, Bits *zone) {
    int cell = 0;
    BITS_FOREACH (cell, *unanswered) {
        if (!bits_has(survey->betters[cell], move)) continue;
        *unanswered = bits_without(*unanswered, bits_of(cell));
        *zone = bits_or(*zone, bits_of(move));
    }
}

static int heaviest_of(const Survey *survey, Bits cells) {
    int heaviest = bits_first(cells);
    int cell = 0;
    BITS_FOREACH (cell, cells) {
        if (survey->weights[cell] > survey->weights[heaviest]) heaviest = cell;
    }
    return heaviest;
}

static bool answers_every_move(const Defence *defence, const Node *node, int ply, Bits *zone) {
    const Grid *grid = &defence->engine->grid;
    const unsigned symmetries = ply < SYMMETRIC_PLIES ? needs_symmetries(&node->needs, grid) : 0;
    Exchanges exchanges = {0};
    *zone = (Bits){0};
    for (Bits unanswered = node->survey.cells; bits_any(unanswered);) {
        const int move = heaviest_of(&node->survey, unanswered);
        Needs after;
        Bits used;
        int reply = NO_CELL;
        needs_give(&node->needs, move, &after);
        if (!has_reply(defence, &after, unanswered, ply + 1, &used, &reply)) return false;
        exchanges.each[exchanges.count++] = (Exchange){(int8_t)move, (int8_t)reply};
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            if (symmetry > 0 && !(symmetries >> symmetry & 1)) continue;
            const Bits image = symmetry ? grid_image(grid, used, symmetry) : used;
            unanswered = bits_and(unanswered, image);
            *zone = bits_or(*zone, image);
        }
        answer_lesser_cells(&node->survey, move, &unanswered, zone);
    }
    if (defence->engine->log) defence_log_add(defence->engine->log, node->key, *zone, &exchanges);
    return true;
}

static bool holds_by_search(const Defence *defence, const Node *node, int ply, Bits *zone) {
    Engine *engine = defence->engine;
    if (is_logged(defence, node, zone)) return true;
    const uint64_t nodes_before = engine->meter.nodes;
    const bool holds = answers_every_move(defence, node, ply, zone);
    if (holds || !meter_is_interrupted(&engine->meter))
        transposition_add(&engine->table, node->key, holds ? PROOF_CANNOT_WIN : PROOF_NONE,
                          defence->width, engine->meter.nodes - nodes_before)
            ->zone = *zone;
    return holds;
}

bool defence_prove(Engine *engine, int width, Bits *zone) {
    const Defence defence = {engine, width};
    Node node;
    *zone = (Bits){0};
    needs_of(&engine->grid, &node.needs);
    prepare(&defence, &node);
    const int danger = assess(&defence, &node, (Bits){0}, zone);
    const bool holds =
        danger == HOLDS || (danger != FAILS && holds_by_search(&defence, &node, 0, zone));
    *zone = bits_or(*zone, node.paired);
    return holds;
}
