// Lets many customers take turns by cost: start-time fair queueing (Goyal, Vin and Cheng, 1996).
//
// Each node carries a tag, the total cost of the service that it has had, and the lowest tag goes
// next. A node that joins is first moved up to the tag now being served. So being idle earns no
// credit, but one that has been quiet still goes ahead of all who have just been served.
//
// It is a pairing heap whose nodes live inside the customers, so nothing here allocates.
#pragma once

#include "common/util/util.h"

// A zeroed node is not queued.
typedef struct FairNode {
    uint64_t tag;
    uint32_t debt;    // charged while queued, and added to the tag when it comes up
    uint32_t arrival; // settles ties; 0 while not queued
    struct FairNode *child;
    struct FairNode *sibling;
} FairNode;

typedef struct {
    FairNode *root;
    uint64_t serving; // the tag of the latest node taken
    uint64_t highest; // the highest of all tags
    uint32_t arrivals;
} FairQueue;

static inline bool fair_node_is_queued(const FairNode *node) {
    return node->arrival != 0;
}

static inline bool fair_queue_is_empty(const FairQueue *queue) {
    return !queue->root;
}

// Does nothing to a node that is queued already.
void fair_queue_add(FairQueue *queue, FairNode *node);

// Removes and returns the next node to serve, or returns NULL if the queue is empty.
FairNode *fair_queue_take(FairQueue *queue);

// Adds a cost to a node, whether or not it is queued. The caller chooses the unit.
void fair_queue_charge(FairQueue *queue, FairNode *node, uint64_t cost);
