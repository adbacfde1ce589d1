// Writing a vector file. The Godot addon compiles this too, so it uses only the adapter's code.

#include <algorithm>
#include <sstream>
#include <utility>

#include "runner/vectors/vector_file.hpp"

namespace actionnet::kit {
namespace {

constexpr size_t most_line_bytes = 240;

bool fits_on_a_line(const Json& json) {
  return !json.is_structured() || dump(json).size() <= most_line_bytes ||
         std::all_of(json.begin(), json.end(),
                     [](const Json& item) { return dump(item).size() <= 16; });
}

void lay_out(const Json& json, size_t depth, std::string& out) {
  if (fits_on_a_line(json)) {
    out += dump(json);
    return;
  }
  std::string_view before = json.is_object() ? "{\n" : "[\n";
  for (const auto& item : json.items()) {
    out.append(std::exchange(before, ",\n")).append(depth + 1, ' ');
    if (json.is_object()) out += dump(item.key()) + ":";
    lay_out(item.value(), depth + 1, out);
  }
  out.append("\n").append(depth, ' ').append(json.is_object() ? "}" : "]");
}

// A file has groups, a group cases, and a case steps. Each is its `heading` and then its `parts`,
// so that one function can write any of them, and never hold more than a step as JSON.
Json heading_of(const VectorFile& file) {
  return {{"format", vector_format}, {"spec", spec_version}, {"layer", file.layer}};
}
Json heading_of(const Group& group) {
  Json json{{"id", group.id}, {"purpose", group.purpose}, {"clauses", group.clauses}};
  for (const auto& [id, name] : group.names) json["names"][std::to_string(raw(id))] = name;
  return json;
}
const std::vector<Group>& parts_of(const VectorFile& file) { return file.groups; }
const std::vector<StepList>& parts_of(const Group& group) { return group.cases; }
const char* key_of_parts(const VectorFile& /*file*/) { return "groups"; }
const char* key_of_parts(const Group& /*group*/) { return "cases"; }

template <class T>
constexpr bool has_heading = std::is_same_v<T, VectorFile> || std::is_same_v<T, Group>;

// The least that it takes on one line.
template <class T>
uint64_t step_bytes_in(const T& whole) {
  if constexpr (has_heading<T>) {
    return step_bytes_in(parts_of(whole));
  } else if constexpr (std::is_same_v<T, StepList>) {
    return whole.text_bytes();
  } else {
    uint64_t bytes = 0;
    for (const auto& part : whole) bytes += step_bytes_in(part);
    return bytes;
  }
}

template <class T>
Json whole_json(const T& whole) {
  if constexpr (std::is_same_v<T, Step>) {
    return step_to_json(whole);
  } else if constexpr (has_heading<T>) {
    Json json = heading_of(whole);
    json[key_of_parts(whole)] = whole_json(parts_of(whole));
    return json;
  } else {
    Json list = Json::array();
    for (const auto& part : whole) list.push_back(whole_json(part));
    // A case of one step is written as that step.
    return std::is_same_v<T, StepList> && list.size() == 1 ? Json(std::move(list[0])) : list;
  }
}

void write_json(const Json& json, size_t depth, std::ostream& out) {
  std::string text;
  lay_out(json, depth, text);
  out << text;
}

template <class T>
void write_part(const T& whole, size_t depth, std::ostream& out) {
  const std::string indent(depth + 1, ' ');
  if constexpr (std::is_same_v<T, Step>) {
    write_json(step_to_json(whole), depth, out);
  } else if (step_bytes_in(whole) <= most_line_bytes) {
    write_json(whole_json(whole), depth, out);
  } else if constexpr (has_heading<T>) {
    out << "{\n";
    const Json heading = heading_of(whole);
    for (const auto& item : heading.items()) {
      out << indent << dump(item.key()) << ":";
      write_json(item.value(), depth + 1, out);
      out << ",\n";
    }
    out << indent << dump(key_of_parts(whole)) << ":";
    write_part(parts_of(whole), depth + 1, out);
    out << "\n" << indent.substr(1) << "}";
  } else if (std::is_same_v<T, StepList> && whole.size() == 1) {
    write_part(whole[0], depth, out);
  } else {
    const char* before = "[\n";
    for (const auto& part : whole) {
      out << std::exchange(before, ",\n") << indent;
      write_part(part, depth + 1, out);
    }
    out << "\n" << indent.substr(1) << "]";
  }
}

}  // namespace

void write_vector_file(const VectorFile& file, std::ostream& out) {
  write_part(file, 0, out);
  out << "\n";
}

std::string format_vector_file(const VectorFile& file) {
  std::ostringstream text;
  write_vector_file(file, text);
  return text.str();
}

}  // namespace actionnet::kit
