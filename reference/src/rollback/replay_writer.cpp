#include "actionnet/rollback/replay_writer.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/math/hash.hpp"
#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/rollback/replay_records.hpp"
#include "actionnet/world/encoding.hpp"

namespace actionnet {
namespace {

constexpr int32_t keyframe_seconds = 30;

size_t chosen_or(int32_t chosen, int32_t usual) { return chosen > 0 ? chosen : usual; }

}  // namespace

Bytes replay_records::header() {
  Bytes bytes;
  write_chars(bytes, magic);
  write_value(bytes, replay_format);
  return bytes;
}

Bytes replay_records::seal(uint8_t kind, const Bytes& content, uint32_t& checksum) {
  Bytes record{kind};
  write_value(record, static_cast<uint32_t>(content.size()));
  const uint32_t head_hash = xxhash32(record, checksum);
  checksum = xxhash32(content, head_hash);
  write_value(record, head_hash);
  record.insert(record.end(), content.begin(), content.end());
  write_value(record, checksum);
  return record;
}

// The ticks that are not yet written.
struct ReplayWriter::Impl {
  std::vector<SeatInput> previous;  // The inputs of the last.
  std::vector<uint32_t> hashes;
  BitWriter bits;
};

ReplayWriter::ReplayWriter(Schema schema, const State& start, ByteSink sink,
                           const RecordingOptions& options)
    : schema_(std::move(schema)),
      sink_(std::move(sink)),
      record_ticks_(
          std::min<size_t>(chosen_or(options.record_ticks, tick_rate_of(start)), UINT16_MAX)),
      keyframe_ticks_(chosen_or(options.keyframe_ticks, keyframe_seconds * tick_rate_of(start))),
      tick_(start.tick),
      impl_(std::make_unique<Impl>()) {
  sink_(replay_records::header());
  write_record(replay_records::schema, encode_schema(schema_));
  write_keyframe(start);
  Bytes names;
  for (const auto& [id, name] : options.names) {
    write_value(names, id);
    write_value(names, name.substr(0, UINT8_MAX));
  }
  if (!names.empty()) write_record(replay_records::names, names);
}

ReplayWriter::ReplayWriter(ReplayWriter&& other) noexcept = default;
ReplayWriter& ReplayWriter::operator=(ReplayWriter&& other) noexcept = default;
ReplayWriter::~ReplayWriter() = default;

void ReplayWriter::add(const Frame& frame, const State& after) {
  if (is_finished_ || missed_) return;
  if (after.tick != tick_after(tick_)) {
    missed_ = Error{ErrorCode::wrong_tick, "a replay needs every tick, but tick " +
                                               std::to_string(raw(after.tick)) +
                                               " came after tick " + std::to_string(raw(tick_))};
    return;
  }
  add(frame, hash_state(after));
  if (since_keyframe_ >= keyframe_ticks_) write_keyframe(after);
}

void ReplayWriter::add(const Frame& frame, uint32_t hash) {
  if (is_finished_ || missed_) return;
  tick_ = tick_after(tick_);
  Frame canonical = canonical_frame(schema_, frame);
  write_frame(impl_->bits, schema_, impl_->previous, canonical);
  impl_->previous = std::move(canonical.inputs);
  impl_->hashes.push_back(hash);
  if (impl_->hashes.size() == record_ticks_) write_ticks();
  ++since_keyframe_;
}

Refusal ReplayWriter::finish(const State& last, const State* witness) {
  write_ticks();
  if (std::exchange(is_finished_, true) || missed_) return missed_;
  // A keyframe at the end shows where two builds that parted lately have got to. A wrong one would
  // make the whole file unreadable.
  if (since_keyframe_ > 0 && hash_state(last) == last_hash_) write_keyframe(last);
  if (witness != nullptr) write_record(replay_records::witness, encode_state(*witness));
  write_record(replay_records::end, {});
  return std::nullopt;
}

void ReplayWriter::write_record(uint8_t kind, const Bytes& content) {
  sink_(replay_records::seal(kind, content, checksum_));
}

void ReplayWriter::write_keyframe(const State& state) {
  write_ticks();
  const bool has_same_statics = !statics_.all().empty() && statics_ == state.world.statics;
  statics_ = state.world.statics;
  State stored = state;
  if (has_same_statics) stored.world.statics = {};
  Bytes content;
  write_value(content, has_same_statics);
  write_all(content, encode_state(stored));
  write_record(replay_records::keyframe, content);
  since_keyframe_ = 0;
  impl_->previous.clear();
}

void ReplayWriter::write_ticks() {
  if (impl_->hashes.empty()) return;
  Bytes content;
  write_value(content, static_cast<uint16_t>(impl_->hashes.size()));
  write_all(content, impl_->hashes);
  write_all(content, impl_->bits.bytes());
  write_record(replay_records::ticks, content);
  last_hash_ = impl_->hashes.back();
  impl_->hashes.clear();
  impl_->bits.clear();
}

}  // namespace actionnet
