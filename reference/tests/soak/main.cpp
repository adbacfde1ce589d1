// soak SEED HOURS: plays one match, and prints what happened as a line of JSON. `ci/soak` runs it.

#include <malloc.h>

#include <cinttypes>
#include <cstdio>

#include "support/soak.hpp"

int main(int argc, char** argv) {
  using namespace actionnet::testing;
  if (argc != 3) return 2;
  const uint64_t seed = std::stoull(argv[1]);
  const int64_t minutes = 60 * std::stoll(argv[2]);
  Soak soak(seed);
  // What is in use depends on who is connected, so means over a quarter of the match are compared.
  std::array<int64_t, 4> heap_bytes{};
  for (int64_t minute = 0; minute < minutes; ++minute) {
    soak.run_for(60 * seconds);
    const struct mallinfo2 heap = mallinfo2();
    heap_bytes[4 * minute / minutes] +=
        static_cast<int64_t>(heap.uordblks + heap.hblkhd) / (minutes / 4);
  }
  const bool recovers = soak.recovers();
  const SoakCounts counts = soak.counts();
  std::printf("{\"seed\":%" PRIu64 ",\"faults\":%" PRId64 ",\"returns\":%" PRId64
              ",\"transfers\":%" PRId64 ",\"wrong_item_ticks\":%" PRId64 ",\"desyncs\":%" PRId64
              ",\"inputs_on_time\":%.4f,\"recovers\":%s"
              ",\"heap_bytes\":[%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 "]}\n",
              seed, counts.faults, counts.returns, counts.transfers, counts.wrong_item_ticks,
              counts.desyncs, on_time(counts.inputs), recovers ? "true" : "false", heap_bytes[0],
              heap_bytes[1], heap_bytes[2], heap_bytes[3]);
}
