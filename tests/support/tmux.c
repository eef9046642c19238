#include "tests/support/tmux.h"

#include "common/os/system.h"

const char *tmux(const char *const *words) {
    Process *process = process_start(
        WORDS("env", "LC_ALL=C.UTF-8", "tmux", "-u", "-f", "/dev/null", "-S", scratch("tmux")),
        words, "/dev/null");
    process_wait(process);
    return out_of(process);
}

void close_terminals(void *unused) {
    (void)unused;
    tmux(WORDS("kill-server"));
}

const char *target(const char *terminal) {
    return format("=%s:", terminal);
}

static const char *first_missing(const char *answer, const char *const *texts) {
    while (*texts && strstr(answer, *texts))
        texts++;
    return *texts;
}

const char *await(const char *const *question, const char *const *texts) {
    const int64_t deadline_ms = monotonic_ms() + PATIENCE_MS;
    while (true) {
        const char *answer = tmux(question);
        const char *missing = first_missing(answer, texts);
        if (!missing) return answer;
        REQUIRE(monotonic_ms() < deadline_ms, "\"%s\" never showed in:\n%s", missing, answer);
    }
}

void await_state(const char *terminal, const char *variables, const char *values) {
    await(WORDS("display", "-p", "-t", target(terminal), variables), WORDS(values));
}

void open_terminal(const char *name, const char *environment, int port, const char *flags) {
    const char *script = format(
        "trap : INT; before=$(stty -g); %s sh -c 'echo $$ >%s; exec \"$0\" \"$@\"' %s %s %s; "
        "echo \"status $? $([ \"$(stty -g)\" = \"$before\" ] && echo restored).\"; read -r _",
        environment, scratch(name), program("ttt-client"), port ? format("127.0.0.1:%d", port) : "",
        flags);
    on_tidy_up(close_terminals, NULL);
    tmux(WORDS("new-session", "-d", "-s", name, "-x", "80", "-y", "24", "sh", "-c", script));
}

void assert_given_back(const char *terminal, int status) {
    see(terminal, format("status %d restored.", status));
    await_state(terminal,
                "alternate=#{alternate_on} cursor=#{cursor_flag} mouse=#{mouse_any_flag} "
                "keypad=#{keypad_cursor_flag}",
                "alternate=0 cursor=1 mouse=0 keypad=0");
}

Peer *join_bob(Server server, const char *options, const char *environment) {
    Peer *bob = peer_dial(server.port);
    peer_ask(bob, "NAME 王小明 e\xcc\x81", "OK NAME");
    peer_ask(bob, format("NEW %s vs=friend first=them", options), "OK NEW");
    open_terminal("ann", environment, server.port, format("--name Ann --join %s", bob->game));
    see("ann", "Your turn.");
    return bob;
}
