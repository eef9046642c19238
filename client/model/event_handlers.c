#include "client/model/internal.h"

bool fail_unless_valid(Model *model, bool was_read) {
    if (!was_read)
        notice_tell(model, NOTICE_FAILED, "The server described a game that makes no sense.");
    return was_read;
}

static void tell_result(Model *model) {
    narrate_result(notice_start(model), &model->game);
    notice_send(model, NOTICE_ENDED);
    people_request_rivalry(model);
}

static void tell_offer(Model *model) {
    const GameState *game = &model->game;
    if (game_state_has_offer(game, game->offer, true)) return;
    notice_tell(model, NOTICE_OFFERED, "%s %s.", game->sides[game->offer_by].name,
                game->offer == OFFER_DRAW   ? "offers a draw"
                : game->offer == OFFER_UNDO ? "asks for a takeback"
                                            : "wants to play again");
}

void tell_game(Model *model, NoticeKind kind) {
    const GameState *game = &model->game;
    model->hint = NO_CELL;
    if (game->phase == PHASE_WAITING) {
        notice_tell(model, NOTICE_WAITING, "%s", model_waiting_text(model));
        return;
    }
    narrate_round(notice_start(model), game);
    notice_send(model, kind);
    if (game->phase == PHASE_OVER)
        tell_result(model);
    else
        people_request_rivalry(model);
    if (game->offer != OFFER_NONE) tell_offer(model);
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        if (game->sides[mark].is_away)
            notice_tell(model, NOTICE_NEWS, "%s is not connected.", game->sides[mark].name);
}

void handle_move(Model *model, const Message *message) {
    const GameState *game = &model->game;
    if (!fail_unless_valid(model, game_state_read_move(&model->game, message, model->now_ms)))
        return;
    model->hint = NO_CELL;
    const Mark mark = (Mark)game->board.cells[game->board.last_cell];
    Buffer *text = notice_start(model);
    if (!game_state_is_yours(game, mark))
        buffer_printf(text, "%s plays %s.", game->sides[mark].name, message_text(message, "at"));
    notice_send(model, NOTICE_MOVED);
}

// Offers or accepts a draw once nobody can win, as filling a large board would only be a chore.
void offer_draw_if_unwinnable(Model *model) {
    const GameState *game = &model->game;
    if (!model->is_full_screen || !model_is_seated(model) || !game->is_dead ||
        game->board.rules.n == MIN_SIZE || game->phase != PHASE_PLAYING ||
        model->action.kind != ACTION_NONE ||
        (model->auto_drawn_round == game->round &&
         !game_state_has_offer(game, OFFER_DRAW, false)) ||
        game_state_has_offer(game, OFFER_DRAW, true))
        return;
    model->auto_drawn_round = game->round;
    model_act(model, ACTION_DRAW, 0, 0);
}

static void handle_bye(Model *model, const char *reason) {
    if (strcmp(reason, "replaced") == 0)
        notice_tell(model, NOTICE_FAILED, "Another client has taken over this seat.");
    else if (strcmp(reason, "kicked") == 0 || strcmp(reason, "banned") == 0) {
        const bool resigns = model_is_player(model) && game_state_leaving_resigns(&model->game);
        model->token[0] = '\0';
        notice_tell(model, NOTICE_FAILED, "The server's operator has %s you.%s", reason,
                    resigns ? " Your round counts as resigned." : "");
    } else if (strcmp(reason, "shutdown") == 0)
        problem_describe(&model->parting, "the server is shutting down");
    else if (strcmp(reason, "full") == 0)
        problem_describe(&model->parting, "the server is full");
    else
        problem_describe(&model->parting, "the server closed it: %.32s", reason);
}

static void handle_away(Model *model, const Message *event, Side *side, const char *name) {
    const int64_t grace_s = smaller(message_number(event, "grace"), INT32_MAX);
    side->is_away = true;
    side->held_until_ms = model->now_ms + grace_s * 1000;
    notice_tell(model, NOTICE_NEWS, "%s %s. The seat is held for %s.", name,
                message_has(event, "adjourned") ? "will finish later" : "lost the connection",
                phrase_duration(grace_s).text);
}

// A message sent while we fetch the chat history arrives as both SAY and SAID. Show it only once.
static void handle_chat(Model *model, const Message *event) {
    const bool is_live = strcmp(event->word, "SAY") == 0;
    const int64_t seq = message_number(event, "seq");
    if (is_live ? model_awaits(model, ASKED_CHAT) : seq <= model->chat_seq) return;
    model->chat_seq = larger(model->chat_seq, seq);
    notice_tell(model, NOTICE_CHAT, "<%s> %s", message_text(event, "name"),
                message_text(event, "text"));
}

