// SUBSCRIBE: which topics a connection is to hear `* CHANGED` about.
#include "server/core/commands/commands.h"

typedef struct {
    TournamentQuery query;
    Topics topics;
    size_t checked_count;
} Request;

static HistoryReply finish_lookup;

// A code that is not live may be that of a finished tournament, which only the history knows.
static void check_codes(Call *call, const Topics *topics, size_t checked_count) {
    while (checked_count < topics->count) {
        const Topic topic = topics->all[checked_count++];
        const Code code = code_of_key(topic);
        if (topic <= TOPIC_ME || tournaments_find(call->tournaments, code) ||
            registry_find_code(&call->games->registry, code))
            continue;
        const Request request = {
            {.head.kind = QUERY_TOURNAMENT, .code = code}, *topics, checked_count};
        call_read_history(call, &request, sizeof request, finish_lookup);
        return;
    }
    listeners_subscribe(call->session, topics);
    call_send_ok(call);
}

static void finish_lookup(Call *call, const void *request) {
    const Request *self = request;
    if (call_needs_found_tournament(call, &self->query))
        check_codes(call, &self->topics, self->checked_count);
}

static bool needs_topic(Call *call, char *word, Topics *topics) {
    const int named = word_find((const char *const[]){"lobby", "me", NULL}, word);
    Code code;
    call->arguments = word;
    if (named == NO_WORD && !code_read(word, &code))
        return REFUSE(call, ERROR_BAD_ARGUMENT, "A topic is lobby, me, or a code like K7QM3X.");
    if (named == NO_WORD && !call_needs_tournament_code(call, &code)) return false;
    const Topic topic = named == NO_WORD ? code_key(code) : TOPIC_LOBBY + (Topic)named;
    for (size_t i = 0; i < topics->count; i++)
        if (topics->all[i] == topic) return true;
    if (topics->count == MAX_TOPICS)
        return REFUSE(call, ERROR_BAD_ARGUMENT, "A connection has at most %d topics.", MAX_TOPICS);
    topics->all[topics->count++] = topic;
    return true;
}

static void run_subscribe(Call *call) {
    Topics topics = {0};
    for (char *rest = call->arguments, *word = NULL; *(word = scan_word(&rest));)
        if (!needs_topic(call, word, &topics)) return;
    if (call_needs_memory(call, listeners_add(call->session))) check_codes(call, &topics, 0);
}

const Command command_subscribe = {
    .verb = "SUBSCRIBE",
    .usage = "[topic...]",
    .summary = "hear when a listing is worth asking for again",
    .details = "A topic is lobby, me, or a tournament's code. With none, it ends them all.",
    .is_open_to_banned = true,
    .run = run_subscribe,
};
