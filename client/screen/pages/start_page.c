// The start page: choosing a game, and the questions that the choice leaves open.
#include "client/screen/pages/pages.h"

enum { HOLD_S = 7 * 86400 };

static const TimeControl clocks[] = {{0, 0}, {10, 1}, {30, 2}, {60, 2}, {300, 5}};

static Item item_of_flags(const Options *options) {
    const Mode mode = options->mode;
    if (mode == MODE_INVITE) return ITEM_INVITE;
    if (mode == MODE_JOIN || mode == MODE_ENTER) return ITEM_JOIN;
    if (mode == MODE_COMPUTER) return ITEM_COMPUTER;
    if (mode == MODE_WATCH) return ITEM_WATCH;
    if (mode == MODE_REPLAY && options->choice.key[0]) return ITEM_REPLAY;
    if (mode == MODE_PLAY && options->is_local) return ITEM_KEYBOARD;
    return mode == MODE_PLAY && options->choice.settings.rules.n ? ITEM_QUICK : NO_ITEM;
}

// Two terminals of one account are usually two people, so a name that is in use is not taken. It is
// claimed before that is checked, so that two clients which start together cannot both take it.
static void take_saved_name(Start *start) {
    char *name = start->choices.name;
    saved_name_read(name);
    saved_name_claim(name);
    if (!saved_name_is_in_use(name)) return;
    saved_name_claim("");
    text_copy(start->busy_name, sizeof start->busy_name, name);
    name[0] = '\0';
}

void start_offer_names(Screen *screen, bool takes_next) {
    enum { MOST_SHOWN = 4 };
    Start *start = &screen->start;
    LOCAL Buffer found = {0};
    Buffer *text = screen_text(screen);
    saved_names_not_in_use(&screen->app->server, &found);
    char(*names)[MAX_NAME_BYTES + 1] = (void *)found.data;
    const size_t count = found.length / sizeof *names;
    if (saved_name_is_in_use(start->busy_name))
        buffer_printf(text, "%s is playing in another terminal. Who is this? ", start->busy_name);
    for (size_t i = 0; i < count && i < MOST_SHOWN; i++)
        buffer_printf(text, "%s%s", i == 0 ? "Down picks a saved name: " : ", ", names[i]);
    if (count > 0) buffer_add_text(text, count > MOST_SHOWN ? ", ..." : ".");
    if (!screen->message.text[0]) problem_describe(&screen->message, "%s", buffer_text(text));
    if (takes_next && count > 0)
        prompt_open(&screen->prompt, PROMPT_NAME, names[start->names_offered++ % count]);
}

void start_init(Screen *screen) {
    Start *start = &screen->start;
    Settings *settings = &start->choices.settings;
    start->choices = screen->app->options.choice;
    start->under_way = item_of_flags(&screen->app->options);
    start->focus = (int)larger(start->under_way, 0);
    start->lacks_size = start->under_way != NO_ITEM && settings->rules.n == 0;
    if (start->under_way != ITEM_COMPUTER) settings->level = LEVEL_EASY;
    start->remembers_terms = start->under_way == NO_ITEM && !settings->rules.k &&
                             !settings->clock.base_s && !settings->is_rated;
    if (start->remembers_terms) saved_terms_read(settings);
    if (settings->rules.n == 0) settings->rules.n = (uint8_t)larger(settings->rules.k, MIN_SIZE);
    if (!start->choices.name[0] && !screen->app->name[0]) take_saved_name(start);
    if (!start->choices.name[0])
        text_copy(start->choices.name, sizeof start->choices.name, screen->app->name);
    if (start->choices.name[0] && screen->model->stage == STAGE_LOBBY)
        app_use_name(screen->app, start->choices.name);
}

static bool takes_code(Item item) {
    return item == ITEM_JOIN || item == ITEM_WATCH || item == ITEM_REPLAY;
}

