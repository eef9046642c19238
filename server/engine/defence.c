// Proves that the attacker cannot win, which is what a draw needs for both sides.
//
// The problem. Every one of the attacker's dozens of moves must be answered, at every level, and no
// threat ends the search early.
//
// The guarantee. A defence that is found holds in the real game. Finding none proves nothing.
//
// The way. It searches the simpler game of needs.h, in which the defender only blocks, and stops
// wherever paired_defence.h has a defence that needs no search. Each position looks for its pairs
// starting from its parent's, and how near it gets says which reply to search first. Each defence
// comes with its zone, the cells that it relies on. It works just as well if the attacker moves
// anywhere outside the zone, so one proof answers many moves, and only the moves inside every zone
// so far are left to try.
#include "server/engine/annealing.h"
#include "server/engine/paired_defence.h"
#include "server/engine/provers.h"
#include "server/engine/team.h"

#include "common/util/util.h"

enum {
    SYMMETRIC_PLIES = 6,   // later positions are too seldom symmetric to be worth checking
    QUICK_STEPS = 1000,    // of annealing, for each reply
    THOROUGH_STEPS = 3000, // for one that would otherwise be searched
    HOLDS = 0,             // as a danger
    UNSETTLED = WHOLE,
    FAILS = INT32_MAX,
};

// One thread's search.
typedef struct {
    Engine *engine;
    Meter *meter;
    int width;
    Team *team;     // NULL in a short turn
    bool is_leader; // of the team: it has the engine's own meter
} Defence;

// A position with the attacker to move, simplified.
typedef struct {
    Needs needs;
    Survey survey;
    Key key;
    Cover cover; // how it was reached and simplified; once it is known to hold, the rest as well
} Node;

static bool holds_by_search(const Defence *defence, Node *node, Pairs *pairs, int ply);

static bool is_interrupted(const Defence *defence) {
    return meter_is_interrupted(defence->meter) || (defence->team && defence->team->is_over);
}

static void prepare(const Defence *defence, Node *node) {
    needs_simplify_for_attacker(&node->needs, &node->survey, &node->cover.pairs);
    node->key = needs_key(&node->needs, &defence->engine->grid, 0);
}

static void complete_cover(Cover *cover, const TableEntry *entry) {
    cover->rest = entry->logged;
    cover->zone = bits_or(entry->zone, pairs_cells(&cover->pairs));
    if (cover->reply != NO_CELL) cover->zone = bits_or(cover->zone, bits_of(cover->reply));
}

static void record_defence(const Defence *defence, Node *node, Bits zone, const Covers *covers,
                           uint64_t nodes) {
    TableEntry entry = {.proof = PROOF_CANNOT_WIN, .zone = zone};
    const Bits given = bits_without(bits_or(node->needs.held, node->survey.cells), zone);
    DefenceLog *log = defence->engine->log;
    if (log) entry.logged = defence_log_add(log, given, zone, covers);
    if (log && log->is_full) defence->meter->is_out_of_budget = true;
    transposition_add(&defence->engine->table, node->key, entry, nodes);
    complete_cover(&node->cover, &entry);
}

// HOLDS or FAILS if that is plain or in the table, and otherwise UNSETTLED.
static int recall(const Defence *defence, Node *node) {
    TableEntry entry;
    if (bits_any(needs_winning_cells(&node->needs))) return FAILS;
    if (node->needs.count == 0)
        entry = (TableEntry){.proof = PROOF_CANNOT_WIN};
    else if (!transposition_find(&defence->engine->table, node->key, &entry))
        return UNSETTLED;
    if (entry.proof != PROOF_CANNOT_WIN) return entry.limit >= defence->width ? FAILS : UNSETTLED;
    complete_cover(&node->cover, &entry);
    return HOLDS;
}

