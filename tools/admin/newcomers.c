// Two entries are one person if they have the same id. If either has no id, they are one person if
// they have the same name. So a second person of a member's name is added only under another id.
#include "tools/admin/roster.h"

#include <utf8proc.h>

#include "common/os/files.h"
#include "common/util/random.h"
#include "common/util/scan.h"
#include "server/embedded.h"

// Every listed person is compared with every member, so that is done on hashes.
typedef struct {
    Member known_as;
    uint64_t id; // 0 for none
    uint64_t name;
    uint64_t roster_name; // the one that they were added under, since they may have been renamed
    const Member *claimed_by;
} Known;

// Letter case, and the way in which accents are encoded, make no difference.
static uint64_t hash_of(const char *text) {
    utf8proc_uint8_t *plain = utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text);
    uint64_t hash = 0;
    for (const unsigned char *at = plain ? plain : (const unsigned char *)text; *at; at++)
        hash = random_mix(hash + *at);
    free(plain);
    return hash;
}

static void add_known(void *all, const char *const fields[], int count UNUSED) {
    const char *value = fields[1];
    Known known = {.name = hash_of(fields[0])};
    if (scan_literal(&value, "id:")) {
        text_copy(known.known_as.id, sizeof known.known_as.id, value);
        text_copy(known.known_as.name, sizeof known.known_as.name, fields[0]);
        known.id = hash_of(id_without_zeros(value));
    } else if (scan_literal(&value, "name:")) {
        text_copy(known.known_as.name, sizeof known.known_as.name, value);
        known.roster_name = hash_of(value);
    } else {
        return; // the row of headings
    }
    buffer_add(all, &known, sizeof known);
}

static bool identify(const Member *listed, Buffer *all, Arrival *arrival, Problem *problem) {
    const uint64_t id = hash_of(id_without_zeros(listed->id));
    const uint64_t name = hash_of(listed->name);
    Known *const first = (void *)all->data;
    Known *found = NULL;
    int namesakes = 0;
    for (size_t i = 0; i < all->length / sizeof *first; i++) {
        Known *known = &first[i];
        const bool is_certain = id ? id == known->id : name == known->roster_name;
        const bool is_namesake =
            (!id || !known->id) && (name == known->name || name == known->roster_name);
        if (!is_certain && (!is_namesake || (found && id && found->id == id))) continue;
        found = known;
        namesakes = is_certain ? 1 : namesakes + 1;
        // An earlier release may have added both 101 and 00101.
        if (is_certain && (!id || strcmp(listed->id, known->known_as.id) == 0)) break;
    }
    *arrival = (Arrival){*listed, found != NULL, found ? found->known_as : *listed};
    if (namesakes > 1)
        return FAIL(problem, "several members are called %s. Give the list a column of their ids",
                    listed->name);
    if (found && found->claimed_by && strcmp(found->claimed_by->id, listed->id) != 0 && !found->id)
        return FAIL(problem,
                    "the list has two people called %s, and the member of that name has no id. "
                    "First add a list with only that member's row",
                    listed->name);
    if (found) found->claimed_by = listed;
    return true;
}

bool newcomers_find(const char *db, const Buffer *members, Buffer *arrivals, Problem *problem) {
    LOCAL Buffer known = {0};
    const Member *all = (const void *)members->data;
    bool is_done = file_stamp(db).size == 0 ||
                   offline_list(db, LISTING_ROSTER_IDS, add_known, &known, problem);
    for (size_t i = 0; is_done && i < members->length / sizeof *all; i++) {
        Arrival arrival;
        is_done = identify(&all[i], &known, &arrival, problem);
        buffer_add(arrivals, &arrival, sizeof arrival);
    }
    is_done = is_done && ((!known.failed && !arrivals->failed) || FAIL(problem, "out of memory"));
    return is_done;
}
