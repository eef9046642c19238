// The game page: what its keys do, and which notices it shows.
#include "client/screen/pages/pages.h"

// Where only a part of the board may be played, the cursor follows the play there.
static void keep_cursor_playable(Play *play, const Board *board) {
    uint8_t legal[MAX_CELLS];
    const int count = variant_of(board->rules)->block_size ? board_legal_cells(board, legal) : 0;
    if (count > 0 && !memchr(legal, play->cursor, (size_t)count)) play->cursor = legal[count / 2];
}

void game_notice(Screen *screen, NoticeKind kind, const char *text) {
    Play *play = &screen->play;
    const GameState *game = &screen->model->game;
    const int n = game->board.rules.n;
    if (kind == NOTICE_STARTED || play->cursor == NO_CELL || play->cursor >= n * n)
        play->cursor = n / 2 * n + n / 2;
    if (kind == NOTICE_LISTED) return;
    if (kind == NOTICE_OFFERED) kind = NOTICE_NEWS;
    if (kind == NOTICE_MOVED || kind == NOTICE_CAUGHT_UP || kind == NOTICE_STARTED)
        keep_cursor_playable(play, &game->board);
    if (kind == NOTICE_STARTED && (game->round == 1 || game->tournament[0]) &&
        opponent_is_person(game->terms.opponent))
        beep();
    if (kind == NOTICE_STARTED && screen->model->tournament[0]) play->shows_standings = false;
    if (kind == NOTICE_STARTED) screen->shows_help = false;
    // The next letter may answer this news, so it does not go on with earlier ones.
    if (kind == NOTICE_NEWS || kind == NOTICE_ENDED)
        memset(play->cursor_letters, 0, sizeof play->cursor_letters);
    if (kind == NOTICE_CHAT && play->is_muted) return;
    if (kind == NOTICE_REVIEWABLE || kind == NOTICE_STARTED)
        play->is_reviewing = kind == NOTICE_REVIEWABLE;
    if (kind == NOTICE_REVIEWABLE) replay_open_review(screen);
    if (kind != NOTICE_CHAT && kind != NOTICE_SAID && kind != NOTICE_WAITING)
        screen->message.text[0] = '\0';
    // Close a question about the round that has ended, so that its answer cannot affect the next.
    const PromptKind asked = screen->prompt.kind;
    if ((kind == NOTICE_ENDED || screen->model->stage == STAGE_DONE) && asked >= PROMPT_MOVE &&
        asked <= PROMPT_CLAIM)
        screen->prompt.kind = PROMPT_NONE;

    if (kind == NOTICE_STARTED && (asked == PROMPT_PLAY_ON || asked == PROMPT_LEAVE_TO_PLAY_ON))
        screen->prompt.kind = PROMPT_NONE;
    const bool is_covered = screen->shows_help || play->is_reviewing;
    const bool hides_feed =
        is_covered || (!screen_shows_standings(screen) &&
                       (!play->has_room_for_feed || game->phase == PHASE_WAITING));
    if (kind == NOTICE_FINISHED && screen->model->has_tournament_ended)
        text = "The tournament is over.";
    if (kind == NOTICE_REFUSED || kind == NOTICE_ANNOUNCED || (kind == NOTICE_CHAT && hides_feed) ||
        (is_covered && (kind == NOTICE_MOVED || kind == NOTICE_ENDED)) ||
        ((is_covered || screen->model->tournament[0]) && kind == NOTICE_NEWS && hides_feed))
        problem_describe(&screen->message, "%s", text);
    if (kind != NOTICE_REFUSED && kind != NOTICE_WAITING && kind != NOTICE_MOVED && *text)
        feed_add(&play->feed, kind == NOTICE_CHAT || kind == NOTICE_SAID, text);
    const char *explanation = variant_of(game->board.rules)->explanation;
    if (explanation && kind == NOTICE_STARTED && game->round == 1)
        feed_add(&play->feed, false, explanation);
}

static void play_at(Screen *screen, int row, int column) {
    const int n = screen->model->game.board.rules.n;
    if (row >= 0 && row < n && column >= 0 && column < n) screen->play.cursor = row * n + column;
    model_act(screen->model, ACTION_MOVE, row, column);
}

static bool has_chat(const Model *model) {
    return model_is_seated(model) && opponent_is_person(model->game.terms.opponent) &&
           model->game.phase != PHASE_WAITING;
}

static bool would_resign(const Model *model) {
    return has_chat(model) && game_state_leaving_resigns(&model->game);
}

