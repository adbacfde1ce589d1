#pragma once

#include "actionnet/kit/adapter_main.hpp"

namespace actionnet::kit {

/// The whole `actionnet` command, knowing `games` and the sample games. Link `actionnet::command`.
int command_main(int argc, char** argv, const Games& games = {});

}  // namespace actionnet::kit
