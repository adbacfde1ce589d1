// sumo-play REPLAY: checks the rules with the sync test, then plays a minute between bots and
// records it.

#include <fstream>
#include <iostream>

#include "actionnet/rollback/replay_writer.hpp"
#include "actionnet/rollback/sync_test.hpp"
#include "actionnet/world/match.hpp"
#include "sumo.hpp"

int main(int argc, char** argv) {
  using namespace actionnet;
  if (argc != 2) {
    std::cerr << "usage: sumo-play REPLAY\n";
    return 2;
  }
  const sumo::Sumo game;
  const SyncResult result = sync_test(game);
  std::cout << result.message << '\n';
  if (!result.passed) return 1;

  const uint64_t secret_seed = 1;  // A real server takes it from the system's entropy.
  Match match(game, *start_match(game), secret_seed);
  for (const int seat : {1, 2, 3}) match.add_bot(seat_numbered(seat));

  std::ofstream file(argv[1], std::ios::binary);
  ReplayWriter replay(game.schema(), match.state(), [&](std::span<const uint8_t> record) {
    file.write(reinterpret_cast<const char*>(record.data()), std::ssize(record)).flush();
  });
  for (int tick = 0; tick < 3600; ++tick) {
    match.play();
    replay.add(match.frame(), match.state());
  }
  if (const Refusal refusal = replay.finish(match.state())) {
    std::cerr << refusal->message << '\n';
    return 1;
  }
  if (!file) std::cerr << "cannot write " << argv[1] << '\n';
  return file ? 0 : 1;
}
