#include <jansson.h>
#include <math.h>
#include <utf8proc.h>

#include "common/files/csv_row.h"
#include "common/os/system.h"
#include "tools/match/match.h"

enum { BAR_WIDTH = 30, PROGRESS_EVERY_MS = 100, NAME = 1, ID = 11, COLUMNS = 13 };

static const char *const columns[COLUMNS] = {
    "rank",     "name",    "points",   "wins",    "draws", "losses", "tiebreak",
    "no_start", "crashed", "too_slow", "illegal", "id",    "percent"};

void report_progress(Match *match, const char *what, size_t done, size_t total) {
    if (!match->shows_progress || monotonic_ms() < match->progress_ms) return;
    match->progress_ms = monotonic_ms() + PROGRESS_EVERY_MS;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', BAR_WIDTH * done / total);
    fprintf(stderr, "\r[%-*s] %s: %zu of %zu\x1b[K", BAR_WIDTH, bar, what, done, total);
}

void report_clear_progress(const Match *match) {
    if (match->shows_progress) fputs("\r\x1b[K", stderr);
}

static int compare_ranks(const void *left, const void *right) {
    const Player *a = *(const Player *const *)left;
    const Player *b = *(const Player *const *)right;
    return a->place.rank != b->place.rank ? (int)a->place.rank - (int)b->place.rank
                                          : (a > b) - (a < b);
}

typedef struct {
    const Match *match;
    const Player *ranked[MAX_PLAYERS];
    bool has_estimate; // there are two players, who have played
    Estimate estimate; // for the first of them
    char cells[1 + MAX_PLAYERS][COLUMNS][MAX_PLAYER_NAME_BYTES + 1]; // the headings, then `ranked`
} Report;

static double share_of(const Player *player) {
    const Totals totals = player->place.totals;
    return totals_count(totals) ? half_points_of(totals) / (2.0 * totals_count(totals)) : 0;
}

// In a gauntlet, players have different numbers of rounds, and so are ranked by their shares. Those
// named by --against take nobody's place.
static void rank_players(Match *match, Report *report) {
    Place places[MAX_PLAYERS];
    for (size_t i = standings_of(&match->tournament, NULL, places); i-- > 0;)
        match->players[places[i].entrant->slot].place = places[i];
    for (size_t i = 0; i < match->count; i++) {
        Player *player = &match->players[i];
        report->ranked[i] = player;
        if (!match->players[match->count - 1].is_reference) continue;
        player->place.rank = 1;
        for (size_t other = 0; other < match->count; other++)
            if (!match->players[other].is_reference &&
                share_of(&match->players[other]) > share_of(player))
                player->place.rank++;
    }
    qsort(report->ranked, match->count, sizeof(const Player *), compare_ranks);
}

// After Ctrl-C some have played more than others, so no percentages pass for grades.
static void fill_cells(Report *report) {
    for (size_t column = 0; column < COLUMNS; column++)
        text_copy(report->cells[0][column], sizeof report->cells[0][0], columns[column]);
    for (size_t row = 1; row <= report->match->count; row++) {
        const Player *player = report->ranked[row - 1];
        const Totals totals = player->place.totals;
        const double numbers[COLUMNS] = {(double)player->place.rank,
                                         0,
                                         half_points_of(totals) / 2.0,
                                         totals.wins,
                                         totals.draws,
                                         totals.losses,
                                         (double)player->place.tiebreak_quarters / 4,
                                         player->faults[FAULT_NO_START],
                                         player->faults[FAULT_CRASHED],
                                         player->faults[FAULT_TOO_SLOW],
                                         player->faults[FAULT_ILLEGAL],
                                         0,
                                         round(1000 * share_of(player)) / 10};
        for (size_t column = 0; column < (report->match->is_interrupted ? COLUMNS - 1 : COLUMNS);
             column++)
            snprintf(report->cells[row][column], sizeof report->cells[0][0], "%.12g",
                     numbers[column]);
        text_copy(report->cells[row][NAME], sizeof player->name, player->name);
        text_copy(report->cells[row][ID], sizeof player->id, player->id);
    }
}

static void add_csv(Buffer *text, const Report *report) {
    for (size_t row = 0; row <= report->match->count; row++) {
        for (size_t column = 0; column < COLUMNS; column++) {
            csv_add_text(text, report->cells[row][column]);
            buffer_add_char(text, column + 1 < COLUMNS ? ',' : '\n');
        }
    }
}

static json_t *json_of(double number) {
    return !isfinite(number)        ? json_null()
           : number > floor(number) ? json_real(number)
                                    : json_integer((json_int_t)number);
}

static void add_elo(json_t *object, const Report *report, const Player *player) {
    static const char *const keys[] = {"elo", "elo_low", "elo_high"};
    const Estimate first = report->estimate;
    const bool is_first = player == report->match->players;
    const double scores[] = {first.score, is_first ? first.low : first.high,
                             is_first ? first.high : first.low};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_set_new(
            object, keys[i],
            json_of(report->has_estimate
                        ? round(elo_of_score(scores[i]) * (is_first ? 10 : -10)) / 10
                        : NAN));
}

