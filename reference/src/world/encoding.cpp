#include "actionnet/world/encoding.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "actionnet/internal/math/hash.hpp"

namespace actionnet {
namespace {

constexpr std::string_view state_magic = "ANST";

struct Counters {
  Tick tick{};
  int32_t phase = 0;
  BodyId next_id{};
  Random random;

  static constexpr auto fields() {
    return field_list(Field{"tick", &Counters::tick}, Field{"phase", &Counters::phase},
                      Field{"next_id", &Counters::next_id}, Field{"random", &Counters::random});
  }
};

const auto& records_of(const auto& list) { return list; }
template <class T>
std::span<const T> records_of(const SharedList<T>& list) {
  return list.all();
}

// [world.sections], [rollback.state] Calls `visit(tag, records)` for each that is present, in
// order.
void for_each_section(const State& state, auto visit) {
  const auto unless_empty = [&](std::string_view tag, const auto& records) {
    if (!records_of(records).empty()) visit(tag, records);
  };
  const World& world = state.world;
  visit("CORE", std::array{Counters{state.tick, world.phase, world.next_id, state.random}});
  visit("SETS", std::array{world.settings});
  unless_empty("STAT", world.statics);
  unless_empty("SLEP", world.sleepers);
  unless_empty("SCON", world.sleeping_contacts);
  unless_empty("MOVE", world.awake);
  unless_empty("CONT", world.contacts);
  unless_empty("OVER", world.overlaps);
  unless_empty("PLAY", state.players);
  unless_empty("VARS", state.values);
}

struct Section {
  std::string_view tag;
  bool required;
  void (*read)(ByteReader&, State&);
};

// The same sections, for reading.
constexpr std::array<Section, 10> sections{{
    {"CORE", true,
     [](ByteReader& in, State& state) {
       const auto counters = in.read<Counters>();
       state.tick = counters.tick;
       state.world.phase = counters.phase;
       state.world.next_id = counters.next_id;
       state.random = counters.random;
     }},
    {"SETS", true,
     [](ByteReader& in, State& state) { state.world.settings = in.read<Settings>(); }},
    {"STAT", false, [](ByteReader& in, State& state) { in.read_all(state.world.statics.edit()); }},
    {"SLEP", false, [](ByteReader& in, State& state) { in.read_all(state.world.sleepers.edit()); }},
    {"SCON", false,
     [](ByteReader& in, State& state) { in.read_all(state.world.sleeping_contacts.edit()); }},
    {"MOVE", false, [](ByteReader& in, State& state) { in.read_all(state.world.awake); }},
    {"CONT", false, [](ByteReader& in, State& state) { in.read_all(state.world.contacts); }},
    {"OVER", false, [](ByteReader& in, State& state) { in.read_all(state.world.overlaps); }},
    {"PLAY", false, [](ByteReader& in, State& state) { in.read_all(state.players); }},
    {"VARS", false, [](ByteReader& in, State& state) { in.read_all(state.values); }},
}};

// The list of (tag, hash) that the state's hash is taken over.
class SectionHashes {
 public:
  void add(std::string_view tag, uint32_t hash) {
    write_chars(list_, tag);
    write_value(list_, hash);
  }
  uint32_t total() const { return xxhash32({list_.begin(), list_.size()}); }

