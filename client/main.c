// ttt-client: answers a question about a board string, or runs a session in one of three views.
#include "client/plain/plain.h"

int main(int argc, char **argv) {
    open_standard_descriptors();
    const Options options = *options_parse(argc, argv);
    if (options.marks) return report_run(&options);
    if (options.bot.command) return app_run(&options, bot_open);
    const bool is_plain = options.is_plain || options.mode == MODE_LIST ||
                          options.mode == MODE_HISTORY || options.mode == MODE_STANDINGS ||
                          !screen_is_possible();
    return app_run(&options, is_plain ? plain_open : screen_open);
}
