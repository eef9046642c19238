#include "tests/support/class.h"

#include <sys/stat.h>

const char *hand_in(const char *name, const char *text) {
    char *path = scratch(format("class/%s", name));
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    const char *file = strrchr(path, '/');
    const bool is_script = !strchr(file, '.') && !strstr(file, "Makefile");
    if (is_script) text = format("#!/bin/sh\n%s\n", text);
    write_file(path, text, strlen(text));
    chmod(path, is_script ? 0700 : 0600);
    return path;
}

Process *start_match(const char *const *words) {
    return process_start(
        WORDS(program("ttt-match"), "--format=csv", "--move-ms=20000", "--out", scratch("out")),
        words, NULL);
}

const char *standings(const char *const *words) {
    Process *match = start_match(words);
    REQUIRE(process_wait(match) == 0, "%s", err_of(match));
    return out_of(match);
}

const char *output(const char *name) {
    return read_file(scratch(format("out/%s", name)), NULL);
}
