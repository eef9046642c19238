// Writes out what the solver has found, as docs/proofs.md describes. Each lemma is written once,
// after those that it cites. The tables hold results but no moves, so the solver is asked again for
// each reply, which the tables make quick.
#include "common/engine/prove/proof.h"

#include "common/engine/prove/solver.h"

enum {
    QUICK_DEFENCE_NODES = 256, // a defence that the solver relied on is found at the first node
    QUICK_DEFENCE_WIDTH = 6,
};

typedef enum { GOAL_WIN, GOAL_HOLD } Goal;

typedef struct {
    Bits x;
    Bits o;
    int64_t lemma;
} Written;

void proof_add_board(Buffer *line, const Grid *grid, Bits x, Bits o) {
    for (int cell = 0; cell < grid->n * grid->n; cell++)
        buffer_add_text(line, bits_has(x, cell) ? "X" : bits_has(o, cell) ? "O" : "B");
}

static void add_number(Buffer *line, uint64_t number) {
    buffer_add_char(line, ' ');
    buffer_add_number(line, number);
}

void proof_add_pairs(Buffer *line, const Pairs *pairs) {
    add_number(line, pairs->count);
    for (int i = 0; i < pairs->count; i++) {
        add_number(line, pairs->cells[i][0]);
        add_number(line, pairs->cells[i][1]);
    }
}

void proof_add_step(Buffer *line, const Step *step) {
    buffer_printf(line, " %d", step->reply);
    proof_add_pairs(line, &step->pairs);
    buffer_printf(line, " %lld %d", (long long)step->lemma, step->symmetry);
}

int64_t proof_finish_lemma(ProofWriter *writer, Buffer *line) {
    const bool is_whole = !line->failed && fprintf(writer->file, "%s\n", buffer_text(line)) > 0;
    buffer_free(line);
    return is_whole ? ++writer->lemma_count : 0;
}

static Question after_move(const Question *question, int cell) {
    Question after = *question;
    after.cells[cell] = (uint8_t)question_mover(question);
    return after;
}

static bool cite_position(ProofWriter *writer, const Question *question, Goal goal, Step *step);

static bool add_answer(ProofWriter *writer, const Question *question, int move, Goal goal,
                       Buffer *line) {
    Question after = after_move(question, move);
    after.asked_for_draw =
        question_mover(question); // the mover accepts a draw only if it cannot win
    const Answer answer =
        solver_run(writer->engine, &after, goal == GOAL_WIN ? AIM_ANY_WIN : AIM_SAFE_MOVE);
    if (!answer.accepts_draw) return false;
    Step step = {.reply = answer.best};
    after = after_move(&after, answer.best);
    if (!cite_position(writer, &after, goal, &step)) return false;
    buffer_printf(line, "\n  %d", move);
    proof_add_step(line, &step);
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
    Buffer line = {0};
    int move = 0;
    buffer_add_text(&line, goal == GOAL_WIN ? "win " : "hold ");
    proof_add_board(&line, grid, grid->marks[MARK_X], grid->marks[MARK_O]);
    buffer_printf(&line, " %d", bits_count(moves));
    BITS_FOREACH (move, moves) {
        if (add_answer(writer, question, move, goal, &line)) continue;
        buffer_free(&line);
        return 0;
    }
    return proof_finish_lemma(writer, &line);
}

static int symmetry_between(const Grid *grid, const Written *from, const Written *to) {
    int symmetry = 0;
    while (symmetry < SYMMETRIES - 1 && !(bits_within(grid_image(grid, from->x, symmetry), to->x) &&
                                          bits_within(grid_image(grid, from->o, symmetry), to->o)))
        symmetry++;
    return symmetry;
}

// Completes a step that leads to this position, in which the other side is to move.
static bool cite_position(ProofWriter *writer, const Question *question, Goal goal, Step *step) {
    Engine *engine = writer->engine;
    const Grid *grid = &engine->grid;
    grid_init(&engine->grid, question);
    const Key key = grid_key(grid);
    Written here = {grid->marks[MARK_X], grid->marks[MARK_O], 0};
    const Written *earlier = key_map_find(&writer->positions, sizeof here, key);
    if (earlier) {
        step->lemma = earlier->lemma;
        step->symmetry = symmetry_between(grid, earlier, &here);
        return true;
    }
    Cover cover;
    meter_allow(&engine->meter, QUICK_DEFENCE_NODES);
    if (goal == GOAL_HOLD && defence_prove(engine, QUICK_DEFENCE_WIDTH, &cover)) {
        cover.reply = (int8_t)step->reply;
        return proof_cite_cover(writer, &cover, step);
    }
    step->lemma = here.lemma = write_lemma(writer, question, goal);
    Written *room = here.lemma ? key_map_add(&writer->positions, sizeof here, key) : NULL;
    if (room) *room = here;
    return room != NULL;
}

// `first_move` is used only if `mark` is the side to move.
static bool write_claim(ProofWriter *writer, const Question *question, Mark mark, Goal goal,
                        int first_move) {
    Step step = {.reply = question_mover(question) == mark ? first_move : NO_CELL};
    const Question after = step.reply == NO_CELL ? *question : after_move(question, step.reply);
    grid_init(&writer->engine->grid, question);
    const bool wins_at_once =
        step.reply != NO_CELL &&
        bits_has(grid_prospects(&writer->engine->grid, mark).winning, step.reply);
    if (!wins_at_once && !cite_position(writer, &after, goal, &step)) return false;
    Buffer line = {0};
    buffer_printf(&line, "claim %s", mark == MARK_X ? "X" : "O");
    proof_add_step(&line, &step);
    return proof_finish_lemma(writer, &line) > 0;
}

bool proof_write(Engine *engine, const Question *question, const Answer *answer, FILE *file) {
    ProofWriter writer = {.engine = engine, .file = file};
    fprintf(file, "ttt-proof 1 ");
    for (int cell = 0; cell < rules_cell_count(question->rules); cell++)
        fputc("BXO"[question->cells[cell]], file);
    fprintf(file, " %d %s\n", question->rules.k, value_words[answer->value]);
    bool is_good = true;
    for (Mark mark = MARK_X; mark <= MARK_O && is_good; mark++)
        if (answer->value == VALUE_DRAW || answer->value == value_win_for(mark))
            is_good = write_claim(&writer, question, mark,
                                  answer->value == VALUE_DRAW ? GOAL_HOLD : GOAL_WIN, answer->best);
    if (is_good) fputs("end\n", file);
    key_map_free(&writer.positions);
    return is_good;
}
