#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <numeric>

#include "actionnet/world/text.hpp"

namespace actionnet::kit {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t k = 1; k <= b.size(); ++k) {
      const size_t replaced =
          diagonal + (std::tolower(static_cast<unsigned char>(letter)) == b[k - 1] ? 0 : 1);
      diagonal = std::exchange(row[k], std::min({replaced, row[k] + 1, row[k - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string_view trimmed(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::string printable(std::string_view text, size_t most) {
  std::string line(text.substr(0, most));
  std::erase(line, '\r');
  std::replace_if(
      line.begin(), line.end(), [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
  line = made_printable(line);
  for (const std::string_view banned_in_xml : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (size_t at = 0; (at = line.find(banned_in_xml, at)) != std::string::npos;) {
      line[at + 2] = '\xBD';
    }
  }
  return text.size() > most ? line + "..." : line;
}

std::string printable_lines(std::string_view text, size_t most) {
  const std::string_view shown = text.substr(0, most);
  std::string lines;
  for (const std::string_view line : lines_of(shown)) lines += printable(line, SIZE_MAX) + "\n";
  if (!shown.empty() && !shown.ends_with('\n')) lines.pop_back();
  return text.size() > most ? lines + "..." : lines;
}

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace) + "\n";
}

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char letter : printable_lines(text)) {
    const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    markup += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return markup;
}

std::string shell_quoted(std::string_view word) {
  const bool plain = !word.empty() && std::all_of(word.begin(), word.end(), [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-./:,+@").find(letter) != std::string_view::npos;
  });
  if (plain) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return quoted + "'";
}

std::string_view closest_to(std::string_view word,
                            const std::vector<std::string_view>& candidates) {
  std::string_view closest;
  size_t least = std::max<size_t>(word.size() / 3, 2) + 1;
  for (const std::string_view candidate : candidates) {
    if (const size_t distance = edit_distance(word, candidate); distance < least) {
      closest = candidate;
      least = distance;
    }
  }
  return closest;
}

std::string count_of(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace actionnet::kit
