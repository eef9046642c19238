// The verbs that work on the database's file, which the server's own code carries out.
#include <stdio.h>

#include "common/files/csv_row.h"
#include "server/embedded.h"
#include "tools/admin/verbs.h"

bool admin_check(const Request *request, Problem *problem) {
    return offline_check(request->db, problem);
}

bool admin_backup(const Request *request, Problem *problem) {
    return offline_backup(request->db, request->words[0], problem);
}

bool admin_restore(const Request *request, Problem *problem) {
    return offline_restore(request->db, request->words[0], problem);
}

bool admin_salvage(const Request *request, Problem *problem) {
    return offline_salvage(request->db, request->words[0], problem);
}

static void print_as_csv(const char *const fields[], int count) {
    Buffer line = {0};
    for (int i = 0; i < count; i++) {
        if (i > 0) buffer_add_char(&line, ',');
        csv_add_text(&line, fields[i]);
    }
    puts(buffer_text(&line));
    buffer_free(&line);
}

bool admin_members(const Request *request, Problem *problem) {
    return offline_list(request->db, LISTING_MEMBERS, print_as_csv, problem);
}

bool admin_tournaments(const Request *request, Problem *problem) {
    return offline_list(request->db, LISTING_TOURNAMENTS, print_as_csv, problem);
}
