// The server's figures, in Prometheus's text format.
#pragma once

#include "server/app/group_commit.h"
#include "server/http/http.h"

Monitor metrics_monitor(const GroupCommit *group_commit);
