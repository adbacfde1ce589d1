#include <benchmark/benchmark.h>
#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>

#include "collector.hpp"
#include "generator/random/random_worlds.hpp"
#include "interest.hpp"
#include "measure.hpp"
#include "quality.hpp"
#include "scenes.hpp"
#include "server.hpp"

namespace actionnet::bench {
namespace {

struct Maker {
  const char* name;
  std::unique_ptr<Engine> (*make)(const World&);
};

const std::vector<Maker> makers{
    {"reference", make_reference}, {"plain", make_plain_reference},
#ifdef ACTIONNET_HAS_BOX2D_3
    {"box2d-3", make_box2d_3},
#endif
    {"box2d-2.4", make_box2d_2},   {"chipmunk", make_chipmunk},
};

void step_once(const Scene& scene, Engine& engine) {
  if (scene.before_step != nullptr) scene.before_step(engine);
  engine.step();
}

void warm_up(const Scene& scene, Engine& engine) {
  for (int i = 0; i < (scene.sleeps ? 120 : 60); ++i) step_once(scene, engine);
}

size_t bytes_allocated() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

void run(benchmark::State& state, const Scene& scene, const Maker& maker, auto time) {
  World start = scene.make();
  if (!scene.sleeps) start.settings.sleep_speed = 0;
  const size_t bytes_before = bytes_allocated();
  const std::unique_ptr<Engine> engine = maker.make(start);
  time(state, scene, start, *engine);
  state.counters["bytes_per_body"] = static_cast<double>(bytes_allocated() - bytes_before) /
                                     static_cast<double>(count_bodies(start));
}

void time_steps(benchmark::State& state, const Scene& scene, const World& start, Engine& engine) {
  if (scene.sleeps) warm_up(scene, engine);
  measure(state, scene.steps, [&] { step_once(scene, engine); });
  const Quality quality = quality_of(engine, start);
  state.counters["overlap_px"] = quality.overlap_px;
  if (scene.stands_still) state.counters["drift_px"] = quality.drift_px;
  if (scene.is_elastic) state.counters["energy_percent"] = quality.energy_percent;
}

// Each of these measures nothing, and so has no row, on an engine that cannot do it.
void time_if(bool is_able, benchmark::State& state, int count, auto work) {
  if (is_able) return measure(state, count, work);
  state.SkipWithError("this engine cannot");
}

void time_hash(benchmark::State& state, const Scene& scene, const World& /*start*/,
               Engine& engine) {
  warm_up(scene, engine);
  time_if(engine.hash(), state, 300, [&] { engine.hash(); });
}

void time_snapshot(benchmark::State& state, const Scene& scene, const World& /*start*/,
                   Engine& engine) {
  warm_up(scene, engine);
  time_if(engine.save() && engine.restore(), state, 300, [&] {
    engine.save();
    engine.restore();
  });
}

// Without the snapshot of each tick that a predictor also takes.
void time_rollback(benchmark::State& state, const Scene& scene, const World& /*start*/,
                   Engine& engine) {
  warm_up(scene, engine);
  time_if(engine.save(), state, 30, [&] {
    engine.restore();
    for (int i = 0; i < 10; ++i) step_once(scene, engine);
  });
}

// Up to 300 px each way, from anywhere within the walls.
void time_rays(benchmark::State& state, const Scene& scene, const World& start, Engine& engine) {
  warm_up(scene, engine);
  kit::Rng rng(1);
  measure(state, 10'000, [&] {
    const Vec2 from{rng.between(0, start.settings.size.x), rng.between(0, start.settings.size.y)};
    benchmark::DoNotOptimize(engine.cast_ray(from, from + rng.within(300 * pixel)));
  });
}

void add(const std::string& task, const Scene& scene, auto time) {
  for (const Maker& maker : makers) {
    const bool is_peer = maker.make != make_reference && maker.make != make_plain_reference;
    if (is_peer && !scene.has_peers) continue;
    const std::string name = task + "/" + std::string(scene.name) + "/" + maker.name;
    benchmark::RegisterBenchmark(
        name.c_str(),
        [&scene, &maker, time](benchmark::State& state) { run(state, scene, maker, time); })
        ->Iterations(1)
        ->UseManualTime();
  }
}

void add_benchmarks() {
  for (const Scene& scene : all_scenes()) add("step", scene, time_steps);
  for (const Scene& scene : all_scenes()) {
    if (scene.name != "soccer" && scene.name != "swarm-1000" && scene.name != "level" &&
        scene.name != "resting") {
      continue;
    }
    add("hash", scene, time_hash);
    add("save+restore", scene, time_snapshot);
    add("rollback-10", scene, time_rollback);
    add("ray", scene, time_rays);
  }
}

// Takes --chart=FILE out of the arguments.
std::string take_chart_file(int& argc, char** argv) {
  constexpr std::string_view flag = "--chart=";
  const auto is_flag = [&](std::string_view argument) { return argument.starts_with(flag); };
  char** const found = std::find_if(argv + 1, argv + argc, is_flag);
  std::string file = found != argv + argc ? *found + flag.size() : "";
  argc = static_cast<int>(std::remove_if(argv + 1, argv + argc, is_flag) - argv);
  return file;
}

int fail(const std::string& message) {
  std::cerr << message << '\n';
  return 2;
}

int bench_main(int argc, char** argv) {
  const std::string chart_file = take_chart_file(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  if (const Refusal refusal = force_code_path_from_environment()) return fail(refusal->message);
  add_benchmarks();
  add_server_benchmarks();
  add_interest_benchmarks();
  Collector collector;
  if (benchmark::RunSpecifiedBenchmarks(&collector) == 0) return 2;

  std::cout << table_of(collector.tasks()) << "\nThe reference took the code path "
            << name_of(default_code_path())
            << ". Debian builds Box2D 2.4 and Chipmunk with assertions on.\n";
#ifndef ACTIONNET_HAS_BOX2D_3
  std::cout << "Skipped Box2D 3: CMake did not find version 3.2 or later. See docs/speed.md.\n";
#endif
  if (chart_file.empty()) return 0;
  const bool is_written = (std::ofstream(chart_file) << chart_of(collector.tasks())).flush().good();
  return is_written ? 0 : fail(chart_file + ": cannot write it");
}

}  // namespace
}  // namespace actionnet::bench

int main(int argc, char** argv) { return actionnet::bench::bench_main(argc, argv); }