static void leave(Screen *screen, PromptKind asked) {
    const bool is_to_menu = asked == PROMPT_MENU || asked == PROMPT_RESIGN_TO_MENU;
    // A round may have begun while the prompt was open, so warn that leaving now resigns it.
    if ((asked == PROMPT_MENU || asked == PROMPT_QUIT) && would_resign(screen->model)) {
        prompt_open(&screen->prompt, is_to_menu ? PROMPT_RESIGN_TO_MENU : PROMPT_RESIGN_AND_QUIT,
                    "");
        return;
    }
    screen->app->starts_over = is_to_menu;
    app_quit(screen->app, true);
}

static void ask_to_leave(Screen *screen, PromptKind question, const char *typed) {
    screen->play.way_out = question;
    prompt_open(&screen->prompt, question, typed);
    const Model *model = screen->model;
    // If leaving would end a series, the default answer is no.
    screen->prompt.is_yes = !model_is_seated(model) || model->game.phase == PHASE_WAITING;
}

// Between rounds nothing is at stake, so there is no question. A friend's held game is kept.
static void start_leaving(Screen *screen, PromptKind question, const char *typed) {
    const Model *model = screen->model;
    if (model->stage == STAGE_DONE || (model->game.phase == PHASE_OVER && !model->tournament[0])) {
        screen->app->starts_over = question == PROMPT_MENU;
        app_quit(screen->app, !has_chat(model) || !model_may_adjourn(model));
        return;
    }
    ask_to_leave(screen, question, typed);
    if (model_may_adjourn(screen->model)) prompt_open(&screen->prompt, PROMPT_LATER, typed);
}

static void answer_later(Screen *screen, PromptResult result) {
    const PromptKind way_out = screen->play.way_out;
    if (result == PROMPT_REFUSED) ask_to_leave(screen, way_out, "");
    if (result != PROMPT_ANSWERED) return;
    screen->app->starts_over = way_out == PROMPT_MENU || way_out == PROMPT_RESIGN_TO_MENU;
    app_quit(screen->app, false);
}

static void keep_as_draft(Screen *screen, const char *text) {
    if (!has_chat(screen->model) || text_count_characters(text) < 2) return;
    buffer_printf(screen_text(screen), "%s ", text); // so that more can be typed after it
    text_copy(screen->play.draft, sizeof screen->play.draft, buffer_text(&screen->text));
    problem_describe(&screen->message, "That was not sent. Press c to say it.");
}

// UNDO both asks for a takeback and grants one, so send it only if their offer has not changed.
static void take_back(Screen *screen) {
    if (game_state_has_offer(&screen->model->game, OFFER_UNDO, false) ==
        screen->play.was_asked_for_undo)
        model_act(screen->model, ACTION_UNDO, 0, 0);
    else
        problem_describe(&screen->message, "Their offer has changed, so nothing was done.");
}

// The offer may have been withdrawn or replaced while its question was open.
static void answer_offer(Screen *screen, PromptKind kind, bool is_yes) {
    Model *model = screen->model;
    const Offer offer = kind == PROMPT_DRAW_OFFERED ? OFFER_DRAW : OFFER_UNDO;
    const bool is_own = kind == PROMPT_WITHDRAW_OFFER;
    if (is_own && !is_yes) return;
    if (model->game.offer == OFFER_NONE ||
        !game_state_has_offer(&model->game, is_own ? model->game.offer : offer, is_own))
        problem_describe(&screen->message, "The offer has changed, so nothing was done.");
    else if (is_yes && !is_own)
        model_act(model, offer == OFFER_DRAW ? ACTION_DRAW : ACTION_UNDO, 0, 0);
    else
        model_act(model, ACTION_DECLINE, 0, 0);
}

