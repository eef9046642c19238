// Plays the transcripts, on the stage that its argument names. README.md here gives their form.
#include <ctype.h>
#include <glob.h>

#include "common/rules/words.h"
#include "common/util/scan.h"
#include "tests/transcripts/stage.h"

enum { MAX_TRANSCRIPTS = 128, MAX_STAND_INS = 32, LAST_SPLIT = 100 };

typedef struct {
    char name[128];
    char *text;
} Transcript;

typedef struct {
    const Stage *stage;
    const char *actors[MAX_ACTORS + 1];
    bool is_open[MAX_ACTORS];
    const char *stand_ins[MAX_STAND_INS + 1];
    const char *real_values[MAX_STAND_INS];
} Play;

static const char *const stage_words[] = {"tcp", "tls", "websocket", "memory", NULL};
enum { IN_MEMORY = OVER_WEBSOCKET + 1 };
static int stage_kind;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static int enrol(const char **names, const char *name) {
    int index = 0;
    while (names[index] && strcmp(names[index], name) != 0)
        index++;
    names[index] = name;
    return index;
}

// A stand-in that is written in lower case gives its value in lower case, and likewise upper.
static size_t add_stand_in(const Play *play, Buffer *out, const char *text) {
    for (size_t i = 0; play->stand_ins[i]; i++) {
        const size_t length = strlen(play->stand_ins[i]);
        if (strncasecmp(text, play->stand_ins[i], length) != 0) continue;
        const bool swaps_case = strncmp(text, play->stand_ins[i], length) != 0;
        for (const char *at = play->real_values[i]; *at; at++)
            buffer_add_char(out, (char)(swaps_case && isalpha(*at) ? *at ^ 0x20 : *at));
        return length;
    }
    return 0;
}

static size_t add_repetition(Buffer *out, const char *text) {
    const char *star = text[0] == '{' ? strchr(text, '*') : NULL;
    if (!star) return 0;
    char *end = NULL;
    buffer_add_text(
        out, repeat(format("%.*s", (int)(star - text - 1), text + 1), strtoul(star + 1, &end, 10)));
    return (size_t)(end + 1 - text);
}

static char *expand(const Play *play, const char *text) {
    Buffer out = {0};
    for (size_t used = 0; *text; text += used) {
        used = add_repetition(&out, text);
        if (!used) used = add_stand_in(play, &out, text);
        if (!used) buffer_add(&out, text, used = 1);
    }
    char *expanded = format("%s", buffer_text(&out));
    buffer_free(&out);
    return expanded;
}

