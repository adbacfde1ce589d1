#pragma once

#include <cstddef>
#include <string>

#include "replays/playback.hpp"

namespace actionnet::kit {

/// One self-contained page that plays the positions `first` to `last`, which the oracle must
/// reproduce. It shows `note`. Throws InputError if it would be too large for a browser.
std::string replay_page(const ReplayFile& file, Oracle& oracle, size_t first, size_t last,
                        const std::string& note);

}  // namespace actionnet::kit
