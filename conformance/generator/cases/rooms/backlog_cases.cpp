// The rooms layer's case for a stream whose backlog reaches its limit.

#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/scripted_room_clients.hpp"

namespace actionnet::kit {
namespace {

void add_backlog(Recorder& recorder) {
  recorder.begin_group(
      "server/backlog",
      "A peer is dropped when 256 KiB wait for its receipt, and not at a byte less.",
      {"rooms.stream"});
  ScriptedRoomClients visitors(recorder);
  visitors.enter_both();
  visitors.wait(1000);
  for (const uint32_t peer : {2, 3}) visitors.give_receipt(peer);
  visitors.wait(10);

  // Besides its words, a `say` has the letter's length and kind, a peer, a number and a length.
  constexpr int32_t other_bytes = 2 + 1 + 8 + 1 + 2;
  const auto say = [&](Identity to, int32_t bytes) {
    visitors.ask("rooms.send", to, parlour().say, Arguments{std::string(bytes - other_bytes, 'a')});
  };
  int32_t left = 256 * 1024;
  for (; left > 50; left -= 34) say(Identity::everyone, 34);
  say(ann, left / 2);
  say(ann, left - left / 2 - 1);
  visitors.wait(50, {{}, {{{"goodbye", Json::object()}}}});
  say(bob, left / 2);
  say(bob, left - left / 2);
  visitors.wait(50, {{sent_away(3, "timed_out")}});
}

}  // namespace

void add_backlog_cases(VectorFiles& files) {
  add_files(files, "rooms", {{"backlog", add_backlog}});
}

}  // namespace actionnet::kit
