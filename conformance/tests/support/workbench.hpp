#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "adapter/json.hpp"
#include "cli/commands/commands.hpp"
#include "io/files.hpp"

namespace actionnet::kit {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

inline const std::filesystem::path source_dir = SOURCE_DIR;
inline std::string program(const std::string& name) { return BIN_DIR "/" + name; }

/// The fenced blocks of one language in a page of the documentation.
inline std::vector<std::string> code_blocks(const std::string& file, const std::string& language) {
  const std::string page = read_text(source_dir / file);
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (size_t at = 0; (at = page.find(fence, at)) != std::string::npos;) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

struct Ran {
  Exit status;
  std::string out;
  std::string err;
  Json report;  ///< From `certify`.
};

/// Runs the command as a user would, with a scratch folder.
class Workbench : public ::testing::Test {
 protected:
  Workbench() {
    std::string pattern =
        (std::filesystem::temp_directory_path() / "actionnet test XXXXXX").string();
    folder_ = mkdtemp(pattern.data());
  }
  ~Workbench() override { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name) const { return (folder_ / name).string(); }
  std::string write(const std::string& name, std::string_view text) const {
    write_text(path(name), text);
    return path(name);
  }

  static Ran actionnet(const Words& args, bool on_a_terminal = false) {
    return actionnet_with({}, args, on_a_terminal);
  }

  /// As a command that was built with those games.
  static Ran actionnet_with(const Games& games, Words args, bool on_a_terminal = false) {
    std::ostringstream out;
    std::ostringstream err;
    Console console{out, err, on_a_terminal};
    args.insert(args.begin(), program("actionnet"));
    const Exit status = actionnet_main(args, console, games, source_dir / "vectors/v1");
    return {status, out.str(), err.str()};
  }

  /// Copies some of the suite's files into the folder that `certify` uses.
  void use_vectors(const Words& names) const {
    for (const std::string& name : names) {
      write("vectors/" + name + ".json", read_text(source_dir / "vectors/v1" / (name + ".json")));
    }
  }

  Ran certify(Words args, const Games& games = {}) const {
    std::filesystem::remove(path("report.json"));
    args.insert(args.begin(),
                {"certify", "--vectors", path("vectors"), "--json", path("report.json")});
    Ran ran = actionnet_with(games, args);
    if (std::filesystem::exists(path("report.json"))) {
      ran.report = Json::parse(read_text(path("report.json")));
    }
    return ran;
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace actionnet::kit
