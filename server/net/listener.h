// Listening on one port, at one or more addresses.
#pragma once

#include <event2/listener.h>
#include <sys/un.h>

#include "server/net/connection.h"

enum { MAX_ADDRESSES = 8, ADDRESS_TEXT_BYTES = 80 };

typedef struct {
    const char *flag; // the command-line flag that sets its port
    // Takes over the socket, or returns false to have the peer refused.
    bool (*accept)(void *context, int fd, const PeerAddress *peer);
    const char *refusal; // sent to a refused peer before its socket is closed
} Service;

extern const Service tcp_service; // plain TCP, in tcp.c. Its context is the Net

typedef enum { REACH_LOOPBACK, REACH_EVERYONE, REACH_ADDRESS } Reach;

typedef struct {
    Reach reach;
    const char *address; // for REACH_ADDRESS
} Binding;

// A zeroed Listener is closed.
typedef struct {
    Net *net;
    const Service *service;
    void *context;
    int port;
    size_t count;
    size_t lent_count; // the first this many sockets belong to evhttp, which frees them
    struct evconnlistener *sockets[MAX_ADDRESSES];
    char addresses[MAX_ADDRESSES][ADDRESS_TEXT_BYTES]; // each as ADDRESS:PORT
    struct sockaddr_un local;                          // of the operator's socket
    struct event *resume;
    int spare_fd;
    int accepted_count; // since it last paused
} Listener;

// Port 0 picks one that is free at every address.
bool listener_open(Listener *listener, Net *net, Binding binding, int port, const Service *service,
                   void *context, Problem *problem);
// Whoever can open this Unix socket is the operator. The caller must hold the database's lock, as
// this replaces a socket that a killed server left.
bool listener_open_for_operator(Listener *listener, Net *net, const char *path, Problem *problem);
void listener_close(Listener *listener);

// http.c calls these two, as evhttp accepts on these sockets itself. `context` is the Listener.
void listener_count_accept(Listener *listener);
void listener_on_accept_error(struct evconnlistener *socket, void *context);
