#include <algorithm>
#include <fstream>
#include <sstream>
#include <vector>

#include "actionnet/internal/transport/durable_files.hpp"
#include "actionnet/internal/transport/known_server_trust.hpp"
#include "actionnet/transport/file_lock.hpp"
#include "actionnet/transport/key_files.hpp"

namespace actionnet {
namespace {

namespace fs = std::filesystem;

struct KnownLine {
  std::string text;
  std::string server;  // Empty for a comment or a blank line.
  PublicKey key;
};

bool names_match(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](uint8_t one, uint8_t other) {
    return std::tolower(one) == std::tolower(other);
  });
}

// A line that cannot be read might be this server's, so it is an error.
Result<std::vector<KnownLine>> read_known_lines(const fs::path& path) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::vector<KnownLine> lines;
  std::error_code problem;
  if (!fs::exists(path, problem) && !problem) return lines;
  std::ifstream file(path, std::ios::binary);
  for (std::string text; std::getline(file, text);) {
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    KnownLine& line = lines.emplace_back(KnownLine{text});
    std::istringstream words(text.substr(0, text.find('#')));
    if (!(words >> line.server)) continue;
    std::string digits;
    std::getline(words, digits);
    const Result<PublicKey> key = parse_public_key(digits);
    if (!key) {
      return Error{ErrorCode::malformed,
                   path.string() + ": line " + std::to_string(lines.size()) +
                       " must be a server's name and its key of 64 hex digits, in UTF-8"};
    }
    line.key = *key;
  }
  if (!file.eof()) return file_error(path, "read", last_problem());
  return lines;
}

bool lacks_final_newline(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return file.seekg(-1, std::ios::end) && file.get() != '\n';
}

}  // namespace

Result<std::optional<PublicKey>> KnownServers::find(std::string_view server) const {
  const Result<std::vector<KnownLine>> lines = read_known_lines(path_);
  if (!lines) return lines.error();
  for (const KnownLine& line : *lines) {
    if (names_match(line.server, server)) return std::optional(line.key);
  }
  return std::optional<PublicKey>();
}

// Processes that do so at once each append a whole line, and the first line counts.
Result<PublicKey> KnownServers::remember(std::string_view server, const PublicKey& key) const {
  if (server.empty() || server.find_first_of("# \t\r\n\v\f") != std::string_view::npos) {
    return Error{ErrorCode::malformed, "a server's name cannot be empty, or have a space or a #"};
  }
  Result<std::optional<PublicKey>> known = find(server);
  if (known && !*known) {
    const std::string line = (lacks_final_newline(path_) ? "\n" : "") + std::string(server) + " " +
                             to_string(key) + "\n";
    std::error_code problem = create_folders_for(path_);
    if (!problem &&
        !(std::ofstream(path_, std::ios::binary | std::ios::app) << line << std::flush)) {
      problem = last_problem();
    }
    if (problem) return file_error(path_, "write", problem);
    known = find(server);
  }
  if (!known) return known.error();
  return known->value_or(key);
}

Result<bool> KnownServers::forget(std::string_view server) const {
  Result<std::vector<KnownLine>> lines = read_known_lines(path_);
  if (!lines) return lines.error();
  const auto is_its = [&](const KnownLine& line) { return names_match(line.server, server); };
  if (server.empty() || std::erase_if(*lines, is_its) == 0) return false;
  const Result<FileLock> lock = FileLock::take(path_);
  if (!lock) return lock.error();
  Bytes rest;
  for (const KnownLine& line : *lines) {
    rest.insert(rest.end(), line.text.begin(), line.text.end());
    rest.push_back('\n');
  }
  if (const std::error_code problem = replace_file(lock->file(), rest)) {
    return file_error(path_, "write", problem);
  }
  return true;
}

Result<ServerTrust> trust_on_first_use(const fs::path& known_servers, const std::string& server) {
  const KnownServers known(known_servers);
  const Result<std::optional<PublicKey>> remembered = known.find(server);
  if (!remembered) return remembered.error();
  const auto explain = [known_servers, server](const PublicKey& shown) {
    return "The key of " + server + " has changed since the last visit, so nothing was sent to " +
           "it. Someone may be posing as the server. If its owner confirms that the new key is " +
           to_string(shown) + ", remove the server's line from " + known_servers.string() + ".";
  };
  const auto remember = [known, server, explain](const PublicKey& shown) -> Refusal {
    const Result<PublicKey> kept = known.remember(server, shown);
    if (!kept) {
      return Error{kept.error().code,
                   "The server's key cannot be remembered: " + kept.error().message +
                       ". ACTIONNET_KEYS can name another folder."};
    }
    return *kept == shown ? Refusal{} : Error{ErrorCode::network, explain(shown)};
  };
  return ServerTrust{*remembered, remember, explain};
}

}  // namespace actionnet
