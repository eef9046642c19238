// What the three files of the defence prover share. defence.c has its design.
#pragma once

#include "common/engine/prove/defence/team.h"
#include "common/engine/prove/provers.h"

enum {
    SYMMETRIC_PLIES = 8, // later positions too seldom mirror themselves or each other
    // A position's danger is one of these two, or else a number that grows with its proof.
    HOLDS = 0,
    FAILS = INT32_MAX,
};

// One thread's search.
typedef struct {
    Engine *engine;
    Meter *meter;
    int width;
    Team *team;     // NULL in a short turn
    bool is_leader; // of the team: it has the engine's own meter
} Defence;

static inline bool defence_is_interrupted(const Defence *defence) {
    return meter_is_interrupted(defence->meter) || (defence->team && defence->team->is_over);
}

// A position with the attacker to move.
typedef struct {
    int ply;
    Needs needs;
    Survey survey;
    Key key;
    int symmetry; // turns it into the image that the key is of
    Cover cover;  // how it was reached and simplified; once it is known to hold, the rest as well
} Node;

// Given its ply, needs and cover so far, simplifies it and fills in the rest.
void node_prepare(const Defence *defence, Node *node);

// Both complete the node's cover if it holds. The first only asks the table. The second then
// improves the pairs for so many steps, and returns the danger. A new zone avoids the unwanted
// cells if it can.
bool node_is_known_to_hold(const Defence *defence, Node *node);
int node_assess(const Defence *defence, Node *node, Pairs *pairs, int steps, Bits unwanted);

// `nodes` is how many positions it took. The first also completes the cover.
void node_record_defence(const Defence *defence, Node *node, Bits zone, const Covers *covers,
                         uint64_t nodes);
void node_record_failure(const Defence *defence, const Node *node, uint64_t nodes);

// In defence.c. The pairs are the node's best, from which its children's start.
bool node_holds_by_search(const Defence *defence, Node *node, const Pairs *pairs);

// What the replies to one of a node's moves pass on to those to the next.
typedef struct {
    const Node *node;
    const Pairs *pairs;           // the node's own
    Bits tried;                   // as a reply
    Bits held;                    // by pairs alone, against some move
    Pairs pairs_after[MAX_CELLS]; // for those that were tried
} ReplyMemory;

// In defence_reply.c. Sets the cover if the defender has a reply to that move.
bool reply_find(const Defence *defence, ReplyMemory *memory, int move, Bits unwanted, Cover *cover);
