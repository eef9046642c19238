// What a typed line means in a game.
#include <strings.h>

#include "client/plain/plain.h"
#include "common/util/scan.h"

typedef enum {
    WORD_QUIT,
    WORD_EXIT,
    WORD_HELP,
    WORD_QUERY,
    WORD_RESIGN,
    WORD_DRAW,
    WORD_HINT,
    WORD_REVIEW,
    WORD_NEXT,
    WORD_PREVIOUS,
    WORD_STANDINGS,
    WORD_ENTER,
    WORD_WITHDRAW,
    WORD_UNDO,
    WORD_DECLINE,
} Word;

static const char *const words[] = {
    "quit", "exit",     "help",      "?",     "resign",   "draw", "hint",    "review",
    "next", "previous", "standings", "enter", "withdraw", "undo", "decline", NULL};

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
static bool is_due(const Plain *plain, int word) {
    const GameState *game = &plain->model->game;
    if (word == WORD_RESIGN || word == WORD_DRAW)
        return game->phase == PHASE_PLAYING || is_asked_again(plain->model);
    if ((word == WORD_UNDO || word == WORD_DECLINE) && game->offer != OFFER_NONE) return true;
    return (word != NO_WORD && word != WORD_HINT && word != WORD_REVIEW && word < WORD_UNDO) ||
           turns_prompt(plain) || !model_is_player(plain->model);
}

static void answer_again(Plain *plain, const char *line) {
    const YesOrNo answer = strcasecmp(line, "again") == 0 ? ANSWER_YES : yes_or_no(line);
    if (answer == ANSWER_YES) model_act(plain->model, ACTION_AGAIN, 0, 0);
    if (answer == ANSWER_NO) model_quit(plain->model);
    if (answer == ANSWER_UNCLEAR) console_say(&plain->console, "Please answer y or n.");
}

static void answer_in_round(Plain *plain, int word, const char *line) {
    Model *model = plain->model;
    int row = 0;
    int column = 0;
    if (word == WORD_RESIGN || word == WORD_DRAW)
        model_act(model, word == WORD_RESIGN ? ACTION_RESIGN : ACTION_DRAW, 0, 0);
    else if (word == WORD_UNDO || word == WORD_DECLINE)
        model_act(model, word == WORD_UNDO ? ACTION_UNDO : ACTION_DECLINE, 0, 0);
    else if (word == WORD_HINT && model->game.terms.opponent == VS_COMPUTER)
        model_ask_hint(model);
    else if (word == WORD_HINT)
        console_say(&plain->console, "Hints are for games against the computer.");
    else if (scan_move(line, &row, &column))
        model_act(model, ACTION_MOVE, row, column);
    else
        console_say(&plain->console, "A move is row,column, as in 0,2. Type help for more.");
}

// False if the word is none of these, or does not apply.
static bool answer_about_tournament(Model *model, int word) {
    const char *code = model_tournament_code(model);
    if ((word == WORD_NEXT || word == WORD_PREVIOUS) && !model_is_player(model))
        model_watch_neighbour(model, word == WORD_NEXT);
    else if (word == WORD_STANDINGS && *code)
        model_ask_standings(model, code);
    else if (word == WORD_ENTER && model->tournament[0])
        model_enter_again(model);
    else if (word == WORD_WITHDRAW && model->tournament[0])
        model_withdraw(model);
    else
        return false;
    return true;
}

bool turns_answer(Plain *plain, const char *line) {
    Model *model = plain->model;
    const int word = word_find(words, line);
    const char *chat = chat_text(line);
    const bool is_chat_due = chat && model->is_online && model->game.phase != PHASE_WAITING;
    if (!plain->console.is_terminal && !(chat ? is_chat_due : is_due(plain, word))) return false;

    console_take(&plain->console);
    if (answer_about_tournament(model, word)) return true;
    const char *code = line;
    if (model_waits_for_stranger(model) && scan_literal(&code, "join "))
        model_join_instead(model, code);
    else if (word == WORD_QUIT || word == WORD_EXIT)
        model_quit(model);
    else if (word == WORD_REVIEW)
        model_ask_review(model);
    else if (!model_is_player(model))
        console_say(&plain->console,
                    "You are only watching. Type quit to stop, or next for another game.");
    else if (word == WORD_HELP || word == WORD_QUERY)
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
        answer_in_round(plain, word, line);
    return true;
}
