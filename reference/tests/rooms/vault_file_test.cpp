#include "actionnet/transport/vault_file.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "support/rooms.hpp"

namespace actionnet::testing {
namespace {

namespace fs = std::filesystem;

class AVaultFile : public ::testing::Test {
 protected:
  AVaultFile() { fs::create_directories(folder); }
  ~AVaultFile() override { fs::remove_all(folder); }

  Refusal save(const Vault& vault) { return save_vault(file, parlour().schema(), vault); }
  Result<Vault> load() { return load_vault(file, parlour().schema()); }

  const fs::path folder =
      fs::temp_directory_path() / ("actionnet-vault-" + std::to_string(getpid()));
  fs::path file = folder / "all items";
  const Vault old{{{Identity{1}}, {coins(3), {}, a_sword()}}};
  const Vault large{{{Identity{2}}, Stacks(100, coins(1))}};
};

TEST_F(AVaultFile, IsEmptyAtFirstAndThenHasWhatWasSaved) {
  EXPECT_THAT(*load(), IsEmpty());
  ASSERT_FALSE(save(old));
  EXPECT_TRUE(*load() == old);
}

// The system ends a process that writes past its limit on a file's size.
TEST_F(AVaultFile, IsStillTheOldOneAfterACrashInTheMiddleOfWriting) {
  ASSERT_FALSE(save(old));
  const auto crash_after = [&](rlim_t bytes) {
    const rlimit size{bytes, bytes};
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    setrlimit(RLIMIT_FSIZE, &size);
    static_cast<void>(save(large));
  };
  for (const rlim_t bytes : {0, 5, 300, 630}) {
    EXPECT_EXIT(crash_after(bytes), ::testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_TRUE(*load() == old) << bytes;
  }
  ASSERT_FALSE(save(large));
  EXPECT_TRUE(*load() == large);
}

TEST_F(AVaultFile, NamesItselfWhenItIsDamagedOrCannotBeWritten) {
  ASSERT_FALSE(save(old));
  fs::resize_file(file, fs::file_size(file) - 1);
  EXPECT_THAT(load().error().message, HasSubstr("all items: its checksum does not match"));
  file = folder / "missing" / "items";
  EXPECT_THAT(message_of(save(old)), HasSubstr("items: cannot write it"));
}

TEST_F(AVaultFile, IsNotReplacedByOneThatCouldNotBeLoaded) {
  ASSERT_FALSE(save(old));
  EXPECT_THAT(message_of(save({{{Identity{1}}, {Stack{ItemId{99}, 1}}}})),
              HasSubstr("not replaced"));
  EXPECT_TRUE(*load() == old);
}

TEST_F(AVaultFile, StaysALink) {
  ASSERT_FALSE(save(old));
  fs::create_symlink(file, folder / "link");
  ASSERT_FALSE(save_vault(folder / "link", parlour().schema(), large));
  EXPECT_TRUE(*load() == large);
}

TEST_F(AVaultFile, HasOneOwnerAtATimeUnderAnyName) {
  fs::create_symlink(file, folder / "link");
  {
    const Result<VaultFile> first = VaultFile::open(file);
    ASSERT_FALSE(first->save(parlour().schema(), old));
    EXPECT_THAT(VaultFile::open(folder / "link").error().message,
                HasSubstr("link: a running server"));
    EXPECT_THAT(message_of(save(large)), HasSubstr("a running server"));
    EXPECT_TRUE(FileLock::is_taken(folder / "." / "all items"));
    EXPECT_TRUE(*load() == old);
  }
  EXPECT_FALSE(FileLock::is_taken(file));
  EXPECT_FALSE(save(large));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
}

TEST_F(AVaultFile, IsFreeOnceItsOwnerHasBeenKilled) {
  const auto die_with_it_open = [&] {
    const Result<VaultFile> opened = VaultFile::open(file);
    if (opened) raise(SIGKILL);
  };
  EXPECT_EXIT(die_with_it_open(), ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_FALSE(save(old));
}

TEST_F(AVaultFile, ReplacesNoOtherKindOfFile) {
  std::ofstream(file) << "ticks = 1\n";
  EXPECT_THAT(message_of(save(old)), HasSubstr("inventories"));
  EXPECT_EQ(fs::file_size(file), 10);
}

}  // namespace
}  // namespace actionnet::testing
