// A GameRecord as bytes. docs/storage.md gives the layout, which is part of format version 1.
#pragma once

#include "common/util/buffer.h"
#include "server/core/game/records.h"

typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    RestoreResult result;
} EntryReader;

void entry_write(Buffer *out, const GameRecord *record);

// Sets the reader's result if it fails. Either way the caller releases the record's names.
void entry_read(EntryReader *reader, GameRecord *record);

uint32_t entry_checksum(const void *bytes, size_t size);
