// Reading a command's key=value options. The command lists them in a table, and the values are
// stored straight into its own variables.
#pragma once

#include "server/core/protocol/call.h"

// Each names the type that an Option's `target` points to.
typedef enum {
    OPTION_NUMBER,    // int, from `least` to `most`
    OPTION_PAGE,      // uint64_t: an `earlier` value from a previous reply
    OPTION_YES_OR_NO, // bool
    OPTION_WORD,      // int: the index of the value in `words`, from `least` on
    OPTION_TEXT,      // const char *, trimmed, which points into the command's line
    OPTION_K,         // Rules, whose size is already set
    OPTION_CLOCK,     // TimeControl
    OPTION_OPPONENT,  // Opponent
    OPTION_FIRST,     // First
    OPTION_LEVEL,     // Level
    OPTION_SEED,      // Settings
} OptionType;

typedef struct {
    const char *key;
    void *target;
    const char *const *words;
    const char *advice; // the error's sentence for a bad value; optional except for OPTION_WORD
    OptionType type;
    int least;
    int most;
    bool is_given; // set by options_read
} Option;

#define OPTION(name, kind, ...) \
    ((Option){.key = (name), .type = OPTION_##kind, .target = __VA_ARGS__})
#define K_OPTION(rules) OPTION("k", K, rules) // of any command that takes a size

// The table ends with an option that has no key. For an unknown key, the error offers `examples`.
// If that is NULL, it gives the first option's advice instead.
bool options_read(const Call *call, char *text, Option *options, const char *examples,
                  Problem *problem);

// The same, but it refuses the command with BAD_ARGUMENT if they cannot be read.
bool call_needs_options(Call *call, char *text, Option *options, const char *examples);

bool option_is_given(Option *options, const char *key);

// For the commands whose only option is earlier=N.
bool call_needs_page(Call *call, char *text, uint64_t *earlier);
#define PAGE_OPTION(earlier)         \
    OPTION("earlier", PAGE, earlier, \
           .advice = "Only earlier=N may follow, copied from an earlier reply.")

// Cuts the first key=value, and all that follows it, off the arguments, and returns that text. It
// is empty if there is no option.
char *call_cut_options(Call *call);
