#include "interest.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <chrono>

#include "generator/scenes/swarm_room.hpp"

namespace actionnet::bench {
namespace {

int64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void run_swarm(benchmark::State& state, int bodies) {
  for ([[maybe_unused]] const auto once : state) {
    const kit::SwarmStats figures = kit::measure_swarm(bodies, 20, now_ns);
    if (figures.desyncs > 0 || figures.playing < limits::players) {
      return state.SkipWithError("a client desynced or was dropped");
    }
    state.SetIterationTime(static_cast<double>(figures.tick_ns) * 1e-9);
    state.counters["us"] = static_cast<double>(figures.tick_ns) / 1000;
    state.counters["bodies_seen"] = figures.bodies_seen;
    state.counters["down_bytes_per_s"] = figures.down_bytes_per_s;
    state.counters["most_down_bytes_per_s"] = figures.most_down_bytes_per_s;
  }
}

}  // namespace

void add_interest_benchmarks() {
  for (const int bodies : {2000, 20'000}) {
    benchmark::RegisterBenchmark(fmt::format("interest/swarm-{}/reference", bodies).c_str(),
                                 run_swarm, bodies)
        ->Iterations(1)
        ->Repetitions(1)
        ->UseManualTime();
  }
}

}  // namespace actionnet::bench
