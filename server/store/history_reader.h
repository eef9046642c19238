// Answers the core's queries about the history, on a thread other than the loop's.
#pragma once

#include "common/os/thread.h"
#include "server/core/core.h"
#include "server/store/sql.h"

typedef struct {
    History history;
    Sql *sql;
    Turnstile turnstile; // held during each query, and by whoever needs none to be running
} HistoryReader;

void history_reader_init(HistoryReader *reader, Sql *sql);
