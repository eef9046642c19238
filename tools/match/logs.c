#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/util/text.h"
#include "tools/match/match.h"

bool logs_open(Match *match, Problem *problem) {
    const char *out = match->options.out;
    if (!out) return true;
    if (mkdir(out, 0777) != 0 && errno != EEXIST)
        return FAIL(problem, "--out %s: %s", out, strerror(errno));
    for (Player *player = match->players; player < match->players + match->count; player++) {
        if (player->computer) continue;
        Buffer path = {0};
        buffer_printf(&path, "%s/", out);
        for (const char *at = player->name; *at; at++)
            buffer_add(&path, *at == '/' || (at == player->name && *at == '.') ? "_" : at, 1);
        buffer_add_text(&path, ".log");
        player->log = fopen(buffer_text(&path), "ae");
        if (!player->log) problem_describe(problem, "%s: %s", buffer_text(&path), strerror(errno));
        buffer_free(&path);
        if (!player->log) return false;
    }
    return true;
}

bool logs_empty(Match *match, Problem *problem) {
    for (Player *player = match->players; player < match->players + match->count; player++)
        if (player->log && ftruncate(fileno(player->log), 0) != 0)
            return FAIL(problem, "cannot empty the log of %s: %s", player->name, strerror(errno));
    return true;
}

// Control characters are replaced, so that showing a log cannot command the reader's terminal.
void log_errors(void *context, const char *bytes, size_t size) {
    Player *player = context;
    if (!player->log || player->errors_logged >= MAX_LOG_BYTES) return;
    for (size_t i = 0; i < size && player->errors_logged < MAX_LOG_BYTES;
         i++, player->errors_logged++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte != '\r')
            putc((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f ? '?' : byte,
                 player->log);
    }
    if (player->errors_logged == MAX_LOG_BYTES)
        fputs("\nttt-match: That is 1 MiB, so the rest of its standard error is left out.\n",
              player->log);
}

void log_fault(Player *player, const char *occasion) {
    Program *program = &player->program;
    const bool may_not_flush = program->fault == FAULT_TOO_SLOW && !program->has_answered;
    const bool did_not_run = program->fault == FAULT_NO_START;
    if (!player->first_fault.text[0])
        problem_describe(&player->first_fault, "%s.%s", program->why.text,
                         may_not_flush ? " Does it flush its output?"
                         : did_not_run
                             ? " Is it there, compiled, and saved without Windows line ends?"
                             : "");
    if (!player->log) return;
    fprintf(player->log, "ttt-match: %s: it %s.\n", occasion, program->why.text);
    if (program->told.length > 0) fputs("ttt-match: It was last sent: ", player->log);
    for (const char *at = buffer_text(&program->told); *at; at++)
        putc(*at == '\n' && at[1] ? ';' : *at, player->log);
    if (may_not_flush)
        fputs(
            "ttt-match: If it did print a move, it must flush: print(move, flush=True) in Python, "
            "fflush(stdout) in C, or System.out.flush() in Java.\n",
            player->log);
    fflush(player->log);
}