static PromptKind next_question(const Start *start) {
    const Item item = start->under_way;
    if (takes_code(item) && !start->choices.key[0]) return PROMPT_CODE;
    if (!takes_code(item) && start->lacks_size) return PROMPT_SIZE;
    const ChoiceKind kind = takes_code(item) ? start->choices.kind : CHOICE_NEW;
    if (kind != CHOICE_WATCH && kind != CHOICE_REPLAY && !start->choices.name[0])
        return PROMPT_NAME;
    return item == ITEM_KEYBOARD && !start->choices.other_name[0] ? PROMPT_OTHER_NAME : PROMPT_NONE;
}

static void enter(Screen *screen, Item item) {
    GameChoice choice = screen->start.choices;
    if (!takes_code(item)) choice.kind = CHOICE_NEW;
    if (choice.kind == CHOICE_RESUME) text_copy(choice.code, sizeof choice.code, choice.key);
    screen->start.choices.settings.invitee = 0; // --challenge holds for one game
    screen->start.choices.invitee[0] = '\0';
    choice.settings.opponent = item == ITEM_INVITE     ? VS_FRIEND
                               : item == ITEM_COMPUTER ? VS_COMPUTER
                               : item == ITEM_KEYBOARD ? VS_SELF
                                                       : VS_ANYONE;
    screen->start.choices.key[0] = '\0';
    Settings *settings = &choice.settings;
    if (choice.name[0]) saved_name_write(choice.name);
    screen->start.choices.opening.count = 0;
    if (choice.kind == CHOICE_NEW && screen->start.remembers_terms) saved_terms_write(settings);
    settings->is_rated = settings->is_rated && opponent_is_person(settings->opponent);
    if ((item == ITEM_INVITE || item == ITEM_COMPUTER) && !settings->clock.base_s &&
        !settings->is_rated)
        settings->hold_s = HOLD_S;
    const bool is_offline =
        item == ITEM_KEYBOARD || (item == ITEM_COMPUTER && !screen->model->is_online);
    if (!is_offline || app_go_local(screen->app)) app_enter(screen->app, &choice);
}

void start_challenge(Screen *screen, const Settings *terms) {
    GameChoice choice = {
        .settings = {.rules = terms->rules,
                     .opponent = VS_FRIEND,
                     .clock = terms->clock,
                     .is_rated = terms->is_rated,
                     .invitee = terms->invitee,
                     .hold_s = terms->clock.base_s || terms->is_rated ? 0 : HOLD_S}};
    model_enter(screen->model, &choice);
}

static void advance_choice(Screen *screen) {
    Start *start = &screen->start;
    const Model *model = screen->model;
    // Changing the name opens a new connection. Wait for that, rather than act as if offline.
    const bool is_reconnecting =
        model->was_ever_online && !model->is_online && model->give_up_ms == NEVER;
    const bool knows_of_server =
        (model->was_ever_online && !is_reconnecting) || start->is_unreachable;
    if (screen->prompt.kind != PROMPT_NONE || model->stage != STAGE_LOBBY) return;
    if (model->is_online && saved_seat_exists(&screen->app->seat)) {
        prompt_open(&screen->prompt, PROMPT_SEAT, "");
        problem_describe(&screen->message, "You were cut off from game %s.",
                         screen->app->seat.record.code);
        return;
    }
    if (start->under_way == NO_ITEM || (!knows_of_server && start->under_way != ITEM_KEYBOARD))
        return;
    const Item item = start->under_way;
    if (item_needs_server(item) && !model->is_online) {
        if (!screen->message.text[0])
            problem_describe(&screen->message,
                             "That needs a server. The computer, and two at one keyboard, do not.");
        start->under_way = NO_ITEM;
    } else if (item >= ITEM_GAMES) {
        start->under_way = NO_ITEM;
        screen_turn_to(screen, item == ITEM_GAMES      ? &games_page
                               : item == ITEM_RANKINGS ? &rankings_page
                                                       : &profile_page);
    } else if (screen->model->identity.is_key_given && !screen->model->identity.id[0] &&
               model->is_online) {
        return; // the name comes with the reply to LOGIN
    } else if (next_question(start) != PROMPT_NONE) {
        prompt_open(&screen->prompt, next_question(start), "");
        if (screen->prompt.kind == PROMPT_NAME) start_offer_names(screen, false);
    } else {
        start->under_way = NO_ITEM;
        enter(screen, item);
    }
}

