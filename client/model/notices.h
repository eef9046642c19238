// What the model tells its view. For the model's own files.
#pragma once

#include "client/model/model.h"

// Starts a notice's text and returns it for more; notice_send delivers it.
Buffer *notice_start(Model *model);
void notice_send(Model *model, NoticeKind kind);
void notice_tell(Model *model, NoticeKind kind, const char *format, ...) PRINTF_LIKE(3);

// Ends the session with the text so far, and the final score.
void notice_finish(Model *model);
