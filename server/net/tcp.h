// The protocol over plain TCP.
#pragma once

#include "server/net/listener.h"

// Its context is the Net.
extern const Service tcp_service;
