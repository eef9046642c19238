// The game page: what keys do, and what is kept of the news.
#include "client/screen/board_paint.h"
#include "client/screen/state.h"
#include "common/util/scan.h"
#include "common/util/text.h"

static void add_to_feed(Feed *feed, bool is_chat, const char *text) {
    const size_t slot = feed->count++ % FEED_ENTRIES;
    feed->entries[slot].is_chat = is_chat;
    text_copy(feed->entries[slot].text, sizeof feed->entries[slot].text, text);
}

void play_notice(Screen *screen, NoticeKind kind, const char *text) {
    Play *play = &screen->play;
    const GameState *game = &screen->model->game;
    const int n = game->board->n;
    if (kind == NOTICE_STARTED || play->cursor == NO_CELL || play->cursor >= n * n)
        play->cursor = n / 2 * n + n / 2;
    if (kind == NOTICE_STARTED && game->round == 1 && opponent_is_person(game->opponent)) beep();
    if (kind != NOTICE_CHAT) screen->message.text[0] = '\0';
    // An answer must not land on a round that it was not asked about.
    const PromptKind asked = screen->prompt.kind;
    if (kind == NOTICE_ENDED &&
        (asked == PROMPT_RESIGN || asked == PROMPT_DRAW || asked == PROMPT_MOVE))
        screen->prompt.kind = PROMPT_NONE;

    if (kind == NOTICE_REFUSED)
        problem_describe(&screen->message, "%s", text);
    else if (kind != NOTICE_WAITING && kind != NOTICE_MOVED && *text)
        add_to_feed(&play->feed, kind == NOTICE_CHAT, text);
}

static void play_at(Screen *screen, int row, int column) {
    const int n = screen->model->game.board->n;
    if (row >= 0 && row < n && column >= 0 && column < n) screen->play.cursor = row * n + column;
    model_act(screen->model, ACTION_MOVE, row, column);
}

static bool has_chat(const Model *model) {
    return model_is_seated(model) && opponent_is_person(model->game.opponent) &&
           model->game.phase != PHASE_WAITING;
}

static bool would_resign(const Model *model) {
    return has_chat(model) && game_state_is_in_mid_round(&model->game);
}

static void leave(Screen *screen, PromptKind asked) {
    const bool is_to_menu = asked == PROMPT_MENU || asked == PROMPT_RESIGN_TO_MENU;
    // A round may have begun while the milder question was open.
    if ((asked == PROMPT_MENU || asked == PROMPT_QUIT) && would_resign(screen->model)) {
        prompt_open(&screen->prompt, is_to_menu ? PROMPT_RESIGN_TO_MENU : PROMPT_RESIGN_AND_QUIT,
                    "");
        return;
    }
    screen->app->starts_over = is_to_menu;
    app_quit(screen->app);
}

static void ask_to_leave(Screen *screen, PromptKind question, const char *typed) {
    prompt_open(&screen->prompt, question, typed);
    if (has_chat(screen->model)) screen->prompt.is_yes = false; // it would end a friend's series
}

static void keep_as_draft(Screen *screen, const char *text) {
    if (!has_chat(screen->model) || text_count_characters(text) < 2) return;
    text_copy(screen->play.draft, sizeof screen->play.draft, text);
    problem_describe(&screen->message, "That was not sent. Press c to say it.");
}

