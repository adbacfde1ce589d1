#include <gtest/gtest.h>

#include "io/files.hpp"
#include "targets/target.hpp"

namespace actionnet::kit::targets {
namespace {

const std::filesystem::path regressions = SOURCE_DIR "/fuzz/regressions";

// A target ends the program when a property does not hold, and this says on what.
void run_and_name(const Target& target, const Bytes& input, const std::string& name) {
  std::cout << name << std::endl;
  target.run(input);
}

class AFuzzTarget : public ::testing::TestWithParam<size_t> {
 protected:
  const Target& target_ = all_targets()[GetParam()];
};

TEST_P(AFuzzTarget, HoldsOnItsPastFindingsAndOnSomeSeedsAndMutations) {
  if (std::filesystem::exists(regressions / target_.name)) {
    for (const auto& path : files_under(regressions / target_.name, "")) {
      run_and_name(target_, bytes_of(read_bytes(path)), path.string());
    }
  }
  std::vector<Bytes> seeds = target_.seeds();
  std::erase_if(seeds, [&](const Bytes& seed) { return seed.size() > target_.most_bytes; });
  ASSERT_GE(seeds.size(), 10U);
  Rng rng(1);
  int changed = 0;
  for (int i = 0; i < 20; ++i) {
    const Bytes& seed = any_of(rng, seeds);
    const Bytes mutation = target_.mutate(rng, seed, mangling(rng));
    changed += mutation != seed ? 1 : 0;
    run_and_name(target_, i % 4 == 0 ? seed : mutation, "draw " + std::to_string(i));
  }
  EXPECT_GE(changed, 10);
}

INSTANTIATE_TEST_SUITE_P(Each, AFuzzTarget, ::testing::Range<size_t>(0, all_targets().size()),
                         [](const auto& one) {
                           return std::string(all_targets()[one.param].name);
                         });

TEST(TheFuzzRegressions, EachBelongToATarget) {
  for (const auto& entry : std::filesystem::directory_iterator(regressions)) {
    EXPECT_EQ(std::ranges::count(all_targets(), entry.path().filename().string(), &Target::name), 1)
        << entry.path();
  }
}

}  // namespace
}  // namespace actionnet::kit::targets
