#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/flags/outline.hpp"
#include "io/text.hpp"
#include "runner/embedded.hpp"

namespace actionnet::kit {
namespace {

// The shell expands an offer again, so a game's name is one only if nothing in it is special.
std::string offer_of(std::vector<std::string> words) {
  std::erase_if(words, [](const std::string& word) { return shell_quoted(word) != word; });
  return fmt::format("{}", fmt::join(words, " "));
}

std::string line_for(const std::string& key, const std::vector<std::string>& words) {
  return fmt::format("    '{}') echo '{}' ;;\n", key, offer_of(words));
}

// "WORDS" has the subcommands or the choices of a positional argument, "WORDS -" the flags, and
// "WORDS --flag" its choices. Where there are none, the shell offers files.
std::vector<std::pair<std::string, std::vector<std::string>>> offers_in(const Outline& outline) {
  std::vector<std::pair<std::string, std::vector<std::string>>> offers;
  for (const CommandOutline& command : outline) {
    std::vector<std::string> flags;
    std::vector<std::string> next = command.subcommands;
    for (const FlagOutline& flag : command.flags) {
      if (flag.is_positional()) {
        next.insert(next.end(), flag.choices.begin(), flag.choices.end());
        continue;
      }
      flags.push_back(flag.name);
      if (!flag.choices.empty()) offers.emplace_back(command.words + " " + flag.name, flag.choices);
    }
    offers.emplace_back(command.words + " -", flags);
    offers.emplace_back(command.words, next);
  }
  return offers;
}

}  // namespace

std::string completion_script(const Outline& outline, const std::string& shell) {
  std::string lines;
  for (const auto& [key, words] : offers_in(outline)) {
    lines += shell == "fish"
                 ? fmt::format("        case '{}'\n            echo '{}'\n", key, offer_of(words))
                 : line_for(key, words);
  }
  std::string script(embedded_files().at("completion." + shell));
  const std::string_view mark = "# OFFERS\n";
  return script.replace(script.find(mark), mark.size(), lines);
}

}  // namespace actionnet::kit