 private:
  ShortList<uint8_t, 8 * sections.size()> list_;
};

// An encoded state, cut into its sections but not yet read.
struct Envelope {
  std::array<std::span<const uint8_t>, sections.size()> contents;
  bool checksum_matches = false;
};

Result<Envelope> open_envelope(std::span<const uint8_t> bytes) {
  ByteReader in(bytes);
  in.expect_header(state_magic, state_format, "a state");
  Envelope envelope;
  SectionHashes hashes;
  for (size_t earliest = 0; in.remaining() > sizeof(uint32_t);) {
    const std::string tag = in.read_tag();
    const std::span<const uint8_t> content = in.take(in.read<uint32_t>());
    size_t index = 0;
    while (index < sections.size() && sections[index].tag != tag) ++index;
    if (index == sections.size()) {
      in.fail(unknown_to_this_build("the section \"" + tag + "\""));
    } else if (index < earliest || content.empty()) {
      in.fail(ErrorCode::malformed,
              "the section \"" + tag + "\" is empty, repeated or out of order");
    } else {
      envelope.contents[index] = content;
      hashes.add(tag, xxhash32(content));
      earliest = index + 1;
    }
  }
  envelope.checksum_matches = in.read<uint32_t>() == hashes.total();
  if (in.refusal()) return *in.refusal();
  return envelope;
}

Result<State> read_sections(const Envelope& envelope) {
  State state;
  for (size_t i = 0; i < sections.size(); ++i) {
    if (envelope.contents[i].empty() && !sections[i].required) continue;
    ByteReader in(envelope.contents[i]);
    if (envelope.contents[i].empty()) in.fail(ErrorCode::malformed, "it is missing");
    sections[i].read(in, state);
    in.expect_end();
    if (const Refusal& refusal = in.refusal()) {
      return Error{refusal->code,
                   "the section \"" + std::string(sections[i].tag) + "\": " + refusal->message};
    }
  }
  return state;
}

// Writes with no check of room.
struct ByteCursor {
  void push_back(uint8_t byte) { *at++ = byte; }
  uint8_t* at;
};

// The hash of the records' encodings, through a small buffer and so with no allocation. Flattening
// lets the compiler join the bytes of each field into one store.
[[gnu::flatten]] uint32_t hash_all(const auto& records) {
  // No record's encoding is twice its size in memory.
  constexpr size_t batch_bytes = 1024;
  std::array<uint8_t, batch_bytes + 2 * sizeof(records[0])> buffer;
  Hasher hasher;
  ByteCursor out{buffer.data()};
  for (const auto& record : records) {
    const auto copy = record;  // Which the stores cannot alias.
    write_value(out, copy);
    if (out.at < buffer.data() + batch_bytes) continue;
    const std::span<const uint8_t> left = hasher.take_stripes({buffer.data(), out.at});
    out.at = std::copy(left.begin(), left.end(), buffer.data());
  }
  return hasher.finish({buffer.data(), out.at});
}

template <class T>
uint32_t hash_all(const SharedList<T>& list) {
  return list.cached_hash([&] { return hash_all(list.all()); });
}

}  // namespace

Bytes encode_state(const State& state) {
  Bytes out;
  write_chars(out, state_magic);
  write_value(out, state_format);
  SectionHashes hashes;
  for_each_section(state, [&](std::string_view tag, const auto& records) {
    Bytes content;
    write_all(content, records_of(records));
    write_section(out, tag, content);
    hashes.add(tag, xxhash32(content));
  });
  write_value(out, hashes.total());
  return out;
}

uint32_t hash_state(const State& state) {
  SectionHashes hashes;
  for_each_section(state, [&](std::string_view tag, const auto& records) {
    hashes.add(tag, hash_all(records));
  });
  return hashes.total();
}

Result<State> decode_sections(std::span<const uint8_t> bytes) {
  const Result<Envelope> envelope = open_envelope(bytes);
  if (!envelope) return envelope.error();
  if (!envelope->checksum_matches) {
    return Error{ErrorCode::bad_checksum, "its checksum does not match, so it has been damaged"};
  }
  return read_sections(*envelope);
}

Result<State> decode_state(std::span<const uint8_t> bytes) {
  Result<State> state = decode_sections(bytes);
  if (!state) return state;
  if (Refusal refusal = check_state(*state)) return *refusal;
  return state;
}

Result<State> decode_state_unchecked(std::span<const uint8_t> bytes) {
  const Result<Envelope> envelope = open_envelope(bytes);
  if (!envelope) return envelope.error();
  return read_sections(*envelope);
}

uint32_t hash_events(std::span<const Event> events) { return hash_all(events); }

uint32_t hash_effects(std::span<const Effect> effects) { return hash_all(effects); }

}  // namespace actionnet
