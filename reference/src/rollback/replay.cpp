// [rollback.replay]

#include "actionnet/rollback/replay.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "actionnet/internal/math/hash.hpp"
#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/rollback/replay_records.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/world/encoding.hpp"

namespace actionnet {
namespace {

struct StoredRecord {
  uint8_t kind = 0;
  std::span<const uint8_t> content;
};

// Cuts a file into records, and checks their hashes.
class RecordReader {
 public:
  explicit RecordReader(std::span<const uint8_t> file) : file_(file), in_(file) {
    in_.expect_header(replay_records::magic, replay_format, "a replay");
  }

  const Refusal& header_refusal() const { return in_.refusal(); }
  size_t offset() const { return file_.size() - in_.remaining(); }
  bool is_damaged() const { return is_damaged_; }

  // Nothing if the file is cut short or damaged here.
  std::optional<StoredRecord> next() {
    const std::span<const uint8_t> head = in_.take(replay_records::head_bytes);
    if (!is_followed_by_its_hash(head)) return std::nullopt;
    const std::span<const uint8_t> content = in_.take(ByteReader(head.subspan(1)).read<uint32_t>());
    if (!is_followed_by_its_hash(content)) return std::nullopt;
    return StoredRecord{head[0], content};
  }

 private:
  bool is_followed_by_its_hash(std::span<const uint8_t> bytes) {
    hash_ = xxhash32(bytes, hash_);
    const auto stored = in_.read<uint32_t>();
    if (in_.refusal()) return false;
    if (stored == hash_) return true;
    const std::span<const uint8_t> tail = file_.subspan(offset() - 1);
    is_damaged_ = std::any_of(tail.begin(), tail.end(), [](uint8_t byte) { return byte != 0; });
    return false;
  }

  std::span<const uint8_t> file_;
  ByteReader in_;
  uint32_t hash_ = 0;
  bool is_damaged_ = false;
};

Error misplaced(const std::string& why) { return {ErrorCode::malformed, why}; }

// Builds a replay from its records, in order.
class ReplayBuilder {
 public:
  explicit ReplayBuilder(const Features& supported) : features_(supported) {}

  Replay& replay() { return replay_; }

  Refusal add(const StoredRecord& record) {
    using namespace replay_records;
    const size_t number = ++count_;
    if (record.kind == 0 || (record.kind > end && record.kind < first_optional)) {
      return unknown_to_this_build("its kind, " + std::to_string(record.kind) + ",");
    }
    if ((number == 1) != (record.kind == schema) || (number == 2 && record.kind != keyframe)) {
      return misplaced("a replay begins with its one schema and a keyframe");
    }
    ByteReader in(record.content);
    if (record.kind == schema) read_schema(in);
    if (record.kind == keyframe) read_keyframe(in);
    if (record.kind == ticks) read_ticks(in);
    if (record.kind == end) in.expect_end();
    if (record.kind == names) read_names(ByteReader(record.content));
    if (record.kind == witness) read_witness(record.content);
    replay_.complete = record.kind == end;
    return in.refusal();
  }

 private:
  void read_schema(ByteReader& in) {
    Result<Schema> schema = decode_schema(in.take(in.remaining()), features_);
    if (!schema) return in.fail(schema.error());
    replay_.schema = std::move(*schema);
    features_ = features_of(replay_.schema);
  }

  void read_keyframe(ByteReader& in) {
    const auto has_same_statics = in.read<bool>();
    Result<State> state = decode_sections(in.take(in.remaining()), features_);
    if (!state) return in.fail(state.error());
    if (has_same_statics) {
      if (replay_.keyframes.empty() || !state->world.statics.all().empty()) {
        return in.fail(misplaced("it cannot have the static bodies of the keyframe before"));
      }
      state->world.statics = replay_.keyframes.back().state.world.statics;
    }
    const Refusal illegal = has_same_statics
                                ? check_state(*state, features_, replay_.keyframes.back().state)
                                : check_state(*state, features_);
    if (illegal) return in.fail(*illegal);
    if (const Refusal refusal = check_fit(replay_.schema, *state)) return in.fail(*refusal);
    if (replay_.keyframes.empty()) {
      replay_.hashes.push_back(hash_state(*state));
    } else if (state->tick != replay_.tick_at(replay_.ticks()) ||
               hash_state(*state) != replay_.hashes.back()) {
      return in.fail(misplaced("the keyframe is not the state after the tick before it"));
    }
    replay_.keyframes.push_back({replay_.ticks(), std::move(*state)});
    last_frame_ = {};
  }

