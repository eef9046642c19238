// The client's link, against a resolver and peers that misbehave.
#include <netdb.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/link/address.h"
#include "client/link/link.h"
#include "tests/support/peer.h"

static atomic_int lookups_to_fail;
static const char *_Atomic moved_to; // the port that every lookup now leads to, if set
static int ups, downs;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
int __real_getaddrinfo(const char *host, const char *port, const struct addrinfo *hints,
                       struct addrinfo **found);

int __wrap_getaddrinfo(const char *host, const char *port, const struct addrinfo *hints,
                       struct addrinfo **found) {
    return lookups_to_fail-- > 0
               ? EAI_AGAIN
               : __real_getaddrinfo(host, moved_to ? moved_to : port, hints, found);
}
// NOLINTEND(bugprone-reserved-identifier)

static void on_up(void *context) {
    (void)context;
    ups++;
}

static void on_line(void *context, char *line) {
    (void)context, (void)line;
}

static void on_down(void *cause, const char *text) {
    problem_describe(cause, "%s", text);
    downs++;
}

static Link *dial(struct event_base *base, int port, Problem *cause) {
    ups = downs = 0;
    Link *link = link_remote(base, &(Address){.host = "127.0.0.1", .port = port, .is_clear = true},
                             false, (LinkEvents){cause, on_up, on_line, on_down}, cause);
    while (ups == 0)
        event_base_loop(base, EVLOOP_ONCE);
    return link;
}

TEST(a_lookup_that_fails_is_tried_again_at_first_without_a_word) {
    for (int failures = 1; failures <= 4; failures += 3) {
        int port = 0;
        Problem cause;
        listen_locally(&port);
        struct event_base *base = event_base_new();
        lookups_to_fail = failures;
        Link *link = dial(base, port, &cause);
        assert_int_equal(downs, failures == 1 ? 0 : 2);
        link->close(link);
        event_base_free(base);
    }
}

TEST(the_host_is_looked_up_again_for_each_connection) {
    int old_port = 0, new_port = 0;
    Problem cause;
    const int old_listener = listen_locally(&old_port);
    const int new_listener = listen_locally(&new_port);
    struct event_base *base = event_base_new();
    Link *link = dial(base, old_port, &cause);
    moved_to = format("%d", new_port);
    peer_close(accept_peer(old_listener));
    while (ups < 2)
        event_base_loop(base, EVLOOP_ONCE);
    moved_to = NULL;
    assert_non_null(accept_peer(new_listener));
    link->close(link);
    event_base_free(base);
}

static void trickle(evutil_socket_t fd, short what, void *peer) {
    (void)fd, (void)what;
    peer_write(peer, "x", 1);
}

TEST(bytes_that_make_no_line_count_as_silence) {
    int port = 0;
    Problem cause;
    const int listener = listen_locally(&port);
    struct event_base *base = event_base_new();
    Link *link = dial(base, port, &cause);
    struct event *timer = event_new(base, -1, EV_PERSIST, trickle, accept_peer(listener));
    event_add(timer, &(struct timeval){.tv_sec = 1});
    while (downs == 0)
        event_base_loop(base, EVLOOP_ONCE);
    assert_string_equal(cause.text, "the server is silent");
    event_free(timer);
    link->close(link);
    event_base_free(base);
}

TEST(only_a_connection_that_lasted_earns_a_quick_retry) {
    int rest_ms = 0;
    for (int i = 0; i < 10; i++)
        rest_ms = next_backoff_ms(rest_ms, 5);
    assert_int_equal(rest_ms, LONGEST_BACKOFF_MS);
    assert_int_equal(next_backoff_ms(rest_ms, 60000), FIRST_BACKOFF_MS);
}

TEST(two_paths_of_one_site_are_two_servers) {
    Address a = {.port = 7333};
    Address b = a;
    Problem problem;
    assert_true(address_read_link(&a, "https://example.org/a/", &problem));
    assert_true(address_read_link(&b, "https://example.org/b/", &problem));
    assert_true(address_equals(&a, &a));
    assert_false(address_equals(&a, &b));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_lookup_that_fails_is_tried_again_at_first_without_a_word),
        CASE(the_host_is_looked_up_again_for_each_connection),
        CASE(bytes_that_make_no_line_count_as_silence),
        CASE(only_a_connection_that_lasted_earns_a_quick_retry),
        CASE(two_paths_of_one_site_are_two_servers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
