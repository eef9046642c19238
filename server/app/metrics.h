// The server's figures, in Prometheus's text format.
#pragma once

#include <event2/buffer.h>

#include "server/app/group_commit.h"

void metrics_write(struct evbuffer *out, const GroupCommit *keeper);