static size_t unescape(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (*from != '\\') {
            *to++ = *from;
        } else if (*++from == 'x') {
            *to++ = (char)strtol((const char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *to++ = (char)(*from == 'r' ? '\r' : *from == 'n' ? '\n' : '\t');
        }
    }
    return (size_t)(to - text);
}

static void learn_stand_ins(Play *play, const char *pattern, const char *line) {
    for (const char *const *key = WORDS("game", "token", "key", "tournament"); *key; key++) {
        const char *stand_in = field_of(pattern, *key);
        if (!*stand_in || strcmp(stand_in, "...") == 0 || stand_in[0] == '(') continue;
        const int index = enrol(play->stand_ins, stand_in);
        if (play->real_values[index]) continue;
        const char *value = field_of(line, *key);
        for (int i = 0; i < index; i++)
            REQUIRE(strcmp(play->real_values[i], value) != 0, "%s is just %s again", stand_in,
                    play->stand_ins[i]);
        play->real_values[index] = value;
    }
}

static void hear(Play *play, int actor, const char *pattern) {
    const char *line = NULL;
    while ((line = play->stage->hear(actor)) && line[0] == '#')
        if (pattern[0] == '#' && starts_with(line, expand(play, pattern))) return;
    if (strcmp(pattern, "(closed)") == 0) {
        REQUIRE(!line, "%s wanted a close, and got: %s", play->actors[actor], line);
        play->stage->hang_up(actor);
        play->is_open[actor] = false;
        return;
    }
    REQUIRE(line && pattern[0] != '#', "%s wanted: %s\n   got: %s", play->actors[actor], pattern,
            line ? line : "(closed)");
    learn_stand_ins(play, pattern, line);
    assert_line(line, expand(play, pattern));
}

static void act(Play *play, const char *line) {
    const size_t name_length = strspn(line, "abcdefghijklmnopqrstuvwxyz");
    REQUIRE(name_length > 0, "not a line of a transcript: %s", line);
    const int actor = enrol(play->actors, format("%.*s", (int)name_length, line));
    const char *rest = line + name_length;
    play->is_open[actor] = true;
    if (starts_with(rest, ">> ")) {
        char *bytes = expand(play, rest + 3);
        const size_t size = unescape(bytes);
        play->stage->send_raw(actor, bytes, size);
    } else if (starts_with(rest, "> ")) {
        play->stage->send(actor, expand(play, rest + 2));
    } else if (starts_with(rest, "< ")) {
        hear(play, actor, rest + 2);
    } else if (strcmp(rest, " stops sending") == 0) {
        play->stage->stop_sending(actor);
    } else {
        REQUIRE(strcmp(rest, " hangs up") == 0, "not a line of a transcript: %s", line);
        play->stage->hang_up(actor);
        play->is_open[actor] = false;
    }
}

// Only as a transcript's first line.
static const char opening[] = "(the server runs with ";
static const char copying[] = "(the server opens a copy of ";

static void start(const Play *play, const char *text) {
    const char *flags[16] = {0};
    if (starts_with(text, opening)) {
        char *words =
            format("%.*s", (int)strcspn(text + strlen(opening), ")"), text + strlen(opening));
        for (size_t count = 0; *words;)
            flags[count++] = scan_word(&words);
    }
    const bool has_fixture = starts_with(text, copying);
    if (has_fixture) {
        size_t size = 0;
        const char *path = text + strlen(copying);
        const char *bytes =
            read_file(format(SOURCE_DIR "/%.*s", (int)strcspn(path, ")"), path), &size);
        write_file(scratch("games.db"), bytes, size);
    }
    play->stage->start(flags, has_fixture || strstr(text, "restarted)"));
}

static void perform(const Transcript *transcript, const Stage *stage) {
    Play play = {.stage = stage, .actors = {[OPERATOR] = "operator"}};
    start(&play, transcript->text);
    char *rest = format("%s", transcript->text);
    if (starts_with(rest, opening) || starts_with(rest, copying)) strsep(&rest, "\n");
    for (const char *line = NULL; (line = strsep(&rest, "\n"));) {
        if (!*line || starts_with(line, "//")) continue;
        if (strcmp(line, "(the server is killed and restarted)") == 0) {
            stage->restart();
            memset(play.is_open, 0, sizeof play.is_open);
        } else if (strcmp(line, "(the server is stopped)") == 0) {
            stage->shut_down();
        } else {
            act(&play, line);
        }
    }
    for (int actor = 0; play.actors[actor]; actor++) {
        if (!play.is_open[actor]) continue;
        stage->send(actor, "PING");
        hear(&play, actor, "OK PING");
    }
    stage->end();
    tidy_up(NULL);
}

static size_t longest_send(const char *text) {
    size_t longest = 0;
    for (const char *at = text; (at = strstr(at, "> ")); at++)
        longest = (size_t)larger((int64_t)longest, (int64_t)strcspn(at, "\n"));
    return longest < LAST_SPLIT ? longest : LAST_SPLIT;
}

static void play_transcript(void **state) {
    const Transcript *transcript = *state;
    if (stage_kind != IN_MEMORY) {
        perform(transcript, real_stage((Over)stage_kind));
        return;
    }
    for (size_t offset = EVERY_BYTE; offset <= longest_send(transcript->text); offset++)
        perform(transcript, memory_stage(offset));
}

static Transcript transcripts[MAX_TRANSCRIPTS];
static struct CMUnitTest tests[MAX_TRANSCRIPTS];
static size_t count;

static void add(const char *name, const char *text, size_t length) {
    Transcript *transcript = &transcripts[count];
    if (stage_kind == OVER_WEBSOCKET && strstr(format("%.*s", (int)length, text), ">> ")) return;
    snprintf(transcript->name, sizeof transcript->name, "%s", name);
    transcript->text = strndup(text, length);
    tests[count++] =
        (struct CMUnitTest){transcript->name, play_transcript, NULL, tidy_up, transcript};
}

static void add_examples(const char *manual) {
    static const char fence[] = "```transcript\n";
    int number = 0;
    for (const char *at = manual; (at = strstr(at, fence));) {
        at += strlen(fence);
        add(format("protocol.md, example %d", ++number), at, (size_t)(strstr(at, "```") - at));
    }
    REQUIRE(number > 0, "protocol.md has no examples");
}

int main(int argc, char **argv) {
    glob_t files;
    stage_kind = argc == 2 ? word_find(stage_words, argv[1]) : NO_WORD;
    if (stage_kind == NO_WORD ||
        glob(SOURCE_DIR "/tests/transcripts/*/*.txt", 0, NULL, &files) != 0)
        return 2;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *text = read_file(files.gl_pathv[i], NULL);
        add(strrchr(files.gl_pathv[i], '/') + 1, text, strlen(text));
    }
    globfree(&files);
    add_examples(read_file(SOURCE_DIR "/protocol.md", NULL));
    return _cmocka_run_group_tests(argv[1], tests, count, NULL, NULL);
}
