#include "common/util/fair_queue.h"

// Arrival numbers wrap around, so ties are settled by the sign of their difference.
static bool goes_before(const FairNode *a, const FairNode *b) {
    return a->tag != b->tag ? a->tag < b->tag : a->arrival - b->arrival > UINT32_MAX / 2;
}

// Merges two heaps: the root that is served later becomes the first child of the other.
static FairNode *meld(FairNode *a, FairNode *b) {
    if (!a || !b) return a ? a : b;
    FairNode *parent = goes_before(a, b) ? a : b;
    FairNode *child = parent == a ? b : a;
    child->sibling = parent->child;
    parent->child = child;
    return parent;
}

// Melds the siblings in pairs first and then all together, which keeps the heap shallow.
static FairNode *meld_siblings(FairNode *first) {
    FairNode *pairs = NULL;
    while (first) {
        FairNode *second = first->sibling;
        FairNode *rest = second ? second->sibling : NULL;
        FairNode *pair = meld(first, second);
        pair->sibling = pairs;
        pairs = pair;
        first = rest;
    }
    FairNode *root = NULL;
    for (FairNode *next = NULL; pairs; pairs = next) {
        next = pairs->sibling;
        root = meld(root, pairs);
    }
    return root;
}

static void raise_tag(FairQueue *queue, FairNode *node, uint64_t cost) {
    node->tag += cost;
    if (node->tag > queue->highest) queue->highest = node->tag;
}

void fair_queue_add(FairQueue *queue, FairNode *node) {
    if (fair_node_is_queued(node)) return;
    // When nobody is waiting, past costs are forgiven, so an idle server serves in arrival order.
    if (!queue->root) queue->serving = queue->highest;
    if (node->tag < queue->serving) node->tag = queue->serving;
    if (++queue->arrivals == 0) queue->arrivals++;
    node->arrival = queue->arrivals;
    node->child = NULL;
    queue->root = meld(queue->root, node);
}

FairNode *fair_queue_take(FairQueue *queue) {
    for (FairNode *node = NULL; (node = queue->root);) {
        queue->root = meld_siblings(node->child);
        node->child = NULL;
        if (node->debt == 0) {
            node->arrival = 0;
            queue->serving = node->tag;
            return node;
        }
        raise_tag(queue, node, node->debt);
        node->debt = 0;
        queue->root = meld(queue->root, node);
    }
    return NULL;
}

void fair_queue_charge(FairQueue *queue, FairNode *node, uint64_t cost) {
    if (!fair_node_is_queued(node))
        raise_tag(queue, node, cost);
    else
        node->debt = cost < UINT32_MAX - node->debt ? node->debt + (uint32_t)cost : UINT32_MAX;
}
