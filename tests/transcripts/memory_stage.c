#include "tests/support/rig.h"
#include "tests/transcripts/stage.h"

static Rig rig;
static Wire wires[MAX_ACTORS];
static bool is_connected[MAX_ACTORS];
static size_t split_at;

static void discard(void *unused) {
    (void)unused;
    rig_stop(&rig);
    for (int i = 0; i < MAX_ACTORS; i++)
        buffer_free(&wires[i].heard);
}

static void boot(void) {
    Problem problem;
    memset(is_connected, 0, sizeof is_connected);
    REQUIRE(rig_start(&rig, &problem), "%s", problem.text);
}

static int number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

static void start(const char *const *flags, bool is_stored) {
    rig = (Rig){.config = core_default_config(),
                .db_path = is_stored ? scratch("games.db") : NULL,
                .random_state = split_at};
    for (; *flags; flags++) {
        if (strcmp(*flags, "--no-chat") == 0)
            rig.config.allows_chat = false;
        else if (strcmp(*flags, "--no-solve") == 0)
            rig.config.allows_solve = false;
        else if (strcmp(*flags, "--no-forget") == 0)
            rig.config.keeps_members = true;
        else if (strcmp(*flags, "--grace") == 0)
            rig.config.grace_s = number(*++flags);
        else if (strcmp(*flags, "--idle") == 0)
            rig.config.idle_s = number(*++flags);
        else if (strcmp(*flags, "--max-held") == 0)
            rig.config.max_held_games = number(*++flags);
        else
            give_up("a transcript cannot use %s", *flags);
    }
    on_tidy_up(discard, NULL);
    boot();
}

static Wire *wire_of(int actor) {
    wires[actor].is_operator = actor == OPERATOR;
    if (!is_connected[actor]) assert_true(rig_connect(&rig, &wires[actor]));
    is_connected[actor] = true;
    return &wires[actor];
}

static void send_raw(int actor, const char *bytes, size_t size) {
    for (size_t at = 0, step = 0; at < size; at += step) {
        step = split_at == EVERY_BYTE ? 1 : at == 0 && split_at < size ? split_at : size - at;
        wire_send(wire_of(actor), bytes + at, step);
        rig_settle(&rig);
    }
}

static void send_line(int actor, const char *line) {
    send_raw(actor, format("%s\n", line), strlen(line) + 1);
}

// Someone who waits for a line lets time pass.
static const char *hear(int actor) {
    Wire *wire = wire_of(actor);
    const int64_t patient_until_ms = rig.now_ms + PATIENCE_MS;
    const char *line = NULL;
    for (rig_settle(&rig); !(line = wire_next_line(wire)) && wire->session; rig_settle(&rig)) {
        rig.now_ms = core_next_deadline_ms(rig.core);
        REQUIRE(rig.now_ms <= patient_until_ms, "the server said nothing");
    }
    return line;
}

static void hang_up(int actor) {
    wire_drop(&wires[actor]);
    is_connected[actor] = false;
    rig_settle(&rig);
}

static void stop_sending(int actor) {
    session_end_input(wire_of(actor)->session);
}

static void restart(void) {
    rig_stop(&rig);
    boot();
}

static void shut_down(void) {
    core_shut_down(rig.core);
}

static void end(void) {
    rig_stop(&rig);
}

const Stage *memory_stage(size_t offset) {
    static const Stage stage = {start,        send_line, send_raw,  hear, hang_up,
                                stop_sending, restart,   shut_down, end};
    split_at = offset;
    return &stage;
}
