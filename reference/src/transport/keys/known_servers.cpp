#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>
#include <thread>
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
  std::string server;            // Empty for a comment or a blank line.
  std::optional<PublicKey> key;  // Empty for those, and for a damaged line.
};

bool names_match(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](uint8_t one, uint8_t other) {
    return std::tolower(one) == std::tolower(other);
  });
}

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
    if (const Result<PublicKey> key = parse_public_key(digits)) line.key = *key;
  }
  if (!file.eof()) return file_error(path, "read", last_problem());
  return lines;
}

// Another process holds the lock only while it replaces this small file.
Result<FileLock> wait_for_lock(const fs::path& path) {
  if (const std::error_code problem = create_folders_for(path)) {
    return file_error(path, "write", problem);
  }
  Result<FileLock> lock = FileLock::take(path);
  for (int left = 200; !lock && left > 0; --left) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    lock = FileLock::take(path);
  }
  return lock;
}

Refusal write_known_lines(const FileLock& lock, const std::vector<KnownLine>& lines) {
  Bytes bytes;
  for (const KnownLine& line : lines) {
    bytes.insert(bytes.end(), line.text.begin(), line.text.end());
    bytes.push_back('\n');
  }
  const std::error_code problem = replace_file(lock.file(), bytes);
  return problem ? file_error(lock.file(), "write", problem) : Refusal{};
}

}  // namespace

Result<std::optional<PublicKey>> KnownServers::find(std::string_view server) const {
  const Result<std::vector<KnownLine>> lines = read_known_lines(path_);
  if (!lines) return lines.error();
  std::optional<PublicKey> found;
  for (size_t index = 0; index < lines->size(); ++index) {
    const KnownLine& line = (*lines)[index];
    // A line that cannot be read might be this server's, so it is an error.
    if (!line.server.empty() && !line.key) {
      return Error{ErrorCode::malformed,
                   path_.string() + ": line " + std::to_string(index + 1) +
                       " must be a server's name and its key of 64 hex digits, in UTF-8"};
    }
    if (!found && names_match(line.server, server)) found = line.key;
  }
  return found;
}

Result<PublicKey> KnownServers::remember(std::string_view server, const PublicKey& key) const {
  if (server.empty() || server.find_first_of("# \t\r\n\v\f") != std::string_view::npos) {
    return Error{ErrorCode::malformed, "a server's name cannot be empty, or have a space or a #"};
  }
  const Result<FileLock> lock = wait_for_lock(path_);
  if (!lock) return lock.error();
  const Result<std::optional<PublicKey>> known = find(server);
  if (!known) return known.error();
  if (*known) return **known;
  Result<std::vector<KnownLine>> lines = read_known_lines(path_);
  if (!lines) return lines.error();
  lines->push_back({std::string(server) + " " + to_string(key)});
  if (Refusal refusal = write_known_lines(*lock, *lines)) return *refusal;
  return key;
}

Result<bool> KnownServers::forget(std::string_view server) const {
  const Result<FileLock> lock = wait_for_lock(path_);
  if (!lock) return lock.error();
  Result<std::vector<KnownLine>> lines = read_known_lines(path_);
  if (!lines) return lines.error();
  const auto is_its = [&](const KnownLine& line) { return names_match(line.server, server); };
  if (server.empty() || std::erase_if(*lines, is_its) == 0) return false;
  if (Refusal refusal = write_known_lines(*lock, *lines)) return *refusal;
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
