// A class of submissions in the scratch folder, and ttt-match run on it.
#pragma once

#include "tests/support/process.h"

// Shell code for a player.
#define EACH_TURN(body) "while read -r board mark k first rest; do " body "; done"
#define FIRST_CELL EACH_TURN("echo $first")

// Writes class/NAME and the folders on its way. A name with no extension makes a shell script.
const char *hand_in(const char *name, const char *text);

// The results go to the folder `out`. A program has 20 seconds for a move unless the words differ.
Process *start_match(const char *const *words);

// Runs the match, which must succeed, and returns the standings as CSV.
const char *standings(const char *const *words);

// One of the files in `out`.
const char *output(const char *name);