static void print_json(const Report *report) {
    json_t *rows = json_array();
    for (size_t row = 0; row < report->match->count; row++) {
        const Player *player = report->ranked[row];
        json_t *object = json_object();
        for (size_t column = 0; column < COLUMNS; column++) {
            const char *text = report->cells[1 + row][column];
            json_object_set_new(object, columns[column],
                                !*text                           ? json_null()
                                : column == NAME || column == ID ? json_string(text)
                                                                 : json_of(strtod(text, NULL)));
        }
        if (report->match->count == 2) add_elo(object, report, player);
        json_array_append_new(rows, object);
    }
    json_dumpf(rows, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(rows);
}

static int width_of(const char *text) {
    int width = 0;
    int32_t character = 0;
    for (size_t size = 0; (size = text_decode(text, &character)) > 0; text += size)
        width += utf8proc_charwidth(character);
    return width;
}

// A column that is empty, as the ids may be, is left out.
static void print_table(const Report *report) {
    int widths[COLUMNS] = {0};
    for (size_t column = 0; column < COLUMNS; column++)
        for (size_t row = 1; row <= report->match->count; row++)
            if (report->cells[row][column][0])
                widths[column] = (int)larger(larger(widths[column], width_of(columns[column])),
                                             width_of(report->cells[row][column]));
    for (size_t row = 0; row <= report->match->count; row++) {
        for (size_t column = 0; column < COLUMNS; column++) {
            const char *text = report->cells[row][column];
            const int padding = widths[column] - width_of(text);
            if (column == NAME)
                printf("  %s%*s", text, padding, "");
            else if (widths[column] > 0)
                printf("%*s%s", padding + (column > 0), "", text);
        }
        putchar('\n');
    }
}

static void print_strength(const Report *report, FILE *out) {
    const Match *match = report->match;
    const Estimate estimate = report->estimate;
    const double *elo = match->options.sprt_elo;
    const char *name = match->players[0].name;
    fprintf(out, "\n%s scores %.1f%% against %s (95%% interval: %.1f%% to %.1f%%).\n", name,
            100 * estimate.score, match->players[1].name, 100 * estimate.low, 100 * estimate.high);
    fprintf(out, "In Elo, that is %+.0f (%+.0f to %+.0f).\n", elo_of_score(estimate.score),
            elo_of_score(estimate.low), elo_of_score(estimate.high));
    if (match->sprt_result)
        fprintf(out, "After %zu rounds, the test accepts that %s is %s%g Elo stronger.\n",
                match->round_count, name, match->sprt_result == SPRT_ACCEPTS_SECOND ? "" : "NOT ",
                elo[1]);
    else if (match->options.has_sprt)
        fprintf(out, "After %zu rounds, the test has not decided.\n", match->round_count);
}

// Two programs that use no chance play the same two rounds over and over, which proves nothing.
static void warn_of_repeats(const Match *match) {
    const bool can_open = match->players[0].spec.kind != KIND_CODINGAME &&
                          match->players[1].spec.kind != KIND_CODINGAME;
    if (match->round_count > 2 && !match->progress->has_varied)
        fprintf(stderr,
                "ttt-match: The same two rounds were played each time, so the interval means "
                "nothing. %s\n",
                can_open ? "Add --opening 2 to vary them."
                         : "Let a program choose at random among equal moves.");
}

static void print_faults(const Match *match) {
    bool has_faults = false;
    for (const Player *player = match->players; player < match->players + match->count; player++) {
        if (player->feedback.first_fault.text[0])
            fprintf(stderr, "ttt-match: %s %s\n", player->name, player->feedback.first_fault.text);
        has_faults |= player->feedback.first_fault.text[0] != '\0';
    }
    if (has_faults && match->options.out)
        fprintf(stderr, "ttt-match: The logs in %s say more.\n", match->options.out);
    if (has_faults && !match->options.out)
        fputs("ttt-match: With --out DIR, each program's errors are kept in a log.\n", stderr);
}

bool report_results(Match *match, Problem *problem) {
    static const char byte_order_mark[] = "\xef\xbb\xbf"; // without which Excel misreads accents
    const Format format = match->options.format;
    static Report report;
    report.match = match;
    report.has_estimate =
        match->count == 2 && match->round_count > match_pairing(match, 0)->unplayed;
    LOCAL Buffer csv = {0};
    rank_players(match, &report);
    fill_cells(&report);
    if (report.has_estimate)
        report.estimate = strength_estimate(&match->progress->pairs, share_of(match->players),
                                            (uint32_t)match->round_count);
    buffer_add_text(&csv, byte_order_mark);
    add_csv(&csv, &report);
    print_faults(match);
    if (match->count == 2) warn_of_repeats(match);
    if (format == FORMAT_CSV && !csv.failed)
        fputs(buffer_text(&csv) + strlen(byte_order_mark), stdout);
    if (format == FORMAT_JSON) print_json(&report);
    if (format == FORMAT_TABLE) print_table(&report);
    if (report.has_estimate) print_strength(&report, format == FORMAT_TABLE ? stdout : stderr);
    return record_write_file(match, "standings.csv", &csv, problem) &&
           ((!csv.failed && fflush(stdout) == 0 && !ferror(stdout)) ||
            FAIL(problem, "cannot write the standings"));
}
