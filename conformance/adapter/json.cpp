#include "adapter/json.hpp"

#include <array>
#include <charconv>

namespace actionnet::kit {
namespace {

// The library's own builder has no bound on nesting, though copying and printing JSON recurse; and
// it searches an object for each key that it adds, which takes minutes for a million.
class Builder final : public Json::json_sax_t {
 public:
  JsonFilter filter;
  Json root;
  std::string complaint = "it is nested more than " + std::to_string(deepest_json) + " deep";

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(int64_t value) override { return add(value); }
  bool number_unsigned(uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(); }
  bool start_array(size_t /*size*/) override { return open(); }
  bool key(std::string& name) override {
    if (filter) path_.back() = name;
    open_.back().keys.push_back(std::move(name));
    return true;
  }
  bool end_array() override { return add(close().values); }
  bool end_object() override {
    auto [keys, values] = close();
    Json::object_t object;
    object.reserve(keys.size());
    for (size_t i = 0; i < keys.size(); ++i) {
      object.emplace_back(std::move(keys[i]), std::move(values[i]));
    }
    Json value(std::move(object));
    if (filter) filter(path_, value);
    return add(std::move(value));
  }
  bool parse_error(size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& problem) override {
    const std::string_view what = problem.what();
    complaint = what.substr(what.find("] ") + 2);
    return false;
  }

 private:
  struct Members {
    std::vector<std::string> keys;
    Json::array_t values;
  };

  bool open() {
    open_.emplace_back();
    path_.emplace_back();
    return open_.size() <= deepest_json;
  }
  Members close() {
    Members members = std::move(open_.back());
    open_.pop_back();
    path_.pop_back();
    return members;
  }
  bool add(Json value) {
    (open_.empty() ? root : open_.back().values.emplace_back()) = std::move(value);
    return true;
  }

  std::vector<Members> open_;
  std::vector<std::string> path_;
};

std::optional<Json> build(auto& input, const JsonFilter& filter, std::string* complaint) {
  Builder builder;
  builder.filter = filter;
  if (Json::sax_parse(input, &builder)) {
    return std::optional<Json>(std::in_place, std::move(builder.root));
  }
  if (complaint != nullptr) *complaint = builder.complaint;
  return std::nullopt;
}

}  // namespace

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<Json> parse_json(std::string_view text, std::string* complaint) {
  return build(text, {}, complaint);
}

std::optional<Json> parse_json(std::istream& in, const JsonFilter& filter, std::string* complaint) {
  return build(in, filter, complaint);
}

const Json& member(const Json& json, std::string_view key) {
  static const Json absent;
  const auto found = json.find(std::string(key));
  return found == json.end() ? absent : *found;
}

std::string to_hex(std::span<const uint8_t> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const uint8_t byte : bytes) text += {digits[byte >> 4], digits[byte & 15]};
  return text;
}

std::optional<Bytes> from_hex(std::string_view text) {
  if (text.size() % 2 != 0) return std::nullopt;
  Bytes bytes(text.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i) {
    const char* digits = &text[2 * i];
    if (std::from_chars(digits, digits + 2, bytes[i], 16).ptr != digits + 2) return std::nullopt;
  }
  return bytes;
}

std::string hash_text(uint32_t hash) {
  const auto byte = [hash](int index) { return static_cast<uint8_t>(hash >> (8 * index)); };
  return to_hex(std::array{byte(3), byte(2), byte(1), byte(0)});
}

bool from_json(const Json& json, Hex& out) {
  std::optional<Bytes> bytes =
      json.is_string() ? from_hex(json.get_ref<const std::string&>()) : std::nullopt;
  if (bytes) out.bytes = std::move(*bytes);
  return bytes.has_value();
}

bool from_json(const Json& json, Payload& out) {
  out = {};
  Hex unused;
  return from_json(json, unused);
}

bool from_json(const Json& json, Seed& out) {
  std::string text;
  from_json(json, text);
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), out.value);
  return problem == std::errc{} && end == text.data() + text.size();
}

bool from_json(const Json& json, Identity& out) {
  Seed number;
  const bool is_read = from_json(json, number);
  out = Identity{number.value};
  return is_read;
}

bool from_json(const Json& json, Token& out) {
  Hex hex;
  if (!from_json(json, hex) || hex.bytes.size() != sizeof(Token)) return false;
  out = ByteReader(hex.bytes).read<Token>();
  return true;
}

bool from_json(const Json& json, PublicKey& out) {
  Hex hex;
  if (!from_json(json, hex) || hex.bytes.size() != out.bytes.size()) return false;
  std::copy(hex.bytes.begin(), hex.bytes.end(), out.bytes.begin());
  return true;
}

bool from_json(const Json& json, Tail& out) {
  Hex hex;
  const bool is_read = from_json(json, hex);
  out = {std::move(hex.bytes)};
  return is_read;
}

Json argument_to_json(const Argument& argument) {
  const auto* bytes = std::get_if<Bytes>(&argument);
  const auto plain_json = [](const auto& value) { return to_json(value); };
  return {{name_of(static_cast<FieldType>(argument.index())),
           bytes != nullptr ? Json(to_hex(*bytes)) : std::visit(plain_json, argument)}};
}

bool from_json(const Json& json, Argument& out) {
  if (json.size() != 1) return false;
  if (Hex hex; from_json(member(json, "bytes"), hex)) {
    out = std::move(hex.bytes);
    return true;
  }
  return from_json(member(json, "integer"), out.emplace<int32_t>()) ||
         from_json(member(json, "text"), out.emplace<std::string>()) ||
         from_json(member(json, "identity"), out.emplace<Identity>()) ||
         from_json(member(json, "moment"), out.emplace<Moment>());
}

// A shape is an object whose one key is its name, and whose value is its one field.
Json shape_to_json(const Shape& shape) {
  return visit_shape(shape, [](auto typed) {
    Json json;
    for_each_field(
        [&](auto /*name*/, const auto& size) { json[std::string(typed.name)] = to_json(size); },
        typed);
    return json;
  });
}

bool from_json(const Json& json, Shape& out) {
  bool is_read = false;
  for (uint8_t kind = 1; kind <= raw(last_shape_kind) && !is_read; ++kind) {
    out = visit_shape(Shape{ShapeKind{kind}}, [&](auto typed) {
      for_each_field(
          [&](auto /*name*/, auto& size) { is_read = from_json(member(json, typed.name), size); },
          typed);
      return typed.shape();
    });
  }
  return is_read && json.size() == 1;
}

}  // namespace actionnet::kit
