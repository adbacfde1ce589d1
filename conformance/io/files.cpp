#include "io/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>
#include <system_error>

#include "io/file_kind.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

// Windows PowerShell writes UTF-16 when output is redirected to a file.
std::string from_utf16(std::string bytes, const fs::path& path) {
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) {
    throw InputError(fmt::format("{}: damaged UTF-16; save it as UTF-8", path.string()));
  }
  text.resize(text.size() - out_left);
  return text;
}

// A failure shows when the file is opened.
void create_folder_of(const fs::path& path) {
  std::error_code ignored;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), ignored);
}

void gather_files(const fs::path& folder, std::string_view extension, std::set<fs::path>& visited,
                  std::vector<fs::path>& files) {
  if (!visited.insert(fs::canonical(folder)).second) return;
  for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    // macOS leaves "._name" beside each file on a foreign disk, and Emacs locks one with ".#name".
    const std::string name = path.filename().string();
    if (name.starts_with("._") || name.starts_with(".#")) continue;
    if (std::error_code ignored; !fs::exists(path, ignored)) {
      throw InputError(fmt::format("{}: this link leads nowhere; mend it or remove it",
                                   printable(path.string())));
    }
    if (fs::is_directory(path)) {
      gather_files(path, extension, visited, files);
    } else if (extension_in(path) == extension) {
      files.push_back(path);
    }
  }
}

}  // namespace

std::string read_bytes(const fs::path& path, size_t most) {
  if (fs::is_directory(path)) {
    throw InputError(fmt::format("{}: this is a folder, not a file", path.string()));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(fmt::format("{}: cannot read it: {}", path.string(), last_error()));
  const bool is_regular = fs::is_regular_file(path);
  const size_t limit = is_regular ? most : std::min(most, most_piped_bytes);
  const auto too_large = [&] {
    return InputError(fmt::format("{}: it is over the limit of {} MB{}", path.string(),
                                  limit / megabyte,
                                  limit < most ? " for a pipe; save it to a file first" : ""));
  };
  const uintmax_t size = is_regular ? fs::file_size(path) : 0;
  if (size > limit) throw too_large();
  std::string bytes;
  bytes.reserve(size);
  std::array<char, 1 << 16> buffer;
  while (const size_t count = file.read(buffer.data(), buffer.size()).gcount()) {
    if (bytes.size() + count > limit) throw too_large();
    bytes.append(buffer.data(), count);
  }
  if (file.bad()) {
    throw InputError(fmt::format("{}: cannot read it: {}", path.string(), last_error()));
  }
  return bytes;
}

std::string read_text(const fs::path& path, size_t most) {
  std::string text = read_bytes(path, most);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) text = from_utf16(text, path);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');
  std::erase(text, '\r');
  return text;
}

std::unique_ptr<std::istream> open_text(const fs::path& path) {
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  // No UTF-8 begins as a byte-order mark of UTF-16 does.
  if (fs::is_regular_file(path) && fs::file_size(path) <= most_file_bytes && *file &&
      file->peek() < 0xFE) {
    return file;
  }
  return std::make_unique<std::istringstream>(read_text(path));
}

std::unique_ptr<std::istream> open_standard_input() {
  if (std::cin.peek() < 0xFE) return std::make_unique<std::istream>(std::cin.rdbuf());
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  while (const size_t count = std::cin.read(buffer.data(), buffer.size()).gcount()) {
    if (bytes.size() + count > most_piped_bytes) {
      throw InputError(
          fmt::format("standard input: it is over the limit of {} MB for UTF-16; use UTF-8",
                      most_piped_bytes / megabyte));
    }
    bytes.append(buffer.data(), count);
  }
  return std::make_unique<std::istringstream>(from_utf16(std::move(bytes), "standard input"));
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  create_folder_of(path);
  // A link, a pipe or /dev/stdout has to be written through; renaming over it would replace it.
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const fs::path draft =
      in_place ? path : path.parent_path() / fmt::format(".actionnet-{}.partial", getpid());
  std::ofstream file(draft, std::ios::binary);
  write(file);
  file.close();
  if (!file) {
    const std::string why = last_error();
    if (!in_place) fs::remove(draft, ignored);
    throw InputError(fmt::format("{}: cannot write it: {}", path.string(), why));
  }
  if (!in_place) fs::rename(draft, path);
}

void write_text(const fs::path& path, std::string_view text) {
  write_file(path, [text](std::ostream& file) { file << text; });
}

fs::path reserve_name(const fs::path& path) {
  create_folder_of(path);
  fs::path name = path;
  for (int number = 2;; ++number) {
    if (const int descriptor = open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY, 0666);
        descriptor >= 0) {
      close(descriptor);
      return name;
    }
    if (errno != EEXIST) {
      throw InputError(fmt::format("{}: cannot write it: {}", name.string(), last_error()));
    }
    name.replace_filename(
        fmt::format("{}.{}{}", path.stem().string(), number, path.extension().string()));
  }
}

std::vector<fs::path> files_under(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  std::set<fs::path> visited;
  gather_files(folder, extension, visited, files);
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace actionnet::kit
