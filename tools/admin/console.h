// The operator's end of the protocol: a command goes in, and its rows and reply come out.
//
// It speaks to the running server through its Unix socket. If none is running, it runs the server's
// own core on the file for as long as it is open, so that a class can be set up in advance.
#pragma once

#include "common/util/problem.h"
#include "common/wire/message.h"

typedef struct Console Console;

// What to do if no server is running.
typedef enum { OFFLINE_FAIL, OFFLINE_READ, OFFLINE_WRITE } OfflineMode;

Console *console_open(const char *db, OfflineMode mode, Problem *problem);
void console_close(Console *console);

typedef void RowHandler(void *context, const Message *row);

// Sends the command and frees it. The reply is valid until the next call. An ERR reply is a
// failure.
bool console_ask(Console *console, Buffer *command, RowHandler *on_row, void *context,
                 Message *reply, Problem *problem);

// The same for a command of two words.
bool console_ask_words(Console *console, const char *verb, const char *word, Message *reply,
                       Problem *problem);
// Sends the verb once for each page of its rows.
bool console_ask_pages(Console *console, const char *verb, RowHandler *on_row, Problem *problem);