void play_answer(Screen *screen, PromptKind kind, PromptResult result, char *text) {
    int row = 0;
    int column = 0;
    text = text_trim(text);
    if (kind == PROMPT_STRAY) keep_as_draft(screen, text);
    if (result != PROMPT_ANSWERED) return;
    if (kind == PROMPT_RESIGN) model_act(screen->model, ACTION_RESIGN, 0, 0);
    if (kind == PROMPT_DRAW) model_act(screen->model, ACTION_DRAW, 0, 0);
    if (kind == PROMPT_QUIT || kind == PROMPT_MENU || kind == PROMPT_RESIGN_AND_QUIT ||
        kind == PROMPT_RESIGN_TO_MENU)
        leave(screen, kind);
    if (kind == PROMPT_CHAT && *text && model_say(screen->model, text)) {
        buffer_printf(screen_text(screen), "<you> %s", text);
        add_to_feed(&screen->play.feed, true, buffer_text(&screen->text));
    }
    if (kind != PROMPT_MOVE) return;
    if (scan_move(text, &row, &column))
        play_at(screen, row, column);
    else
        problem_describe(&screen->message, "A move is row,column, as in 0,2.");
}

static bool press_in_replay(Model *model, Press press) {
    History *history = &model->history;
    if (press.kind == PRESS_UP)
        history_show_round(history, &model->game, history->index - (history->shown_moves == 0));
    if (press.kind == PRESS_DOWN) history_show_round(history, &model->game, history->index + 1);
    if (press.kind == PRESS_LEFT || press.kind == PRESS_RIGHT || press.kind == PRESS_ENTER)
        history_step(history, &model->game, press.kind != PRESS_LEFT);
    return !press_is_text(press);
}

static bool press_letter(Screen *screen, int32_t letter) {
    Model *model = screen->model;
    const GameState *game = &model->game;
    const char typed[] = {(char)letter, '\0'};
    if (letter >= '0' && letter <= '9') {
        prompt_open(&screen->prompt, PROMPT_MOVE, typed);
    } else if ((letter == 'r' || letter == 'd') && game->phase == PHASE_PLAYING) {
        prompt_open(&screen->prompt, letter == 'r' ? PROMPT_RESIGN : PROMPT_DRAW, typed);
    } else if (letter == 'c' && has_chat(model)) {
        prompt_open(&screen->prompt, PROMPT_CHAT, screen->play.draft);
        screen->play.draft[0] = '\0';
    } else if (letter == 'a' && game->phase == PHASE_OVER) {
        model_act(model, ACTION_AGAIN, 0, 0);
    } else if (letter == 'i' && game->opponent == VS_COMPUTER) {
        if (game_state_is_your_turn(game)) model_ask_hint(model);
    } else {
        return false;
    }
    return true;
}

static bool press_as_player(Screen *screen, Press press) {
    Play *play = &screen->play;
    const int n = screen->model->game.board->n;
    const int row =
        (play->cursor / n + n + (press.kind == PRESS_DOWN) - (press.kind == PRESS_UP)) % n;
    const int column =
        (play->cursor % n + n + (press.kind == PRESS_RIGHT) - (press.kind == PRESS_LEFT)) % n;
    const int clicked =
        press.kind == PRESS_CLICK ? board_cell_at(play->grid, n, press.y, press.x) : NO_CELL;
    play->cursor = row * n + column;
    if (press.kind == PRESS_ENTER) play_at(screen, row, column);
    if (clicked != NO_CELL) play_at(screen, clicked / n, clicked % n);
    return !press_is_text(press) || press_letter(screen, press.character);
}

bool play_press(Screen *screen, Press typed) {
    Model *model = screen->model;
    const Press press = press_as_command(typed);
    const bool resigns = would_resign(model);
    if (screen->play.shows_help || press.character == '?')
        screen->play.shows_help = !screen->play.shows_help;
    else if (press.character == 'q')
        ask_to_leave(screen, resigns ? PROMPT_RESIGN_AND_QUIT : PROMPT_QUIT, "q");
    else if (press.character == 'm')
        ask_to_leave(screen, resigns ? PROMPT_RESIGN_TO_MENU : PROMPT_MENU, "m");
    else if (model->choice.kind == CHOICE_REPLAY)
        return press_in_replay(model, press);
    else if (model_is_seated(model) && model->game.phase != PHASE_WAITING)
        return press_as_player(screen, press);
    else
        return false;
    return true;
}
