// The operator's end of the protocol: a command goes in, and its rows and reply come out.
//
// It speaks to the running server through its Unix socket. If none is running, it runs the server's
// own core on the file for as long as it is open, so that a class can be set up in advance.
#pragma once

#include "common/wire/message.h"

// What to do if no server is running.
typedef enum { OFFLINE_FAIL, OFFLINE_READ, OFFLINE_WRITE } OfflineMode;

// A process has one console. main closes it.
bool console_open(const char *db, OfflineMode mode, Problem *problem);
void console_close(void);

// Adds a line to what the next console_await sends.
bool console_queue(const char *command, Problem *problem);

typedef void RowHandler(void *context, const Message *row);

// Waits for the next reply, which is valid until the next call. An ERR reply is a failure.
bool console_await(RowHandler *on_row, void *context, Message *reply, Problem *problem);
// Both steps, for a command of two parts and no rows.
bool console_ask(const char *verb, const char *rest, Message *reply, Problem *problem);
// Sends the verb once for each page of its rows.
bool console_ask_pages(const char *verb, RowHandler *on_row, Problem *problem);
