// The rooms layer's cases on packets, letters and messages' values.

#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/rooms/room_packets.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/parlour_helpers.hpp"

namespace actionnet::kit {
namespace {

constexpr Token some_token{0x8877665544332211, 0xFFEEDDCCBBAA9900};

Tail tail_of(size_t size) { return {Bytes(size, 0xA5)}; }

// Controls, a stray and a missing continuation, overlong forms, a surrogate, and past U+10FFFF.
const std::array<std::string, 10> unplain_texts{
    "a\n",      {"\0", 1},  "\x7F",         "\xC2\x9F",     "\x80",
    "\xE2\x82", "\xC1\x81", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80"};

void read_cut_and_padded(Recorder& recorder, const char* op, Bytes bytes) {
  recorder.begin_case(op, Hex{{bytes.begin(), bytes.end() - 1}});
  bytes.push_back(0);
  recorder.begin_case(op, Hex{bytes});
}

void add_room_packets(Recorder& recorder) {
  using namespace packets;
  const auto decode = [&](const RoomPacket& packet) {
    recorder.begin_case("rooms.decode", Hex{encode_room_packet(packet)});
  };
  recorder.begin_group("packets", "Each kind is encoded and decoded.", {"rooms.packets"});
  for (const RoomPacket& packet :
       {RoomPacket{Join{}},
        {Join{0xC0FFEE42, ann, some_token, true, std::string(39, 'n') + "\u00A0⚽\U0010FFFF",
              tail_of(1024)}},
        {Stream{UINT32_MAX, tail_of(1)}},
        {Stream{1, tail_of(1120)}},
        {Receipt{0x80000001}},
        {Note{0x80000002, Identity::everyone, MessageId{255}, tail_of(3)}},
        {Note{}}}) {
    recorder.begin_case("rooms.encode", packet);
    decode(packet);
  }

  recorder.begin_group("plain-text",
                       "The first and last code points of each length, and near misses.",
                       {"rooms.packets"});
  for (const char* text :
       {" ~", "\u07FF\u0800", "\uD7FF\uE000", "\uFFFF\U00010000", "\xED\xBF\xBF",
        "\xF0\x8F\xBF\xBF", "\xF8\x80\x90\x80\x80", "\xC3N", "\xE2\x82N", "\x1F"}) {
    decode(Join{.display_name = text});
  }

  recorder.begin_group("bad-packets", "Each limit and each kind of text that is not plain.",
                       {"rooms.packets"});
  for (const std::string& text : unplain_texts) decode(Join{.display_name = text});
  decode(Join{.display_name = std::string(49, 'n')});
  decode(Join{.ticket = tail_of(1025)});
  decode(Stream{});
  decode(Stream{0, tail_of(1121)});
  decode(Note{.bytes = tail_of(1147)});
  read_cut_and_padded(recorder, "rooms.decode", encode_room_packet(Receipt{}));
  for (const Bytes& bytes : {Bytes{}, {19}, {15, 0}}) {
    recorder.begin_case("rooms.decode", Hex{bytes});
  }
}

void add_letters(Recorder& recorder) {
  using namespace letters;
  const std::vector<Letter> all{
      Pass{ann, some_token, 0x80000003},
      Member{ann, "Zoë", Seat{64}, true, false, true, false, {uint8_t{0}, uint8_t{255}}},
      Member{bob, "", Seat::none, false, true, false, true},
      Gone{ann, Reason::kicked},
      Round{0x80000004, -7, Tick{UINT32_MAX}},
      Envelope{ann, MessageId{3}, tail_of(1110)},
      Answers{Tick{0x80000005},
              {ItemAnswer{1, Outcome::done}, ItemAnswer{UINT32_MAX, Outcome::no_room, 15}}},
      Choose{15, 254},
      Ready{true},
      ItemRequest{
          0x80000006,
          {ItemStep::open(BodyId{0x80000007}),
           ItemStep::split({BodyId{6}, 63}, {BodyId{8}, 255}, {ItemId{65'535}, INT32_MIN})}}};
  const auto read = [&](const Bytes& bytes) {
    recorder.begin_case("rooms.read_letter", Hex{bytes});
  };
  recorder.begin_group("letters", "Each kind is written and read.", {"rooms.letters"});
  for (const Letter& letter : all) {
    recorder.begin_case("rooms.write_letter", letter);
    read(encode_letter(letter));
  }

  recorder.begin_group("bad-letters", "One that is short, long, unknown or past a limit.",
                       {"rooms.letters"});
  for (const Letter& letter : all) {
    read_cut_and_padded(recorder, "rooms.read_letter", encode_letter(letter));
  }
  const auto read_with = [&](const Letter& letter, size_t place, uint8_t value) {
    Bytes bytes = encode_letter(letter);
    bytes[place] = value;
    read(bytes);
  };
  read({});
  for (const uint8_t kind : std::vector<uint8_t>{0, 10}) read_with(Ready{}, 0, kind);
  read_with(Ready{}, 1, 2);
  read_with(Gone{}, 9, 200);
  read_with(Answers{}, 5, 33);
  read_with(Answers{{}, {ItemAnswer{}}}, 10, 7);
  read_with(ItemRequest{1, {ItemStep{}}}, 6, 8);
  read(encode_letter(ItemRequest{}));
  read(encode_letter(Member{.seat = Seat{65}}));
  read(encode_letter(Member{.display_name = "\t"}));
  for (const uint8_t choices : std::array<uint8_t, 2>{16, 17}) {
    Bytes bytes = encode_letter(Member{});
    bytes.back() = choices;
    bytes.resize(bytes.size() + choices);
    read(bytes);
  }
}

void add_values(Recorder& recorder) {
  const Parlour& game = parlour();
  const auto write = [&](MessageId id, const Arguments& values) {
    return recorder.begin_case("rooms.write_values", parlour_id(), id, values).ok;
  };
  const auto read = [&](MessageId id, const auto& hex) {
    recorder.begin_case("rooms.read_values", parlour_id(), id, hex);
  };
  recorder.begin_group("values", "Each type, at the ends of its range.", {"rooms.values"});
  for (const auto& [id, values] : std::vector<std::pair<MessageId, Arguments>>{
           {game.say, {"a"}},
           {game.say, {std::string(17, '<') + "⚽"}},
           {game.point, {-5, Moment{Tick{UINT32_MAX}, 255, 65'535}}},
           {game.point, {5, Moment{}}},
           {game.wave, {Bytes{}}},
           {game.wave, {Bytes{0, 255, 10, 128}}},
           {game.notice, {ann}}}) {
    read(id, write(id, values));
  }

  recorder.begin_group("bad-values",
                       "Lengths count bytes, and the form is checked before the ranges.",
                       {"rooms.values"});
  write(MessageId{4}, {});
  write(game.say, {""});
  write(game.say, {std::string(18, '<') + "⚽"});
  write(game.say, {"a\tb"});
  write(game.say, {Bytes{65}});
  write(game.point, {6, Moment{}});
  write(game.point, {6});
  write(game.wave, {Bytes(5)});
  read(MessageId{255}, Hex{});
  for (const Bytes& bytes :
       {Bytes{}, {2, 0, 65}, {1, 0, 65, 65}, {0, 0}, {1, 0, 0xFF}, {255, 255}}) {
    read(game.say, Hex{bytes});
  }
  read(game.point, Hex{{6, 0, 0, 0}});
  write(game.say, {});
}

void add_formats(Recorder& recorder) {
  for (const auto add : {add_room_packets, add_letters, add_values}) add(recorder);
}

}  // namespace

void add_letter_cases(VectorFiles& files) { add_files(files, "rooms", {{"letters", add_formats}}); }

}  // namespace actionnet::kit
