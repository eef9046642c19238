// The verbs that list what the database's file holds.

#include "tools/admin/verbs.h"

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
