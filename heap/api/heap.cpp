#include "heap/api/heap.hpp"
