// An invitation link, such as http://example.org:8080/#K7QM3X, as a way to its server.
#pragma once

#include "client/link/address.h"

// Sets the host to the link's. A link names the web port, so the game port is then asked for there.
// If that fails, as it does with an older server or an https link, the port stays as it was.
bool web_link_read(Address *address, const char *link, bool asks_for_port, Problem *problem);
