// Whatever a server says, the client's model survives, and has only safe text to show.
// A line of one character is something that the player or the link does.
#include "client/model/model.h"
#include "common/rules/phrases.h"
#include "tests/fuzz/fuzz.h"

static void on_notice(void *context, NoticeKind kind, const char *text) {
    const Model *model = context;
    Buffer shown = {0};
    buffer_add_text(&shown, text);
    draw_plain(&shown, &model->game.board, true);
    buffer_printf(&shown, "%d %s %s %s", kind, model->game.sides[MARK_X].name, model->game.code,
                  model->features.web_url);
    for (size_t i = 0; i < model->list.count; i++)
        buffer_add_text(&shown, model->list.games[i].players);
    for (size_t i = 0; i < shown.length; i++)
        if (shown.data[i] == '\n') shown.data[i] = ' ';
    assert_safe(buffer_text(&shown));
    buffer_free(&shown);
}

static void happen(Model *model, char what) {
    if (what >= '0' && what <= '0' + CHOICE_ENTER)
        model_enter(model, &(GameChoice){.kind = (ChoiceKind)(what - '0'),
                                         .settings.rules.n = 3,
                                         .key = "A",
                                         .name = "Ann"});
    if (what >= 'a' && what <= 'd') model_act(model, (ActionKind)(ACTION_MOVE + what - 'a'), 1, 1);
    if (what == 's') model_say(model, "hello");
    if (what == 'h') model_ask_hint(model);
    if (what == 'l') model_ask_list(model);
    if (what == 'n') model_watch_neighbour(model, true);
    if (what == 't') model_ask_standings(model, "A");
    if (what == 'q') model_quit(model);
    if (what == '<' || what == '>') replay_step(&model->replay, &model->game, what == '>');
    if (what == 'x') model_link_down(model, "cut");
    if (what == 'x' || what == 'u') model_link_up(model);
    model->now_ms += 400;
    model_tick(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Model model;
    Buffer text = {0};
    model_init(&model, on_notice, &model);
    happen(&model, 'u');
    buffer_add(&text, data, size);
    buffer_text(&text);
    char *rest = text.data;
    for (char *line = NULL; (line = strsep(&rest, "\n"));)
        if (strlen(line) == 1)
            happen(&model, line[0]);
        else
            model_receive(&model, line);
    model_free(&model);
    buffer_free(&text);
    return 0;
}
