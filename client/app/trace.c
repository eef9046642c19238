#include "client/app/app.h"

// A command's secret is the rest of its line, and may have been typed with spaces.
static void mask_after(char *line, const char *marker, bool is_verb) {
    for (char *at = line; (at = strstr(at, marker)) && (at == line || !is_verb);)
        for (at += strlen(marker); *at && (is_verb || *at != ' '); at++)
            *at = '*';
}

void trace_lines(FILE *file, const char *prefix, const char *lines) {
    while (file && *lines) {
        char line[MAX_SERVER_LINE_BYTES + 1];
        const size_t length = strcspn(lines, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, lines);
        lines += lines[length] ? length + 1 : length;
        text_make_safe(line);
        mask_after(line, "LOGIN ", true);
        mask_after(line, "RESUME ", true);
        mask_after(line, " key=", false);
        mask_after(line, " token=", false);
        fprintf(file, "%s%s\n", prefix, line);
        fflush(file);
    }
}
