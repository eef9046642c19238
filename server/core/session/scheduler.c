#include "server/core/session/scheduler.h"

void session_wake(Session *session) {
    fair_queue_add(&session->peer->ready_sessions, &session->in_line);
    fair_queue_add(&sessions_of(session)->ready_peers, &session->peer->in_line);
}

Session *scheduler_next(Sessions *sessions) {
    Peer *peer = CONTAINER_OF(fair_queue_take(&sessions->ready_peers), Peer, in_line);
    Session *session = CONTAINER_OF(fair_queue_take(&peer->ready_sessions), Session, in_line);
    if (!fair_queue_is_empty(&peer->ready_sessions))
        fair_queue_add(&sessions->ready_peers, &peer->in_line);
    return session;
}

void scheduler_charge(Session *session, int64_t cost) {
    Peer *peer = session->peer;
    fair_queue_charge(&peer->ready_sessions, &session->in_line, (uint64_t)cost);
    fair_queue_charge(&sessions_of(session)->ready_peers, &peer->in_line, (uint64_t)cost);
}