  void read_ticks(ByteReader& in) {
    const auto count = in.read<uint16_t>();
    if (count == 0) in.fail(misplaced("it holds no tick"));
    ByteReader hashes(in.take(count * sizeof(uint32_t)));
    const std::span<const uint8_t> bits = in.take(in.remaining());
    if (const Refusal refusal = FrameChecker().check(bits, count, replay_.schema, last_frame_)) {
      return in.fail(*refusal);
    }
    hashes.read_all(replay_.hashes);
    replay_.keyframes.back().runs.push_back({count, {bits.begin(), bits.end()}});
  }

  // A reader may pass over these two records, so nothing in them is an error.
  void read_witness(std::span<const uint8_t> content) {
    Result<State> state = decode_state(content, features_);
    if (state && !check_fit(replay_.schema, *state)) replay_.witness = std::move(*state);
  }

  void read_names(ByteReader in) {
    while (in.remaining() > 0) {
      const auto id = in.read<BodyId>();
      const auto name = in.read<std::string>();
      if (!in.refusal()) replay_.names[id] = name;
    }
  }

  Features features_;  // Those that are supported, and then the schema's.
  Replay replay_;
  size_t count_ = 0;
  Frame last_frame_;
};

Error at_record(size_t offset, const Error& error, const Replay& so_far) {
  const std::string bytes = std::to_string(offset);
  std::string message = "the record at byte " + bytes + ": " + error.message;
  if (!so_far.keyframes.empty()) {
    message += "; the first " + bytes + " bytes hold " + std::to_string(so_far.ticks()) +
               " whole ticks, and a copy cut there plays";
  }
  return {error.code, message};
}

}  // namespace

const Replay::Keyframe& Replay::keyframe_before(size_t position) const {
  const auto is_reached = [position](const Keyframe& keyframe) {
    return keyframe.position <= position;
  };
  return *(std::partition_point(keyframes.begin(), keyframes.end(), is_reached) - 1);
}

bool looks_like_replay(std::span<const uint8_t> bytes) {
  return ByteReader(bytes).read_tag() == replay_records::magic;
}

Result<Replay> read_replay(std::span<const uint8_t> bytes, const Features& supported) {
  if (bytes.empty()) return misplaced("it is empty");
  RecordReader records(bytes);
  if (records.header_refusal()) return *records.header_refusal();
  ReplayBuilder builder(supported);
  Replay& replay = builder.replay();
  while (!replay.complete) {
    const size_t offset = records.offset();
    const std::optional<StoredRecord> record = records.next();
    if (records.is_damaged()) {
      return at_record(offset, {ErrorCode::bad_checksum, "it is damaged"}, replay);
    }
    if (!record) break;
    if (const Refusal refusal = builder.add(*record)) return at_record(offset, *refusal, replay);
  }
  if (replay.keyframes.empty()) {
    return misplaced("it was cut short before its first state, so there is nothing to play");
  }
  if (replay.complete && records.offset() < bytes.size()) {
    return at_record(records.offset(), misplaced("it comes after the end"), replay);
  }
  return std::move(replay);
}

ReplayCursor::ReplayCursor(const Replay& replay, size_t position)
    : replay_(&replay),
      keyframe_(&replay.keyframe_before(position)),
      position_(keyframe_->position) {
  while (position_ < position && !at_end()) next();
}

const Frame& ReplayCursor::next() {
  if (left_in_run_ == 0) {
    if (next_run_ == keyframe_->runs.size()) {
      keyframe_ = &replay_->keyframe_before(position_);
      next_run_ = 0;
      frame_.inputs.clear();
    }
    left_in_run_ = keyframe_->runs[next_run_++].count;
    next_bit_ = 0;
  }
  --left_in_run_;
  ++position_;
  // read_replay has checked these bits.
  BitReader bits(keyframe_->runs[next_run_ - 1].bits, next_bit_);
  static_cast<void>(read_frame(bits, replay_->schema, frame_));
  next_bit_ = bits.bit_position();
  return frame_;
}

}  // namespace actionnet
