#include "server/net/operator_socket.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/files.h"
#include "server/net/listener.h"

enum { BACKLOG = 16 };

static void on_accept(struct evconnlistener *socket, evutil_socket_t fd, struct sockaddr *peer,
                      int size, void *net) {
    (void)socket, (void)peer, (void)size;
    if (!tcp_service.accept(net, fd, &OPERATOR_ADDRESS)) close(fd);
}

// Nobody can connect until the socket listens, so it is safe to call chmod after bind.
bool operator_socket_open(OperatorSocket *self, Net *net, const char *path, Problem *problem) {
    struct stat old;
    if (!unix_address_of(path, &self->address, problem)) return false;
    if (lstat(path, &old) == 0 && S_ISSOCK(old.st_mode)) unlink(path);
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    const bool is_bound = fd >= 0 && evutil_make_socket_nonblocking(fd) == 0 &&
                          bind(fd, (struct sockaddr *)&self->address, sizeof self->address) == 0;
    if (is_bound && chmod(path, S_IRUSR | S_IWUSR) == 0)
        self->socket =
            evconnlistener_new(net->base, on_accept, net, LEV_OPT_CLOSE_ON_FREE, BACKLOG, fd);
    if (self->socket) return true;
    problem_describe(problem, "%s", strerror(errno));
    if (is_bound) unlink(path);
    if (fd >= 0) close(fd);
    return false;
}

void operator_socket_close(OperatorSocket *self) {
    if (!self->socket) return;
    evconnlistener_free(self->socket);
    unlink(self->address.sun_path);
    self->socket = NULL;
}
