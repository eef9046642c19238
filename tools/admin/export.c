// Prints the finished rounds, one at a time, so that its memory does not grow with their number.
#include <jansson.h>
#include <time.h>

#include "tools/admin/verbs.h"

// One round on its way out, as CSV or as JSON.
typedef struct {
    ExportFormat format;
    Buffer line;
    Buffer value;
    json_t *object;
    bool is_header;
} Output;

static Buffer *new_value(Output *out) {
    buffer_clear(&out->value);
    return &out->value;
}

// An unknown value is an empty field in CSV, and null in JSON.
static void add_text(Output *out, const char *key, const char *text) {
    if (out->object) {
        json_object_set_new(out->object, key, *text ? json_string(text) : json_null());
        return;
    }
    csv_add_text(&out->line, out->is_header ? key : text);
    buffer_add_char(&out->line, ',');
}

static void add_number(Output *out, const char *key, int64_t number) {
    if (out->object) {
        json_object_set_new(out->object, key, json_integer(number));
        return;
    }
    buffer_add_number(new_value(out), (uint64_t)number);
    add_text(out, key, buffer_text(&out->value));
}

static void add_player(Output *out, const char *key, PlayerId id) {
    new_value(out);
    if (id) buffer_printf(&out->value, "p%llu", (unsigned long long)id);
    add_text(out, key, buffer_text(&out->value));
}

typedef struct {
    char text[32];
} Date;

static Date date_of(int64_t unix_s, bool has_time) {
    Date date = {""};
    struct tm parts;
    if (gmtime_r(&(time_t){(time_t)unix_s}, &parts))
        strftime(date.text, sizeof date.text, has_time ? "%FT%TZ" : "%F", &parts);
    return date;
}

static void add_columns(Output *out, const RoundRow *round) {
    add_text(out, "game", round->code.text);
    add_number(out, "round", round->round);
    add_text(out, "tournament", round->tournament.text);
    add_number(out, "n", round->rules.n);
    add_number(out, "k", round->rules.k);
    add_text(out, "x_name", round->x_name.text);
    add_text(out, "o_name", round->o_name.text);
    add_player(out, "x_player", round->x_player);
    add_player(out, "o_player", round->o_player);
    add_text(out, "result", status_words[round->result]);
    add_text(out, "reason", reason_words[round->reason]);
    field_write_cells(new_value(out), round->moves.cells, round->moves.count, round->rules.n);
    add_text(out, "moves", buffer_text(&out->value));
    add_number(out, "opening", round->opening_length);
    add_text(out, "vs", round->has_terms ? opponent_words[round->opponent] : "");
    new_value(out);
    if (round->clock.base_s)
        buffer_printf(&out->value, "%d+%d", round->clock.base_s, round->clock.increment_s);
    add_text(out, "clock", buffer_text(&out->value));
    add_text(out, "rated", round->is_rated ? "yes" : "no");
    add_text(out, "ended_at", date_of(round->ended_at, true).text);
    add_text(out, "rules",
             rules_are_standard(round->rules) ? "" : variant_words[round->rules.variant]);
    add_text(out, "fault", fault_words[round->fault]);
}

static void add_sgf_property(Buffer *out, const char *name, const char *text) {
    buffer_printf(out, "%s[", name);
    for (; *text; text++) {
        if (*text == ']' || *text == '\\') buffer_add_char(out, '\\');
        buffer_add_char(out, *text);
    }
    buffer_add_char(out, ']');
}

// Writes SGF for gomoku (GM[4]), with X as Black. A point is its column and then its row.
static void add_sgf_game(Buffer *out, const RoundRow *round) {
    static const char *const causes[REASON_MORE_BOARDS + 1] = {
        [REASON_RESIGN] = "R", [REASON_TIME] = "T", [REASON_ABANDONED] = "F"};
    buffer_printf(out, "(;FF[4]GM[4]CA[UTF-8]SZ[%d]", round->rules.n);
    if (rules_are_standard(round->rules))
        buffer_printf(out, "RU[%d in a row]", round->rules.k);
    else
        add_sgf_property(out, "RU", variant_words[round->rules.variant]);
    buffer_printf(out, "GN[%s]RO[%u]DT[%s]", round->code.text, round->round,
                  date_of(round->ended_at, false).text);
    if (round->tournament.text[0]) add_sgf_property(out, "EV", round->tournament.text);
    add_sgf_property(out, "PB", round->x_name.text);
    add_sgf_property(out, "PW", round->o_name.text);
    if (round->result == STATUS_DRAW)
        buffer_add_text(out, "RE[0]");
    else
        buffer_printf(out, "RE[%c+%s]", round->result == STATUS_X_WIN ? 'B' : 'W',
                      causes[round->reason] ? causes[round->reason] : "");
    for (int i = 0; i < round->moves.count; i++)
        buffer_printf(out, ";%c[%c%c]", i % 2 == 0 ? 'B' : 'W',
                      'a' + round->moves.cells[i] % round->rules.n,
                      'a' + round->moves.cells[i] / round->rules.n);
    buffer_add_char(out, ')');
}

static bool print_round(void *context, const RoundRow *round) {
    Output *out = context;
    const ExportFormat format = out->format;
    buffer_clear(&out->line);
    out->object = format == EXPORT_JSON ? json_object() : NULL;
    if (format == EXPORT_SGF)
        add_sgf_game(&out->line, round);
    else
        add_columns(out, round);
    if (out->object) json_dumpf(out->object, stdout, JSON_COMPACT);
    if (format == EXPORT_CSV && out->line.length > 0) out->line.length--; // the last comma
    puts(buffer_text(&out->line));
    json_decref(out->object);
    return !ferror(stdout) && !out->line.failed;
}

static void print_header(void *context) {
    Output *out = context;
    out->is_header = true;
    if (out->format == EXPORT_CSV) print_round(out, &(RoundRow){0});
    out->is_header = false;
}

static void report_bad_row(void *context UNUSED, const char *fault) {
    fprintf(stderr, "ttt-admin: A round is left out: %s.\n", fault);
}

bool admin_export(const Request *request, Problem *problem) {
    Output out = {.format = request->format};
    const RoundVisitor visitor = {&out, print_header, print_round, report_bad_row};
    Problem cause;
    const bool is_done = offline_visit_rounds(request->db, request->tournament, &visitor, &cause);
    buffer_free(&out.line);
    buffer_free(&out.value);
    return is_done || FAIL(problem, "cannot export %s: %s", request->db, cause.text);
}
