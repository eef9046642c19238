// Real terminals for the full-screen client: tmux types into them, and reads them back.
#pragma once

#include "tests/support/peer.h"

const char *tmux(const char *const *words);
const char *target(const char *terminal);
void close_terminals(void *unused);

// Asks tmux until its answer has all the texts, and returns that answer.
const char *await(const char *const *question, const char *const *texts);
void await_state(const char *terminal, const char *variables, const char *values);

// What a user means by some keys.
#define QUICK_MATCH "1"
#define INVITE_A_FRIEND "2"
#define JOIN_BY_CODE "3"
#define PLAY_THE_COMPUTER "4"
#define MY_GAMES "8"
#define RANKINGS "9"
#define PROFILE "0"
#define ANSWER_YES "Left", "Enter"
#define RESIGN "r", ANSWER_YES

#define KEYS(terminal, ...) tmux(WORDS("send-keys", "-t", target(terminal), __VA_ARGS__))

// A screen can be captured half painted, so name everything that it must show at once.
#define see(terminal, ...) \
    await(WORDS("capture-pane", "-p", "-t", target(terminal)), WORDS(__VA_ARGS__))

// After the client, the shell reports its status, and whether the terminal's settings are as
// before.
void open_terminal(const char *name, const char *environment, int port, const char *flags);
void assert_given_back(const char *terminal, int status);

// Ann is X in the terminal "ann", against a scripted Bob.
Peer *join_bob(Server server, const char *options, const char *environment);
