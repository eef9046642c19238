#include "server/core/limits/config.h"

CoreConfig core_default_config(void) {
    return (CoreConfig){
        .grace_s = DEFAULT_GRACE_S,
        .idle_s = DEFAULT_IDLE_S,
        .max_held_games = DEFAULT_MAX_HELD_GAMES,
        .allows_chat = true,
        .allows_solve = true,
        .log_level = LOG_INFO,
    };
}
