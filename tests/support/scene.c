#include "tests/support/scene.h"

Rig rig;
Wire ann, bob, cy;

static void discard(void *unused) {
    (void)unused;
    rig_stop(&rig);
    buffer_free(&ann.heard);
    buffer_free(&bob.heard);
    buffer_free(&cy.heard);
    ann = bob = cy = (Wire){0};
}

void boot(void) {
    Problem problem;
    REQUIRE(rig_start(&rig, &problem), "%s", problem.text);
    assert_true(rig_connect(&rig, &ann) && rig_connect(&rig, &bob) && rig_connect(&rig, &cy));
}

void begin(const char *db_path) {
    rig = (Rig){.config = core_default_config(), .db_path = db_path};
    on_tidy_up(discard, NULL);
    boot();
}

void send_text(Wire *wire, const char *text) {
    wire_send(wire, text, strlen(text));
}

const char *find(Wire *wire, const char *start) {
    const char *line = NULL;
    while ((line = wire_next_line(wire)) && strncmp(line, start, strlen(start)) != 0) {
    }
    return line ? format("%s", line) : NULL;
}

const char *next_reply(Wire *wire) {
    const char *line = NULL;
    while ((line = wire_next_line(wire)) && (line[0] == '*' || line[0] == '#')) {
    }
    return line ? format("%s", line) : NULL;
}

const char *ask(Wire *wire, const char *command, const char *pattern) {
    send_text(wire, format("%s\n", command));
    rig_settle(&rig);
    const char *reply = next_reply(wire);
    assert_line(reply, pattern);
    return reply;
}

void pass(int64_t ms) {
    rig.now_ms += ms;
    rig_settle(&rig);
}

const char *pair(const char *options) {
    const char *reply = ask(&ann, format("NEW %s vs=friend first=me", options), "OK NEW");
    ask(&bob, format("JOIN %s", field_of(reply, "game")), "OK JOIN");
    return reply;
}
