#include "common/programs/dialect.h"

#include "common/rules/board_string.h"
#include "common/util/random.h"
#include "common/wire/fields.h"

static void ask_in_one_line(const Turn *turn, Buffer *out) {
    const Rules rules = turn->board->rules;
    char marks[MAX_CELLS + 1];
    uint8_t legal[MAX_CELLS];
    board_string_write(turn->board, marks);
    buffer_printf(out, "%s %s %d ", marks, mark_words[mover_at(turn->moves.count)], rules.k);
    field_write_cells(out, legal, board_legal_cells(turn->board, legal), rules.n);
    buffer_add_char(out, '\n');
}

static void ask_as_codingame(const Turn *turn, Buffer *out) {
    const int n = turn->board->rules.n;
    const int last = turn->moves.count > 0 ? turn->moves.cells[turn->moves.count - 1] : NO_CELL;
    uint8_t legal[MAX_CELLS];
    const int count = board_legal_cells(turn->board, legal);
    buffer_printf(out, "%d %d\n%d\n", last == NO_CELL ? -1 : last / n,
                  last == NO_CELL ? -1 : last % n, count);
    // CodinGame's referee shuffles the cells, and many programs have no other source of chance.
    uint64_t random = moves_mix(&turn->moves, turn->seed);
    for (int left = count; left > 0; left--) {
        uint8_t *cell = &legal[random_below(&random, left)];
        buffer_printf(out, "%d %d\n", *cell / n, *cell % n);
        *cell = legal[left - 1];
    }
}

enum { OWN_MARK = 1, OPPONENT_MARK = 2 }; // as the BOARD command numbers them

// In Gomocup's protocol a cell is x,y, with x the column. Lines end in LF alone, since some
// programs hang on the CR that its own manager sends. The move is asked for once START is answered.
static void gomocup_ask(const Dialect *dialect, const Turn *turn, Buffer *out) {
    const Moves *moves = &turn->moves;
    const int n = turn->board->rules.n;
    const int new_moves = moves->count - dialect->known_moves;
    if (!dialect->is_ready) {
        buffer_printf(out, "START %d\n", n);
        return;
    }
    if (dialect->known_moves == 0)
        buffer_printf(out,
                      "INFO rule 0\nINFO win_length %d\nINFO timeout_turn %lld\nINFO "
                      "timeout_match %lld\n",
                      turn->board->rules.k, (long long)turn->move_ms, (long long)turn->clock_ms);
    buffer_printf(out, "INFO time_left %lld\n",
                  (long long)(turn->clock_ms ? smaller(turn->left_ms, INT32_MAX) : INT32_MAX));
    if (new_moves == 0) {
        buffer_add_text(out, "BEGIN\n");
    } else if (new_moves == 1) {
        const int last = moves->cells[moves->count - 1];
        buffer_printf(out, "TURN %d,%d\n", last % n, last / n);
    } else {
        buffer_add_text(out, "BOARD\n");
        for (int i = 0; i < moves->count; i++)
            buffer_printf(out, "%d,%d,%d\n", moves->cells[i] % n, moves->cells[i] / n,
                          (moves->count - i) % 2 == 1 ? OPPONENT_MARK : OWN_MARK);
        buffer_add_text(out, "DONE\n");
    }
}

// Some programs answer an INFO key that they do not know with UNKNOWN or ERROR, and play on.
static Heard gomocup_hear(Dialect *dialect, const Turn *turn, const char *line, Buffer *out) {
    if (scan_literal(&line, "MESSAGE") || scan_literal(&line, "DEBUG") ||
        scan_literal(&line, "UNKNOWN") || (dialect->is_ready && scan_literal(&line, "ERROR")))
        return HEARD_REMARK;
    if (!dialect->is_ready) {
        if (strcasecmp(line, "OK") != 0) return HEARD_NONSENSE;
        dialect->is_ready = true;
        gomocup_ask(dialect, turn, out);
        return HEARD_READY;
    }
    int x = 0;
    int y = 0;
    if (!scan_literal(&line, "SUGGEST") || !scan_move(line, &x, &y)) return HEARD_MOVE;
    buffer_printf(out, "PLAY %d,%d\n", x, y); // the program confirms that as its move
    return HEARD_NOTHING;
}

bool dialect_ask(Dialect *dialect, const Turn *turn, Buffer *out, Problem *problem) {
    if (dialect->kind == KIND_CODINGAME && turn->moves.count > dialect->known_moves + 1)
        return FAIL(problem, "cannot be told of the moves that were made without it");
    if (dialect->kind == KIND_GOMOCUP)
        gomocup_ask(dialect, turn, out);
    else if (dialect->kind == KIND_CODINGAME)
        ask_as_codingame(turn, out);
    else
        ask_in_one_line(turn, out);
    return true;
}

static bool read_answer(ProgramKind kind, const char *line, int *row, int *column) {
    if (kind == KIND_CODINGAME) return scan_integer(&line, row) && scan_integer(&line, column);
    if (kind == KIND_GOMOCUP) return scan_move(line, column, row); // it says x,y
    return scan_move(line, row, column);
}

Heard dialect_hear(Dialect *dialect, const Turn *turn, const char *line, Buffer *out, int *cell,
                   Problem *problem) {
    const bool is_gomocup = dialect->kind == KIND_GOMOCUP;
    const Heard heard = !*line       ? HEARD_NOTHING
                        : is_gomocup ? gomocup_hear(dialect, turn, line, out)
                                     : HEARD_MOVE;
    int row = 0;
    int column = 0;
    if (heard != HEARD_MOVE && heard != HEARD_NONSENSE) return heard;
    if (heard == HEARD_NONSENSE || !read_answer(dialect->kind, line, &row, &column)) {
        problem_describe(problem, "said '%.200s' in place of %s", line,
                         heard == HEARD_MOVE ? "a move" : "OK");
        return HEARD_NONSENSE;
    }
    const MoveCheck check = board_check_move(turn->board, row, column);
    const char *fault = check == MOVE_OFF_BOARD ? "off the board"
                        : check == MOVE_TAKEN   ? "taken"
                                                : "in the wrong small board";
    if (check != MOVE_LEGAL && is_gomocup)
        problem_describe(problem, "played x=%d, y=%d, which is %s", column, row, fault);
    if (check != MOVE_LEGAL && !is_gomocup)
        problem_describe(problem, "played %d,%d, which is %s", row, column, fault);
    if (check != MOVE_LEGAL) return HEARD_NONSENSE;
    *cell = row * turn->board->rules.n + column;
    dialect->known_moves = turn->moves.count + 1;
    return HEARD_MOVE;
}
