// Whatever a program of any kind says gives a legal move or none. And any name of a program is
// read.
#include <stdlib.h>
#include <string.h>

#include "common/programs/dialect.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    Board room = board_empty(rules_for_size(MAX_SIZE)), *board = &room;
    Dialect dialect = {.kind = (ProgramKind)(size % 3)};
    const Turn turn = {.board = board};
    Buffer out = {0};
    Problem problem;
    ProgramSpec spec;
    if (!text || !board) abort();
    dialect_ask(&dialect, &turn, &out, &problem);
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        int cell = NO_CELL;
        if (dialect_hear(&dialect, &turn, line, &out, &cell, &problem) == HEARD_MOVE) {
            assert(cell >= 0 && cell < MAX_CELLS && board->cells[cell] == MARK_NONE);
            board->cells[cell] = MARK_X;
        }
        assert(!program_spec_read(line, &spec, &problem) || *spec.command);
    }
    buffer_free(&out);
    free(text);
    return 0;
}
