#pragma once

// The seam. Both platforms offer the same names; the real one documents them.
#ifdef EVACLAB_SIMULATED
#include "heap/platform/simulated/platform.hpp"
#else
#include "heap/platform/real/platform.hpp"
#endif
