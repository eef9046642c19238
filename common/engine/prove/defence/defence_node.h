// What the three files of the defence prover share. defence.c has its design.
#pragma once

#include "common/engine/prove/provers.h"

enum {
    SYMMETRIC_PLIES = 8, // later positions too seldom mirror themselves or each other
    // A position's danger is HOLDS, FAILS, or else an estimate of the size of its proof.
    HOLDS = 0,
    FAILS = INT32_MAX,
};

// Several threads on one defence. Each searches the whole tree from the top, and they share the
// table. A thread leaves the moves that others are busy with until last, when it finds them in the
// table or else joins in further down. So nobody hands out work or waits (Weill's ABDADA, 1996).
enum { BUSY_SLOTS = 4096 };
typedef struct {
    atomic_bool is_over;
    _Atomic uint64_t uncounted; // positions that the leader's node counter has yet to take over
    _Atomic uint64_t busy[BUSY_SLOTS]; // a claim may be overwritten, which only wastes time
} Team;

// One thread's search.
typedef struct {
    Engine *engine;
    NodeCounter *counter;
    int width;
    Team *team;     // NULL in a short turn
    bool is_leader; // the leader counts on the engine's own node counter
} Defence;

static inline bool defence_is_interrupted(const Defence *defence) {
    return counter_is_interrupted(defence->counter) || (defence->team && defence->team->is_over);
}

// A position with the attacker to move.
typedef struct {
    int ply;
    Needs needs;
    Survey survey;
    Key key;
    int symmetry; // maps this position onto the image that `key` was computed from
    Cover cover;  // how it was reached and simplified; once it is known to hold, the rest as well
} Node;

// Simplifies a node whose ply, needs and cover so far are set, and fills in its other fields.
void node_prepare(const Defence *defence, Node *node);

// Both complete the node's cover if it holds. The first only asks the table. The second then
// anneals the pairs for `steps` steps, and returns the danger. A new zone avoids the unwanted cells
// if it can.
bool node_is_known_to_hold(const Defence *defence, Node *node);
int node_assess(const Defence *defence, Node *node, Pairs *pairs, int steps, Bits unwanted);

// `nodes` is how many positions it took. The first also completes the cover.
void node_record_defence(const Defence *defence, Node *node, Bits zone, const Covers *covers,
                         uint64_t nodes);
void node_record_failure(const Defence *defence, const Node *node, uint64_t nodes);

// Defined in defence.c. `pairs` are the node's best pairs, and its children start from them.
bool node_holds_by_search(const Defence *defence, Node *node, const Pairs *pairs);

// What is learnt about replies while answering one move of a node, kept for its other moves.
typedef struct {
    const Node *node;
    const Pairs *pairs;           // the node's own
    Bits tried;                   // the cells that have been tried as a reply
    Bits held;                    // the replies that held by pairs alone against some move
    Pairs pairs_after[MAX_CELLS]; // the best pairs after each reply that was tried
} ReplyMemory;

// Defined in defence_reply.c. Returns true, and sets the cover, if some reply to `move` holds.
bool reply_find(const Defence *defence, ReplyMemory *memory, int move, Bits unwanted, Cover *cover);
