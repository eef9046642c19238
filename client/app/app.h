// A session: the event loop that joins the model to a link, a view, the signals and the saved seat.
#pragma once

#include "client/app/options.h"
#include "client/app/saved.h"
#include "common/os/system.h"

typedef struct View View;

struct View {
    void (*notice)(View *view, NoticeKind kind, const char *text);
    // Runs before the loop waits. Returns the time at which it must run again, or NEVER.
    int64_t (*update)(View *view);
    // Gives the terminal back, and frees the view.
    void (*close)(View *view);
    // If true, the view stays open to show how the game ended, unless the player chose to leave.
    bool outlasts_game;
};

typedef struct {
    Options options;
    struct event_base *base;
    Model model;
    Link *link;
    View *view;
    Server server;                 // as the latest connection showed it
    bool has_met_server;           // there has been a connection
    SavedSeat seat;                // before a game, a saved seat for the view to offer
    char name[MAX_NAME_BYTES + 1]; // the name that the player's key is saved under
    Buffer refused_keys;           // by this server, a line each
    Buffer last_words;             // printed once the view has closed
    bool is_quitting;              // the player asked to quit
    bool is_done;
    bool has_failed;
    bool starts_over;         // start a new session after leaving this game
    bool returns_to_my_games; // and open that page in it
    GameChoice next_game;     // the computer game to start then; with no size, the player chooses
    struct event *alarm;
    struct event *signals[3];
} App;

typedef View *ViewOpener(App *app, Problem *problem);

// Both return the exit status. report_run answers --state and --solve, which need no session.
int app_run(const Options *options, ViewOpener *open_view);
int report_run(const Options *options);

// Replaces the link to the server with a link to a server inside this process.
bool app_go_local(App *app);

// Replaces the connection with a new one, on which nobody is logged in.
void app_reconnect(App *app);

// Enters the chosen game, as the player whose name is in the choice.
void app_enter(App *app, const GameChoice *choice);

// Shows a remark beside whatever the player is doing.
void app_warn(App *app, const char *text);

static inline bool app_is_encrypted(const App *app) {
    return app->server.address.uses_tls || app->server.fingerprint.text[0];
}

// ---- identity.c: who the player is on this server, and which seat they have.

// Call this on each new connection, before anything is sent. It ends the session and returns false
// if a secret would go to the wrong server.
bool app_meet_server(App *app, const Fingerprint *proved);

// Saves whatever key or seat the notice has brought. Returns false if it is not for the view.
bool app_keep_identity(App *app, NoticeKind kind);

// Asks for the saved seat back.
void app_resume(App *app);

// Logs in with the key saved under that name. With no such key, a new player registers later.
void app_use_name(App *app, const char *name);
bool app_rename(App *app, const char *name, Problem *problem);

// Makes a new key, saves it beside the old one, and then asks the server to take it.
bool app_replace_key(App *app, Problem *problem);

// ---- Ending.

// Leaves any game and ends the session. A game that can be adjourned is kept, unless `gives_up`.
void app_quit(App *app, bool gives_up);

// Both end the session at once. A seat that is held stays held.
void app_stop(App *app);
void app_fail(App *app, const char *text);

// ---- directions.c: how to reach the server, in words.

// Names the variable, such as https_proxy, that asks for a proxy to this link. NULL if none does.
const char *app_ignored_proxy(const App *app);

// "Cannot reach the server at ...", with advice.
void app_describe_unreachable(const App *app, Buffer *out, const char *cause);

// How a friend joins the game, a line for each way. For a public game, only the first two ways.
void app_describe_invitation(const App *app, Buffer *out);

// The address of the server's page, and the link to this game there.
bool app_has_web_page(const App *app);
void app_describe_web_page(const App *app, Buffer *out, bool is_for_another_machine);
void app_describe_link(const App *app, Buffer *out, bool is_for_another_machine);

// trace.c: the file for --trace: every line sent and received, with keys and tokens masked.
// Writes each of those lines after the prefix. It does nothing if `file` is NULL.
void trace_lines(FILE *file, const char *prefix, const char *lines);

// The view for --bot, in which another program makes the moves, and the full-screen view. A build
// without that links screen/absent.c.
ViewOpener bot_open, screen_open;
bool screen_is_possible(void); // standard input and output are a terminal that can show it