// What can be said without search: HOLDS, FAILS, or how dangerous it looks with the best pairs that
// so many steps lead to.
static int assess(const Defence *defence, Node *node, Pairs *pairs, int steps, Bits unwanted) {
    if (!meter_count(defence->meter) || is_interrupted(defence)) return FAILS;
    const int recalled = recall(defence, node);
    if (recalled != UNSETTLED) return recalled;
    const int danger =
        annealing_improve(&node->needs, pairs, steps, node->key.place + (uint64_t)steps);
    if (danger >= WHOLE) return danger;
    Covers covers = {0};
    if (defence->engine->log)
        covers_add(&covers, &(Cover){.pairs = *pairs}, &defence->engine->grid, 0);
    record_defence(defence, node, paired_defence_zone(&node->needs, pairs, unwanted), &covers, 0);
    buffer_free(&covers.packed);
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

static void make_reply(const Defence *defence, const Needs *needs, const Cover *so_far, int reply,
                       Node *node) {
    node->cover = *so_far;
    node->cover.reply = (int8_t)reply;
    needs_block(needs, reply, &node->needs);
    prepare(defence, node);
}

// Of the heaviest replies, looks for one that is known to hold, then for one that holds by pairs,
// and only then searches, the safest first.
static bool has_reply(const Defence *defence, Needs *needs, const Pairs *inherited, Bits unwanted,
                      int ply, Cover *cover) {
    const Bits forced = needs_winning_cells(needs);
    if (bits_several(forced)) return false;
    Survey survey;
    *cover = (Cover){.reply = NO_CELL};
    needs_simplify(needs, &survey, &cover->pairs);
    cover->zone = pairs_cells(&cover->pairs);
    if (needs->count == 0) return true;

    Candidates replies = {0};
    Pairs pairs_after[MAX_CELLS];
    Node node;
    bool holds = false;
    find_replies(&survey, bits_any(forced) ? forced : survey.cells, &replies);
    const int width = (int)smaller(replies.count, defence->width);
    for (int i = 0; i < width && !holds; i++) {
        make_reply(defence, needs, cover, candidates_pick(&replies, i), &node);
        holds = recall(defence, &node) == HOLDS;
    }
    for (int i = 0; i < width && !holds; i++) {
        const int reply = candidates_pick(&replies, i);
        make_reply(defence, needs, cover, reply, &node);
        pairs_after[reply] = *inherited;
        replies.scores[i] = -assess(defence, &node, &pairs_after[reply], QUICK_STEPS, unwanted);
        holds = replies.scores[i] == HOLDS;
    }
    replies.count = width;
    for (int i = 0; i < width && !holds; i++) {
        const int reply = candidates_pick(&replies, i);
        if (replies.scores[i] == -FAILS) break;
        make_reply(defence, needs, cover, reply, &node);
        holds = holds_by_search(defence, &node, &pairs_after[reply], ply + 1);
    }
    if (holds) *cover = node.cover;
    return holds;
}

// The answers that a position has so far.
typedef struct {
    Bits unanswered;
    Bits zone;
    Covers covers;
} Answers;

// A cover that works for a position works for each of its symmetries.
static void add_answer(const Defence *defence, const Cover *cover, unsigned symmetries,
                       Answers *answers) {
    const Grid *grid = &defence->engine->grid;
    for (int symmetry = 0; symmetries >> symmetry; symmetry++) {
        if (!(symmetries >> symmetry & 1)) continue;
        const Bits zone = symmetry ? grid_image(grid, cover->zone, symmetry) : cover->zone;
        if (bits_within(answers->unanswered, zone)) continue;
        answers->unanswered = bits_and(answers->unanswered, zone);
        answers->zone = bits_or(answers->zone, zone);
        if (defence->engine->log) covers_add(&answers->covers, cover, grid, symmetry);
    }
}

// The defence against `move` works for a lesser cell too, with the two cells' roles swapped.
static void answer_lesser_cells(const Survey *survey, int move, Answers *answers) {
    int cell = 0;
    BITS_FOREACH (cell, answers->unanswered) {
        if (!bits_has(survey->betters[cell], move)) continue;
        answers->unanswered = bits_without(answers->unanswered, bits_of(cell));
        answers->zone = bits_or(answers->zone, bits_of(move));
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

static uint64_t task_of(const Node *node, int move) {
    return node->key.check + (uint64_t)move;
}

// The heaviest move that no other thread is busy with, or NO_CELL. The very first is the likeliest
// to break the defence, so all threads stay with that.
static int claim_move(const Defence *defence, const Node *node, const Answers *answers) {
    const bool is_shared = defence->team && bits_any(answers->zone);
    for (Bits left = answers->unanswered; is_shared && bits_any(left);) {
        const int move = heaviest_of(&node->survey, left);
        if (team_claim(defence->team, task_of(node, move))) return move;
        bits_flip(&left, move);
    }
    return NO_CELL;
}

static void note_headway(Headway *headway, const Node *node, const Answers *answers, int ply) {
    const int moves = bits_count(node->survey.cells);
    const int answered = moves - bits_count(answers->unanswered);
    if (ply == 0) *headway = (Headway){moves, answered};
    if (ply == 2) headway->answered = (int)headway->answered + (double)answered / moves;
}

static bool answers_every_move(const Defence *defence, const Node *node, const Pairs *pairs,
                               int ply, Answers *answers) {
    const Grid *grid = &defence->engine->grid;
    const unsigned symmetries = ply < SYMMETRIC_PLIES ? needs_symmetries(&node->needs, grid) : 1;
    while (bits_any(answers->unanswered)) {
        if (defence->is_leader) {
            team_count_helpers(defence->team, defence->meter);
            note_headway(&defence->engine->headway, node, answers, ply);
        }
        const int claimed = claim_move(defence, node, answers);
        const int move =
            claimed != NO_CELL ? claimed : heaviest_of(&node->survey, answers->unanswered);
        Needs after;
        Cover cover;
        needs_give(&node->needs, move, &after);
        const bool holds = has_reply(defence, &after, pairs, answers->unanswered, ply + 1, &cover);
        if (claimed != NO_CELL) team_release(defence->team, task_of(node, move));
        if (!holds) return false;
        add_answer(defence, &cover, symmetries, answers);
        answer_lesser_cells(&node->survey, move, answers);
    }
    return true;
}

static bool holds_by_search(const Defence *defence, Node *node, Pairs *pairs, int ply) {
    const uint64_t nodes_before = defence->meter->nodes;
    const int danger = assess(defence, node, pairs, THOROUGH_STEPS, (Bits){0});
    if (danger == HOLDS || danger == FAILS) return danger == HOLDS;
    Answers answers = {.unanswered = node->survey.cells, .covers.is_searched = true};
    const bool holds = answers_every_move(defence, node, pairs, ply, &answers);
    const uint64_t nodes = defence->meter->nodes - nodes_before;
    if (holds)
        record_defence(defence, node, answers.zone, &answers.covers, nodes);
    else if (!is_interrupted(defence))
        transposition_add(&defence->engine->table, node->key,
                          (TableEntry){.limit = (uint8_t)defence->width}, nodes);
    buffer_free(&answers.covers.packed);
    return holds;
}

static bool holds_from_start(const Defence *defence, Cover *cover) {
    Node node = {.cover.reply = NO_CELL};
    needs_of(&defence->engine->grid, &node.needs);
    prepare(defence, &node);
    const bool holds = holds_by_search(defence, &node, &(Pairs){0}, 0);
    *cover = node.cover;
    return holds;
}

bool defence_prove(Engine *engine, int width, Cover *cover) {
    return holds_from_start(&(Defence){.engine = engine, .meter = &engine->meter, .width = width},
                            cover);
}

typedef struct {
    Engine *engine;
    int width;
    Team team;
    atomic_bool holds;
} LongTurn;

// The first to finish ends the turn.
static void take_part(void *context, int index) {
    LongTurn *turn = context;
    Engine *engine = turn->engine;
    Meter meter = team_helper_meter(&turn->team);
    Cover cover;
    const Defence defence = {.engine = engine,
                             .meter = index == 0 ? &engine->meter : &meter,
                             .width = turn->width,
                             .team = &turn->team,
                             .is_leader = index == 0};
    if (holds_from_start(&defence, &cover)) turn->holds = true;
    turn->team.is_over = true;
}

bool defence_prove_at_length(Engine *engine, int width) {
    LongTurn turn = {.engine = engine, .width = width};
    if (engine->thread_count > 1)
        engine->run_together(engine->thread_count, take_part, &turn);
    else
        take_part(&turn, 0);
    team_count_helpers(&turn.team, &engine->meter);
    if (engine->log && engine->log->is_full) engine->meter.is_out_of_budget = true;
    return turn.holds;
}
