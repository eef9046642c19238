#include "client/model/internal.h"

Buffer *notice_start(Model *model) {
    buffer_clear(&model->sentence);
    return &model->sentence;
}

// A game that the client has left must not seem to go on, with a turn and a running clock.
static void end_session(Model *model) {
    GameState *game = &model->game;
    model->stage = STAGE_DONE;
    if (game->turn == MARK_NONE) return;
    game->sides[game->turn].clock_ms = game_state_time_left_ms(game, game->turn, model->now_ms);
    game->turn = MARK_NONE;
}

void notice_send(Model *model, NoticeKind kind) {
    if (kind == NOTICE_FINISHED || kind == NOTICE_FAILED) end_session(model);
    model->notify(model->context, kind, buffer_text(&model->sentence));
}

void notice_tell(Model *model, NoticeKind kind, const char *format, ...) {
    BUFFER_FORMAT(notice_start(model), format);
    notice_send(model, kind);
}

void notice_chat_outcome(Model *model, const char *failure) {
    Buffer *messages = &model->unconfirmed_chat;
    const char *text = buffer_text(messages);
    if (!model->is_full_screen && failure)
        notice_tell(model, NOTICE_REFUSED, "%s", failure);
    else if (failure)
        notice_tell(model, NOTICE_REFUSED, "%s Your message was: %s", failure, text);
    else if (model->is_full_screen)
        notice_tell(model, NOTICE_SAID, "<you> %s", text);
    if (messages->length > 0) buffer_consume(messages, strlen(text) + 1);
}

void notice_finish(Model *model) {
    Buffer *text = &model->sentence;
    if (model->has_tournament_ended) {
        buffer_printf(text, "%sThe tournament is over. --standings %s prints its table.",
                      text->length > 0 ? "\n" : "", model->tournament);
    } else if (model->tournament[0]) {
        buffer_printf(text,
                      "%sYou are still entered. Come back soon with --enter %s, or you forfeit.",
                      text->length > 0 ? "\n" : "", model->tournament);
    } else if (model->game.phase != PHASE_WAITING && model->choice.kind != CHOICE_REPLAY) {
        buffer_add_text(text, text->length > 0 ? "\nFinal score: " : "Final score: ");
        narrate_score(text, &model->game);
    }
    // An entrant stays entered, so --resume must still find the tournament.
    if (!model->tournament[0] || model->has_tournament_ended) model->token[0] = '\0';
    notice_send(model, NOTICE_FINISHED);
}
