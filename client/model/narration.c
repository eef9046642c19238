#include "client/model/narration.h"

void narrate_round(Buffer *out, const GameState *game) {
    buffer_printf(out, "Round %u: %s is X and %s, %s is O. ", game->round, game->sides[MARK_X].name,
                  game->moves.count == 0 ? "starts" : "started", game->sides[MARK_O].name);
    rules_describe_goal(out, game->terms.rules);
    if (game->you == YOU_X || game->you == YOU_O)
        buffer_printf(out, " You are %s.", mark_words[game->you]);
}

void narrate_result(Buffer *out, const GameState *game) {
    phrase_result(out, &game->board, game->status, game->reason, game->fault,
                  game->sides[MARK_X].name, game->sides[MARK_O].name);
}

void narrate_score(Buffer *out, const GameState *game) {
    const Mark opener = game->round % 2 == 1 ? MARK_X : MARK_O;
    const Side *first = &game->sides[opener];
    const Side *second = &game->sides[mark_opponent(opener)];
    phrase_score(out, (const char *const[]){first->name, second->name},
                 (const uint32_t[]){first->wins, second->wins}, game->draws);
}

void narrate_terms(Buffer *out, const Settings *terms) {
    rules_describe(out, terms->rules);
    if (terms->clock.base_s > 0) buffer_printf(out, ", clock %d", terms->clock.base_s);
    if (terms->clock.increment_s > 0) buffer_printf(out, "+%d", terms->clock.increment_s);
    if (terms->is_rated) buffer_add_text(out, ", rated");
}

void narrate_terms_in(Buffer *out, const Message *message) {
    Settings terms;
    message_settings(message, &terms);
    narrate_terms(out, &terms);
}

void narrate_ratings(Buffer *out, const GameState *game) {
    if (!game->sides[MARK_X].has_rating || !game->sides[MARK_O].has_rating) return;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        const Side *side = &game->sides[mark];
        buffer_printf(out, "%s%s is rated %d", mark == MARK_X ? "" : "\n", side->name,
                      side->rating);
        if (side->rating_change) buffer_printf(out, " (%+d)", side->rating_change);
    }
}

void narrate_clock(Buffer *out, int64_t left_ms) {
    const long long seconds = (left_ms + 999) / 1000;
    if (seconds >= 3600)
        buffer_printf(out, "%lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60, seconds % 60);
    else
        buffer_printf(out, "%lld:%02lld", seconds / 60, seconds % 60);
}

void narrate_tournament(Buffer *out, const Message *reply) {
    const char *phase = message_text(reply, "phase");
    const char *title = message_text(reply, "title");
    buffer_printf(out, "%s, %s on ", *title ? title : message_text(reply, "tournament"),
                  strcmp(message_text(reply, "format"), "arena") == 0 ? "an arena"
                                                                      : "a round robin");
    narrate_terms_in(out, reply);
    buffer_add_text(out, strcmp(phase, "open") == 0   ? ", not yet begun"
                         : strcmp(phase, "done") == 0 ? ", finished"
                                                      : ", running");
}
