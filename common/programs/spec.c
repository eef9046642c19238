#include "common/programs/spec.h"

#include <sys/stat.h>

#include "common/util/scan.h"

const char *const program_kind_words[] = {"line", "codingame", "gomocup", NULL};

// A command may hold an equals sign too, as in "./bot --depth=3" or "python3 bot.py depth=3".
static bool starts_with_name(const char *text) {
    const size_t length = strcspn(text, "=");
    const char *option = strstr(text, " -");
    const bool has_space = strcspn(text, " ") < length;
    return text[length] == '=' && length > 0 && strcspn(text, "/:") > length &&
           (!has_space || (strcspn(text, ".") > length && (!option || option > text + length) &&
                           strncmp(text, "env ", strlen("env ")) != 0));
}

// The shell gets the path as an argument, so no character in it has any meaning there.
static void use_file(ProgramSpec *spec, const char *path) {
    const char *dot = strrchr(path, '.');
    spec->argument = path;
    spec->is_executable = !dot || strcasecmp(dot, ".py") != 0;
    if (!spec->is_executable)
        spec->command = "exec \"${TTT_PYTHON:-python3}\" -B -- \"$1\"";
    else
        spec->command = strchr(path, '/') ? "exec \"$1\"" : "exec \"./$1\"";
}

bool program_spec_read(char *text, ProgramSpec *spec, Problem *problem) {
    *spec = (ProgramSpec){0};
    if (starts_with_name(text)) {
        char *equals = strchr(text, '=');
        *equals = '\0';
        spec->name = text_trim(text);
        text = equals + 1;
    }
    spec->command = text;
    for (ProgramKind kind = 0; program_kind_words[kind]; kind++) {
        const char *rest = text;
        if (!scan_literal(&rest, program_kind_words[kind]) || *rest != ':') continue;
        spec->kind = kind;
        spec->command = rest + 1;
    }
    struct stat file;
    if (stat(spec->command, &file) == 0 && S_ISREG(file.st_mode)) use_file(spec, spec->command);
    return !scan_is_at_end(spec->command) ||
           FAIL(problem, "give the command that runs the program.");
}

bool program_kind_suits(ProgramKind kind, Rules rules, bool has_opening, Problem *problem) {
    enum { GOMOKU_K = 5 };
    problem->text[0] = '\0';
    if (kind == KIND_CODINGAME && has_opening)
        return FAIL(problem, "A codingame program cannot be told of an opening.");
    if (kind == KIND_GOMOCUP && !variant_of(rules)->is_k_in_a_row)
        return FAIL(problem, "A Gomocup program cannot play Ultimate.");
    if (kind == KIND_GOMOCUP && rules.k != GOMOKU_K)
        problem_describe(problem,
                         "Most Gomocup programs play five in a row, but here %d in a row wins.",
                         rules.k);
    return true;
}
