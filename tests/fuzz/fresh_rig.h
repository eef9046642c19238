// A rig on an empty database. Creating the tables takes far longer than a fuzzer's run, so that is
// done once, and each run gets a copy of the file.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/rig.h"

static char fresh_folder[] = "/dev/shm/ttt-fuzz-XXXXXX"; // in memory, where a sync costs nothing
static char fresh_path[64];

static void remove_fresh_folder(void) {
    char lock[sizeof fresh_path + 8];
    snprintf(lock, sizeof lock, "%s.lock", fresh_path);
    unlink(lock);
    unlink(fresh_path);
    rmdir(fresh_folder);
}

static size_t make_empty_database(char *bytes, size_t room) {
    if (!mkdtemp(fresh_folder)) abort();
    snprintf(fresh_path, sizeof fresh_path, "%s/games.db", fresh_folder);
    atexit(remove_fresh_folder);
    Rig rig = {.config = core_default_config(), .db_path = fresh_path};
    Problem problem;
    if (!rig_start(&rig, &problem)) abort();
    rig_stop(&rig);
    FILE *file = fopen(fresh_path, "rb");
    if (!file) abort();
    const size_t size = fread(bytes, 1, room, file);
    fclose(file);
    return size;
}

static void start_fresh_rig(Rig *rig) {
    static char empty[1 << 18];
    static size_t size;
    if (size == 0) size = make_empty_database(empty, sizeof empty);
    FILE *file = fopen(fresh_path, "wb");
    if (!file || fwrite(empty, 1, size, file) != size || fclose(file) != 0) abort();
    *rig = (Rig){.config = core_default_config(), .db_path = fresh_path, .holds_jobs = true};
    Problem problem;
    if (!rig_start(rig, &problem)) abort();
}
