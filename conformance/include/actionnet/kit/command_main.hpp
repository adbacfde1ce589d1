#pragma once

#include "actionnet/kit/adapter_main.hpp"

// The target actionnet::command defines this macro.
#ifndef ACTIONNET_VECTORS
#define ACTIONNET_VECTORS "vectors/v1"
#endif

namespace actionnet::kit {

/// The complete `actionnet` command, for `games` and the sample games. Link `actionnet::command`.
/// It uses the test vectors installed beside the program, or else those in the folder `vectors`.
int command_main(int argc, char** argv, const Games& games = {},
                 const char* vectors = ACTIONNET_VECTORS);

}  // namespace actionnet::kit