// On the full screen, someone who watches a tournament may go on to another of its games.
static void handle_left(Model *model, const Message *event, const char *name) {
    GameState *game = &model->game;
    game_state_read_score(game, event);
    if (game->tournament[0] && model->is_full_screen) {
        game->turn = MARK_NONE;
        notice_tell(model, NOTICE_NEWS, "This pairing is over. Press n for another.");
        return;
    }
    if (game->tournament[0])
        buffer_add_text(notice_start(model), "The pairing is over.");
    else if (message_field_is(event, "mark", "none"))
        buffer_add_text(notice_start(model), "The game has been closed.");
    else
        buffer_printf(notice_start(model), "%s has left.", name);
    notice_finish(model);
}

static void handle_game_event(Model *model, const Message *event) {
    GameState *game = &model->game;
    const Mark mark = (Mark)message_choice(event, "mark", mark_words);
    const char *name = mark == MARK_NONE ? "The other player" : game->sides[mark].name;
    if (strcmp(event->word, "START") == 0) {
        if (fail_unless_valid(model, game_state_read_snapshot(game, event, model->now_ms)))
            tell_game(model, NOTICE_STARTED);
    } else if (strcmp(event->word, "MOVE") == 0) {
        handle_move(model, event);
    } else if (strcmp(event->word, "END") == 0) {
        if (fail_unless_valid(model, game_state_read_end(game, event, model->now_ms)))
            tell_result(model);
    } else if (strcmp(event->word, "OFFER") == 0) {
        game->offer = (Offer)message_choice(event, "kind", offer_words);
        game->offer_by = mark;
        if (game->offer != OFFER_NONE) tell_offer(model);
    } else if (strcmp(event->word, "DECLINED") == 0) {
        game->offer = OFFER_NONE;
        notice_tell(model, NOTICE_NEWS, "%s declines the draw.", name);
    } else if (strcmp(event->word, "CANCELLED") == 0) {
        game->offer = OFFER_NONE;
        notice_tell(model, NOTICE_NEWS, "%s %s the offer.", name,
                    mark == game->offer_by ? "withdraws" : "declines");
    } else if (strcmp(event->word, "UNDONE") == 0) {
        model->hint = NO_CELL;
        if (fail_unless_valid(model, game_state_read_snapshot(game, event, model->now_ms)))
            notice_tell(model, NOTICE_CAUGHT_UP, "A move was taken back.");
    } else if (strcmp(event->word, "RENAMED") == 0) {
        notice_tell(model, NOTICE_NEWS, "%s is now called %s.", name, message_text(event, "name"));
        text_copy(game->sides[mark].name, sizeof game->sides[mark].name,
                  message_text(event, "name"));
    } else if (strcmp(event->word, "AWAY") == 0) {
        handle_away(model, event, &game->sides[mark], name);
    } else if (strcmp(event->word, "BACK") == 0) {
        game->sides[mark].is_away = false;
        notice_tell(model, NOTICE_NEWS, "%s is back.", name);
    } else if (strcmp(event->word, "SAY") == 0 || strcmp(event->word, "SAID") == 0) {
        handle_chat(model, event);
    } else if (strcmp(event->word, "LEFT") == 0) {
        handle_left(model, event, name);
    }
}

static void handle_table_row(Model *model, const Message *row) {
    if (model->awaited_count > 0 && model->awaited[0] == ASKED_TABLE)
        table_read_row(&model->table, row, model->identity.id, model->now_ms);
}

void handle_event(Model *model, const Message *event) {
    if (strcmp(event->word, "BYE") == 0)
        handle_bye(model, message_text(event, "reason"));
    else if (strcmp(event->word, "CHANGED") == 0)
        model->has_news = true;
    else if (strcmp(event->word, "CHALLENGED") == 0 || strcmp(event->word, "REFUSED") == 0)
        people_handle_challenge(model, event);
    else if (strcmp(event->word, "ANNOUNCE") == 0)
        notice_tell(model, NOTICE_ANNOUNCED, "From the operator: %s", message_text(event, "text"));
    else if ((model->awaited_count > 0 && model->awaited[0] == ASKED_MORE_LIST &&
              (strcmp(event->word, "SERIES") == 0 || strcmp(event->word, "TOURNAMENT") == 0)) ||
             word_find((const char *const[]){"GAME", "PAIRING", "PERSON", NULL}, event->word) !=
                 NO_WORD)
        game_list_read_row(&model->list, event);
    else if (strcmp(event->word, "JUDGED") == 0)
        message_judgement(event, &model->review);
    else if (strcmp(event->word, "ROUND") == 0)
        replay_read_row(&model->replay, event);
    else if (word_find((const char *const[]){"SERIES", "RATING", "RANK", "STANDING", NULL},
                       event->word) != NO_WORD)
        handle_table_row(model, event);
    else if (model->stage != STAGE_LOBBY && !tournament_handle_event(model, event) &&
             strcmp(message_text(event, "game"), model->game.code) == 0)
        handle_game_event(model, event);
}
