// What the libFuzzer targets share. scripts/fuzz builds and runs them.
#pragma once

#include <assert.h>
#include <stdlib.h>

#include "common/util/buffer.h"
#include "common/util/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void assert_safe(const char *text) {
    assert(text_check(text, strlen(text)) == TEXT_OK);
}
