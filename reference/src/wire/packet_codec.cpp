// [wire.decoding]

#include "actionnet/internal/wire/packet_codec.hpp"

#include <algorithm>
#include <utility>

namespace actionnet {
namespace {

constexpr std::string_view hello_magic = "ANET";

bool is_control(char letter) {
  const auto byte = static_cast<uint8_t>(letter);
  return byte < ' ' || byte == 127;
}

void check_text(std::string_view field, const std::string& text, size_t most, RangeCheck& check) {
  check.between(field, std::ssize(text), 0, static_cast<int64_t>(most), "in bytes");
  check.within(field, std::count_if(text.begin(), text.end(), is_control), 0,
               "in control characters");
}

void check_fields(const auto& /*any other*/, RangeCheck& /*check*/) {}

void check_fields(const packets::Hello& hello, RangeCheck& check) {
  check.between("lowest", hello.lowest, 1, hello.highest);
  check.between("the padding", std::ssize(hello.bytes), limits::hello_padding, INT32_MAX,
                "in bytes");
}

void check_fields(const packets::Welcome& welcome, RangeCheck& check) {
  check.between("version", welcome.version, 1, UINT16_MAX);
  check.between("interval", welcome.interval, 1, UINT8_MAX);
}

void check_fields(const packets::Refusal& refusal, RangeCheck& check) {
  check = check_layout(refusal.layout);
  check.between("lowest", refusal.lowest, 1, refusal.highest);
  check_text("name", refusal.game, limits::name_bytes, check);
}

void check_fields(const packets::Spawned& spawned, RangeCheck& check) {
  check.between("seat", raw(spawned.seat), 0, limits::players);
}

void check_fields(const packets::Inputs& inputs, RangeCheck& check) {
  check.between("count", inputs.count, 0, limits::inputs_in_a_packet);
}

void check_fields(const packets::Snapshot& fragment, RangeCheck& check) {
  check.between("count", fragment.count, 1, limits::fragments);
  check.between("index", fragment.index, 0, fragment.count - 1);
  check.between("the piece", std::ssize(fragment.bytes),
                fragment.index + 1 == fragment.count ? 1 : limits::fragment_bytes,
                limits::fragment_bytes, "in bytes");
}

void check_fields(const packets::Progress& progress, RangeCheck& check) {
  check.between("have", progress.have, 0, limits::fragments);
  check.between("the bits", std::ssize(progress.bytes), 0, limits::progress_bytes, "in bytes");
  if (!progress.bytes.empty()) check.between("the last byte", progress.bytes.back(), 1, UINT8_MAX);
}

void check_fields(const packets::Frames& frames, RangeCheck& check) {
  check.between("count", frames.count, 1, UINT8_MAX);
}

void check_fields(const packets::Goodbye& goodbye, RangeCheck& check) {
  check_text("text", goodbye.text, UINT8_MAX, check);
}

// [wire.packet]
bool goes_either_way(const Packet& packet) {
  return is_one_of<packets::Ping, packets::Pong, packets::Goodbye>(packet);
}

}  // namespace

void write_packet(Bytes& out, const Packet& packet) {
  out.push_back(number_of(packet));
  if (is_one_of<packets::Hello>(packet)) write_chars(out, hello_magic);
  write_fields(out, packet);
}

// [wire.packet]
Bytes encode_packet(const Packet& packet) {
  Bytes bytes;
  write_packet(bytes, packet);
  return bytes;
}

Result<Packet> decode_packet(std::span<const uint8_t> bytes) {
  if (bytes.empty() || bytes.size() > limits::packet_bytes) {
    return Error{ErrorCode::malformed,
                 "a packet has 1 to 1160 bytes, and this has " + std::to_string(bytes.size())};
  }
  ByteReader in(bytes);
  const auto kind = in.read<uint8_t>();
  if (kind == packets::Hello::kind && in.read_tag() != hello_magic) {
    in.fail(ErrorCode::malformed, "it does not begin with ANET");
  }
  Packet packet;
  if (!read_fields(in, kind, packet)) {
    return unknown_to_this_build("a packet of kind " + std::to_string(kind));
  }
  if (const Refusal refusal = in.refusal() ? in.refusal() : check_packet(packet)) {
    return Error{refusal->code, std::string(kind_of(packet)) + " packet: " + refusal->message};
  }
  return packet;
}

Refusal check_packet(const Packet& packet) {
  RangeCheck check;
  std::visit([&](const auto& chosen) { check_fields(chosen, check); }, packet);
  return check.refusal();
}

bool may_come_from_client(const Packet& packet) {
  using namespace packets;
  return goes_either_way(packet) ||
         is_one_of<Hello, packets::Spawn, Inputs, Progress, Resync>(packet);
}

bool may_come_from_server(const Packet& packet) {
  return goes_either_way(packet) || !may_come_from_client(packet);
}

std::string fit_for_goodbye(std::string_view text) {
  size_t size = std::min<size_t>(text.size(), UINT8_MAX);
  const auto continues_a_character = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (size > 0 && size < text.size() && continues_a_character(text[size])) --size;
  std::string fitted(text.substr(0, size));
  std::replace_if(fitted.begin(), fitted.end(), is_control, ' ');
  return fitted;
}

}  // namespace actionnet
