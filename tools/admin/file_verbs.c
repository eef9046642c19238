// The verbs that work on the database's file, which the server's own code carries out.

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

void print_csv_row(void *context UNUSED, const char *const fields[], int count) {
    LOCAL Buffer line = {0};
    csv_add_row(&line, fields, (size_t)count);
    fputs(buffer_text(&line), stdout);
}

bool admin_list(const Request *request, Problem *problem) {
    static const char *const verbs[] = {[LISTING_MEMBERS] = "members",
                                        [LISTING_PLAYERS] = "players",
                                        [LISTING_TOURNAMENTS] = "tournaments",
                                        [LISTING_BANS] = "bans",
                                        NULL};
    return offline_list(request->db, (Listing)word_find(verbs, request->verb), print_csv_row, NULL,
                        problem);
}
