#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <utf8proc.h>

#include "common/files/csv_row.h"
#include "common/os/system.h"
#include "common/rules/words.h"
#include "common/util/text.h"
#include "tools/match/match.h"

enum { BAR_WIDTH = 30, PROGRESS_EVERY_MS = 100, NAME = 1, COLUMNS = 11 };

static const char *const columns[COLUMNS] = {"rank",    "name",     "points",   "wins",
                                             "draws",   "losses",   "tiebreak", "no_start",
                                             "crashed", "too_slow", "illegal"};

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

static const Player *first_of(const Round *round) {
    return round->x < round->o ? round->x : round->o;
}

static const Player *second_of(const Round *round) {
    return round->x < round->o ? round->o : round->x;
}

// By the two players, whichever of them was X, and then by the round's number.
static int compare_rounds(const void *left, const void *right) {
    const Round *a = left;
    const Round *b = right;
    if (first_of(a) != first_of(b)) return first_of(a) < first_of(b) ? -1 : 1;
    if (second_of(a) != second_of(b)) return second_of(a) < second_of(b) ? -1 : 1;
    return (int)a->number - (int)b->number;
}

static int compare_ranks(const void *left, const void *right) {
    const Player *a = *(const Player *const *)left;
    const Player *b = *(const Player *const *)right;
    return a->rank != b->rank ? a->rank - b->rank : (a > b) - (a < b);
}

typedef struct {
    const Match *match;
    const Round *rounds;
    size_t round_count;
    const Player *ranked[MAX_PLAYERS];
} Report;

// If both have lost a round, its result is "none", and it has X's fault and then O's.
static bool write_rounds(const Report *report, Problem *problem) {
    Buffer text = {0};
    Buffer path = {0};
    buffer_add_text(&text, "x_name,o_name,round,result,fault,moves\n");
    for (const Round *round = report->rounds; round < report->rounds + report->round_count;
         round++) {
        csv_add_text(&text, round->x->name);
        buffer_add_char(&text, ',');
        csv_add_text(&text, round->o->name);
        buffer_printf(&text, ",%u,%s,%s%s%s,\"", round->number,
                      round->result == STATUS_NEW ? "none" : status_words[round->result],
                      fault_words[round->x_fault], round->result == STATUS_NEW ? " " : "",
                      fault_words[round->o_fault]);
        field_write_cells(&text, round->moves.cells, round->moves.count,
                          report->match->options.settings.rules.n);
        buffer_add_text(&text, "\"\n");
    }
    buffer_printf(&path, "%s/rounds.csv", report->match->options.out);
    FILE *file = text.failed ? NULL : fopen(buffer_text(&path), "w");
    bool is_written = file && fputs(buffer_text(&text), file) >= 0;
    if (file && fclose(file) != 0) is_written = false;
    if (!is_written)
        problem_describe(problem, "cannot write %s: %s", buffer_text(&path), strerror(errno));
    buffer_free(&text);
    buffer_free(&path);
    return is_written;
}

static double number_in(const Player *player, size_t column) {
    const double numbers[COLUMNS] = {player->rank,
                                     0,
                                     player->points,
                                     player->wins,
                                     player->draws,
                                     player->losses,
                                     player->tiebreak,
                                     player->faults[FAULT_NO_START],
                                     player->faults[FAULT_CRASHED],
                                     player->faults[FAULT_TOO_SLOW],
                                     player->faults[FAULT_ILLEGAL]};
    return numbers[column];
}

