#include <algorithm>
#include <array>

#include "actionnet/internal/world/record_hash.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/world/encoding.hpp"

namespace actionnet {
namespace {

constexpr std::string_view state_magic = "ANST";

// [world.hash] The list of (tag, hash) that the state's hash is taken over.
class SectionHashes {
 public:
  void add(std::string_view tag, uint32_t hash) {
    if (size_ == list_.size()) panic("a state has more than 64 sections");
    ByteCursor out{std::copy_n(tag.begin(), 4, list_.data() + size_)};
    write_value(out, hash);
    size_ += 8;
  }
  uint32_t total() const { return xxhash32({list_.data(), size_}); }

 private:
  std::array<uint8_t, 8 * limits::sections> list_;
  size_t size_ = 0;
};

// An encoded state, cut into its sections but not yet read.
struct SplitState {
  std::vector<std::span<const uint8_t>> contents;  // One for each section of the table.
  bool checksum_matches = false;
};

// [world.decoding]
Result<SplitState> split_state(std::span<const uint8_t> bytes, const SectionTable& table) {
  const std::span<const Section* const> sections = table.all();
  ByteReader in(bytes);
  in.expect_header(state_magic, state_format, "a state");

  SplitState split{std::vector<std::span<const uint8_t>>(sections.size())};
  SectionHashes hashes;
  for (size_t earliest = 0; in.remaining() > sizeof(uint32_t);) {
    const std::string tag = in.read_tag();
    const std::span<const uint8_t> content = in.take(in.read<uint32_t>());
    size_t index = 0;
    while (index < sections.size() && sections[index]->tag != tag) ++index;
    if (index == sections.size()) {
      in.fail(unknown_to_this_build("the section \"" + tag + "\""));
    } else if (index < earliest || content.empty()) {
      in.fail(ErrorCode::malformed,
              "the section \"" + tag + "\" is empty, repeated or out of order");
    } else {
      split.contents[index] = content;
      hashes.add(tag, xxhash32(content));
      earliest = index + 1;
    }
  }
  split.checksum_matches = in.read<uint32_t>() == hashes.total();
  if (in.refusal()) return *in.refusal();
  return split;
}

// [world.decoding]
Result<State> read_sections(const SplitState& split, const SectionTable& table) {
  State state;
  for (size_t i = 0; i < split.contents.size(); ++i) {
    const Section& section = *table.all()[i];
    if (split.contents[i].empty() && section.is_empty(state)) continue;
    ByteReader in(split.contents[i], table.features());
    if (split.contents[i].empty()) in.fail(ErrorCode::malformed, "it is missing");
    section.decode(in, state);
    in.expect_end();
    if (const Refusal& refusal = in.refusal()) {
      return Error{refusal->code,
                   "the section \"" + std::string(section.tag) + "\": " + refusal->message};
    }
  }
  return state;
}

}  // namespace

Bytes encode_state(const State& state) {
  Bytes out;
  write_chars(out, state_magic);
  write_value(out, state_format);

  SectionHashes hashes;
  for_each_section(state, [&](const Section& section) {
    if (section.is_empty(state)) return;  // [world.sections]
    Bytes content;
    section.encode(state, content);
    write_section(out, section.tag, content);
    hashes.add(section.tag, xxhash32(content));
  });
  write_value(out, hashes.total());
  return out;
}

uint32_t hash_state(const State& state) {
  SectionHashes hashes;
  for_each_section(state, [&](const Section& section) {
    if (!section.is_empty(state)) hashes.add(section.tag, section.hash(state));
  });
  return hashes.total();
}

// [world.decoding]
Result<State> decode_sections(std::span<const uint8_t> bytes, const Features& features) {
  const SectionTable table(features);
  const Result<SplitState> split = split_state(bytes, table);
  if (!split) return split.error();
  if (!split->checksum_matches) {
    return Error{ErrorCode::bad_checksum, "its checksum does not match, so it has been damaged"};
  }
  return read_sections(*split, table);
}

Result<State> decode_state(std::span<const uint8_t> bytes, const Features& features) {
  Result<State> state = decode_sections(bytes, features);
  if (!state) return state;
  if (Refusal refusal = check_state(*state, features)) return *refusal;
  return state;
}

Result<State> decode_state_unchecked(std::span<const uint8_t> bytes, const Features& features) {
  const SectionTable table(features);
  const Result<SplitState> split = split_state(bytes, table);
  if (!split) return split.error();
  return read_sections(*split, table);
}

uint32_t hash_events(std::span<const Event> events) {
  return hash_all(events, [](ByteCursor& out, const Event& event) {
    // [shapes.events]
    if (event.pair != Pair{event.pair.a, event.pair.b} || event.joint != JointId::none) {
      return write_extended(out, event);
    }

    write_value(out, event);
  });
}
uint32_t hash_solver_events(std::span<const SolverEvent> events) { return hash_all(events); }
uint32_t hash_effects(std::span<const Effect> effects) { return hash_all(effects); }

}  // namespace actionnet