static int64_t update(Screen *screen) {
    Model *model = screen->model;
    advance_choice(screen);
    if (model->list.arriving == 0) start_note_focus(screen);
    if (model->stage == STAGE_LOBBY && screen->lobby_page == &start_page &&
        !screen->app->options.is_local && model_needs_refresh(model, "lobby me"))
        model_ask_lobby(model);
    return NEVER;
}

// Rows come and go, and Enter must still mean the one that the player chose.
static void follow_focused_row(Start *start, const GameList *list) {
    if (start->focus < ITEM_COUNT) return;
    start->focus = 0;
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->games[i].code, start->focused.code) == 0 &&
            list->games[i].terms.invitee == start->focused.terms.invitee)
            start->focus = ITEM_COUNT + (int)i;
}

void start_notice(Screen *screen, NoticeKind kind, const char *text) {
    Start *start = &screen->start;
    App *app = screen->app;
    const Mode mode = app->options.mode;
    // A command line that names one game has nothing to fall back on.
    const bool names_game = mode != MODE_PLAY && mode != MODE_COMPUTER;
    if (kind == NOTICE_RENAMED || (kind == NOTICE_IDENTIFIED && app->model.identity.is_key_given))
        text_copy(start->choices.name, sizeof start->choices.name, app->model.identity.name);
    if (kind == NOTICE_RENAMED) saved_name_write(start->choices.name);
    if (kind == NOTICE_IDENTIFIED) return;
    if (kind == NOTICE_LISTED) {
        follow_focused_row(start, &app->model.list);
        if (game_list_count_of(&app->model.list, LISTED_HELD) > 0 &&
            game_list_count_of(&app->model.list, LISTED_CHALLENGE) == 0 &&
            !start->has_told_of_held_game && screen->prompt.kind == PROMPT_NONE &&
            !screen->message.text[0] && screen->lobby_page == &start_page) {
            problem_describe(&screen->message, "A game of yours is waiting. Press 8 to see it.");
            start->has_told_of_held_game = true;
        }
    } else if (kind == NOTICE_UNREACHABLE) {
        app_describe_unreachable(app, screen_text(screen), text);
        problem_describe(&start->why_offline, "%s", buffer_text(&screen->text));
        start->is_unreachable = true;
        if (names_game) app_fail(app, start->why_offline.text);
    } else if (kind == NOTICE_NOT_ENTERED && names_game && start->under_way == NO_ITEM) {
        app_fail(app, text);
    } else {
        problem_describe(&screen->message, "%s", text);
    }
}

static bool read_answer(Start *start, bool is_key_given, PromptKind kind, const char *text,
                        Problem *problem) {
    GameChoice *choices = &start->choices;
    if (kind == PROMPT_CODE) {
        if (strstr(text, "#key="))
            return FAIL(problem, "That link holds a key. Use it with: ttt-client LINK");
        // A link knows what it leads to, and only Join by code follows that.
        if (start->under_way == ITEM_JOIN) choices->kind = game_choice_kind_of_link(text);
        game_choice_set_code(choices, text);
        return true;
    }
    if (kind == PROMPT_NAME && is_key_given)
        return FAIL(problem,
                    "Your key says who you are. Rename yourself in Profile. Esc goes back.");
    if (kind == PROMPT_SIZE) {
        start->lacks_size = *text && !game_choice_set_size(choices, text, problem);
        return !start->lacks_size;
    }
    return game_choice_set_name(kind == PROMPT_NAME ? choices->name : choices->other_name, text,
                                problem);
}

