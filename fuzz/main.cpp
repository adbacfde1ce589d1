// One libFuzzer program for every target. libFuzzer passes over flags that begin with two dashes.
//
//   actionnet-libfuzzer --list
//   actionnet-libfuzzer --target=NAME --seeds=FOLDER       writes its first inputs
//   actionnet-libfuzzer --target=NAME [LIBFUZZER'S ARGUMENTS]

#include <fmt/format.h>
#include <sanitizer/allocator_interface.h>

#include <cstdlib>

#include "io/files.hpp"
#include "targets/target.hpp"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

namespace {

using namespace actionnet;
using namespace actionnet::kit;

// No input is over 36 kB. The largest legal thing that one can ask for is a scenario's grid.
constexpr size_t most_heap_bytes = 96 * megabyte;

const targets::Target* chosen = nullptr;
size_t heap_ceiling = SIZE_MAX;

void check_heap(const volatile void* /*block*/, size_t size) {
  // Asking is slow, so small blocks are only counted up.
  static size_t unchecked = 0;
  if ((unchecked += size) < megabyte) return;
  unchecked = 0;
  if (__sanitizer_get_current_allocated_bytes() <= heap_ceiling) return;
  heap_ceiling = SIZE_MAX;
  targets::expect(false, "memory stays bounded");
}

std::optional<std::string> flag(std::span<char*> args, std::string_view name) {
  for (const std::string_view arg : args) {
    if (arg.starts_with(name)) return std::string(arg.substr(name.size()));
  }
  return std::nullopt;
}

void write_seeds(const std::filesystem::path& folder) {
  size_t count = 0;
  for (const Bytes& seed : chosen->seeds()) {
    if (seed.size() > chosen->most_bytes) continue;
    write_text(folder / std::to_string(++count), targets::text_of(seed));
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it so.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::span args(*argv, *argc);
  for (const targets::Target& target : targets::all_targets()) {
    if (flag(args, "--list")) fmt::print("{} {}\n", target.name, target.most_bytes);
    if (flag(args, "--target=") == target.name) chosen = &target;
  }
  if (flag(args, "--list")) std::exit(0);
  if (chosen == nullptr) {
    fmt::print(stderr, "Give --target=NAME, with a name from --list.\n");
    std::exit(2);
  }
  if (const std::optional<std::string> folder = flag(args, "--seeds=")) {
    write_seeds(*folder);
    std::exit(0);
  }
  __sanitizer_install_malloc_and_free_hooks(check_heap, [](const volatile void* /*block*/) {});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  heap_ceiling = __sanitizer_get_current_allocated_bytes() + most_heap_bytes;
  chosen->run({data, data + size});
  heap_ceiling = SIZE_MAX;
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  Rng rng(seed);
  const Change change = [&](Bytes& bytes) {
    if (bytes.empty() || rng.one_in(3)) return mangling(rng)(bytes);
    const size_t old_size = bytes.size();
    bytes.resize(old_size + rng.pick({0, 0, 4, 100}));
    bytes.resize(LLVMFuzzerMutate(bytes.data(), old_size, bytes.size()));
  };
  const Bytes changed = chosen->mutate(rng, {data, data + size}, change);
  if (changed.size() > most) return size;
  std::copy(changed.begin(), changed.end(), data);
  return changed.size();
}
