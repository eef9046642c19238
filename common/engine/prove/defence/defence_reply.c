// Chooses the defender's reply. Any reply that holds will do, but one may need a far larger proof
// than another, so the more there is to prove, the more effort goes into choosing.
#include "common/engine/prove/defence/defence_node.h"

enum {
    QUICK_STEPS = 500,      // annealing steps for each reply
    THOROUGH_STEPS = 3000,  // annealing steps for a reply that is about to be searched
    HELD_BONUS = WHOLE / 6, // added to the weight of a reply that has held before

    // From this danger on, the replies within the margin of the safest get a look ahead.
    GREAT_DANGER = 15 * WHOLE / 8,
    CLOSE_MARGIN = WHOLE / 4,
    MOVES_AHEAD = 6,
    REPLIES_AHEAD = 3,
    DANGER_OF_NO_REPLY = 8 * WHOLE,
};

// A position with the defender to move, simplified.
typedef struct {
    int ply;
    Needs needs;
    Cover cover;
    Candidates replies; // by their weight
} Choice;

// Returns false if the attacker has two ways to win. A cell is left out if another cell is in all
// of its needs, because that one is at least as good for either side.
static bool list_replies(const Node *node, int move, Choice *choice) {
    Survey survey;
    needs_give(&node->needs, move, &choice->needs);
    const Bits forced = needs_winning_cells(&choice->needs);
    if (bits_several(forced)) return false;
    choice->ply = node->ply + 1;
    choice->cover = (Cover){.reply = NO_CELL};
    needs_simplify(&choice->needs, &survey, &choice->cover.pairs);
    choice->cover.zone = pairs_cells(&choice->cover.pairs);
    choice->replies.count = 0;
    BITS_FOREACH (cell, bits_any(forced) ? forced : survey.cells) {
        if (bits_any(survey.betters[cell])) continue;
        choice->replies.cells[choice->replies.count] = (uint8_t)cell;
        choice->replies.scores[choice->replies.count++] = survey.weights[cell];
    }
    return true;
}

static Node *make_reply(const Defence *defence, const Choice *choice, int reply, Node *node) {
    node->ply = choice->ply + 1;
    node->cover = choice->cover;
    node->cover.reply = (int8_t)reply;
    needs_block(&choice->needs, reply, &node->needs);
    node_prepare(defence, node);
    return node;
}

static int least_danger_after(const Defence *defence, const Node *node, const Pairs *pairs,
                              int move) {
    Choice choice;
    Node after;
    if (!list_replies(node, move, &choice)) return DANGER_OF_NO_REPLY;
    int64_t least = choice.replies.count > 0 ? DANGER_OF_NO_REPLY : HOLDS;
    for (int i = 0; i < smaller(choice.replies.count, REPLIES_AHEAD) && least != HOLDS; i++) {
        Pairs improved = *pairs;
        make_reply(defence, &choice, candidates_pick(&choice.replies, i), &after);
        least = smaller(least, node_assess(defence, &after, &improved, QUICK_STEPS, (Bits){0}));
    }
    return (int)least;
}

// Returns HOLDS, FAILS, or the mean danger after the attacker's heaviest moves and safest replies.
static int look_ahead(const Defence *defence, Node *node, Pairs *pairs, Bits unwanted) {
    const int danger = node_assess(defence, node, pairs, THOROUGH_STEPS, unwanted);
    if (danger == HOLDS || danger == FAILS) return danger;
    Bits moves = node->survey.cells;
    int sum = 0;
    for (int i = 0; i < MOVES_AHEAD && bits_any(moves); i++) {
        const int move = survey_heaviest(&node->survey, moves);
        bits_flip(&moves, move);
        sum += least_danger_after(defence, node, pairs, move);
    }
    return 1 + sum / MOVES_AHEAD;
}

// The search for one reply. Each stage returns whether it has found one, which is then in `node`.
typedef struct {
    const Defence *defence;
    ReplyMemory *memory;
    Bits unwanted;
    Choice choice;
    Node node;
} Finder;

