// Lets the tests of the page's model drive the terminal's model too. Each line of standard input is
// one call. The answer is the commands that the model sends, each after "> ", its notices after
// "! ", and then one line with what a view would show.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/model/model.h"
#include "common/rules/words.h"
#include "common/util/scan.h"
#include "common/util/text.h"

static void on_notice(void *context, NoticeKind kind, const char *text) {
    (void)context, (void)kind;
    printf("! %.*s\n", (int)strcspn(text, "\n"), text);
}

static void enter(Model *model, ChoiceKind kind, char *words) {
    GameChoice choice = {.kind = kind};
    Message terms;
    if (kind == CHOICE_NEW && message_read(words, &terms))
        message_settings(&terms, &choice.settings);
    else
        text_copy(choice.key, sizeof choice.key, words);
    choice.settings.first = FIRST_ME;
    model_enter(model, &choice);
}

static void call(Model *model, const char *verb, char *rest) {
    static const char *const entries[] = {"new", "join", "resume", "watch", "", "enter", NULL};
    static const char *const actions[] = {"",     "MOVE",    "RESIGN", "DRAW", "AGAIN",
                                          "UNDO", "DECLINE", "CLAIM",  NULL};
    int row = 0;
    int column = 0;
    if (strcmp(verb, "up") == 0) model_link_up(model);
    if (strcmp(verb, "down") == 0) model_link_down(model, "cut");
    if (strcmp(verb, "hear") == 0) model_receive(model, rest);
    if (strcmp(verb, "key") == 0) model_log_in(model, rest);
    if (strcmp(verb, "say") == 0) model_say(model, rest);
    if (strcmp(verb, "leave") == 0) model_leave(model);
    if (strcmp(verb, "time") == 0) {
        model->now_ms = strtoll(rest, NULL, 10);
        model_tick(model);
    }
    if (word_find(entries, verb) != NO_WORD)
        enter(model, (ChoiceKind)word_find(entries, verb), rest);
    if (word_find(actions, verb) != NO_WORD) {
        scan_move(rest, &row, &column);
        model_act(model, (ActionKind)word_find(actions, verb), row, column);
    }
}

static void describe(const Model *model, Buffer *out) {
    const GameState *game = &model->game;
    const bool is_x_away = game->sides[MARK_X].is_away;
    buffer_add_text(out, "= SHOWN");
    field_word(out, "key", model->identity.key);
    field_word(out, "token", model->token);
    field_word(out, "player", model->identity.id);
    field_word(out, "tournament", model->tournament);
    field_number(out, "done", model->stage == STAGE_DONE);
    field_number(out, "seated", model_is_seated(model));
    field_number(out, "resigns", game_state_leaving_resigns(game));
    field_number(out, "self", strcmp(game->sides[MARK_X].player, game->sides[MARK_O].player) == 0);
    field_word(out, "game", game->code);
    field_word(out, "phase", phase_words[game->phase]);
    field_number(out, "round", game->round);
    field_number(out, "takebacks", game->takebacks);
    field_cells(out, "moves", game->moves.cells, game->moves.count, game->board.rules.n);
    field_word(out, "you", game->you == YOU_BOTH ? "both" : mark_words[game->you]);
    field_word(out, "turn", mark_words[game->turn]);
    field_text(out, "x_name", game->sides[MARK_X].name);
    field_text(out, "o_name", game->sides[MARK_O].name);
    field_number(out, "x_wins", game->sides[MARK_X].wins);
    field_number(out, "o_wins", game->sides[MARK_O].wins);
    field_number(out, "draws", game->draws);
    if (game->offer != OFFER_NONE) field_word(out, "offer", offer_words[game->offer]);
    if (is_x_away || game->sides[MARK_O].is_away) field_word(out, "away", is_x_away ? "X" : "O");
}

int main(void) {
    static Model model;
    Buffer shown = {0};
    char line[8192];
    model_init(&model, on_notice, NULL);
    model.is_full_screen = true;
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        char *rest = line + strcspn(line, " ");
        if (*rest) *rest++ = '\0';
        call(&model, line, rest);
        for (const char *at = buffer_text(&model.outgoing); *at; at = strchr(at, '\n') + 1)
            printf("> %.*s\n", (int)strcspn(at, "\n"), at);
        buffer_clear(&model.outgoing);
        buffer_clear(&shown);
        describe(&model, &shown);
        puts(buffer_text(&shown));
        fflush(stdout);
    }
    buffer_free(&shown);
    model_free(&model);
    return EXIT_SUCCESS;
}
