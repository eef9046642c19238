#include "server/core/context/shared_text.h"

SharedText *shared_text_new(const char *text) {
    const size_t size = strlen(text) + 1;
    SharedText *shared = malloc(sizeof *shared + size);
    if (!shared) return NULL;
    shared->references = 1;
    memcpy(shared->text, text, size);
    return shared;
}

SharedText *shared_text_retain(SharedText *shared) {
    if (shared) shared->references++;
    return shared;
}

void shared_text_release(SharedText *shared) {
    if (shared && --shared->references == 0) free(shared);
}

void shared_text_assign(SharedText **slot, SharedText *shared) {
    if (*slot == shared) return;
    shared_text_release(*slot);
    *slot = shared_text_retain(shared);
}
