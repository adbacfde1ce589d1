#include "actionnet/transport/key_files.hpp"

#include <thread>

#include "support/loopback.hpp"
#include "support/sealing.hpp"

namespace actionnet::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

using AKeyFile = WithKeyFolder;

TEST_F(AKeyFile, IsMadeOnFirstUseForItsOwnerAlone) {
  const fs::path file = *player_key_file();
  const KeyPair key = *load_or_create_key(file);
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  EXPECT_EQ(load_or_create_key(file)->public_key(), key.public_key());
  EXPECT_NE(load_or_create_key(*server_key_file())->public_key(), key.public_key());
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
}

TEST_F(AKeyFile, IsWhereThePlatformKeepsAUsersData) {
  unsetenv("ACTIONNET_KEYS");
  setenv("XDG_DATA_HOME", folder.c_str(), 1);
#ifdef __linux__
  EXPECT_EQ(*server_key_file(), folder / "actionnet/server.key");
#else
  GTEST_SKIP() << "XDG_DATA_HOME is for Linux";
#endif
}

TEST_F(AKeyFile, ReadsTheSameAfterAnEditorHasSavedItAndIsMadePrivateAgain) {
  const KeyPair key = *load_or_create_key(folder / "a.key");
  std::string text = text_in(folder / "a.key");
  text.insert(text.size() - 1, " \r");
  write_text(folder / "copy.key", "\xEF\xBB\xBF" + text + "\r\n");
  fs::permissions(folder / "copy.key", fs::perms::others_read, fs::perm_options::add);
  EXPECT_EQ(load_or_create_key(folder / "copy.key")->public_key(), key.public_key());
  EXPECT_EQ(fs::status(folder / "copy.key").permissions() & fs::perms::others_all, fs::perms::none);
}

TEST_F(AKeyFile, ThatIsNoKeyIsRefusedAndLeftAlone) {
  const std::string digits(64, 'a');
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"", "not a secret key"},
                                          {digits, "not a secret key"},
                                          {"actionnet-secret-key-1-" + digits.substr(1), "damaged"},
                                          {"actionnet-secret-key-2-" + digits, "later version"},
                                          {"actionnet-secret-key-12-" + digits, "later version"}}) {
    write_text(folder / "a.key", text);
    const Result<KeyPair> key = load_or_create_key(folder / "a.key");
    ASSERT_FALSE(key) << text;
    EXPECT_THAT(key.error().message, HasSubstr(cause));
    EXPECT_THAT(key.error().message, HasSubstr("a.key"));
    EXPECT_EQ(text_in(folder / "a.key"), text);
  }
}

TEST_F(AKeyFile, IsNotNamedAfterAPublicKeyAndHasNoWordThatIsOne) {
  const std::string digits = to_string(load_or_create_key(folder / "a.key")->public_key());
  EXPECT_THAT(load_or_create_key(folder / digits).error().message,
              HasSubstr("this is a public key"));
  std::ifstream words(folder / "a.key");
  for (std::string word; words >> word;) EXPECT_FALSE(parse_public_key(word)) << word;
}

TEST_F(AKeyFile, IsNotNamedAfterASecretWhichTheErrorDoesNotQuote) {
  const std::string digits(64, 'a');
  const Result<KeyPair> key = load_or_create_key(folder / ("actionnet-secret-key-1-" + digits));
  ASSERT_FALSE(key);
  EXPECT_THAT(key.error().message, ::testing::Not(HasSubstr(digits)));
  EXPECT_FALSE(fs::exists(folder) && !fs::is_empty(folder));
}

TEST_F(AKeyFile, ThatOnlyAGroupSharesIsLeftSo) {
  ASSERT_TRUE(load_or_create_key(folder / "a.key"));
  const fs::perms shared = fs::perms::owner_read | fs::perms::group_read;
  fs::permissions(folder / "a.key", shared);
  ASSERT_TRUE(load_or_create_key(folder / "a.key"));
  EXPECT_EQ(fs::status(folder / "a.key").permissions(), shared);
}

class TheKnownServers : public WithKeyFolder {
 protected:
  const fs::path file = folder / "known";
  const KnownServers known{file};
  const PublicKey first = key_number(1).public_key();
  const PublicKey second = key_number(2).public_key();
};

TEST_F(TheKnownServers, KeepTheFirstKeyOfEachUntilItIsForgotten) {
  EXPECT_EQ(*known.find("a:1"), std::nullopt);
  EXPECT_EQ(*known.remember("a:1", first), first);
  EXPECT_EQ(*known.remember("A:1", second), first);
  EXPECT_EQ(*known.remember("a:2", second), second);
  EXPECT_TRUE(*known.forget("a:1"));
  EXPECT_FALSE(*known.forget("a:1"));
  EXPECT_EQ(*known.find("a:1"), std::nullopt);
  EXPECT_EQ(*known.find("a:2"), second);
}

TEST_F(TheKnownServers, MayBeTypedByHand) {
  write_text(file, "\xEF\xBB\xBF# Ours\r\n\r\n a:1\t" + to_string(first) + "  # the old one");
  EXPECT_EQ(*known.remember("b:1", second), second);
  EXPECT_EQ(*known.find("a:1"), first);
  EXPECT_TRUE(*known.forget("b:1"));
  EXPECT_THAT(text_in(file), HasSubstr("# the old one"));
}

TEST_F(TheKnownServers, TrustNobodyIfALineCannotBeRead) {
  write_text(file, "\na:1 123\n");
  const Result<std::optional<PublicKey>> found = known.find("b:1");
  ASSERT_FALSE(found);
  EXPECT_THAT(found.error().message, HasSubstr("line 2"));
  EXPECT_FALSE(known.remember("b:1", first));
  EXPECT_TRUE(*known.forget("a:1"));
  EXPECT_EQ(*known.remember("b:1", first), first);
}

TEST_F(TheKnownServers, LoseNoChangeWhenSeveralAreMadeAtOnce) {
  const auto change = [&](const std::string& host) {
    for (const char* port : {":1", ":2", ":3", ":4"}) {
      EXPECT_TRUE(known.remember(host + port, first));
    }
    for (const char* port : {":1", ":3"}) EXPECT_TRUE(known.forget(host + port));
  };
  {
    const std::jthread one(change, "a");
    const std::jthread other(change, "b");
  }
  for (const std::string host : {"a", "b"}) {
    for (const char* port : {":1", ":3"}) EXPECT_EQ(*known.find(host + port), std::nullopt);
    for (const char* port : {":2", ":4"}) EXPECT_EQ(*known.find(host + port), first);
  }
}

TEST_F(TheKnownServers, TakeNoNameThatWouldAddALine) {
  EXPECT_FALSE(known.remember("a:1 " + to_string(second) + "\nb:1", first));
  EXPECT_FALSE(fs::exists(file));
}

}  // namespace
}  // namespace actionnet::testing