static void print_csv(const Report *report) {
    Buffer text = {0};
    csv_add_row(&text, columns, COLUMNS);
    for (size_t row = 0; row < report->match->count; row++) {
        for (size_t column = 0; column < COLUMNS; column++) {
            if (column == NAME)
                csv_add_text(&text, report->ranked[row]->name);
            else
                buffer_printf(&text, "%.12g", number_in(report->ranked[row], column));
            buffer_add_char(&text, column + 1 < COLUMNS ? ',' : '\n');
        }
    }
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

static void print_json(const Report *report) {
    json_t *rows = json_array();
    for (size_t row = 0; row < report->match->count; row++) {
        json_t *object = json_object();
        for (size_t column = 0; column < COLUMNS; column++) {
            const double number = number_in(report->ranked[row], column);
            json_object_set_new(object, columns[column],
                                column == NAME           ? json_string(report->ranked[row]->name)
                                : number > floor(number) ? json_real(number)
                                                         : json_integer((json_int_t)number));
        }
        json_array_append_new(rows, object);
    }
    json_dumpf(rows, stdout, JSON_INDENT(2));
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

static void print_name(const char *name, int width) {
    printf("  %s%*s", name, width - width_of(name), "");
}

static double points_against(const Report *report, const Player *player, const Player *opponent) {
    double points = 0;
    for (const Round *round = report->rounds; round < report->rounds + report->round_count;
         round++) {
        const bool is_x = round->x == player && round->o == opponent;
        if (!is_x && (round->o != player || round->x != opponent)) continue;
        if (round->result == STATUS_DRAW) points += 0.5;
        if (round->result == (is_x ? STATUS_X_WIN : STATUS_O_WIN)) points += 1;
    }
    return points;
}

static void print_crosstable(const Report *report, int name_width) {
    const size_t count = report->match->count;
    const int cell_width = report->match->options.rounds > 10 ? 5 : 4;
    struct winsize window = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) window.ws_col = 100;
    if (6 + name_width + cell_width * (int)count > window.ws_col) return;
    printf("\n%*s", 6 + name_width, "");
    for (size_t column = 0; column < count; column++)
        printf("%*zu", cell_width, column + 1);
    for (size_t row = 0; row < count; row++) {
        printf("\n%4zu", row + 1);
        print_name(report->ranked[row]->name, name_width);
        for (size_t column = 0; column < count; column++) {
            if (column == row)
                printf("%*s", cell_width, "-");
            else
                printf("%*g", cell_width,
                       points_against(report, report->ranked[row], report->ranked[column]));
        }
    }
    putchar('\n');
}

static void print_table(const Report *report) {
    int name_width = width_of(columns[NAME]);
    for (size_t row = 0; row < report->match->count; row++)
        name_width = (int)larger(name_width, width_of(report->ranked[row]->name));
    fputs(columns[0], stdout);
    print_name(columns[NAME], name_width);
    for (size_t column = NAME + 1; column < COLUMNS; column++)
        printf(" %s", columns[column]);
    for (size_t row = 0; row < report->match->count; row++) {
        printf("\n%4d", report->ranked[row]->rank);
        print_name(report->ranked[row]->name, name_width);
        for (size_t column = NAME + 1; column < COLUMNS; column++)
            printf(" %*.12g", (int)strlen(columns[column]), number_in(report->ranked[row], column));
    }
    putchar('\n');
    if (report->match->count > 2) print_crosstable(report, name_width);
}

// Wilson's interval, which stays honest at a score of 0 or 100%. With draws it errs on the wide
// side.
static void print_score(const Report *report, FILE *out) {
    const Player *player = report->match->players;
    const double z = 1.96;
    const double count = (double)report->round_count;
    const double score = player->points / count;
    const double scale = 1 + z * z / count;
    const double centre = (score + z * z / (2 * count)) / scale;
    const double reach =
        z * sqrt(score * (1 - score) / count + z * z / (4 * count * count)) / scale;
    fprintf(out, "\n%s scores %.1f%% against %s (95%% interval: %.1f%% to %.1f%%).\n", player->name,
            100 * score, player[1].name, 100 * fmax(centre - reach, 0), 100 * (centre + reach));
}

// Two programs that use no chance play the same two rounds over and over, which proves nothing.
static void warn_of_repeats(const Report *report) {
    for (size_t i = 2; i < report->round_count; i++) {
        const Moves *moves = &report->rounds[i].moves;
        const Moves *earlier = &report->rounds[i - 2].moves;
        if (moves->count == 0 || moves->count != earlier->count ||
            memcmp(moves->cells, earlier->cells, moves->count) != 0)
            return;
    }
    if (report->round_count > 2)
        fputs("ttt-match: The same two rounds were played each time, so the interval means "
              "nothing. Add --opening 2 to vary them.\n",
              stderr);
}

static void print_faults(const Match *match) {
    bool has_faults = false;
    for (const Player *player = match->players; player < match->players + match->count; player++) {
        if (player->first_fault.text[0])
            fprintf(stderr, "ttt-match: %s %s\n", player->name, player->first_fault.text);
        has_faults |= player->first_fault.text[0] != '\0';
    }
    if (has_faults && match->options.out)
        fprintf(stderr, "ttt-match: The logs in %s say more.\n", match->options.out);
    if (has_faults && !match->options.out)
        fputs("ttt-match: With --out DIR, each program's errors are kept in a log.\n", stderr);
}

bool report_results(Match *match, Problem *problem) {
    static const Round no_rounds[1];
    const Format format = match->options.format;
    Report report = {match, no_rounds, match->rounds.length / sizeof(Round), {0}};
    if (report.round_count > 0) {
        // Sorted, they are the same from run to run, in whichever order they ended.
        qsort(match->rounds.data, report.round_count, sizeof(Round), compare_rounds);
        report.rounds = (const void *)match->rounds.data;
    }
    for (const Round *round = report.rounds; round < report.rounds + report.round_count; round++) {
        match->players[round->x - match->players].faults[round->x_fault]++;
        match->players[round->o - match->players].faults[round->o_fault]++;
    }
    for (size_t i = 0; i < match->count; i++)
        report.ranked[i] = &match->players[i];
    qsort(report.ranked, match->count, sizeof(const Player *), compare_ranks);
    print_faults(match);
    if (match->count == 2) warn_of_repeats(&report);
    if (format == FORMAT_CSV) print_csv(&report);
    if (format == FORMAT_JSON) print_json(&report);
    if (format == FORMAT_TABLE) print_table(&report);
    if (match->count == 2 && report.round_count > 0)
        print_score(&report, format == FORMAT_TABLE ? stdout : stderr);
    return (!match->options.out || write_rounds(&report, problem)) &&
           ((fflush(stdout) == 0 && !ferror(stdout)) ||
            FAIL(problem, "cannot write the standings"));
}
