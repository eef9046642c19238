#include "common/wire/message.h"

bool message_read(char *line, Message *message) {
    static const char *const kinds[] = {
        [MESSAGE_OK] = "OK", [MESSAGE_ERR] = "ERR", [MESSAGE_EVENT] = "*", NULL};
    text_make_safe(line);
    message->field_count = 0;
    message->word = message->sentence = "";
    if (line[0] == '#') {
        message->kind = MESSAGE_COMMENT;
        message->sentence = line + (line[1] == ' ' ? 2 : 1);
        return true;
    }
    const int kind = word_find(kinds, scan_word(&line));
    if (kind == NO_WORD) return false;
    message->kind = (MessageKind)kind;
    message->word = scan_word(&line);
    if (message->kind == MESSAGE_ERR) {
        message->sentence = line;
        return true;
    }
    for (Field field; message->field_count < MAX_MESSAGE_FIELDS && field_next(&line, &field);)
        if (field.value) message->fields[message->field_count++] = field;
    return true;
}

bool message_is(const Message *message, MessageKind kind, const char *word) {
    return message->kind == kind && strcmp(message->word, word) == 0;
}

static const char *find(const Message *message, const char *key) {
    for (size_t i = 0; i < message->field_count; i++)
        if (strcmp(message->fields[i].key, key) == 0) return message->fields[i].value;
    return NULL;
}

bool message_has(const Message *message, const char *key) {
    return find(message, key) != NULL;
}

const char *message_text(const Message *message, const char *key) {
    const char *value = find(message, key);
    return value ? value : "";
}

int64_t message_number(const Message *message, const char *key) {
    // Bounded, so that no sum or product of a few of them can overflow.
    return smaller(larger(strtoll(message_text(message, key), NULL, 10), 0), INT64_C(1) << 50);
}

bool message_settings(const Message *message, Settings *settings) {
    Problem unused;
    *settings = (Settings){
        .rules = {.n = (uint8_t)smaller(message_number(message, "n"), UINT8_MAX),
                  .k = (uint8_t)smaller(message_number(message, "k"), UINT8_MAX)},
        .opponent = (Opponent)message_choice(message, "vs", opponent_words),
        .level = (Level)message_choice(message, "level", level_words),
        .is_rated = strcmp(message_text(message, "rated"), "yes") == 0,
        .hold_s = (int)smaller(message_number(message, "hold"), MAX_HOLD_S),
    };
    if (!settings_read_clock(message_text(message, "clock"), &settings->clock, &unused))
        settings->clock = (TimeControl){0};
    const char *variant = find(message, "rules");
    settings_read_player(message_text(message, "invite"), &settings->invitee);
    return (!variant || rules_read_variant(variant, &settings->rules.variant, &unused)) &&
           rules_are_valid(settings->rules);
}

int message_choice(const Message *message, const char *key, const char *const words[]) {
    const int found = word_find(words, message_text(message, key));
    return found == NO_WORD ? 0 : found;
}

Outcome message_outcome(const Message *message) {
    return (Outcome){(Value)message_choice(message, "value", value_words),
                     (int)smaller(message_number(message, "plies"), MAX_CELLS),
                     (int)smaller(message_number(message, "chance"), 100)};
}

bool message_field_is(const Message *message, const char *key, const char *value) {
    return strcmp(message_text(message, key), value) == 0;
}

bool hello_is_current(const Message *hello, Problem *problem) {
    return strstr(message_text(hello, "features"), "subscribe") ||
           FAIL(problem,
                "That server (%.40s) is too old for this program. Ask its operator to upgrade it.",
                message_text(hello, "server"));
}

void message_judgement(const Message *row, Review *review) {
    const int64_t ply = message_number(row, "ply") - 1;
    const int n = review->rules.n;
    Moves played;
    Moves best;
    if (ply < 0 || ply > review->moves.count || ply >= MAX_CELLS ||
        !field_read_cells(message_text(row, "at"), n, &played) || played.count != 1 ||
        !field_read_cells(message_text(row, "best"), n, &best) || best.count != 1)
        return;
    if (ply == review->moves.count) review->moves.cells[review->moves.count++] = played.cells[0];
    Judgement *judged = &review->judged[ply];
    *judged = (Judgement){.before = (int)smaller(message_number(row, "before"), 100),
                          .after = (int)smaller(message_number(row, "after"), 100),
                          .is_proven = message_has(row, "proven"),
                          .best = best.cells[0],
                          .reply = NO_CELL,
                          .verdict = (Verdict)message_choice(row, "verdict", verdict_words)};
    if (!field_read_cells(message_text(row, "pv"), n, &judged->pv)) judged->pv.count = 0;
    text_copy(judged->reason, sizeof judged->reason, message_text(row, "text"));
}
