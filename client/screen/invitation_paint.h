// The wait for a first round, with the ways in which a friend can join.
#pragma once

#include "client/screen/state.h"

void invitation_paint(Screen *screen);
