// Any text gives boards, and safe sentences about the rest.
#include "client/boards/reader.h"
#include "tests/fuzz/fuzz.h"

static void take(void *context, const Found *found) {
    (void)context;
    assert(found->board || found->error || found->note);
    assert(!found->board ||
           (found->board->rules.n >= MIN_SIZE && found->board->rules.n <= MAX_SIZE));
    if (found->error) assert_safe(found->error);
    if (found->note) assert_safe(found->note);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    buffer_add(&text, data, size);
    board_read_argument(buffer_text(&text), (Sink){take, NULL});
    buffer_free(&text);
    return 0;
}
