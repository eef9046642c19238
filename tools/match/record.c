// Keeps each round as it ends: in rounds.csv, and with --db in a database.
#include <time.h>

#include "common/files/csv_row.h"
#include "common/wire/fields.h"
#include "common/wire/names.h"
#include "tools/match/match.h"

static bool fail_to_write(const Match *match, const char *name, Problem *problem) {
    return FAIL(problem, "cannot write %s/%s: %s", match->options.out, name, strerror(errno));
}

bool record_write_file(const Match *match, const char *name, Buffer *text, Problem *problem) {
    if (!match->options.out) return true;
    FILE *file = text->failed ? NULL : fopen(path_join(match->options.out, name).text, "we");
    const bool is_written = file && fputs(buffer_text(text), file) >= 0;
    return (file && fclose(file) == 0 && is_written) || fail_to_write(match, name, problem);
}

bool record_open(Match *match, Problem *problem) {
    const char *db = match->options.db;
    Problem cause;
    return !db || (match->archive = archive_open(db, &cause)) ||
           FAIL(problem, "cannot use %s: %s", db, cause.text);
}

static void enter_players(Match *match) {
    TournamentQuery *tournament = &match->tournament;
    if (match->archive) tournament->row.code = archive_new_code(match->archive);
    for (size_t slot = 0; slot < match->count; slot++) {
        EntrantRow *entrant = &tournament->entrants[slot];
        *entrant =
            (EntrantRow){.tournament = tournament->row.code, .slot = (int)slot, .player = slot + 1};
        text_copy(entrant->name.text, sizeof(Name), match->players[slot].name);
        name_shorten(entrant->name.text);
        if (match->archive)
            entrant->player = archive_add_player(match->archive, entrant->name.text);
    }
    for (size_t i = 0; match->archive && i < query_pairing_count(tournament); i++) {
        match_pairing(match, i)->tournament = tournament->row.code;
        match_pairing(match, i)->game = archive_new_code(match->archive);
    }
}

bool record_begin(Match *match, Problem *problem) {
    const char *out = match->options.out;
    enter_players(match);
    if (!out) return true;
    match->rounds_file = fopen(path_join(out, "rounds.csv").text, "we");
    return (match->rounds_file &&
            fputs("x_name,o_name,round,result,fault,moves\n", match->rounds_file) >= 0 &&
            fflush(match->rounds_file) == 0)
               ? record_write_file(match, "standings.csv", &(Buffer){0}, problem)
               : fail_to_write(match, "rounds.csv", problem);
}

// If both have lost a round, its result is "none", and it has X's fault and then O's.
static void write_row(Match *match, const Round *round) {
    LOCAL Buffer row = {0};
    csv_add_text(&row, round->players[0]->name);
    buffer_add_char(&row, ',');
    csv_add_text(&row, round->players[1]->name);
    buffer_printf(&row, ",%u,%s,%s%s%s,\"", round->number,
                  round->series.status == STATUS_NEW ? "none" : status_words[round->series.status],
                  fault_words[round->faults[0]], round->series.status == STATUS_NEW ? " " : "",
                  fault_words[round->faults[1]]);
    field_write_cells(&row, round->series.moves.cells, round->series.moves.count,
                      match->options.settings.rules.n);
    buffer_add_text(&row, "\"\n");
    if (row.failed || fputs(buffer_text(&row), match->rounds_file) < 0 ||
        fflush(match->rounds_file) != 0)
        fail_to_write(match, "rounds.csv", &match->failure);
}

// Returns the row of that round of the pairing, as far as its number tells.
static RoundRow stored_round(const Match *match, size_t index, uint32_t number) {
    const PairingRow *pairing = match_pairing(match, index);
    const EntrantRow *x = &match->tournament.entrants[pairing->slots[1 - number % 2]];
    const EntrantRow *o = &match->tournament.entrants[pairing->slots[number % 2]];
    return (RoundRow){.code = pairing->game,
                      .tournament = pairing->tournament,
                      .rules = match->options.settings.rules,
                      .round = number,
                      .x_player = x->player,
                      .o_player = o->player,
                      .x_name = x->name,
                      .o_name = o->name,
                      .opponent = VS_FRIEND,
                      .has_terms = true,
                      .ended_at = time(NULL)};
}

void record_round(Match *match, size_t pairing, const Round *round) {
    if (match->rounds_file) write_row(match, round);
    if (!match->archive || round->series.status == STATUS_NEW) return;
    RoundRow row = stored_round(match, pairing, round->number);
    row.previous_id = match->progress[pairing].last_round_id;
    row.result = round->series.status;
    row.reason = round->series.reason;
    row.fault = round->faults[0] ? round->faults[0] : round->faults[1];
    row.moves = round->series.moves;
    row.opening_length = round->series.opening_length;
    archive_add_round(match->archive, &row);
    match->progress[pairing].last_round_id = row.id;
}

bool record_finish(Match *match, Problem *problem) {
    const Options *options = &match->options;
    TournamentRow *row = &match->tournament.row;
    Problem cause;
    if (!match->archive) return true;
    for (size_t i = 0; i < query_pairing_count(&match->tournament); i++) {
        const Totals score = match_pairing(match, i)->score;
        RoundRow last = stored_round(match, i, totals_count(score));
        last.id = match->progress[i].last_round_id;
        if (last.id)
            archive_close_game(match->archive, &last,
                               last.round % 2 ? score : totals_reversed(score));
    }
    row->terms =
        (TournamentTerms){.settings = options->settings,
                          .rounds = match->sprt_result ? (int)match->round_count : options->rounds,
                          .opening_moves = options->opening_moves,
                          .is_listed = true,
                          .title = "ttt-match"};
    if (match->is_interrupted)
        text_copy(row->terms.title, sizeof row->terms.title, "ttt-match, stopped early");
    row->terms.settings.has_seed = true;
    row->phase = TOURNAMENT_DONE;
    row->since = time(NULL);
    return archive_finish(match->archive, &match->tournament, &cause) ||
           FAIL(problem, "cannot write %s: %s", options->db, cause.text);
}
