#pragma once

#include <filesystem>
#include <string>

namespace actionnet::godot {

/// Godot's strings are UTF-8 on every system.
inline std::filesystem::path path_of(const std::string& utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

}  // namespace actionnet::godot