static void answer(Screen *screen, PromptKind kind, PromptResult result, char *text) {
    Start *start = &screen->start;
    if (kind == PROMPT_QUIT || kind == PROMPT_STRAY) {
        if (kind == PROMPT_QUIT && result == PROMPT_ANSWERED) app_quit(screen->app, true);
    } else if (kind == PROMPT_SEAT && result == PROMPT_ANSWERED) {
        app_resume(screen->app);
    } else if (kind == PROMPT_SEAT && result == PROMPT_REFUSED) {
        saved_seat_forget(&screen->app->seat);
    } else if (kind == PROMPT_SEAT) {
        saved_seat_release(&screen->app->seat);
    } else if (result != PROMPT_ANSWERED) {
        start->under_way = NO_ITEM;
        start->lacks_size = false;
        start->choices.key[0] = '\0';
    } else if (!read_answer(start, screen->model->identity.is_key_given, kind, text_trim(text),
                            &screen->message)) {
        prompt_open(&screen->prompt, kind, "");
    } else if (kind == PROMPT_NAME) {
        app_use_name(screen->app, start->choices.name);
    }
    advance_choice(screen);
}

static uint8_t cycle(int value, int step, int least, int most) {
    return (uint8_t)(value + step < least ? most : value + step > most ? least : value + step);
}

// "Custom" comes between the last preset and the first.
static void adjust_board(Start *start, int step) {
    Settings *settings = &start->choices.settings;
    Settings next = *settings;
    if (start_has_custom_board(start)) next.rules = (Rules){.n = step > 0 ? 0 : UINT8_MAX};
    start->is_custom = !game_choice_next_preset(&next, step);
    if (!start->is_custom) *settings = next;
}

static void adjust(Start *start, int item, int step) {
    Settings *settings = &start->choices.settings;
    const int last_clock = (int)COUNT_OF(clocks) - 1;
    int clock = last_clock;
    while (clock > 0 && clocks[clock].base_s > settings->clock.base_s)
        clock--;
    if (item == ITEM_BOARD) adjust_board(start, step);
    if (item == ITEM_SIZE || item == ITEM_K) start->is_custom = true;
    if (start->is_custom && !rules_have_chosen_size(settings->rules))
        settings->rules = (Rules){.n = settings->rules.n};
    if (item == ITEM_RATED) settings->is_rated = !settings->is_rated;
    if (item == ITEM_SIZE) settings->rules.n = cycle(settings->rules.n, step, MIN_SIZE, MAX_SIZE);
    if (item == ITEM_K)
        settings->rules.k = cycle(game_choice_rules(settings).k, step, MIN_K, settings->rules.n);
    if (item == ITEM_CLOCK) settings->clock = clocks[cycle(clock, step, 0, last_clock)];
    if (item == ITEM_LEVEL)
        settings->level = (Level)cycle((int)settings->level, -step, LEVEL_BEST, LEVEL_EASY);
    if (settings->rules.k >= settings->rules.n) settings->rules.k = 0; // it then follows the size
}

static void choose(Screen *screen, int focus) {
    Start *start = &screen->start;
    start->focus = focus;
    const ListedGame *game =
        focus >= ITEM_COUNT ? &screen->model->list.games[focus - ITEM_COUNT] : NULL;
    if (game && game->kind == LISTED_PERSON) {
        Settings terms = start->choices.settings;
        terms.invitee = game->terms.invitee;
        start_challenge(screen, &terms);
    } else if (game) {
        game_choice_set_code(&start->choices, game->code);
        static const ChoiceKind kinds[] = {[LISTED_WAITING] = CHOICE_JOIN,
                                           [LISTED_RUNNING] = CHOICE_WATCH,
                                           [LISTED_HELD] = CHOICE_RESUME,
                                           [LISTED_CHALLENGE] = CHOICE_JOIN,
                                           [LISTED_TOURNAMENT] = CHOICE_ENTER};
        start->choices.kind = kinds[game->kind];
        start->under_way = ITEM_JOIN;
    } else if (focus < ITEM_NAME) {
        start->choices.kind = focus == ITEM_WATCH    ? CHOICE_WATCH
                              : focus == ITEM_REPLAY ? CHOICE_REPLAY
                                                     : CHOICE_JOIN;
        start->under_way = (Item)focus;
    } else if (focus == ITEM_NAME) {
        prompt_open(&screen->prompt, PROMPT_NAME, start->choices.name);
        start_offer_names(screen, false);
    } else if (focus == ITEM_BOARD && start_has_custom_board(start)) {
        start->focus = ITEM_SIZE;
    } else {
        adjust(start, focus, +1);
    }
    advance_choice(screen);
}

