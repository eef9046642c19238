// What a typed line means in a game.

#include "client/plain/plain.h"

#define IS(line, ...) (word_find((const char *const[]){__VA_ARGS__, NULL}, line) != NO_WORD)

static const char help[] = "r,c       mark row r, column c: 0,0 is the top left\n"
                           "resign    give up this round\n"
                           "draw      offer a draw, or accept one\n"
                           "undo      ask for a takeback, or grant one\n"
                           "decline   refuse an offer\n"
                           "say TEXT  chat\n"
                           "hint      suggest a move, against the computer\n"
                           "review    show the mistakes of the latest round\n"
                           "quit      leave the game";

static bool is_asked_again(const Model *model) {
    return model_is_player(model) && model->game.phase == PHASE_OVER && !model->tournament[0] &&
           !game_state_has_offer(&model->game, OFFER_AGAIN, true);
}

const char *turns_prompt(const Plain *plain) {
    const GameState *game = &plain->model->game;
    if (is_asked_again(plain->model)) return "Play again? (y/n): ";
    if (!game_state_is_your_turn(game)) return NULL;
    return game->turn == MARK_X ? "X's turn: " : "O's turn: ";
}

static const char *chat_text(const char *line) {
    return strncasecmp(line, "say", 3) == 0 && (!line[3] || scan_is_blank(line[3]))
               ? line + 3 + scan_blanks(line + 3)
               : NULL;
}

// A script's line waits for the moment at which a person would have typed it.
static bool is_due(const Plain *plain, const char *line) {
    const GameState *game = &plain->model->game;
    if (IS(line, "resign", "draw"))
        return game->phase == PHASE_PLAYING || is_asked_again(plain->model);
    if (IS(line, "undo", "decline") && game->offer != OFFER_NONE) return true;
    return IS(line, "quit", "exit", "help", "?", "next", "previous", "standings", "enter",
              "withdraw") ||
           turns_prompt(plain) || !model_is_player(plain->model);
}

static void answer_again(Plain *plain, const char *line) {
    const YesOrNo answer = strcasecmp(line, "again") == 0 ? ANSWER_YES : yes_or_no(line);
    if (answer == ANSWER_YES) model_act(plain->model, ACTION_AGAIN, 0, 0);
    if (answer == ANSWER_NO) model_quit(plain->model);
    if (answer == ANSWER_UNCLEAR) console_say(&plain->console, "Please answer y or n.");
}

static void answer_in_round(Plain *plain, const char *line) {
    Model *model = plain->model;
    int row = 0;
    int column = 0;
    if (IS(line, "resign", "draw"))
        model_act(model, IS(line, "resign") ? ACTION_RESIGN : ACTION_DRAW, 0, 0);
    else if (IS(line, "undo", "decline"))
        model_act(model, IS(line, "undo") ? ACTION_UNDO : ACTION_DECLINE, 0, 0);
    else if (IS(line, "hint") && model->game.terms.opponent == VS_COMPUTER)
        model_ask_hint(model);
    else if (IS(line, "hint"))
        console_say(&plain->console, "Hints are for games against the computer.");
    else if (scan_move(line, &row, &column))
        model_act(model, ACTION_MOVE, row, column);
    else
        console_say(&plain->console, "A move is row,column, as in 0,2. Type help for more.");
}

// False if the word is none of these, or does not apply.
static bool answer_about_tournament(Model *model, const char *line) {
    const char *code = model_tournament_code(model);
    if (IS(line, "next", "previous") && !model_is_player(model))
        model_watch_neighbour(model, IS(line, "next"));
    else if (IS(line, "standings") && *code)
        model_ask_standings(model, code);
    else if (IS(line, "enter") && model->tournament[0])
        model_enter_again(model);
    else if (IS(line, "withdraw") && model->tournament[0])
        model_withdraw(model);
    else
        return false;
    return true;
}

bool turns_answer(Plain *plain, const char *line) {
    Model *model = plain->model;
    const char *chat = chat_text(line);
    const bool is_chat_due = chat && model->is_online && model->game.phase != PHASE_WAITING;
    if (!plain->console.is_terminal && !(chat ? is_chat_due : is_due(plain, line))) return false;

    console_take(&plain->console);
    if (answer_about_tournament(model, line)) return true;
    const char *code = line;
    if (model_waits_for_stranger(model) && scan_literal(&code, "join "))
        model_join_instead(model, code);
    else if (IS(line, "quit", "exit"))
        model_quit(model);
    else if (IS(line, "review"))
        model_ask_review(model);
    else if (!model_is_player(model))
        console_say(&plain->console,
                    "You are only watching. Type quit to stop, or next for another game.");
    else if (IS(line, "help", "?"))
        console_say(&plain->console, "%s%s", help,
                    model->tournament[0]
                        ? "\nstandings the table\nwithdraw  leave the tournament for good"
                        : "");
    else if (chat)
        model_say(model, chat);
    else if (model->game.phase != PHASE_PLAYING && model->tournament[0])
        console_say(&plain->console,
                    "Your next round starts by itself. Type standings for the table.");
    else if (model->game.phase == PHASE_OVER)
        answer_again(plain, line);
    else
        answer_in_round(plain, line);
    return true;
}
