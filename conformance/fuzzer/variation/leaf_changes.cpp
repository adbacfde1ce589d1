#include "fuzzer/variation/leaf_changes.hpp"

#include <algorithm>
#include <charconv>

#include "actionnet/rooms/inventory.hpp"
#include "fuzzer/random/draws.hpp"
#include "fuzzer/variation/operation_forms.hpp"
#include "fuzzer/variation/unfolding.hpp"
#include "generator/random/checksummed_files.hpp"

namespace actionnet::kit {
namespace {

constexpr int64_t largest_number = (int64_t{1} << 53) - 1;

// Keys whose numbers can stand for each other have one meaning.
std::string_view meaning_of(std::string_view key) {
  for (const std::string_view body : {"id", "a", "b", "body", "to_body", "holder", "joint"}) {
    if (key == body) return "id";
  }
  if (key == "owner" || key == "watching" || key == "joins" || key == "leaves") return "seat";
  return key == "ack" || key == "last" || key == "base" ? "tick" : key;
}

// The limits of the specification are a power of two, or a digit or two and some zeros.
int64_t round_number(Rng& rng) {
  int64_t number = rng.pick({1, 1, 1, 2, 3, 4, 5, 6, 8, 12, 15, 24, 25, 48});
  for (int left = rng.pick({0, 1, 2, 3, 3, 4, 5, 5, 6, 6, 7, 8, 9, 9, 12, 15}); left > 0; --left) {
    number *= 10;
  }
  return (rng.one_in(3) ? int64_t{1} << rng.between(0, 32) : number) + rng.pick({-1, 0, 0, 1});
}

int64_t near_number(int64_t value, Rng& rng) {
  const int64_t sign = rng.pick({-1, 1});
  switch (rng.between(1, 12)) {
    case 1:
    case 2:
      return value + sign;
    case 3:
      return value + sign * rng.between(2, 9);
    case 4:
      return value + sign * rng.between(1, 1 << rng.between(4, 20));
    case 5:
      return value + sign * round_number(rng);
    case 6:
      return value / 16 * rng.between(0, 48);
    case 7:
      return rng.one_in(2) ? -value : 0;
    case 8:
      return rng.between(0, 12);
    case 9:
      return value ^ int64_t { 1 } << rng.between(0, 31);
    default:
      return (value < 0 || rng.one_in(4) ? sign : 1) * round_number(rng);
  }
}

int64_t shift_for(std::string_view key, int64_t from, Rng& rng) {
  if (key == "position") return rng.one_in(3) ? -from : near_number(0, rng) | 1;
  if (key == "id") return rng.pick<int64_t>({1, 251, 65'531, INT32_MAX - 5, 4'000'000'000});
  const int64_t shift =
      rng.pick<int64_t>({0, 0, -1, 1 << 16, 1 << 15, INT32_MAX + int64_t{1}}) - from;
  // The hashes of `net.frames` stay on their ticks.
  return key == "tick" && rng.one_in(2) ? shift / 32 * 32 + rng.pick({-32, 32}) : shift;
}

std::string another_decimal(const std::string& text, Rng& rng) {
  if (rng.one_in(3)) {
    return std::to_string(rng.pick<uint64_t>({0, 1, 2, 3, UINT64_MAX - 65, UINT64_MAX - 64,
                                              UINT64_MAX - 1, UINT64_MAX, uint64_t{1} << 63}));
  }
  int64_t value = 0;
  const bool fits =
      std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc{};
  if (fits && std::abs(value / 2) < largest_number && !rng.one_in(4)) {
    return std::to_string(near_number(value, rng));
  }
  return std::to_string(edgy(rng, text[0] == '-' || rng.one_in(3) ? INT64_MIN : 0, INT64_MAX));
}

std::string another_text(std::string text, Rng& rng) {
  if (rng.one_in(3)) return any_text(rng);
  if (rng.one_in(4)) return rng.pick({"", "no", "a"});
  const char* added =
      rng.pick({"a", "a", "\x1F", " ", "~", "\x7F", "\u0080", "\u009F", "\u00A0", "\u07FF",
                "\u0800", "\uD7FF", "\uE000", "\uFEFF", "\uFFFD", "\U00010000", "\U0010FFFF"});
  const size_t length = rng.one_in(2) ? 0 : rng.pick({19, 20, 47, 48, 63, 64, 254});
  text = rng.one_in(2) ? text + added : added + text;
  return text.append(std::max(length + rng.between(0, 1), text.size()) - text.size(), 'a');
}

Bytes other_bytes(Bytes bytes, Rng& rng) {
  if (!rng.one_in(6)) return mangled(rng, std::move(bytes));
  bytes.resize(rng.pick({0, 1, 4, 32, 83, 1024, 1120}) + rng.between(0, 1),
               rng.pick<uint8_t>({0, 1}));
  return bytes;
}

template <class... Enums>
void change_name(Json& name, Rng& rng) {
  const auto change = [&](auto tag) {
    if (decltype(tag) known{}; from_json(name, known)) name = any_of(rng, names_of(tag));
  };
  (change(Enums{}), ...);
}

void change_shape(Json& shape, std::string_view op, Rng& rng) {
  const Json size = shape.contains("compound") ? Json(8 * pixel) : shape.front();
  if (size.is_array() && features_for(op).has(ShapeKind::capsule) && !rng.one_in(3)) {
    shape = {{shape.contains("box") ? "capsule" : "box", size}};
  } else {
    shape = size.is_array() ? Json{{"circle", size[0]}} : Json{{"box", {size, size}}};
  }
}

bool is_optional_in_a_collider(std::string_view key) {
  return key == "restitution" || key == "friction" || key == "layer" || key == "mask";
}

void count_up(Json& json, std::string_view key, std::string_view counted, int64_t step) {
  if (json.is_number() && key == counted) json = json.get<int64_t>() + step;
  if (!json.is_structured()) return;
  for (const auto& item : json.items()) {
    count_up(item.value(), json.is_object() ? item.key() : key, counted, step);
  }
}

}  // namespace

bool is_a_name(std::string_view key) {
  const std::string_view meaning = meaning_of(key);
  return meaning == "id" || meaning == "tick" || meaning == "seat" || key == "peer" ||
         key == "origin" || key == "challenge" || key == "schema" || key == "position";
}

const Json* number_like(const Part& number, const std::vector<Part>& numbers, Rng& rng) {
  const Json* chosen = nullptr;
  int32_t count = 0;
  const std::string_view meaning = meaning_of(number.key);
  for (const Part& other : numbers) {
    const bool is_alike = other.json != number.json && meaning_of(other.key) == meaning;
    if (is_alike && rng.one_in(++count)) chosen = other.json;
  }
  return chosen;
}

const Part& rarer_of(const Part& a, const Part& b, const std::vector<Part>& numbers) {
  const auto count = [&](const Part& part) {
    return std::ranges::count(numbers, part.key, &Part::key);
  };
  return count(b) < count(a) ? b : a;
}

void change_number(const Part& number, const std::vector<Part>& numbers, Rng& rng) {
  const Json* other =
      rng.one_in(is_a_name(number.key) ? 2 : 8) ? number_like(number, numbers, rng) : nullptr;
  const auto old = number.json->get<int64_t>();
  int64_t value = other != nullptr ? other->get<int64_t>() + rng.pick({0, 0, 0, 1, -1, 2})
                                   : near_number(old, rng);
  if (number.key == "angle" && rng.one_in(2)) {
    value = (int64_t{rng.between(0, 7)} << 29) + rng.pick({0, 0, 1, -1});
  }
  if (number.key == "angle" || number.key == "tick") value &= UINT32_MAX;
  if (meaning_of(number.key) == "tick" && number.key != "tick") value &= UINT16_MAX;
  *number.json = std::clamp(value, -largest_number, largest_number);
}

bool shift_some_numbers(const std::vector<Part>& numbers, Rng& rng) {
  std::vector<Part> shiftable;
  std::ranges::copy_if(numbers, std::back_inserter(shiftable), [](const Part& number) {
    return number.key == "id" || number.key == "tick" || number.key == "peer" ||
           number.key == "sequence" || number.key == "position";
  });
  if (shiftable.empty()) return false;
  const Part& pivot = rarer_of(any_of(rng, shiftable), any_of(rng, shiftable), shiftable);
  const auto from = pivot.json->get<int64_t>();
  const int64_t shift = shift_for(pivot.key, from, rng);
  for (const Part& number : numbers) {
    const auto value = number.json->get<int64_t>();
    const std::string_view meaning = number.key == "next_id" ? "id" : meaning_of(number.key);
    // Ids keep their order, and those of the walls stay.
    if (meaning != pivot.key ||
        (meaning == "id" && value < std::max<int64_t>(from, raw(BodyId::first)))) {
      continue;
    }
    const bool is_short = number.key == "sequence" || (meaning == "tick" && number.key != "tick");
    *number.json = meaning == "position" ? value + shift
                                         : (value + shift) & (is_short ? UINT16_MAX : UINT32_MAX);
  }
  return true;
}

void change_leaf(const Part& leaf, Rng& rng) {
  Json& json = *leaf.json;
  const std::string wrapper(wrapper_of(json));
  if (json.is_boolean()) json = json == false;
  if (json.is_string()) {
    change_name<BodyType, Reason, Replication, Action, Outcome, Scope, OutlineKind, JointKind>(json,
                                                                                               rng);
  }
  if (json.is_null() && is_optional_in_a_collider(leaf.key)) json = rng.pick({0, 0, 1, 2, 3, 700});
  if (leaf.key == "shape" && json.is_object()) change_shape(json, leaf.op, rng);
  if (wrapper.empty() || !json.front().is_string()) return;

  const auto text = json.front().get<std::string>();
  const Bytes bytes = from_hex(text).value_or(Bytes{});
  if (wrapper == "$decimal") json.front() = another_decimal(text, rng);
  if (wrapper == "$text") json.front() = another_text(text, rng);
  if (wrapper == "$bytes") json.front() = to_hex(other_bytes(bytes, rng));
  if (wrapper == "$vault") {
    json.front() =
        to_hex(rng.one_in(6) ? mangled(rng, bytes) : changed_vault(bytes, mangling(rng)));
  }
  // A port need not decode a schema, so the first record is left alone.
  if (wrapper == "$replay") {
    json.front() =
        to_hex(rng.one_in(3) ? mangled(rng, bytes) : changed_replay(rng, bytes, mangling(rng), 1));
  }
}

void repeat_item(Json& list, ptrdiff_t index, Rng& rng) {
  Json item = list[index];
  const char* counted = rng.pick(
      {"", "", "tick", "peer", "sequence", "number", "id", "index", "time", "sent", "position"});
  const int64_t step = rng.pick({1, 1, 1, 2, 16'667});
  for (int left = rng.pick({2, 3, 4, 8, 16, 32, 64, 128, 256}) + rng.between(-1, 1); left > 0;
       --left) {
    count_up(item, {}, counted, step);
    list.insert(list.begin() + ++index, item);
  }
}

}  // namespace actionnet::kit
