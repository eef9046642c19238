// A board string is refused with a safe sentence, or reads back the same from its canonical form.
#include "common/rules/board_string.h"
#include "common/rules/phrases.h"
#include "common/rules/position_status.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    Board *board = &(Board){0};
    Board *again = &(Board){0};
    Problem problem = {""};
    buffer_add(&text, data, size);
    if (board_string_read(buffer_text(&text), board, &problem)) {
        char marks[MAX_CELLS + 1];
        PositionStatus judged;
        board_string_write(board, marks);
        const bool is_read = board_string_read(marks, again, &problem);
        assert(is_read && memcmp(board->cells, again->cells, strlen(marks)) == 0);
        board->rules.k = (uint8_t)(MIN_K + size % (size_t)(board->rules.n - MIN_K + 1));
        if (position_status_of(board, &judged, &problem))
            draw_report(&text, board, judged.play_state.status, 0);
    }
    assert_safe(problem.text);
    buffer_free(&text);
    return 0;
}
