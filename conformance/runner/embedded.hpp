#pragma once

#include <map>
#include <string_view>

namespace actionnet::kit {

using EmbeddedFiles = std::map<std::string_view, std::string_view>;

/// The specification and the report's page and style, by file name. The build generates it.
const EmbeddedFiles& embedded_files();

}  // namespace actionnet::kit
