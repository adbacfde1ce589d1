#pragma once

#include <map>
#include <string_view>

namespace actionnet::kit {

using EmbeddedFiles = std::map<std::string_view, std::string_view>;

/// The specification and the pages with their styles and scripts, by file name. The build generates
/// it.
const EmbeddedFiles& embedded_files();

}  // namespace actionnet::kit
