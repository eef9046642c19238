// Proves that the attacker cannot win, which is what a draw needs for both sides.
//
// The problem. Every one of the attacker's dozens of moves must be answered, at every level, and no
// threat ends the search early.
//
// The guarantee. A defence that is found holds in the real game. Finding none proves nothing.
//
// The way. It searches the simpler game of needs.h, in which the defender only blocks, and stops
// wherever pairs of cells are defence enough (defence_node.c). How near the pairs get says which
// reply to search first (defence_reply.c). Each defence comes with its zone, the cells that it
// relies on. It works just as well if the attacker moves anywhere outside the zone, so one proof
// answers many moves, and only the moves inside every zone so far are left to try.
#include "common/engine/prove/defence/defence_node.h"

enum { FIRST_STEPS = 3000 }; // annealing steps for the starting position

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
        const Bits zone = grid_image(grid, cover->zone, symmetry);
        if (bits_within(answers->unanswered, zone)) continue;
        answers->unanswered = bits_and(answers->unanswered, zone);
        answers->zone = bits_or(answers->zone, zone);
        if (defence->engine->log) covers_add(&answers->covers, cover, grid, symmetry);
    }
}

// If `move` is in all of a cell's needs, its defence answers that cell too, with the two swapped.
static void answer_lesser_cells(const Survey *survey, int move, Answers *answers) {
    BITS_FOREACH (cell, answers->unanswered) {
        if (!bits_has(survey->betters[cell], move)) continue;
        answers->unanswered = bits_without(answers->unanswered, bits_of(cell));
        answers->zone = bits_or(answers->zone, bits_of(move));
    }
}

static uint64_t task_of(const Grid *grid, const Node *node, int move) {
    return node->key.check + grid->images[move][node->symmetry];
}

// Claims the heaviest move that no other thread is busy with, or returns NO_CELL. A node's first
// move is the likeliest to break the defence, so nobody claims it and all threads work on it.
static int claim_move(const Defence *defence, const Node *node, const Answers *answers) {
    const bool is_shared = defence->team && bits_any(answers->zone);
    for (Bits left = answers->unanswered; is_shared && bits_any(left);) {
        const int move = survey_heaviest(&node->survey, left);
        const uint64_t task = task_of(&defence->engine->grid, node, move);
        if (atomic_exchange(&defence->team->busy[task % BUSY_SLOTS], task) != task) return move;
        bits_flip(&left, move);
    }
    return NO_CELL;
}

static void note_headway(ProofProgress *headway, const Node *node, const Answers *answers) {
    const int moves = bits_count(node->survey.cells);
    const int answered = moves - bits_count(answers->unanswered);
    if (node->ply == 0) *headway = (ProofProgress){moves, answered};
    if (node->ply == 2) headway->answered = (int)headway->answered + (double)answered / moves;
}

static bool answers_every_move(const Defence *defence, const Node *node, const Pairs *pairs,
                               Answers *answers) {
    const Grid *grid = &defence->engine->grid;
    const unsigned symmetries =
        node->ply < SYMMETRIC_PLIES ? needs_symmetries(&node->needs, grid) : 1;
    ReplyMemory memory = {.node = node, .pairs = pairs};
    while (bits_any(answers->unanswered)) {
        if (defence->is_leader) {
            defence->counter->nodes += atomic_exchange(&defence->team->uncounted, 0);
            note_headway(&defence->engine->headway, node, answers);
        }
        const int claimed = claim_move(defence, node, answers);
        const int move =
            claimed != NO_CELL ? claimed : survey_heaviest(&node->survey, answers->unanswered);
        Cover cover;
        const bool holds = reply_find(defence, &memory, move, answers->unanswered, &cover);
        uint64_t task = task_of(grid, node, move);
        if (claimed != NO_CELL)
            atomic_compare_exchange_strong(&defence->team->busy[task % BUSY_SLOTS], &task, 0);
        if (!holds) return false;
        add_answer(defence, &cover, symmetries, answers);
        answer_lesser_cells(&node->survey, move, answers);
    }
    return true;
}

bool node_holds_by_search(const Defence *defence, Node *node, const Pairs *pairs) {
    const uint64_t nodes_before = defence->counter->nodes;
    Answers answers = {.unanswered = node->survey.cells, .covers.is_searched = true};
    const bool holds = answers_every_move(defence, node, pairs, &answers);
    const uint64_t nodes = defence->counter->nodes - nodes_before;
    if (holds)
        node_record_defence(defence, node, answers.zone, &answers.covers, nodes);
    else if (!defence_is_interrupted(defence))
        node_record_failure(defence, node, nodes);
    buffer_free(&answers.covers.packed);
    return holds;
}

static bool holds_from_start(const Defence *defence, Cover *cover) {
    Node node = {.cover.reply = NO_CELL};
    Pairs pairs = {0};
    needs_of(&defence->engine->grid, &node.needs);
    node_prepare(defence, &node);
    const int danger = node_assess(defence, &node, &pairs, FIRST_STEPS, (Bits){0});
    const bool holds =
        danger == HOLDS || (danger != FAILS && node_holds_by_search(defence, &node, &pairs));
    *cover = node.cover;
    return holds;
}

bool defence_prove(Engine *engine, int width, Cover *cover) {
    return holds_from_start(
        &(Defence){.engine = engine, .counter = &engine->counter, .width = width}, cover);
}

typedef struct {
    Engine *engine;
    int width;
    Team team;
    atomic_bool holds;
} LongTurn;

// A helper's node counter calls this in place of a budget, once every COUNTER_POLL_EVERY positions.
static bool report_nodes(void *team, uint64_t nodes UNUSED) {
    ((Team *)team)->uncounted += COUNTER_POLL_EVERY;
    return false;
}

// Runs one thread's search. The first thread to finish ends the turn for all.
static void search_as_team_member(void *context, int index) {
    LongTurn *turn = context;
    Engine *engine = turn->engine;
    NodeCounter counter = {.budget = {report_nodes, &turn->team},
                           .pause_at = UINT64_MAX,
                           .stop_at = UINT64_MAX,
                           .next_poll = COUNTER_POLL_EVERY};
    Cover cover;
    const Defence defence = {.engine = engine,
                             .counter = index == 0 ? &engine->counter : &counter,
                             .width = turn->width,
                             .team = &turn->team,
                             .is_leader = index == 0};
    if (holds_from_start(&defence, &cover)) turn->holds = true;
    turn->team.is_over = true;
}

bool defence_prove_at_length(Engine *engine, int width) {
    LongTurn turn = {.engine = engine, .width = width};
    if (engine->thread_count > 1)
        engine->run_together(engine->thread_count, search_as_team_member, &turn);
    else
        search_as_team_member(&turn, 0);
    engine->counter.nodes += turn.team.uncounted;
    if (engine->log && engine->log->is_full) engine->counter.is_out_of_budget = true;
    return turn.holds;
}
