// How to reach the server, in words: for the player who cannot, and for an invited friend.

#include "client/app/app.h"

const char *app_ignored_proxy(const App *app) {
    static const char *const names[][2] = {{"http_proxy", "HTTP_PROXY"},
                                           {"https_proxy", "HTTPS_PROXY"}};
    const Address *address = &app->options.address;
    const char *exceptions = getenv("no_proxy") ? getenv("no_proxy") : getenv("NO_PROXY");
    if (!address_is_link(address) || (exceptions && strstr(exceptions, address->host))) return NULL;
    for (size_t i = 0; i < COUNT_OF(names[0]); i++) {
        const char *value = getenv(names[address->uses_tls][i]);
        if (value && *value) return names[address->uses_tls][i];
    }
    return NULL;
}

void app_describe_unreachable(const App *app, Buffer *out, const char *cause) {
    const Address *address = &app->options.address;
    buffer_add_text(out, "Cannot reach a server at ");
    address_describe(out, address);
    buffer_printf(out, ": %s%s", cause, *cause && cause[strlen(cause) - 1] == '?' ? "" : ".");
    if (app_ignored_proxy(app))
        buffer_printf(
            out,
            " %s is not supported, so the client tried directly. A browser can use that proxy.",
            app_ignored_proxy(app));
    if (address_is_link(address)) return;
    if (strcmp(cause, strerror(ECONNREFUSED)) != 0 && strcmp(cause, strerror(ETIMEDOUT)) != 0)
        return;
    if (address_is_loopback(address))
        buffer_add_text(out, " Start one with: ttt-server");
    else
        buffer_add_text(out, " Start one on that machine with: ttt-server --public");
    if (address->port != DEFAULT_PORT && !address->uses_tls)
        buffer_printf(out, " --port %d", address->port);
}

static void add_join_command(const App *app, Buffer *out, const char *host) {
    const Address *address = &app->options.address;
    buffer_add_text(out, "  ttt-client ");
    if (address_is_link(address)) {
        app_describe_link(app, out, false);
        buffer_add_char(out, '\n');
        return;
    }
    address_write(out, host, address->port);
    buffer_printf(out, "%s --join %s\n",
                  address->uses_tls   ? " --tls"
                  : address->is_clear ? " --no-tls"
                                      : "",
                  app->model.game.code);
}

void app_describe_invitation(const App *app, Buffer *out) {
    const Address *address = &app->options.address;
    const bool is_private = model_invites(&app->model);
    buffer_add_text(out, is_private ? "Your friend joins with:\n" : "A friend joins with:\n");
    add_join_command(app, out, address->host);
    if (!address->uses_tls && !address_is_link(address)) // netcat speaks neither
        buffer_printf(out, "  nc %s %d, and then JOIN %s\n", address->host, address->port,
                      app->model.game.code);
    if (!is_private) return;
    if (address_is_link(address)) {
        buffer_add_text(out, "or opens that link in a browser.\n");
        return;
    }
    if (address_is_loopback(address) && !address->uses_tls) {
        char host[MAX_HOST_BYTES + 1];
        buffer_add_text(out, "or from another machine, if the server runs with --public:\n");
        add_join_command(app, out, outward_address(host, sizeof host));
    }
    if (!app_has_web_page(app)) return;
    buffer_add_text(out, "or in a browser:\n  ");
    app_describe_link(app, out, false);
    if (address_is_loopback(address) && !app->model.features.web_url[0]) {
        buffer_add_text(out, "\n  ");
        app_describe_link(app, out, true);
    }
    buffer_add_char(out, '\n');
}

bool app_has_web_page(const App *app) {
    const Model *model = &app->model;
    return address_is_link(&app->options.address) || model->features.web_url[0] ||
           model->features.web_port > 0;
}

void app_describe_web_page(const App *app, Buffer *out, bool is_for_another_machine) {
    const Address *address = &app->options.address;
    char host[MAX_HOST_BYTES + 1];
    const Features *features = &app->model.features;
    // The address that the player came by is the best one, unless it works only on this machine.
    if (address_is_link(address) && !(address_is_loopback(address) && features->web_url[0])) {
        address_describe(out, address);
    } else if (features->web_url[0]) {
        buffer_add_text(out, features->web_url);
    } else {
        buffer_add_text(out, "http://");
        address_write(out,
                      is_for_another_machine && address_is_loopback(address)
                          ? outward_address(host, sizeof host)
                          : address->host,
                      features->web_port);
    }
    if (out->length > 0 && out->data[out->length - 1] != '/') buffer_add_char(out, '/');
}

void app_describe_link(const App *app, Buffer *out, bool is_for_another_machine) {
    app_describe_web_page(app, out, is_for_another_machine);
    buffer_printf(out, "#%s", app->model.game.code);
}