static void answer(Screen *screen, PromptKind kind, PromptResult result, char *text) {
    int row = 0;
    int column = 0;
    text = text_trim(text);
    if (kind == PROMPT_STRAY) keep_as_draft(screen, text);
    if (kind == PROMPT_LATER) answer_later(screen, result);
    if ((kind == PROMPT_DRAW_OFFERED || kind == PROMPT_UNDO_OFFERED ||
         kind == PROMPT_WITHDRAW_OFFER) &&
        result != PROMPT_CANCELLED)
        answer_offer(screen, kind, result == PROMPT_ANSWERED);
    if (result != PROMPT_ANSWERED) return;
    if (kind == PROMPT_UNDO) take_back(screen);
    if (kind == PROMPT_CLAIM) model_act(screen->model, ACTION_CLAIM, 0, 0);
    if (kind == PROMPT_MUTE) {
        screen->play.is_muted = true;
        feed_add(&screen->play.feed, false, "Their chat is hidden. Press s to show it again.");
    }
    if (kind == PROMPT_RESIGN) model_act(screen->model, ACTION_RESIGN, 0, 0);
    if (kind == PROMPT_DRAW) model_act(screen->model, ACTION_DRAW, 0, 0);
    if (kind == PROMPT_QUIT || kind == PROMPT_MENU || kind == PROMPT_RESIGN_AND_QUIT ||
        kind == PROMPT_RESIGN_TO_MENU)
        leave(screen, kind);
    if (kind == PROMPT_CHAT && *text) model_say(screen->model, text);
    if (kind != PROMPT_MOVE) return;
    if (scan_move(text, &row, &column))
        play_at(screen, row, column);
    else
        problem_describe(&screen->message, "A move is row,column, as in 0,2.");
}

// Between rounds no answer can cost one, so y and n answer at once. For any other offer they only
// open the question, with that answer selected. Returns false if nothing is being asked.
static bool press_yes_or_no(Screen *screen, Press press) {
    Model *model = screen->model;
    const GameState *game = &model->game;
    const bool is_yes = press.character == 'y';
    if (game->phase == PHASE_OVER && !model->tournament[0]) {
        if (is_yes)
            model_act(model, ACTION_AGAIN, 0, 0);
        else
            model_leave(model);
    } else if (game_state_has_offer(game, OFFER_DRAW, false) ||
               game_state_has_offer(game, OFFER_UNDO, false)) {
        prompt_open(&screen->prompt,
                    game->offer == OFFER_DRAW ? PROMPT_DRAW_OFFERED : PROMPT_UNDO_OFFERED, "");
        prompt_press(&screen->prompt, press, &screen->message);
    } else if (!is_yes && game->offer != OFFER_NONE) {
        prompt_open(&screen->prompt, PROMPT_WITHDRAW_OFFER, "n");
    } else {
        return false;
    }
    return true;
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
    } else if ((letter == 'u' || letter == 'w') && game->phase == PHASE_PLAYING) {
        screen->play.was_asked_for_undo = game_state_has_offer(game, OFFER_UNDO, false);
        prompt_open(&screen->prompt, letter == 'u' ? PROMPT_UNDO : PROMPT_CLAIM, typed);
    } else if (letter == 's' && screen->play.is_muted) {
        screen->play.is_muted = false;
        feed_add(&screen->play.feed, false, "Their chat is shown again.");
    } else if (letter == 's' && has_chat(model)) {
        prompt_open(&screen->prompt, PROMPT_MUTE, typed);
    } else if (letter == 'a' && game->phase == PHASE_OVER && !model->tournament[0]) {
        model_act(model, ACTION_AGAIN, 0, 0);
    } else if (letter == 'i' && game->terms.opponent == VS_COMPUTER) {
        if (game_state_is_your_turn(game)) model_ask_hint(model);
    } else {
        if (letter == 'i')
            problem_describe(&screen->message, "Hints are for games against the computer.");
        return false;
    }
    return true;
}

static bool press_as_player(Screen *screen, Press press) {
    Play *play = &screen->play;
    const int n = screen->model->game.board.rules.n;
    const int row = (play->cursor / n + n + press_step(press, PRESS_UP, PRESS_DOWN)) % n;
    const int column = (play->cursor % n + n + press_step(press, PRESS_LEFT, PRESS_RIGHT)) % n;
    const int clicked =
        press.kind == PRESS_CLICK
            ? board_cell_at(play->grid, screen->model->game.board.rules, press.y, press.x)
            : NO_CELL;
    play->cursor = row * n + column;
    if (press.kind == PRESS_ENTER) play_at(screen, row, column);
    if (clicked != NO_CELL) play_at(screen, clicked / n, clicked % n);
    if (press.character == 'y' || press.character == 'n') return press_yes_or_no(screen, press);
    return !press_is_text(press) || press_letter(screen, press.character);
}

static bool press_while_waiting(Screen *screen, Press typed) {
    screen->play.waiting_focus += press_step(typed, PRESS_UP, PRESS_DOWN);
    if (typed.kind == PRESS_ENTER && screen->play.waiting_code[0])
        model_join_instead(screen->model, screen->play.waiting_code);
    return !press_is_text(typed);
}

