// Every defence that defence.c has found, kept so that those which a value rests on can be written
// out as a proof.
#pragma once

#include "common/engine/prove/defence/needs.h"

typedef struct LoggedDefence LoggedDefence;

// One way to block every need: some with a reply, some with pairs, and the rest as another defence
// does. It answers any move outside its zone.
typedef struct {
    Bits zone;
    LoggedDefence *rest; // NULL if no need is left, or there is no log
    int8_t reply;        // or NO_CELL
    uint8_t symmetry;    // turns the other defence's board into this one
    Pairs pairs;         // last, as the log leaves out those that are not in use
} Cover;

struct LoggedDefence {
    LoggedDefence *older;
    int64_t lemma; // its number in the proof, once it is written
    Bits given;    // the attacker's cells, and those that the defence can give away
    Bits zone;
    bool is_searched; // if not, its one cover has pairs that leave the rest to the potential
    uint8_t cover_count;
    char covers[];
};

// Threads may share a log. It starts zeroed, except for `most_bytes`.
typedef struct {
    size_t most_bytes;
    atomic_size_t bytes;
    _Atomic(LoggedDefence *) newest;
    atomic_bool is_full; // a defence is missing, so no proof can be written
} DefenceLog;

// The covers of a defence that is not complete yet.
typedef struct {
    bool is_searched;
    int count;
    Buffer packed;
} Covers;

// Adds the cover's image under that symmetry.
void covers_add(Covers *covers, const Cover *cover, const Grid *grid, int symmetry);
// Unpacks one cover, and returns where the next one starts.
const char *covers_unpack(const char *packed, Cover *cover);

// Returns NULL if the log is full or memory has run out.
LoggedDefence *defence_log_add(DefenceLog *log, Bits given, Bits zone, const Covers *covers);
void defence_log_free(DefenceLog *log);
