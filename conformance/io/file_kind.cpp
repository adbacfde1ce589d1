#include "io/file_kind.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <sstream>
#include <string>

#include "actionnet/rollback/replay.hpp"
#include "actionnet/rooms/vault.hpp"
#include "actionnet/transport/file_lock.hpp"
#include "adapter/layers.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

struct KindFacts {
  std::string_view name;
  std::string_view extension;
  // A file of the kind begins with the first of these and has the others, when all white space is
  // left out. Each is empty for a kind that is recognised in another way.
  std::string_view start;
  std::string_view mark;
  std::string_view second_mark;
};

// In the order of FileKind.
constexpr std::array<KindFacts, static_cast<size_t>(FileKind::other) + 1> kinds{{
    {"nothing"},
    {"a folder"},
    {"a JSON report", ".json", "{", R"("certified":)", R"("conclusion":)"},
    {"a JUnit report", ".xml", "<?xml", R"(<testsuitesname="ActionNetconformance">)"},
    {"a page of `certify`", ".html", "<!DOCTYPEhtml>", ":ActionNetconformance</title>"},
    {"a page of `table`", ".html", "<!DOCTYPEhtml>", "<title>Certificates:ActionNetconformance<"},
    {"a page of `netsim`", ".html", "<!DOCTYPEhtml>", ":ActionNetnetsim</title>"},
    {"a page of `replay`", ".html", "<!DOCTYPEhtml>", ":ActionNetreplay</title>"},
    {"a file of requests", ".jsonl", R"({"id":1,"op":"hello")"},
    {"a file of answers", ".jsonl", R"({"id":1,"ok":)"},
    {"a list of failures", ".txt"},
    {"a vector file", ".json", R"({"format":)", R"(,"groups":[)"},
    {"a replay", ".replay"},
    {"a file of inventories", ".items"},
    {"a file of packets", ".jsonl", R"({"packets_format":)"},
    {"another kind of file"},
}};

const KindFacts& facts_of(FileKind kind) { return kinds[static_cast<size_t>(kind)]; }

std::string first_bytes(const fs::path& path) {
  std::string head(8192, '\0');
  head.resize(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  return head;
}

// Every mark is ASCII. Dropping the rest also drops a byte-order mark and the zeros of UTF-16.
std::string ascii_of(std::string text) {
  std::erase_if(text, [](char letter) { return letter == 0 || (letter & 0x80) != 0; });
  return text;
}

bool is_case_pattern(const std::string& word) {
  const size_t end = word.find_first_of("/*");
  return end != std::string::npos &&
         (end == 0 ? word[0] == '*' : layer_rank(word.substr(0, end)) < known_layers().size());
}

bool is_failure_list(const std::string& text) {
  if (text.starts_with(failure_list_heading)) return true;
  std::istringstream lines(text);
  bool has_a_case = false;
  // The last line may have been cut, so it counts only if it is the first case.
  for (std::string line; std::getline(lines, line) && !(lines.eof() && has_a_case);) {
    std::string word;
    if (!(std::istringstream(line) >> word) || word.starts_with('#')) continue;
    if (!is_case_pattern(word) || word == "*") return false;
    has_a_case = true;
  }
  return has_a_case;
}

FileKind kind_of_text(std::string text) {
  if (is_failure_list(text)) return FileKind::failure_list;
  std::erase_if(text, [](char letter) { return std::isspace(letter) != 0; });
  // From the end, since a page of `table` has the mark of `certify` too.
  const auto found = std::find_if(kinds.rbegin(), kinds.rend(), [&](const KindFacts& kind) {
    return !kind.start.empty() && text.starts_with(kind.start) &&
           text.find(kind.mark) != std::string::npos &&
           text.find(kind.second_mark) != std::string::npos;
  });
  return found == kinds.rend() ? FileKind::other : static_cast<FileKind>(kinds.rend() - found - 1);
}

// A flag whose value was forgotten takes the next word, which may name a file that is missing.
bool is_named_for_another_kind(const fs::path& path, FileKind kind) {
  const std::string extension = extension_in(path);
  if (extension == extension_of(kind) || kind == FileKind::folder) return false;
  if (extension == ".json" && extension_of(kind) == ".jsonl") return false;
  constexpr std::array<std::string_view, 5> telling{".json", ".html", ".xml", ".replay", ".toml"};
  return std::find(telling.begin(), telling.end(), extension) != telling.end();
}

}  // namespace

FileKind kind_of_file(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return FileKind::folder;
  if (!fs::is_regular_file(path, ignored) || fs::file_size(path, ignored) == 0) {
    return FileKind::nothing;
  }
  const std::string head = first_bytes(path);
  if (looks_like_replay(Bytes(head.begin(), head.end()))) return FileKind::replay;
  return head.starts_with(vault_magic) ? FileKind::inventories : kind_of_text(ascii_of(head));
}

std::string_view extension_of(FileKind kind) { return facts_of(kind).extension; }

std::string extension_in(const fs::path& path) {
  std::string extension = path.extension().string();
  std::transform(extension.begin(), extension.end(), extension.begin(),
                 [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  return extension;
}

Refusal check_output(const fs::path& path, FileKind kind) {
  const auto refusal = [&](const std::string& cause) {
    return Error{ErrorCode::file, path.string() + ": " + cause + "; choose another name"};
  };
  const std::string wanted(facts_of(kind).name);
  const FileKind found = kind_of_file(path);
  if (found != kind && found != FileKind::nothing) {
    const std::string what =
        found == FileKind::other ? "" : std::string(facts_of(found).name) + ", and ";
    return refusal("this is " + what + "not " + wanted + ", so it is not replaced");
  }
  if (found == FileKind::nothing && is_named_for_another_kind(path, kind)) {
    return refusal("a name that ends in " + extension_in(path) + " is not one for " + wanted);
  }
  if (FileLock::is_taken(path)) return refusal("a running server or command is writing it");
  return std::nullopt;
}

}  // namespace actionnet::kit
