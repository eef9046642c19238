// Writes out what the solver has found, as docs/proofs.md describes. Each lemma is written once,
// after those that it cites. The tables hold results but no moves, so the solver is asked again for
// each reply, which the tables make quick.
#include "common/engine/prove/provers.h"

#include "common/util/hash_table.h"

enum {
    QUICK_DEFENCE_NODES = 256, // a defence that the solver relied on is found at the first node
    QUICK_DEFENCE_WIDTH = 6,
};

typedef enum { GOAL_WIN, GOAL_HOLD } Goal;

typedef struct {
    Engine *engine;
    FILE *file;
    int64_t lemma_count;
    HashTable positions; // a Written for each position that has a lemma
} ProofWriter;

typedef struct {
    int reply; // or NO_CELL
    Pairs pairs;
    int64_t lemma; // or 0
    int symmetry;  // turns the lemma's board into the position
} Step;

typedef struct {
    HashNode node;
    uint64_t check; // the half of the position's key that the table does not compare
    Bits x;
    Bits o;
    int64_t lemma;
} Written;

static void add_board(Buffer *line, const Grid *grid, Bits x, Bits o) {
    for (int cell = 0; cell < grid->n * grid->n; cell++)
        buffer_add_text(line, bits_has(x, cell) ? "X" : bits_has(o, cell) ? "O" : "B");
}

static void add_number(Buffer *line, uint64_t number) {
    buffer_add_char(line, ' ');
    buffer_add_number(line, number);
}

static void add_pairs(Buffer *line, const Pairs *pairs) {
    add_number(line, pairs->count);
    for (int i = 0; i < pairs->count; i++) {
        add_number(line, pairs->cells[i][0]);
        add_number(line, pairs->cells[i][1]);
    }
}

static void add_step(Buffer *line, const Step *step) {
    buffer_printf(line, " %d", step->reply);
    add_pairs(line, &step->pairs);
    buffer_printf(line, " %lld %d", (long long)step->lemma, step->symmetry);
}

// Writes the line and frees it. Returns the lemma's number, or 0 on failure.
static int64_t finish_lemma(ProofWriter *writer, Buffer *line) {
    const bool is_whole = !line->failed && fprintf(writer->file, "%s\n", buffer_text(line)) > 0;
    buffer_free(line);
    return is_whole ? ++writer->lemma_count : 0;
}

static bool cite_cover(ProofWriter *writer, const Cover *cover, Step *step);

// Writes a lemma about the game in which the defender only blocks, straight from the log.
static int64_t write_defence(ProofWriter *writer, const LoggedDefence *defence) {
    const Bits useful = bits_or(defence->given, defence->zone);
    const char *packed = defence->covers;
    Buffer line = {0};
    buffer_add_text(&line, defence->is_searched ? "block " : "potential ");
    add_board(&line, &writer->engine->grid, defence->given, (Bits){~useful.low, ~useful.high});
    if (defence->is_searched) buffer_printf(&line, " %d", defence->cover_count);
    for (int i = 0; i < defence->cover_count && !line.failed; i++) {
        Cover cover;
        Step step;
        packed = covers_unpack(packed, &cover);
        if (!defence->is_searched) {
            add_pairs(&line, &cover.pairs);
        } else if (cite_cover(writer, &cover, &step)) {
            buffer_add_text(&line, "\n ");
            add_step(&line, &step);
        } else {
            line.failed = true;
        }
    }
    return finish_lemma(writer, &line);
}

// Makes a step of the cover, after writing the lemmas that it rests on.
static bool cite_cover(ProofWriter *writer, const Cover *cover, Step *step) {
    LoggedDefence *rest = cover->rest;
    if (rest && !rest->lemma) rest->lemma = write_defence(writer, rest);
    *step = (Step){cover->reply, cover->pairs, rest ? rest->lemma : 0, cover->symmetry};
    return !rest || rest->lemma > 0;
}

static bool cite_position(ProofWriter *writer, const Question *question, Goal goal, Step *step);

static bool add_answer(ProofWriter *writer, const Question *question, int move, Goal goal,
                       Buffer *line) {
    Question after = question_after(question, move);
    after.asked_for_draw = question_mover(question); // it accepts only if it cannot win
    const Answer answer =
        solver_run(writer->engine, &after, goal == GOAL_WIN ? AIM_ANY_WIN : AIM_SAFE_MOVE);
    if (!answer.accepts_draw) return false;
    Step step = {.reply = answer.best};
    after = question_after(&after, answer.best);
    if (!cite_position(writer, &after, goal, &step)) return false;
    buffer_printf(line, "\n  %d", move);
    add_step(line, &step);
    return true;
}

