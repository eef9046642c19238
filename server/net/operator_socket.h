// The Unix socket through which ttt-admin reaches the server. Whoever can open it is the operator.
#pragma once

#include <event2/listener.h>
#include <sys/un.h>

#include "common/util/problem.h"
#include "server/net/connection.h"

// A zeroed OperatorSocket is closed.
typedef struct {
    struct evconnlistener *socket;
    struct sockaddr_un address;
} OperatorSocket;

// The caller must hold the database's lock, as this replaces a socket that a killed server left.
bool operator_socket_open(OperatorSocket *self, Net *net, const char *path, Problem *problem);
void operator_socket_close(OperatorSocket *self);
