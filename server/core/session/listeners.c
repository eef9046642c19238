#include "server/core/session/listeners.h"

#include "common/wire/fields.h"
#include "server/core/session/session.h"

enum { ANNOUNCE_EVERY_MS = 250 };

typedef struct {
    Session *session;
    HashNode by_session;
    HashNode by_player;
    Topics topics;
    Buffer people; // Topics
} Listener;

void listeners_init(Listeners *listeners, uint64_t seed) {
    hash_table_init(&listeners->by_session, seed);
    hash_table_init(&listeners->by_player, seed);
}

void listeners_free(Listeners *listeners) {
    hash_table_free(&listeners->by_session, NULL);
    hash_table_free(&listeners->by_player, NULL);
    buffer_free(&listeners->changed);
    buffer_free(&listeners->announcing);
}

static Listener *listener_of(const Session *session) {
    const HashTable *table = &sessions_of(session)->listeners.by_session;
    return CONTAINER_OF(hash_table_find(table, (uintptr_t)session), Listener, by_session);
}

bool listeners_add(Session *session) {
    Listener *listener = session->is_listener ? NULL : calloc(1, sizeof *listener);
    if (!listener) return session->is_listener;
    listener->session = session;
    hash_table_set(&sessions_of(session)->listeners.by_session, &listener->by_session,
                   (uintptr_t)session);
    return session->is_listener = true;
}

// A player comes with their first connection, and goes with their last.
static void file_under_player(Session *session, PlayerId id) {
    Sessions *sessions = sessions_of(session);
    HashTable *table = &sessions->listeners.by_player;
    HashNode *node = &listener_of(session)->by_player;
    const PlayerId before = node->key;
    if (id == before) return;
    if (id && !hash_table_find(table, id)) listeners_note(sessions, topic_of_person(id));
    hash_table_set(table, node, id);
    if (before && !hash_table_find(table, before))
        listeners_note(sessions, topic_of_person(before));
}

void listeners_reindex(Session *session) {
    file_under_player(session,
                      session->state.is_closing ? NO_PLAYER : player_id(session->state.player));
}

bool listeners_follow_people(Session *session, const PersonRow *people, size_t count) {
    Buffer *topics = &listener_of(session)->people;
    buffer_free(topics);
    for (size_t i = 0; i < count; i++)
        buffer_add(topics, &(Topic){topic_of_person(people[i].id)}, sizeof(Topic));
    return !topics->failed;
}

void listeners_subscribe(Session *session, const Topics *topics) {
    Listeners *listeners = &sessions_of(session)->listeners;
    Listener *listener = listener_of(session);
    if (listener->topics.count > 0) listeners->subscriber_count--;
    if (topics->count > 0) listeners->subscriber_count++;
    listener->topics = *topics;
}

void listeners_remove(Session *session) {
    Listeners *listeners = &sessions_of(session)->listeners;
    Listener *listener = listener_of(session);
    listeners_subscribe(session, &(Topics){0});
    file_under_player(session, NO_PLAYER);
    hash_table_set(&listeners->by_session, &listener->by_session, NO_KEY);
    buffer_free(&listener->people);
    free(listener);
}

Session *listeners_next_of(const Sessions *sessions, PlayerId id, const Session *previous) {
    for (HashNode *node = previous ? hash_table_find_next(&listener_of(previous)->by_player)
                                   : hash_table_find(&sessions->listeners.by_player, id);
         node; node = hash_table_find_next(node)) {
        Session *session = CONTAINER_OF(node, Listener, by_player)->session;
        if (player_id(session_player(session)) == id) return session;
    }
    return NULL;
}

void listeners_note(Sessions *sessions, Topic changed) {
    if (sessions->listeners.subscriber_count > 0)
        buffer_add(&sessions->listeners.changed, &changed, sizeof changed);
}

int64_t listeners_deadline_ms(const Listeners *listeners) {
    return listeners->changed.length > 0 || listeners->changed.failed ? listeners->quiet_until_ms
                                                                      : NEVER;
}

static int compare_topics(const void *left, const void *right) {
    const Topic a = *(const Topic *)left;
    const Topic b = *(const Topic *)right;
    return (a > b) - (a < b);
}

void listeners_begin_tick(Listeners *listeners, int64_t now_ms) {
    Buffer *due = &listeners->announcing;
    if (due->data || due->failed) buffer_free(due);
    if (now_ms < listeners_deadline_ms(listeners)) return;
    *due = listeners->changed;
    listeners->changed = (Buffer){0};
    listeners->quiet_until_ms = now_ms + ANNOUNCE_EVERY_MS;
    if (!due->failed) qsort(due->data, due->length / sizeof(Topic), sizeof(Topic), compare_topics);
}

// If memory ran out while the changes were noted, anything may have changed.
static bool holds(const Buffer *sorted, Topic topic) {
    return sorted->failed || bsearch(&topic, sorted->data, sorted->length / sizeof topic,
                                     sizeof topic, compare_topics);
}

// The topics of people sort last, so most ticks need look at none.
static bool holds_any(const Buffer *sorted, const Buffer *people) {
    const Topic *topics = (const void *)people->data;
    if (((const Topic *)(const void *)sorted->data)[sorted->length / sizeof(Topic) - 1] <
        topic_of_person(0))
        return false;
    for (size_t i = 0; i < people->length / sizeof *topics; i++)
        if (holds(sorted, topics[i])) return true;
    return false;
}

// There may be thousands of subscribers, so each is written to in its own turn, like a watcher.
static void tell(Session *session, Topic topic) {
    const bool was_flush_due = record_is_touched(&session->record) && session->is_flush_due;
    field_word(output_draft(sessions_of(session), "* CHANGED"), "topic",
               topic == TOPIC_LOBBY ? "lobby"
               : topic == TOPIC_ME  ? "me"
                                    : code_of_key(topic).text);
    output_send(session);
    session->is_flush_due = was_flush_due;
    if (topic != TOPIC_ME || session_player(session)) return;
    // Its key has been replaced, so it hears no more of that player.
    player_release(session->state.player);
    session->state.player = NULL;
}

void listeners_announce(Sessions *sessions) {
    const Buffer *due = &sessions->listeners.announcing;
    if (due->length == 0 && !due->failed) return;
    const bool is_all = holds(due, TOPIC_ALL);
    for (const HashNode *node = NULL;
         (node = hash_table_walk(&sessions->listeners.by_session, node));) {
        const Listener *listener = CONTAINER_OF(node, Listener, by_session);
        const Topic own = topic_of_player(player_id(listener->session->state.player));
        for (size_t i = 0; i < listener->topics.count; i++) {
            const Topic topic = listener->topics.all[i];
            if (is_all || holds(due, topic == TOPIC_ME ? own : topic) ||
                (topic == TOPIC_ME && holds_any(due, &listener->people)))
                tell(listener->session, topic);
        }
    }
    txn_reindex(&sessions->context->txn);
}
