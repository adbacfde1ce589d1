#include "room_channel.hpp"

namespace actionnet {

Delivery RoomChannel::delivery_of(const Letter& letter) const {
  const auto* envelope = std::get_if<letters::Envelope>(&letter);
  return envelope != nullptr ? schema_.messages[raw(envelope->number)].delivery
                             : Delivery::reliable;
}

// [rooms.packets]
void RoomChannel::send(const RoomPacket& packet) {
  const Priority priority =
      is_one_of<packets::Receipt>(packet) ? Priority::control : Priority::bulk;
  endpoint_.send_written([&](Bytes& out) { write_room_packet(out, packet); }, priority);
}

void RoomChannel::post(const Letter& letter) {
  if (delivery_of(letter) == Delivery::reliable) return outgoing_.add(encode_letter(letter));
  const auto& [peer, number, bytes] = *std::get_if<letters::Envelope>(&letter);
  if (!endpoint_.may_send(Priority::bulk)) return;  // [links.sending]
  send(packets::Note{next_note_++, peer, number, bytes});
}

// [rooms.stream]
void RoomChannel::flush(Time now) {
  if (std::exchange(owes_receipt_, false)) send(packets::Receipt{incoming_.have()});
  const int32_t rtt_us =
      endpoint_.meter().has_trip() ? endpoint_.meter().rtt_us() : 100 * millisecond_us;
  outgoing_.send(now, rtt_us, endpoint_.pacer(),
                 [this](const packets::Stream& piece) { send(piece); });
}

Refusal RoomChannel::check(const Letter& letter, bool is_in_stream) const {
  // [rooms.letters]
  if (Refusal refusal = check_letter(schema_, letter, !is_server_)) return refusal;

  if ((delivery_of(letter) == Delivery::reliable) == is_in_stream) return std::nullopt;
  return Error{ErrorCode::malformed, "a message came by another delivery than is declared"};
}

bool RoomChannel::is_new(uint32_t sequence) {
  constexpr uint32_t remembered = 64;
  if (had_notes_ == 0) highest_note_ = sequence;
  if (const uint32_t ahead = sequence - highest_note_; static_cast<int32_t>(ahead) > 0) {
    had_notes_ = ahead < remembered ? had_notes_ << ahead : 0;
    highest_note_ = sequence;
    // Any note before one of these is too old anyway, so a server cannot fill the map.
    std::erase_if(last_ordered_,
                  [&](const auto& last) { return highest_note_ - last.second >= remembered; });
  }
  const uint32_t behind = highest_note_ - sequence;
  if (behind >= remembered || (had_notes_ >> behind & 1) != 0) return false;
  had_notes_ |= uint64_t{1} << behind;
  return true;
}

std::pair<Identity, MessageId> RoomChannel::order_key(const packets::Note& note) const {
  return {is_server_ ? Identity{} : note.peer, note.number};
}

bool RoomChannel::is_in_order(const packets::Note& note) const {
  const auto last = last_ordered_.find(order_key(note));
  return last == last_ordered_.end() || static_cast<int32_t>(note.sequence - last->second) > 0;
}

Result<std::optional<Letter>> RoomChannel::take(
    const RoomPacket& packet, const std::function<bool(const Letter&)>& may_accept) {
  const std::optional<Letter> nothing;
  // [rooms.stream]
  if (const auto* receipt = std::get_if<packets::Receipt>(&packet)) outgoing_.take(*receipt);
  if (const auto* piece = std::get_if<packets::Stream>(&packet)) {
    incoming_.take(*piece);
    owes_receipt_ = true;
  }

  const auto* note = std::get_if<packets::Note>(&packet);
  if (note == nullptr) return nothing;
  const Letter letter = letters::Envelope{note->peer, note->number, note->bytes};
  if (Refusal refusal = check(letter, false)) return *refusal;  // [rooms.letters]
  if (!is_new(note->sequence)) return nothing;
  if (!is_in_order(*note)) return nothing;
  if (!may_accept(letter)) return nothing;
  if (delivery_of(letter) == Delivery::ordered) last_ordered_[order_key(*note)] = note->sequence;
  return std::optional(letter);
}

// [rooms.stream]
Refusal RoomChannel::read(const std::function<bool(const Letter&)>& accept) {
  for (;; offered_.reset()) {
    if (!offered_) {
      const std::optional<Bytes> bytes = incoming_.read();
      if (!bytes) return std::nullopt;
      Result<Letter> letter = decode_letter(*bytes);
      if (!letter) return letter.error();                          // [rooms.letters]
      if (Refusal refusal = check(*letter, true)) return refusal;  // [rooms.letters]
      offered_ = std::move(*letter);
    }
    if (!accept(*offered_)) return std::nullopt;  // [rooms.rates]
  }
}

}  // namespace actionnet
