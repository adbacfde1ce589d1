#include "actionnet/world/encoding.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "actionnet/math/hash.hpp"

namespace actionnet {
namespace {

constexpr std::string_view state_magic = "ANST";
constexpr std::string_view static_tag = "STAT";

void write_text(Bytes& out, std::string_view text) {
  for (const char letter : text) write_value(out, letter);
}

// Printable whatever the bytes are, since it ends up in a message.
std::string read_tag(ByteReader& in) {
  std::string tag;
  for (const uint8_t byte : in.take(4)) {
    tag += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '?';
  }
  return tag;
}

void write_all(Bytes& out, const auto& records) {
  for (const auto& record : records) write_value(out, record);
}

template <class T>
void read_all(ByteReader& in, std::vector<T>& records) {
  while (in.remaining() > 0) records.push_back(in.read<T>());
}

struct Section {
  std::string_view tag;
  bool required;
  void (*write)(Bytes&, const State&);
  void (*read)(ByteReader&, State&);
};

// [world.sections] In order. One that writes nothing is left out.
constexpr std::array<Section, 6> sections{{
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
     [](ByteReader& in, State& state) { read_all(in, state.world.statics.edit()); }},
    {"MOVE", false, [](Bytes& out, const State& state) { write_all(out, state.world.movers); },
     [](ByteReader& in, State& state) { read_all(in, state.world.movers); }},
    {"CONT", false, [](Bytes& out, const State& state) { write_all(out, state.world.contacts); },
     [](ByteReader& in, State& state) { read_all(in, state.world.contacts); }},
    {"OVER", false, [](Bytes& out, const State& state) { write_all(out, state.world.overlaps); },
     [](ByteReader& in, State& state) { read_all(in, state.world.overlaps); }},
}};

// The list of (tag, hash) that the state's hash is taken over.
class SectionHashes {
 public:
  void add(std::string_view tag, uint32_t hash) {
    write_text(list_, tag);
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

void read_header(ByteReader& in) {
  if (read_tag(in) != state_magic) {
    in.fail(ErrorCode::malformed, "it does not begin as a state does");
  }
  if (const auto format = in.read<uint16_t>(); format != state_format) {
    in.fail(ErrorCode::unknown_version, "it is in format " + std::to_string(format) +
                                            ", and this build reads format " +
                                            std::to_string(state_format));
  }
}

Result<Envelope> open_envelope(std::span<const uint8_t> bytes) {
  ByteReader in(bytes);
  read_header(in);
  Envelope envelope;
  SectionHashes hashes;
  for (size_t earliest = 0; in.remaining() > sizeof(uint32_t);) {
    const std::string tag = read_tag(in);
    const std::span<const uint8_t> content = in.take(in.read<uint32_t>());
    size_t index = 0;
    while (index < sections.size() && sections[index].tag != tag) ++index;
    if (index == sections.size()) {
      in.fail(
          ErrorCode::unknown_tag,
          "the section \"" + tag + "\" is unknown to this build; a newer one may have written it");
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
    if (in.remaining() > 0) in.fail(ErrorCode::malformed, "it is too long");
    if (const Refusal& refusal = in.refusal()) {
      return Error{refusal->code,
                   "the section \"" + std::string(sections[i].tag) + "\": " + refusal->message};
    }
  }
  return state;
}

}  // namespace

Bytes encode_state(const State& state) {
  Bytes out;
  write_text(out, state_magic);
  write_value(out, state_format);
  SectionHashes hashes;
  for (const Section& section : sections) {
    Bytes content;
    section.write(content, state);
    if (content.empty()) continue;
    write_text(out, section.tag);
    write_value(out, static_cast<uint32_t>(content.size()));
    out.insert(out.end(), content.begin(), content.end());
    hashes.add(section.tag, xxhash32(content));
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

Result<State> decode_state(std::span<const uint8_t> bytes) {
  const Result<Envelope> envelope = open_envelope(bytes);
  if (!envelope) return envelope.error();
  if (!envelope->checksum_matches) {
    return Error{ErrorCode::bad_checksum, "its checksum does not match, so it has been damaged"};
  }
  Result<State> state = read_sections(*envelope);
  if (!state) return state;
  if (Refusal refusal = check_state(*state)) return *refusal;
  return state;
}

Result<State> decode_state_unchecked(std::span<const uint8_t> bytes) {
  const Result<Envelope> envelope = open_envelope(bytes);
  if (!envelope) return envelope.error();
  return read_sections(*envelope);
}

uint32_t hash_events(std::span<const Event> events) {
  Bytes bytes;
  write_all(bytes, events);
  return xxhash32(bytes);
}

}  // namespace actionnet
