// What the web port answers to each request.
#pragma once

#include "server/http/http.h"
#include "server/http/upgrade.h"

bool routes_is_websocket(struct evhttp_request *request);

// Each response closes the connection.
void routes_answer(struct evhttp_request *request, const Site *site, const Monitor *monitor);
void routes_refuse(struct evhttp_request *request, UpgradeRefusal refusal);
