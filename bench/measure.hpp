#pragma once

#include <benchmark/benchmark.h>

#include <chrono>

namespace actionnet::bench {

/// A scene changes as it runs, so each engine does a fixed amount of work, once for each
/// repetition.
void measure(benchmark::State& state, int count, auto work) {
  for ([[maybe_unused]] const auto once : state) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < count; ++i) work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(taken.count());
    state.counters["us"] = 1e6 * taken.count() / count;
  }
}

}  // namespace actionnet::bench
