#include <fmt/format.h>

#include "cli/flags/outline.hpp"
#include "io/text.hpp"

namespace actionnet::kit {
namespace {

// A line that is text whatever it begins with, and whose flags can be copied.
std::string roff_line(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    if (letter == '\\') {
      line += "\\e";
    } else if (letter == '\'') {
      line += "\\(aq";
    } else {
      line += letter == '-' ? std::string("\\-") : std::string(1, letter);
    }
  }
  return line + "\n";
}

std::string roff_flags(const std::vector<FlagOutline>& flags) {
  std::string text;
  for (const FlagOutline& flag : flags) {
    const bool has_value = !flag.is_positional() && !flag.value.empty();
    if (flag.name == "--help") continue;
    text += ".TP\n.B " + roff_line(has_value ? flag.name + " " + flag.value : flag.name);
    text += roff_line(flag.help + ".");
  }
  return text;
}

// Its indented lines are examples.
std::string roff_footer(const std::string& footer) {
  std::string text = footer.empty() ? "" : ".PP\n";
  for (const std::string_view line : lines_of(footer)) {
    if (line.starts_with(' ')) {
      text += ".nf\n" + roff_line(line) + ".fi\n";
    } else {
      text += line.empty() ? ".PP\n" : roff_line(line);
    }
  }
  return text;
}

std::string synopsis_of(const CommandOutline& command) {
  std::string words = command.words + (command.subcommands.empty() ? " [OPTIONS]" : " COMMAND");
  for (const FlagOutline& flag : command.flags) {
    if (flag.is_positional()) words += " " + flag.name;
  }
  return command.help.find("after --") != std::string::npos ? words + " -- PORT..." : words;
}

}  // namespace

std::string manual_page(const Outline& outline) {
  const CommandOutline& program = outline.front();
  std::string page = fmt::format(".TH ACTIONNET 1 \"\" \"actionnet {}\"\n", ACTIONNET_VERSION);
  page += ".SH NAME\nactionnet \\- certify, fuzz and replay deterministic multiplayer games\n";
  page += ".SH SYNOPSIS\n.B " + roff_line(synopsis_of(program) + " [OPTIONS]");
  page += ".SH DESCRIPTION\n" + roff_line(program.help) + roff_footer(program.footer);
  page += ".SH OPTIONS\n" + roff_flags(program.flags) + ".SH COMMANDS\n";
  for (const CommandOutline& command : outline) {
    if (!command.subcommands.empty()) continue;
    page += ".SS " + roff_line(synopsis_of(command)) + roff_line(command.help + ".");
    page += roff_flags(command.flags) + roff_footer(command.footer);
  }
  page += ".SH ENVIRONMENT\n";
  page += roff_flags({{"ACTIONNET_CODE_PATH", "", "plain or avx2, to force the reference's"}});
  page += ".SH FILES\n";
  return page + roff_flags({{"share/actionnet/README.md", "", "The manual, under the prefix"},
                            {"share/actionnet/conformance/spec", "", "The specification"},
                            {"share/actionnet/vectors/v1", "", "The golden vectors"}});
}

}  // namespace actionnet::kit
