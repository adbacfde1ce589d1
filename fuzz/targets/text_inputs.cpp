#include "targets/text_inputs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>

#include "io/text.hpp"

namespace actionnet::kit::targets {
namespace {

void gather_values(Json& json, std::vector<Json*>& values) {
  values.push_back(&json);
  if (!json.is_structured()) return;
  for (Json& item : json) gather_values(item, values);
}

Bytes changed_under_checksums(Rng& rng, const Bytes& bytes, const Change& change) {
  return looks_like_replay(bytes) ? changed_replay(rng, bytes, change)
                                  : changed_state(rng, bytes, change);
}

void change_text(Rng& rng, std::string& text, const Change& change) {
  if (const std::optional<Bytes> bytes = from_hex(text); bytes && bytes->size() > 4) {
    text = to_hex(changed_under_checksums(rng, *bytes, change));
  } else if (rng.one_in(3)) {
    text = std::to_string(edgy(rng, INT64_MIN, INT64_MAX));
  } else if (rng.one_in(3)) {
    text += rng.pick({"<script>", "]]>", "\x1B[2J", "\"'&", "\n", "\uFFFE"});
  } else {
    Bytes letters = bytes_of(text);
    change(letters);
    text = text_of(letters);
  }
}

void change_value(Rng& rng, Json& value, const Change& change) {
  if (value.is_string()) {
    change_text(rng, value.get_ref<std::string&>(), change);
  } else if (value.is_structured() && !value.empty()) {
    const auto item = std::next(value.begin(), rng.between(1, narrow(std::ssize(value))) - 1);
    if (value.is_array() && rng.one_in(2)) return value.push_back(Json(*item));
    value.erase(item);
  } else if (value.is_boolean()) {
    value = !value.get<bool>();
  } else {
    value = edgy(rng, INT32_MIN, rng.one_in(2) ? INT32_MAX : int64_t{1} << 53);
  }
}

std::string any_toml_number(Rng& rng) {
  if (rng.one_in(8)) return rng.pick({"nan", "inf", "1e308", "1e-320", "-0.0", "0.0005"});
  if (rng.one_in(2)) return rng.pick({"0", "1", "2", "500", "1000", "8000", "1000000"});
  return std::to_string(edgy(rng, INT64_MIN, INT64_MAX));
}

}  // namespace

ScratchFile::ScratchFile(const Bytes& content)
    : path(std::filesystem::temp_directory_path() / fmt::format("actionnet-input-{}", getpid())) {
  expect(static_cast<bool>(std::ofstream(path, std::ios::binary) << text_of(content) << std::flush),
         "a scratch file can be written");
}

ScratchFile::~ScratchFile() { std::filesystem::remove(path); }

std::string changed_json(Rng& rng, const std::string& text, const Change& change) {
  std::optional<Json> json = parse_json(text);
  if (!json || rng.one_in(20)) {
    Bytes bytes = bytes_of(text);
    change(bytes);
    return text_of(bytes);
  }
  std::vector<Json*> values;
  gather_values(*json, values);
  Json& value = *any_of(rng, values);
  if (rng.one_in(8)) {
    value = rng.one_in(2) ? Json(*any_of(rng, values))
                          : rng.pick<Json>({nullptr, 0.5, "", Json::array(), Json::object()});
  } else {
    change_value(rng, value, change);
  }
  return dump(*json);
}

std::string changed_toml(Rng& rng, const std::string& text, const std::string& other) {
  std::string changed = text;
  const size_t near = rng.between(0, narrow(std::ssize(text)));
  if (rng.one_in(2)) {
    const size_t first = text.find_first_of("0123456789", near);
    if (first == std::string::npos) return changed;
    const size_t end = std::min(text.find_first_not_of("0123456789.", first), text.size());
    return changed.replace(first, end - first, any_toml_number(rng));
  }
  const std::vector<std::string_view> lines = lines_of(rng.one_in(2) ? text : other);
  if (lines.empty()) return changed;
  const size_t start = std::min(text.find('\n', near), text.size());
  const size_t end = rng.one_in(2) ? start : std::min(text.find('\n', start + 1), text.size());
  return changed.replace(start, end - start, "\n" + std::string(any_of(rng, lines)));
}

}  // namespace actionnet::kit::targets
