// Each program's NAME.log, which a teacher can hand back as it is.

#include "common/rules/phrases.h"
#include "common/util/random.h"
#include "common/wire/fields.h"
#include "tools/match/match.h"

enum { MOST_ERROR_BYTES = 1 << 20 };

// Showing a log must not command the reader's terminal. The folder in which the program ran is
// taken out of its messages, since that means nothing to the student, and differs from round to
// round.
void log_add_text(Buffer *out, const Seat *seat, Buffer *text) {
    const Path folder = path_join(seat->sandbox.folder.text, "");
    const size_t folder_length = strlen(folder.text);
    LOCAL Buffer line = {0};
    const char *bytes = buffer_text(text);
    for (size_t at = 0; at < text->length; at++) {
        if (folder_length > 0 && strncmp(bytes + at, folder.text, folder_length) == 0)
            at += folder_length - 1;
        else if (bytes[at] != '\r' && bytes[at] != '\n')
            buffer_add(&line, bytes[at] ? &bytes[at] : "?", 1);
        if (bytes[at] != '\n' && at + 1 < text->length) continue;
        if (*buffer_text(&line)) text_make_safe(line.data);
        buffer_printf(out, "%s\n", buffer_text(&line));
        buffer_clear(&line);
    }
    buffer_clear(text);
}

static bool is_repeat(Buffer *hashes, const char *text) {
    uint64_t hash = 0;
    for (; *text; text++)
        hash = random_mix(hash + (unsigned char)*text);
    for (size_t at = 0; at < hashes->length; at += sizeof hash)
        if (memcmp(hashes->data + at, &hash, sizeof hash) == 0) return true;
    buffer_add(hashes, &hash, sizeof hash);
    return false;
}

void log_errors(Seat *seat) {
    Feedback *feedback = &seat->player->feedback;
    Buffer *errors = &feedback->errors;
    const size_t start = errors->length;
    if (seat->match->options.out && start < MOST_ERROR_BYTES)
        log_add_text(errors, seat, &seat->errors);
    buffer_clear(&seat->errors);
    if (errors->length == start || !is_repeat(&feedback->hashes, buffer_text(errors) + start))
        return;
    errors->length = start;
    feedback->repeats++;
}

void log_fault(Player *player, Fault fault, const char *occasion, const char *why,
               const char *told) {
    Feedback *feedback = &player->feedback;
    Buffer *text = &feedback->faults[fault];
    const bool is_missing = fault == FAULT_NO_START && !player->submission;
    if (!feedback->first_fault.text[0])
        problem_describe(&feedback->first_fault, "%s.%s", why,
                         is_missing ? " Is it there, compiled, and saved without Windows line ends?"
                                    : "");
    if (text->length > 0) return;
    buffer_printf(text, "  %s, it %s.\n", occasion, why);
    if (told && *told && fault != FAULT_NO_START) buffer_add_text(text, "  It was last sent: ");
    for (; told && *told && fault != FAULT_NO_START; told++)
        buffer_add(text, *told == '\n' && told[1] ? ";" : told, 1);
    if (fault == FAULT_TOO_SLOW)
        buffer_add_text(
            text,
            "  If it did print a move in time, does it end the line, and flush its output?\n");
    if (fault == FAULT_ILLEGAL)
        buffer_add_text(
            text,
            "  Only the move belongs on standard output. Print anything else to standard error.\n");
}

static void draw_round(Buffer *out, const Round *round, int loser) {
    buffer_printf(out, "Round %u against %s, as %s. The moves: ", round->number,
                  round->players[1 - loser]->name, loser == 0 ? "X" : "O");
    field_write_cells(out, round->series.moves.cells, round->series.moves.count,
                      round->board.rules.n);
    buffer_add_text(out, round->series.moves.count ? "\n" : "none\n");
    draw_plain(out, &round->board, false);
    phrase_result(out, &round->board, round->series.status, round->series.reason,
                  round->faults[loser], round->players[0]->name, round->players[1]->name);
    buffer_add_char(out, '\n');
}

// The loser's log keeps their first lost round, or better, the first that they lost by a fault.
void log_round(const Round *round) {
    const int loser = round->series.status == STATUS_X_WIN ? 1 : 0;
    Feedback *feedback = &round->players[loser]->feedback;
    if (round->series.status == STATUS_DRAW || round->players[loser]->lasting_fault ||
        feedback->is_lost_by_fault || (feedback->lost_round.length > 0 && !round->faults[loser]))
        return;
    feedback->is_lost_by_fault = round->faults[loser] != FAULT_NONE;
    buffer_clear(&feedback->lost_round);
    draw_round(&feedback->lost_round, round, loser);
}

static void add_log(Buffer *out, const Match *match, Player *player) {
    Feedback *feedback = &player->feedback;
    Submission *submission = player->submission;
    const Totals totals = player->place.totals;
    Problem command;
    problem_describe(&command, "%s",
                     submission              ? buffer_text(&submission->recipe.run)
                     : player->spec.argument ? player->spec.argument
                                             : player->spec.command);
    buffer_printf(out, player->id[0] ? "%s, id %s\n" : "%s%s\n", player->name, player->id);
    if (submission && submission->recipe.what.text[0])
        buffer_printf(out, "Program: %s\n", submission->recipe.what.text);
    buffer_add_text(out, buffer_text(&feedback->building));
    if (command.text[0])
        buffer_printf(out, "Run with: %s%s\n", command.text,
                      submission && submission->recipe.folder.text[0] ? ", in its own folder" : "");
    buffer_printf(out, "\nScore: %.12g of %u (%u won, %u drawn, %u lost), rank %zu.\n%s",
                  half_points_of(totals) / 2.0, totals_count(totals), totals.wins, totals.draws,
                  totals.losses, player->place.rank,
                  match->is_interrupted
                      ? "The match was stopped early, so this is not a final score.\n"
                      : "");
    for (int fault = FAULT_NO_START; fault < FAULT_COUNT; fault++)
        if (feedback->faults[fault].length > 0)
            buffer_printf(out, "Rounds lost as %s: %d.\n%s", fault_words[fault],
                          player->faults[fault], buffer_text(&feedback->faults[fault]));
    if (!feedback->first_fault.text[0]) buffer_add_text(out, "It had no faults.\n");
    if (feedback->lost_round.length > 0)
        buffer_printf(out, "\nOne round that it lost:\n%s", buffer_text(&feedback->lost_round));
    if (feedback->errors.length > 0)
        buffer_printf(out, "\nIts standard error:\n%.*s", MOST_ERROR_BYTES,
                      buffer_text(&feedback->errors));
    if (feedback->errors.length >= MOST_ERROR_BYTES)
        buffer_add_text(out, "\n(That is 1 MiB, so the rest is left out.)\n");
    if (feedback->repeats > 0)
        buffer_printf(out, "(It printed the same in %zu more runs.)\n", feedback->repeats);
}

Path log_name(const char *player) {
    Path name;
    snprintf(name.text, sizeof name, "%s.log", player);
    for (char *at = name.text; *at; at++)
        if (*at == '/' || (at == name.text && *at == '.')) *at = '_';
    return name;
}

bool logs_write(Match *match, bool is_final, Problem *problem) {
    bool is_written = true;
    for (size_t i = 0; is_written && i < match->count; i++) {
        Player *player = &match->players[i];
        LOCAL Buffer text = {0};
        if (player->is_computer) continue;
        if (is_final) add_log(&text, match, player);
        is_written = record_write_file(match, log_name(player->name).text, &text, problem);
    }
    return is_written;
}
