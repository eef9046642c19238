// ttt-client: answers a question about a board string, or runs a session in one of two views.
#include "client/plain/plain.h"
#include "client/report.h"
#include "client/screen/screen.h"
#include "os/system.h"

int main(int argc, char **argv) {
    Options options;
    open_standard_descriptors();
    options_parse(&options, argc, argv);
    if (options.mode == MODE_STATE) return report_state(&options);
    if (options.mode == MODE_SOLVE) return report_solution(&options);
    const bool is_plain = options.is_plain || options.mode == MODE_LIST ||
                          options.mode == MODE_HISTORY || !screen_is_possible();
    return app_run(&options, is_plain ? plain_open : screen_open);
}
