#include "generator/scenarios/toml_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "io/files.hpp"
#include "io/text.hpp"

namespace actionnet::kit {
namespace {

// What people write who know another engine, or have a key in the wrong table.
std::string advice_for(std::string_view key, const std::vector<std::string_view>& keys) {
  static const std::map<std::string_view, std::string_view> advice{
      {"radius", "write circle = RADIUS"},
      {"shape", "write [[body.shape]] under the body that has it"},
      {"vertices", "write polygon = [[x, y], ...] or chain = [[x, y], ...]"},
      {"points", "write polygon = [[x, y], ...] or chain = [[x, y], ...]"},
      {"segment", "write chain = [[x, y], [x, y]]"},
      {"joints", "begin each joint with [[joint]]"},
      {"rect", "write box = [WIDTH, HEIGHT]"},
      {"static", "write mass = 0"},
      {"type", "write mass = 0 for a static body, or kinematic = true"},
      {"pos", "did you mean \"position\"?"},
      {"vel", "did you mean \"velocity\"?"},
      {"rotation", "did you mean \"angle\"?"},
      {"angular_velocity", "did you mean \"spin\"?"},
      {"bounce", "did you mean \"restitution\"?"},
      {"damping", "did you mean \"drag\"?"},
      {"bodies", "begin each body with [[body]]"},
      {"ticks", "it belongs at the top of the file, above the first [table]"},
      {"game", "it belongs at the top of the file, above the first [table]"},
      {"players", "begin each player with [[player]], and give it a count for several"},
      {"bots", "write [[player]], and under it bot = true and a count"},
      {"buttons", R"(write press = ["BUTTON"])"},
      {"tick_rate", "it belongs under [world]"},
      {"gravity", "it belongs under [world]"},
      {"size", "the world's size belongs under [world]; a body has circle or box"},
  };
  if (const auto found = advice.find(key); found != advice.end()) return std::string(found->second);
  if (const std::string_view closest = closest_to(key, keys); !closest.empty()) {
    return fmt::format("did you mean \"{}\"?", closest);
  }
  return fmt::format("the keys here are {}", fmt::join(keys, ", "));
}

std::string syntax_advice(std::string_view line) {
  const auto has = [line](std::string_view part) {
    return line.find(part) != std::string_view::npos;
  };
  if (has("[body]")) return "Begin every body with [[body]], in double brackets.";
  if (has("\u201C") || has("\u201D") || has("\u2018")) {
    return "Use plain quotes (\"), not curly ones.";
  }
  if (has("\u2212") || has("\u2013")) return "Use a plain minus sign (-).";
  if (has("\u00A0")) return "The line has a no-break space; use plain spaces.";
  if (has("(")) return "Write a pair in square brackets: [x, y].";
  if (has(":") && !has("=")) return "Write key = value.";
  if (has(",") && !has("[")) {
    return "Write decimals with a point, and a pair in square brackets: [x, y].";
  }
  if (has(" .") || has("[.") || has("-.") || has("=.")) {
    return "Put a digit before a decimal point: 0.5.";
  }
  return "";
}

// The parser bounds how deeply values nest, but recurses without a bound on a key such as a.b.c.
void refuse_deep_keys(std::string_view text, const std::string& file) {
  size_t dots = 0;
  size_t line = 1;
  for (const char letter : text) {
    if (letter == '\n') ++line;
    if (letter == '\n' || letter == '=' || letter == ',') dots = 0;
    if (letter == '.' && ++dots > 500) {
      throw InputError(fmt::format(
          "{}:{}: this line has over 500 dots in one key or value; shorten it", file, line));
    }
  }
}

}  // namespace

toml::table parse_toml(const std::string& file) {
  // That is room for the most bodies, each in a table of its own.
  const std::string text = read_text(file, 16 * megabyte);
  refuse_deep_keys(text, file);
  try {
    return toml::parse(text, file);
  } catch (const toml::parse_error& problem) {
    const size_t number = problem.source().begin.line;
    const std::vector<std::string_view> lines = lines_of(text);
    const std::string_view line = number - 1 < lines.size() ? trimmed(lines[number - 1]) : "";
    const bool is_encoding = problem.description().find("utf-8") != std::string_view::npos;
    throw InputError(std::string(trimmed(fmt::format(
        "{}:{}: {}\n  {}\n{}", file, number, printable(problem.description()), printable(line, 120),
        is_encoding ? "Save the file as UTF-8." : syntax_advice(line.substr(0, line.find('#')))))));
  }
}

TomlTable::TomlTable(const toml::table& table, std::string file, std::string title,
                     const std::vector<std::string_view>& keys)
    : table_(table), file_(std::move(file)), title_(std::move(title)) {
  for (const auto& [key, value] : table) {
    if (std::count(keys.begin(), keys.end(), key.str()) == 0) {
      complain(key.str(),
               fmt::format("{} has no such key; {}", title_, advice_for(key.str(), keys)));
    }
  }
}

std::string TomlTable::path_to(std::string_view key) const {
  if (!title_.starts_with("[[")) return std::string(key);
  return fmt::format("{}.{}", title_.substr(2, title_.size() - 4), key);
}

size_t TomlTable::count_of(std::string_view key) const {
  if (const toml::array* array = table_[key].as_array()) return array->size();
  return is_table(key) ? table_[key].as_table()->size() : 0;
}

std::string TomlTable::source_of(std::string_view key) const {
  const toml::node* node = table_.get(key);
  return fmt::format(
      "{}:{}", file_,
      std::max<uint32_t>((node != nullptr ? node->source() : table_.source()).begin.line, 1));
}

void TomlTable::complain(std::string_view key, const std::string& complaint) const {
  throw InputError(
      fmt::format("{}: {}: {}", source_of(key), printable(key, 60), printable(complaint, 500)));
}

void TomlTable::require(std::string_view key, std::string_view example) const {
  if (!has(key)) complain(key, fmt::format("{} needs this key; add {}", title_, example));
}

std::string TomlTable::quote(std::string_view key) const {
  const auto show = [](const toml::node& node) {
    if (node.is_floating_point()) return fmt::format("{}", node.value_or(0.0));
    std::ostringstream out;
    node.visit([&](const auto& value) { out << value; });
    return node.is_table() ? "a table" : printable(out.str(), 60);
  };
  const toml::node* node = table_.get(key);
  if (node == nullptr) return "its default";
  if (!node->is_array()) return show(*node);
  std::vector<std::string> items;
  for (const toml::node& item : *node->as_array()) items.push_back(show(item));
  return printable(fmt::format("[{}]", fmt::join(items, ", ")), 80);
}

double TomlTable::number_in(const toml::node& node, std::string_view key) const {
  if (!node.is_number()) {
    complain(key, fmt::format("expected a number, but found {}{}", quote(key),
                              node.is_string() ? "; write it with no quotes and no unit" : ""));
  }
  const double value =
      node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.value_or(0.0);
  if (!std::isfinite(value)) {
    complain(key, fmt::format("{} is not finite; write an ordinary number", quote(key)));
  }
  return value;
}

double TomlTable::number(std::string_view key, double otherwise) const {
  return has(key) ? number_in(*table_.get(key), key) : otherwise;
}

int64_t TomlTable::whole(std::string_view key, int64_t low, int64_t high, int64_t otherwise) const {
  if (!has(key)) return otherwise;
  const double rough = number(key);
  const std::optional<int64_t> exact = rough == std::floor(rough) && std::abs(rough) <= 0x1p53
                                           ? static_cast<int64_t>(rough)
                                           : std::optional<int64_t>{};
  const toml::node& node = *table_.get(key);
  const std::optional<int64_t> value = node.is_integer() ? node.as_integer()->get() : exact;
  if (!value || *value < low || *value > high) {
    complain(key, fmt::format("{} is not allowed; write a whole number from {} to {}", quote(key),
                              low, high));
  }
  return *value;
}

Vector<double> TomlTable::pair(std::string_view key) const {
  if (!has(key)) return {};
  const toml::array* array = table_.get(key)->as_array();
  if (array == nullptr || array->size() != 2) {
    complain(key,
             fmt::format("expected two numbers, but found {}; write {} = [x, y]", quote(key), key));
  }
  return {number_in((*array)[0], key), number_in((*array)[1], key)};
}

std::vector<Vector<double>> TomlTable::pairs(std::string_view key) const {
  std::vector<Vector<double>> found;
  if (!has(key)) return found;
  const toml::array* array = table_.get(key)->as_array();
  for (size_t i = 0; array != nullptr && i < array->size(); ++i) {
    const toml::array* point = (*array)[i].as_array();
    if (point == nullptr || point->size() != 2) break;
    found.push_back({number_in((*point)[0], key), number_in((*point)[1], key)});
  }
  if (array == nullptr || found.size() != array->size()) {
    complain(key, fmt::format("expected a list of points, such as [[0, 0], [40, 0]], but found {}",
                              quote(key)));
  }
  return found;
}

bool TomlTable::flag(std::string_view key) const {
  if (has(key) && !table_[key].is_boolean()) {
    complain(key, fmt::format("expected true or false, with no quotes, but found {}", quote(key)));
  }
  return table_[key].value_or(false);
}

std::string TomlTable::text(std::string_view key, const std::string& otherwise) const {
  if (has(key) && !table_[key].is_string()) {
    complain(key, fmt::format("expected text in quotes, but found {}", quote(key)));
  }
  return table_[key].value_or(otherwise);
}

std::vector<std::string> TomlTable::texts(std::string_view key) const {
  std::vector<std::string> found;
  if (!has(key)) return found;
  const toml::array* array = table_.get(key)->as_array();
  if (array == nullptr || (!array->empty() && !array->is_homogeneous<std::string>())) {
    complain(key, fmt::format(R"(expected a list such as ["a", "b"], but found {})", quote(key)));
  }
  for (const toml::node& item : *array) found.emplace_back(item.value_or(""));
  return found;
}

std::vector<int32_t> TomlTable::integers(std::string_view key) const {
  std::vector<int32_t> found;
  if (!has(key)) return found;
  const toml::array* array = table_.get(key)->as_array();
  for (size_t i = 0; array != nullptr && i < array->size(); ++i) {
    const double value = number_in((*array)[i], key);
    if (value == std::floor(value) && value >= INT32_MIN && value <= INT32_MAX) {
      found.push_back(static_cast<int32_t>(value));
    }
  }
  if (array == nullptr || found.size() != array->size()) {
    complain(key, fmt::format("expected a list of 32-bit integers, such as [1, 2], but found {}",
                              quote(key)));
  }
  return found;
}

std::optional<TomlTable> TomlTable::table(std::string_view key,
                                          const std::vector<std::string_view>& keys) const {
  if (!has(key)) return std::nullopt;
  if (!table_[key].is_table()) {
    complain(key, fmt::format("expected one table; begin it with [{}]", path_to(key)));
  }
  return TomlTable(*table_[key].as_table(), file_, fmt::format("[{}]", path_to(key)), keys);
}

std::vector<TomlTable> TomlTable::tables(std::string_view key,
                                         const std::vector<std::string_view>& keys) const {
  std::vector<TomlTable> found;
  if (!has(key)) return found;
  const toml::array* array = table_.get(key)->as_array();
  if (array == nullptr || (!array->empty() && !array->is_array_of_tables())) {
    complain(key, fmt::format("begin each {} with [[{}]], in double brackets", key, path_to(key)));
  }
  for (const toml::node& item : *array) {
    found.emplace_back(*item.as_table(), file_, fmt::format("[[{}]]", path_to(key)), keys);
  }
  return found;
}

}  // namespace actionnet::kit
