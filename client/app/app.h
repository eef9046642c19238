// A session: the event loop that joins the model to a link, a view, the signals and the saved seat.
#pragma once

#include "client/app/options.h"
#include "client/app/saved.h"
#include "client/link/link.h"

typedef struct View View;

struct View {
    void (*notice)(View *view, NoticeKind kind, const char *text);
    // Runs before every wait. Returns when it next needs to, or NO_DEADLINE.
    int64_t (*update)(View *view);
    // Gives the terminal back, and frees the view.
    void (*close)(View *view);
    // It stays when the game ends by anything but the player's own leaving, and gets the notice.
    bool outlasts_game;
};

typedef struct {
    Options options;
    struct event_base *base;
    Model model;
    Link *link;
    View *view;
    SavedSeat seat;                // before any entry, one that the view should offer
    char name[MAX_NAME_BYTES + 1]; // under which the player's key is kept
    Buffer last_words;             // printed once the view has closed
    bool is_quitting;              // by the player's wish
    bool is_done;
    bool has_failed;
    bool starts_over;     // once this game is left
    GameChoice next_game; // against the computer; if it has no size, the player chooses
    struct event *alarm;
    struct event *signals[3];
} App;

typedef View *ViewOpener(App *app, Problem *problem);

// Both return the exit status. report_run answers --state and --solve, which need no session.
int app_run(const Options *options, ViewOpener *open_view);
int report_run(const Options *options);

// Leaves the server, for a game that needs none.
bool app_go_local(App *app);

// Asks for the saved seat back.
void app_resume(App *app);

// Becomes the player that this account keeps under that name, or else one yet to register.
void app_use_name(App *app, const char *name);

// Enters as the player that the choice names.
void app_enter(App *app, const GameChoice *choice);
bool app_rename(App *app, const char *name, Problem *problem);

// Leaves the game, if one goes on, and then ends the session. A held game is kept for later,
// unless the player gives it up.
void app_quit(App *app, bool gives_up);

// Both end the session at once. A seat that is held stays held.
void app_stop(App *app);
void app_fail(App *app, const char *text);

// "Cannot reach the server at ...", with advice.
void app_describe_unreachable(const App *app, Buffer *out, const char *cause);

// How a friend joins the game, a line for each way.
void app_describe_invitation(const App *app, Buffer *out);

// The address of the server's page, and the link to this game there.
bool app_has_web_page(const App *app);
void app_describe_web_page(const App *app, Buffer *out, bool is_for_another_machine);
void app_describe_link(const App *app, Buffer *out, bool is_for_another_machine);