// Returns the moves that need an answer: those after which the opponent can move, but not win.
static Bits moves_to_answer(const Grid *grid) {
    const Bits wins = grid_prospects(grid, mark_opponent(grid->turn)).winning;
    if (bits_several(wins) || !bits_several(grid->free)) return (Bits){0};
    return bits_any(wins) ? wins : grid->free;
}

static int64_t write_lemma(ProofWriter *writer, const Question *question, Goal goal) {
    const Grid *grid = &writer->engine->grid;
    const Bits moves = moves_to_answer(grid);
    LOCAL Buffer line = {0};
    buffer_add_text(&line, goal == GOAL_WIN ? "win " : "hold ");
    add_board(&line, grid, grid->marks[MARK_X], grid->marks[MARK_O]);
    buffer_printf(&line, " %d", bits_count(moves));
    BITS_FOREACH (move, moves)
        if (!add_answer(writer, question, move, goal, &line)) return 0;
    return finish_lemma(writer, &line);
}

static int symmetry_between(const Grid *grid, const Written *from, const Written *to) {
    int symmetry = 0;
    while (symmetry < SYMMETRIES - 1 && !(bits_within(grid_image(grid, from->x, symmetry), to->x) &&
                                          bits_within(grid_image(grid, from->o, symmetry), to->o)))
        symmetry++;
    return symmetry;
}

// The empty board's key is 0, which the table reserves as NO_KEY.
static uint64_t table_key(Key key) {
    return key.place | 1;
}

static const Written *find_written(const ProofWriter *writer, Key key) {
    HashNode *node = hash_table_find(&writer->positions, table_key(key));
    while (node && CONTAINER_OF(node, Written, node)->check != key.check)
        node = hash_table_find_next(node);
    return node ? CONTAINER_OF(node, Written, node) : NULL;
}

// Completes a step that leads to this position, in which the other side is to move.
static bool cite_position(ProofWriter *writer, const Question *question, Goal goal, Step *step) {
    Engine *engine = writer->engine;
    const Grid *grid = &engine->grid;
    grid_init(&engine->grid, question);
    const Key key = grid_key(grid);
    Written here = {.check = key.check, .x = grid->marks[MARK_X], .o = grid->marks[MARK_O]};
    const Written *earlier = find_written(writer, key);
    if (earlier) {
        step->lemma = earlier->lemma;
        step->symmetry = symmetry_between(grid, earlier, &here);
        return true;
    }
    Cover cover;
    counter_allow(&engine->counter, QUICK_DEFENCE_NODES);
    if (goal == GOAL_HOLD && defence_prove(engine, QUICK_DEFENCE_WIDTH, &cover)) {
        cover.reply = (int8_t)step->reply;
        return cite_cover(writer, &cover, step);
    }
    step->lemma = here.lemma = write_lemma(writer, question, goal);
    Written *kept = here.lemma ? malloc(sizeof *kept) : NULL;
    if (!kept) return false;
    *kept = here;
    hash_table_set(&writer->positions, &kept->node, table_key(key));
    return true;
}

// `first_move` is used only if `mark` is the side to move.
static bool write_claim(ProofWriter *writer, const Question *question, Mark mark, Goal goal,
                        int first_move) {
    Step step = {.reply = question_mover(question) == mark ? first_move : NO_CELL};
    const Question after = step.reply == NO_CELL ? *question : question_after(question, step.reply);
    grid_init(&writer->engine->grid, question);
    const bool wins_at_once =
        step.reply != NO_CELL &&
        bits_has(grid_prospects(&writer->engine->grid, mark).winning, step.reply);
    if (!wins_at_once && !cite_position(writer, &after, goal, &step)) return false;
    Buffer line = {0};
    buffer_printf(&line, "claim %s", mark == MARK_X ? "X" : "O");
    add_step(&line, &step);
    return finish_lemma(writer, &line) > 0;
}

static void forget(HashNode *node) {
    free(CONTAINER_OF(node, Written, node));
}

bool proof_write(Engine *engine, const Question *question, const Answer *answer, FILE *file) {
    ProofWriter writer = {.engine = engine, .file = file};
    hash_table_init(&writer.positions, random_mix(1));
    fprintf(file, "ttt-proof 1 ");
    for (int cell = 0; cell < board_cell_count(&question->board); cell++)
        fputc("BXO"[question->board.cells[cell]], file);
    fprintf(file, " %d %s\n", question->board.rules.k, value_words[answer->value]);
    bool is_good = true;
    for (Mark mark = MARK_X; mark <= MARK_O && is_good; mark++)
        if (answer->value == VALUE_DRAW || answer->value == value_win_for(mark))
            is_good = write_claim(&writer, question, mark,
                                  answer->value == VALUE_DRAW ? GOAL_HOLD : GOAL_WIN, answer->best);
    if (is_good) fputs("end\n", file);
    hash_table_free(&writer.positions, forget);
    return is_good;
}
