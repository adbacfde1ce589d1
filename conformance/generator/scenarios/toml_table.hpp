#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actionnet/math/vector.hpp"

namespace actionnet::kit {

/// Throws InputError for a file that is not TOML.
toml::table parse_toml(const std::string& file);

/// Reads the keys of one table. Every complaint is an InputError with the file, the line and the
/// key.
class TomlTable {
 public:
  /// Refuses any key that is not in `keys`. `title` is how messages call the table.
  TomlTable(const toml::table& table, std::string file, std::string title,
            const std::vector<std::string_view>& keys);

  bool has(std::string_view key) const { return table_.contains(key); }
  bool is_number(std::string_view key) const { return table_[key].is_number(); }
  bool is_text(std::string_view key) const { return table_[key].is_string(); }
  bool is_table(std::string_view key) const { return table_[key].is_table(); }
  /// Of the items in a list, or of the keys in a table.
  size_t count_of(std::string_view key) const;
  /// "file:line" of the key, or of the table if it lacks the key.
  std::string source_of(std::string_view key) const;
  [[noreturn]] void complain(std::string_view key, const std::string& complaint) const;
  void require(std::string_view key, std::string_view example) const;
  /// The value, as TOML.
  std::string quote(std::string_view key) const;

  double number(std::string_view key, double otherwise = 0) const;
  int64_t whole(std::string_view key, int64_t low, int64_t high, int64_t otherwise) const;
  Vector<double> pair(std::string_view key) const;
  std::vector<Vector<double>> pairs(std::string_view key) const;
  bool flag(std::string_view key) const;
  std::string text(std::string_view key, const std::string& otherwise = "") const;
  std::vector<std::string> texts(std::string_view key) const;
  std::vector<int32_t> integers(std::string_view key) const;

  std::optional<TomlTable> table(std::string_view key,
                                 const std::vector<std::string_view>& keys) const;
  std::vector<TomlTable> tables(std::string_view key,
                                const std::vector<std::string_view>& keys) const;

 private:
  /// As a header names the table under `key`: "body.shape".
  std::string path_to(std::string_view key) const;
  double number_in(const toml::node& node, std::string_view key) const;

  const toml::table& table_;
  std::string file_;
  std::string title_;
};

}  // namespace actionnet::kit
