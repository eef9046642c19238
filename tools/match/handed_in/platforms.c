#include "tools/match/handed_in/platforms.h"

#include <regex.h>

#include "tools/match/handed_in/tree.h"

enum { NO_GROUP = 0, MOST_GROUPS = 8 };

// The numbers say which group of the pattern holds each part of a Label.
static const struct {
    const char *pattern;
    int student, id, attempt, file;
    bool numbers_files; // it makes helper-1.py of a helper.py that is handed in again
} platforms[] = {
    // Moodle: Ann Lee_501_assignsubmission_file, or without folders, the same with _player.py
    {"^(.+)_([0-9]+)_assignsubmission_[a-z]+(_(.*))?$", 1, 2, NO_GROUP, 4, false},
    // Blackboard: Homework 3_alee_attempt_2026-03-01-10-00-00_player.py, and a receipt in .txt
    {"^(.+)_attempt_([-0-9]{19})_?(.+)$", 1, 1, 2, 3, false},
    // Canvas: leeann_LATE_501_9002_helper-1.py, or leeann_501_text.html for a typed answer
    {"^([^_]+)(_LATE|_late)?_([0-9]+)_[0-9]+_(.+)$", 1, 3, NO_GROUP, 4, true},
    {"^([^_]+)(_LATE|_late)?_([0-9]+)_((text|link)\\.html)$", 1, 3, NO_GROUP, 4, false},
};

static void copy_group(char text[NAME_MAX + 1], const char *name, const regmatch_t *groups,
                       int group) {
    const regmatch_t found = groups[group];
    if (group != NO_GROUP && found.rm_so >= 0)
        snprintf(text, NAME_MAX + 1, "%.*s", (int)(found.rm_eo - found.rm_so), name + found.rm_so);
}

static void drop_number(char *file) {
    char *extension = file + (path_extension(file) - file);
    char *digits = extension;
    while (digits > file && digits[-1] >= '0' && digits[-1] <= '9')
        digits--;
    if (digits < extension && digits > file + 1 && digits[-1] == '-')
        memmove(digits - 1, extension, strlen(extension) + 1);
}

// An assignment's title and a user's name may both hold a _, so only the class can tell them apart.
size_t platform_title_length(struct dirent *const *entries, int count) {
    const char *first = NULL;
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *end = strstr(name, "_attempt_");
        if (end && !first) length = (size_t)(end - (first = name));
        while (
            end && length > 0 &&
            (name + length > end || strncmp(name, first, length) != 0 || name[length - 1] != '_'))
            length--;
    }
    return length;
}

bool platform_read_label(const char *name, Label *label) {
    *label = (Label){0};
    for (size_t i = 0; i < COUNT_OF(platforms); i++) {
        regex_t pattern;
        regmatch_t groups[MOST_GROUPS];
        if (regcomp(&pattern, platforms[i].pattern, REG_EXTENDED) != 0) continue;
        const bool is_match = regexec(&pattern, name, MOST_GROUPS, groups, 0) == 0;
        regfree(&pattern);
        if (!is_match) continue;
        copy_group(label->student, name, groups, platforms[i].student);
        copy_group(label->id, name, groups, platforms[i].id);
        copy_group(label->attempt, name, groups, platforms[i].attempt);
        copy_group(label->file, name, groups, platforms[i].file);
        if (platforms[i].numbers_files) drop_number(label->file);
        if (!label->file[strspn(label->file, ".")]) label->file[0] = '\0'; // ".." must name nothing
        return true;
    }
    return false;
}
