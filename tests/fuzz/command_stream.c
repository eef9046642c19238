// Any bytes from three connections. Byte 1 escapes to what else can happen to a server.
#include "common/wire/message.h"
#include "tests/fuzz/fresh_rig.h"
#include "tests/fuzz/fuzz.h"

enum { ESCAPE = 1, WIRES = 3 };

typedef struct {
    Rig rig;
    Wire wires[WIRES];
    Wire *current;
    char code[16];
    char token[64];
} Scene;

// Answers to telnet's requests for a timing mark come between lines, and are no part of them.
static char *skip_timing_marks(char *line) {
    while (strncmp(line, "\xff\xfb\x06", 3) == 0)
        line += 3;
    return line;
}

static void settle(Scene *scene) {
    rig_settle(&scene->rig);
    for (Wire *wire = scene->wires; wire < scene->wires + WIRES; wire++) {
        for (char *line = NULL; (line = wire_next_line(wire));) {
            Message message;
            line = skip_timing_marks(line);
            assert_safe(line);
            assert(strlen(line) <= MAX_SERVER_LINE_BYTES);
            const bool is_protocol = message_read(line, &message);
            assert(is_protocol || !wire->session); // an HTTP request is told otherwise, and closed
            if (is_protocol && message_is(&message, MESSAGE_OK, "TOURNAMENT"))
                text_copy(scene->code, sizeof scene->code, message_text(&message, "tournament"));
            if (!is_protocol || !message_has(&message, "token")) continue;
            text_copy(scene->code, sizeof scene->code, message_text(&message, "game"));
            text_copy(scene->token, sizeof scene->token, message_text(&message, "token"));
        }
    }
}

static void send_bytes(Scene *scene, const void *bytes, size_t size) {
    if (!scene->current->session) rig_connect(&scene->rig, scene->current);
    wire_send(scene->current, bytes, size);
}

static void happen(Scene *scene, uint8_t what) {
    settle(scene);
    if (what >= '0' && what < '0' + WIRES) scene->current = &scene->wires[what - '0'];
    if (what == 'c') send_bytes(scene, scene->code, strlen(scene->code));
    if (what == 't') send_bytes(scene, scene->token, strlen(scene->token));
    if (what == 'd') wire_drop(scene->current);
    if (what == 'e' && scene->current->session) session_end_input(scene->current->session);
    if (what == 'o') scene->current->is_operator = true; // from its next connection on
    if (what == 'w') scene->rig.now_ms += 70000;
    if (what == 'f') scene->rig.fails_saves = !scene->rig.fails_saves;
    if (what == 'j') scene->rig.holds_jobs = !scene->rig.holds_jobs;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Scene scene = {.current = scene.wires};
    start_fresh_rig(&scene.rig);
    for (const uint8_t *end = data + size; data < end;) {
        const uint8_t *escape = memchr(data, ESCAPE, (size_t)(end - data));
        send_bytes(&scene, data, (size_t)((escape ? escape : end) - data));
        if (!escape || escape + 1 == end) break;
        happen(&scene, escape[1]);
        data = escape + 2;
    }
    settle(&scene);
    rig_stop(&scene.rig);
    for (int i = 0; i < WIRES; i++)
        buffer_free(&scene.wires[i].heard);
    return 0;
}