// Goes to the first challenge, or else the first person. Returns false if there is neither.
static bool focus_on_people(Screen *screen) {
    const GameList *list = &screen->model->list;
    for (size_t i = 0; i < list->count; i++) {
        if (list->games[i].kind < LISTED_CHALLENGE) continue;
        screen->start.focus = ITEM_COUNT + (int)i;
        return true;
    }
    return false;
}

static void move_focus(Start *start, int step, int last) {
    do
        start->focus = cycle(start->focus, step, 0, last);
    while (!start_shows(start, start->focus));
}

static void click(Screen *screen, int y, int x) {
    for (int item = 0; item < ITEM_COUNT + (int)screen->model->list.count; item++)
        if (area_has(screen->start.areas[item], y, x)) choose(screen, item);
}

// On the Name line, typing starts a new name, except for j, k, Space, ? and the digits.
static bool types_name(const Screen *screen, Press typed) {
    return screen->start.focus == ITEM_NAME && press_is_text(typed) &&
           (typed.kind == PRESS_PASTED || typed.character > '~' ||
            !strchr("jk ?0123456789", typed.character));
}

static bool press_key(Screen *screen, Press typed) {
    Start *start = &screen->start;
    start_note_focus(screen);
    const Press press = press_as_command(typed);
    const int last = ITEM_COUNT + (int)screen->model->list.count - 1;
    if (types_name(screen, typed)) {
        prompt_open(&screen->prompt, PROMPT_NAME, "");
        prompt_press(&screen->prompt, typed, &screen->message);
        return true;
    }
    if (press.character == 'q') prompt_open(&screen->prompt, PROMPT_QUIT, "q");
    if (press.character == 'q' || screen->model->stage != STAGE_LOBBY) return true;
    const ListedKind listed = start->focused.kind;
    if (press.character == 'c') return focus_on_people(screen);
    if (press.kind == PRESS_BACKSPACE && listed == LISTED_CHALLENGE) {
        model_decline(screen->model, start->focused.code);
        return true;
    }
    // Where h and l have nothing to change, they begin a word.
    if (press_is_text(typed) && press_step(press, PRESS_LEFT, PRESS_RIGHT) &&
        (start->focus <= ITEM_NAME || start->focus >= ITEM_COUNT))
        return false;
    if (press.kind == PRESS_UP || press.kind == PRESS_DOWN)
        move_focus(start, press.kind == PRESS_UP ? -1 : +1, last);
    else if (press.kind == PRESS_LEFT || press.kind == PRESS_RIGHT)
        adjust(start, listed == LISTED_PERSON ? ITEM_BOARD : start->focus,
               press.kind == PRESS_LEFT ? -1 : +1);
    else if (press.kind == PRESS_TAB)
        start->focus = start->focus < ITEM_NAME                          ? ITEM_NAME
                       : start->focus < ITEM_COUNT && last >= ITEM_COUNT ? ITEM_COUNT
                                                                         : 0;
    else if (press.kind == PRESS_ENTER)
        choose(screen, start->focus);
    else if (press.kind == PRESS_CLICK)
        click(screen, press.y, press.x);
    else if (press.character >= '0' && press.character <= '9')
        choose(screen, press.character == '0' ? ITEM_PROFILE : press.character - '1');
    else
        return false;
    return true;
}

const Page start_page = {.help = "Up, Down     choose a line\n"
                                 "Left, Right  change a setting\n"
                                 "Enter        go; or click a line\n"
                                 "1 to 0       go to that line\n"
                                 "Tab          the next part\n"
                                 "c            challenges, and people\n"
                                 "q            quit\n"
                                 "\n"
                                 "Each name is a player of its own. To rename one, see Profile.",
                         .press = press_key,
                         .answer = answer,
                         .update = update,
                         .paint = start_paint};
