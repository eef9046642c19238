// The questions before a game: a saved seat, the size, the names. Flags answer them in advance.

#include "client/plain/plain.h"

typedef enum { ASK_SEAT, ASK_SIZE, ASK_NAME, ASK_OTHER_NAME, ASK_NOTHING } Ask;

YesOrNo yes_or_no(const char *line) {
    if (word_find((const char *const[]){"y", "yes", NULL}, line) != NO_WORD) return ANSWER_YES;
    if (word_find((const char *const[]){"n", "no", NULL}, line) != NO_WORD) return ANSWER_NO;
    return ANSWER_UNCLEAR;
}

static Ask next_question(const Plain *plain) {
    const GameChoice *choice = &plain->choice;
    if (saved_seat_exists(&plain->app->seat)) return ASK_SEAT;
    if (choice->kind != CHOICE_NEW && choice->kind != CHOICE_JOIN && choice->kind != CHOICE_ENTER)
        return ASK_NOTHING;
    if (choice->kind == CHOICE_NEW && choice->settings.rules.n == 0) return ASK_SIZE;
    if (!choice->name[0] && !plain->model->identity.is_key_given) return ASK_NAME;
    return choice->settings.opponent == VS_SELF && !choice->other_name[0] ? ASK_OTHER_NAME
                                                                          : ASK_NOTHING;
}

const char *interview_prompt(Plain *plain) {
    switch (next_question(plain)) {
    case ASK_SEAT:
        buffer_clear(&plain->text);
        buffer_printf(&plain->text, "You still have a seat in game %s. Take it back? (y/n): ",
                      plain->app->seat.record.code);
        return buffer_text(&plain->text);
    case ASK_SIZE:
        return "Board size (3 to 9): ";
    case ASK_NAME:
        buffer_clear(&plain->text);
        buffer_printf(&plain->text, *plain->saved_name ? "%s [%s]: " : "%s: ",
                      plain->choice.settings.opponent == VS_SELF ? "First player's name"
                                                                 : "Your name",
                      plain->saved_name);
        return buffer_text(&plain->text);
    case ASK_OTHER_NAME:
        return "Second player's name: ";
    default:
        return NULL;
    }
}

static void answer_seat(Plain *plain, const char *line) {
    const YesOrNo answer = yes_or_no(line);
    if (answer == ANSWER_UNCLEAR && !plain->console.is_terminal) {
        // A script that did not expect the question keeps its line, and the seat stays saved.
        console_say(&plain->console, "Not now. To take it back later: ttt-client --resume");
        saved_seat_release(&plain->app->seat);
        return;
    }
    console_take(&plain->console);
    if (answer == ANSWER_YES) app_resume(plain->app);
    if (answer == ANSWER_NO) saved_seat_forget(&plain->app->seat);
}

void interview_answer(Plain *plain, const char *line) {
    const Ask question = next_question(plain);
    GameChoice *choice = &plain->choice;
    Problem problem;
    if (question == ASK_SEAT && strcasecmp(line, "quit") != 0) {
        answer_seat(plain, line);
        return;
    }
    console_take(&plain->console);
    if (strcasecmp(line, "quit") == 0)
        model_quit(plain->model);
    else if (question == ASK_SIZE
                 ? !game_choice_set_size(choice, line, &problem)
                 : !game_choice_set_name(question == ASK_NAME ? choice->name : choice->other_name,
                                         line, &problem))
        console_say(&plain->console, "%s", problem.text);
    else if (question == ASK_NAME && plain->console.is_terminal)
        saved_name_write(choice->name);
}

bool interview_take_default(Plain *plain) {
    if (next_question(plain) != ASK_NAME || !plain->saved_name[0]) return false;
    memcpy(plain->choice.name, plain->saved_name, sizeof plain->saved_name);
    return true;
}
