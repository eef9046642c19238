#include "tools/match/handed_in/languages.h"

#include "common/rules/words.h"
#include "tools/match/handed_in/tree.h"

#define C_MAIN "(^|[^[:alnum:]_])main[[:space:]]*\\("
#define C_FLAGS "-O2 -pthread -I. -Iinclude -I../include -o .program"

// An interpreter is asked where it is, because the one on the PATH is often a version manager's
// script. Java's heap is kept within the limit on memory. make goes on after an error, such as
// that of a mkdir which has been run before.
const Language languages[LANGUAGE_COUNT] = {
    [LANGUAGE_PYTHON] = {"Python",
                         {".py"},
                         NULL,
                         NULL,
                         "\"${TTT_PYTHON:-python3}\" -B",
                         "\"${TTT_PYTHON:-python3}\" -Ic 'import sys; print(sys.executable); "
                         "print(sys.base_prefix + \"/bin/python3\")'"},
    [LANGUAGE_JAVASCRIPT] =
        {"JavaScript", {".js", ".mjs", ".cjs"}, NULL, NULL, "node", "node -p process.execPath"},
    [LANGUAGE_C] = {"C", {".c"}, C_MAIN, "cc " C_FLAGS, "./.program", "command -v cc"},
    [LANGUAGE_CPP] = {"C++",
                      {".cpp", ".cc", ".cxx"},
                      C_MAIN,
                      "c++ -std=gnu++20 " C_FLAGS,
                      "./.program",
                      "command -v c++"},
    [LANGUAGE_JAVA] =
        {"Java",
         {".java"},
         "void[[:space:]]+main[[:space:]]*\\(",
         "javac -J-Xmx512m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -cp '*' -d "
         ".classes",
         "java -Xmx512m -XX:+UseSerialGC -XX:-UsePerfData -Djava.io.tmpdir=. -cp '.classes:*'",
         "home=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p') && "
         "ls \"$home/bin/javac\""},
    [LANGUAGE_MAKE] = {"make", {NULL}, NULL, "make -B -i", NULL, "command -v make"},
};

const Language *language_of(const char *path) {
    for (const Language *language = languages; language < languages + LANGUAGE_COUNT; language++)
        if (word_find(language->extensions, path_extension(path)) != NO_WORD) return language;
    return NULL;
}

bool language_locate(const Language *language, Buffer *executables) {
    char text[2 * PATH_MAX];
    snprintf(text, sizeof text, "exec 2>/dev/null </dev/null; %s", language->locate);
    FILE *answer = popen(text, "r"); // NOLINT(cert-env33-c): the command is from the table
    if (!answer) return false;
    const size_t size = fread(text, 1, sizeof text, answer);
    if (pclose(answer) != 0 || size == 0 || text[0] != '/' || text[size - 1] != '\n') return false;
    buffer_add(executables, text, size);
    return true;
}