static Node *try_reply(Finder *finder, int index) {
    const int reply = candidates_pick(&finder->choice.replies, index);
    return make_reply(finder->defence, &finder->choice, reply, &finder->node);
}

// Looks the likeliest replies up in the table. If none is known to hold, it drops all the others.
static bool has_known_reply(Finder *finder) {
    Candidates *replies = &finder->choice.replies;
    const int width = (int)smaller(replies->count, finder->defence->width);
    for (int i = 0; i < replies->count; i++)
        if (bits_has(finder->memory->held, replies->cells[i])) replies->scores[i] += HELD_BONUS;
    for (int i = 0; i < width; i++)
        if (node_is_known_to_hold(finder->defence, try_reply(finder, i))) return true;
    replies->count = width;
    return false;
}

// From here on, a reply's score is its danger, negated.
static bool has_paired_reply(Finder *finder) {
    ReplyMemory *memory = finder->memory;
    Candidates *replies = &finder->choice.replies;
    for (int i = 0; i < replies->count; i++) {
        Node *node = try_reply(finder, i);
        const int reply = replies->cells[i];
        Pairs pairs = bits_has(memory->tried, reply) ? memory->pairs_after[reply] : *memory->pairs;
        const int danger =
            node_assess(finder->defence, node, &pairs, QUICK_STEPS, finder->unwanted);
        if (danger == HOLDS || !bits_has(memory->held, reply)) memory->pairs_after[reply] = pairs;
        memory->tried = bits_or(memory->tried, bits_of(reply));
        if (danger == HOLDS) memory->held = bits_or(memory->held, bits_of(reply));
        if (danger == HOLDS) return true;
        replies->scores[i] = -danger;
    }
    return false;
}

// Looks ahead to reorder replies that are about equally dangerous. It seldom finds one that holds.
static bool has_reply_on_closer_look(Finder *finder) {
    Candidates *replies = &finder->choice.replies;
    for (int i = 0; i < replies->count; i++)
        candidates_pick(replies, i);
    const int safest = -replies->scores[0];
    if (replies->count < 2 || safest < GREAT_DANGER || -replies->scores[1] - safest > CLOSE_MARGIN)
        return false;
    for (int i = 0; i < replies->count && replies->scores[i] != -FAILS; i++) {
        const int reply = replies->cells[i];
        if (-replies->scores[i] - safest > CLOSE_MARGIN) {
            replies->scores[i] -= DANGER_OF_NO_REPLY; // behind all that were looked at
            continue;
        }
        make_reply(finder->defence, &finder->choice, reply, &finder->node);
        replies->scores[i] = -look_ahead(finder->defence, &finder->node,
                                         &finder->memory->pairs_after[reply], finder->unwanted);
        if (replies->scores[i] == HOLDS) return true;
    }
    return false;
}

static bool has_searched_reply(Finder *finder) {
    const Candidates *replies = &finder->choice.replies;
    for (int i = 0; i < replies->count; i++) {
        Node *node = try_reply(finder, i);
        if (replies->scores[i] == -FAILS) break;
        Pairs pairs = finder->memory->pairs_after[replies->cells[i]];
        const int danger =
            node_assess(finder->defence, node, &pairs, THOROUGH_STEPS, finder->unwanted);
        if (danger == HOLDS ||
            (danger != FAILS && node_holds_by_search(finder->defence, node, &pairs)))
            return true;
    }
    return false;
}

bool reply_find(const Defence *defence, ReplyMemory *memory, int move, Bits unwanted,
                Cover *cover) {
    Finder finder; // too large to clear
    finder.defence = defence;
    finder.memory = memory;
    finder.unwanted = unwanted;
    if (!list_replies(memory->node, move, &finder.choice)) return false;
    *cover = finder.choice.cover;
    if (finder.choice.needs.count == 0) return true;
    const bool is_found = has_known_reply(&finder) || has_paired_reply(&finder) ||
                          has_reply_on_closer_look(&finder) || has_searched_reply(&finder);
    if (is_found) *cover = finder.node.cover;
    return is_found;
}
