// Whatever a Gomocup program says gives cells on the board, and then a safe sentence.
#include <unistd.h>

#include "client/bots/gomocup.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int ends[2];
    Gomocup program = {.n = MAX_SIZE};
    Problem problem = {""};
    if (pipe(ends) != 0 || write(ends[1], data, size) != (ssize_t)size) abort();
    close(ends[1]);
    while (!program.lines.has_ended)
        lines_read(&program.lines, ends[0]);
    close(ends[0]);
    for (int cell = 0; gomocup_poll(&program, &cell, &problem) == GOMOCUP_MOVES;)
        assert(cell >= 0 && cell < MAX_CELLS);
    assert(problem.text[0]);
    assert_safe(problem.text);
    lines_free(&program.lines);
    return 0;
}