// The letters h, j, k and l move the cursor, but they may also be the start of a word. So after
// them, another letter goes on with the word unless there was a pause, and Enter or Space only
// proposes the move, however late it comes. Returns true if it has dealt with the key.
static bool press_after_cursor_letters(Screen *screen, Press typed) {
    Play *play = &screen->play;
    char letters[sizeof play->cursor_letters];
    const Press press = press_as_command(typed);
    const size_t length = strlen(play->cursor_letters);
    if (!model_is_seated(screen->model) || screen->model->game.phase == PHASE_WAITING) return false;
    if (press_is_text(typed) && !press_is_text(press) && press.kind != PRESS_ENTER) {
        if (length + 1 < sizeof letters) play->cursor_letters[length] = (char)typed.character;
        return false;
    }
    memcpy(letters, play->cursor_letters, sizeof letters);
    memset(play->cursor_letters, 0, sizeof letters);
    if (length > 0 && press.kind == PRESS_ENTER) {
        const int n = screen->model->game.board.rules.n;
        buffer_printf(screen_text(screen), "%d,%d", play->cursor / n, play->cursor % n);
        prompt_open(&screen->prompt, PROMPT_MOVE, buffer_text(&screen->text));
    } else if (length > 0 && press_is_text(typed) && !screen->has_paused) {
        screen_start_stray_text(screen, letters, typed);
    }
    return screen->prompt.kind != PROMPT_NONE;
}

static bool press_key(Screen *screen, Press typed) {
    Model *model = screen->model;
    const Press press = press_as_command(typed);
    const bool resigns = would_resign(model);
    if (press_after_cursor_letters(screen, typed)) return true;
    if (press.kind == PRESS_PAGE_UP || press.kind == PRESS_PAGE_DOWN)
        feed_scroll(&screen->play.feed, press.kind == PRESS_PAGE_UP);
    else if (press.character == 'q')
        start_leaving(screen, resigns ? PROMPT_RESIGN_AND_QUIT : PROMPT_QUIT, "q");
    else if (press.character == 'm')
        start_leaving(screen, resigns ? PROMPT_RESIGN_TO_MENU : PROMPT_MENU, "m");
    else if (press.character == 'v' && (model->game.phase == PHASE_OVER || model->game.round > 1))
        model_ask_rounds(model);
    else if (press.character == 'v' && model->game.phase == PHASE_PLAYING)
        problem_describe(&screen->message, "There is no finished round to review yet.");
    else if (press.character == 't' && model->game.tournament[0] && model->stage == STAGE_IN_GAME)
        screen->play.shows_standings = true;
    else if (press.character == 'e' && model->is_absent)
        model_enter_again(model);
    else if ((press.character == 'n' || press.character == 'p') && !model_is_player(model))
        model_watch_neighbour(model, press.character == 'n');
    else if (model_is_seated(model) && model->game.phase != PHASE_WAITING)
        return press_as_player(screen, press);
    else if (model_waits_for_stranger(model))
        return press_while_waiting(screen, typed);
    else
        return false;
    return true;
}

// A pasted move starts as stray text. Once all of it has come, Enter can play it.
static int64_t update(Screen *screen) {
    Prompt *prompt = &screen->prompt;
    int row = 0;
    int column = 0;
    if (prompt->kind == PROMPT_STRAY && scan_move(prompt->field.text, &row, &column))
        prompt->kind = PROMPT_MOVE;
    if (model_needs_refresh(screen->model, model_waits_for_stranger(screen->model) ? "lobby" : ""))
        model_ask_list(screen->model);
    return game_next_tick_ms(screen);
}

const Page game_page = {.help = "Arrows, hjkl  move the cursor\n"
                                "Enter, Space  play there, or click\n"
                                "1,2 Enter     play row 1, column 2\n"
                                "d draw        u take back\n"
                                "y, n  answer an offer, or withdraw it\n"
                                "r resign      w claim, if they left\n"
                                "y again       v review past rounds\n"
                                "c chat        s mute    PgUp scroll\n"
                                "i hint, >?<   t standings, withdraw\n"
                                "n, p  next, previous game to watch\n"
                                "m start page  q quit\n"
                                "Ctrl-C        leave at once; may resign\n"
                                "( ) last move   * line, or legal cell",
                        .press = press_key,
                        .answer = answer,
                        .update = update,
                        .paint = game_paint};
