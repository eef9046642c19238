// A rig with three people connected, for tests that move the clock by hand.
#pragma once

#include "tests/support/query.h"
#include "tests/support/rig.h"
#include "tests/support/testing.h"

extern Rig rig;
extern Wire ann, bob, cy;

// With a path of NULL it keeps nothing. `boot` starts it again after rig_stop.
void begin(const char *db_path);
void boot(void);

void send_text(Wire *wire, const char *text);
void pass(int64_t ms);

// The next line that starts so, or the next reply; NULL if none has come.
const char *find(Wire *wire, const char *start);
const char *next_reply(Wire *wire);

// Sends a command, and checks and returns its reply.
const char *ask(Wire *wire, const char *command, const char *pattern);

// Ann as X against Bob. Returns the reply to her NEW.
const char *pair(const char *options);
