#include "actionnet/world/encoding.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "actionnet/math/hash.hpp"

namespace actionnet {
namespace {

constexpr std::string_view state_magic = "ANST";
constexpr std::string_view static_tag = "STAT";

struct Section {
  std::string_view tag;
  bool required;
  void (*write)(Bytes&, const State&);
  void (*read)(ByteReader&, State&);
};

// [world.sections] In order. One that writes nothing is left out.
constexpr std::array<Section, 8> sections{{
    {"CORE", true,
     [](Bytes& out, const State& state) {
       write_value(out, state.tick);
       write_value(out, state.world.phase);
       write_value(out, state.world.next_id);
       write_value(out, state.random);
     },
     [](ByteReader& in, State& state) {
       state.tick = in.read<Tick>();
       state.world.phase = in.read<int32_t>();
       state.world.next_id = in.read<BodyId>();
       state.random = in.read<Random>();
     }},
    {"SETS", true, [](Bytes& out, const State& state) { write_value(out, state.world.settings); },
     [](ByteReader& in, State& state) { state.world.settings = in.read<Settings>(); }},
    {static_tag, false,
     [](Bytes& out, const State& state) { write_all(out, state.world.statics.all()); },
     [](ByteReader& in, State& state) { in.read_all(state.world.statics.edit()); }},
    {"MOVE", false, [](Bytes& out, const State& state) { write_all(out, state.world.movers); },
     [](ByteReader& in, State& state) { in.read_all(state.world.movers); }},
    {"CONT", false, [](Bytes& out, const State& state) { write_all(out, state.world.contacts); },
     [](ByteReader& in, State& state) { in.read_all(state.world.contacts); }},
    {"OVER", false, [](Bytes& out, const State& state) { write_all(out, state.world.overlaps); },
     [](ByteReader& in, State& state) { in.read_all(state.world.overlaps); }},
    // [rollback.state]
    {"PLAY", false, [](Bytes& out, const State& state) { write_all(out, state.players); },
     [](ByteReader& in, State& state) { in.read_all(state.players); }},
    {"VARS", false, [](Bytes& out, const State& state) { write_all(out, state.values); },
     [](ByteReader& in, State& state) { in.read_all(state.values); }},
}};

// The list of (tag, hash) that the state's hash is taken over.
class SectionHashes {
 public:
  void add(std::string_view tag, uint32_t hash) {
    write_letters(list_, tag);
    write_value(list_, hash);
  }
  uint32_t total() const { return xxhash32(list_); }

 private:
  Bytes list_;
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

uint32_t hash_all(const auto& records) {
  Bytes bytes;
  write_all(bytes, records);
  return xxhash32(bytes);
}

}  // namespace

Bytes encode_state(const State& state) {
  Bytes out;
  write_letters(out, state_magic);
  write_value(out, state_format);
  SectionHashes hashes;
  for (const Section& section : sections) {
    Bytes content;
    section.write(content, state);
    write_section(out, section.tag, content);
    if (!content.empty()) hashes.add(section.tag, xxhash32(content));
  }
  write_value(out, hashes.total());
  return out;
}

uint32_t hash_state(const State& state) {
  SectionHashes hashes;
  for (const Section& section : sections) {
    Bytes content;
    const auto hash_content = [&] {
      section.write(content, state);
      return xxhash32(content);
    };
    if (section.tag == static_tag) {
      const StaticBodies& statics = state.world.statics;
      if (!statics.all().empty()) hashes.add(section.tag, statics.cached_hash(hash_content));
    } else if (const uint32_t hash = hash_content(); !content.empty()) {
      hashes.add(section.tag, hash);
    }
  }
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
