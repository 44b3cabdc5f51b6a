#include "core/files.hpp"

#include <gmock/gmock.h>

#include <random>
#include <salvo/assets/files.hpp>
#include <thread>

#include "assets/fixtures.hpp"
#include "support/helpers.hpp"
#include "support/process.hpp"

namespace salvo::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

enum class Kept { in_a_folder, stored, deflated, wrapped };

class EveryStore : public testing::TestWithParam<Kept> {
 protected:
  std::filesystem::path put(Files files) {
    if (GetParam() == Kept::in_a_folder) {
      write_files(folder.path(), files);
      return folder.path();
    }
    for (auto& file : files) file.first.insert(0, GetParam() == Kept::wrapped ? "game/" : "");
    write_file(folder / "game.zip", zip(files, GetParam() == Kept::stored ? Packing::stored : Packing::deflated));
    return folder / "game.zip";
  }

  TemporaryFolder folder;
};
INSTANTIATE_TEST_SUITE_P(AssetFiles, EveryStore,
                         testing::Values(Kept::in_a_folder, Kept::stored, Kept::deflated, Kept::wrapped));

TEST_P(EveryStore, ListsInOrderWithoutHiddenFiles) {
  const AssetFiles files = put(
      {{"b.txt", "b"}, {"a/é x.txt", "e"}, {"a/deep/c", "c"}, {".git/d", "d"}, {"a/._e", "e"}, {"__MACOSX/f", "f"}});
  EXPECT_THAT(files.list().files, ElementsAre("a/deep/c", "a/é x.txt", "b.txt"));
  EXPECT_THAT(files.list().folders, ElementsAre("a/", "a/deep/"));
  EXPECT_THAT(files.list().skipped, IsEmpty());
  EXPECT_THAT(files.list(0).files, ElementsAre("b.txt"));
  EXPECT_THAT(files.list(1).skipped, ElementsAre(Field(&FileList::Skipped::name, "a/deep/")));
  EXPECT_THAT((files / "a").list().files, ElementsAre("deep/c", "é x.txt"));
  EXPECT_THAT((files / "none").list().files, IsEmpty());
}

TEST_P(EveryStore, ReadsAndStatsByName) {
  const std::filesystem::path root = put({{"top", "12345"}, {"a/b", "inner"}, {"a/empty", ""}});
  const AssetFiles files = root;
  EXPECT_EQ(files.read("top", 5), "12345");
  EXPECT_EQ(files.read("a/empty", 5), "");
  EXPECT_EQ((files / "a").read("../top", 5), "12345");
  EXPECT_EQ(AssetFiles(root / "a").read("b", 5), "inner");
  EXPECT_EQ(files.stat("top").value_or(FileStat{}).size, 5U);
  EXPECT_FALSE(files.stat("a"));
  EXPECT_FALSE(files.stat("none"));
  EXPECT_THAT(error_of([&] { files.read("top", 4); }), EndsWith("/top: larger than the limit of 4 bytes"));
  EXPECT_THAT(error_of([&] { files.read("a/c", 4); }), EndsWith("/a/c: cannot read: No such file or directory"));
}

TEST_P(EveryStore, StreamsSeekOnSeveralThreads) {
  std::mt19937 random(1);
  std::string bytes(600'000, '\0');
  for (char& byte : bytes) byte = static_cast<char>('a' + random() % 8);
  std::vector<std::jthread> threads;
  threads.reserve(3);
  const AssetFiles files = put({{"other", "x"}, {"music", bytes}});
  for (unsigned seed = 0; seed < 3; ++seed) {
    threads.emplace_back([&bytes, seed, stream = files.open("music")] {
      std::mt19937 places(seed);
      for (int read = 0; read < 100; ++read) {
        if (read % 3 != 0) stream->seek(places() % (bytes.size() + 1));
        const std::size_t at = stream->position();
        std::string got(places() % 300'000, '\0');
        const std::string expected = bytes.substr(at, got.size());
        got.resize(stream->read(got.data(), got.size()));
        ASSERT_TRUE(got == expected) << at;
      }
    });
  }
}

TEST(AssetFiles, AMissingFolderIsEmpty) {
  const TemporaryFolder folder;
  for (const AssetFiles& files : {AssetFiles(), AssetFiles(""), AssetFiles(folder / "no/such"), AssetFiles() / "a"}) {
    EXPECT_THAT(files.list().files, IsEmpty());
    EXPECT_THAT(files.list().skipped, IsEmpty());
    EXPECT_FALSE(files.stat("a"));
    EXPECT_THAT(error_of([&] { files.open("a"); }), HasSubstr("a: cannot read"));
  }
}

TEST(AssetFiles, FollowsLinksButSkipsLoopsDanglingOnesAndPipes) {
  SKIP_ON_WINDOWS("it has no pipes in folders, and MinGW no symbolic links");
  const TemporaryFolder folder;
  write_files(folder.path(), {{"a/x", "x"}});
  std::filesystem::create_symlink("a", folder / "b");
  std::filesystem::create_symlink("..", folder / "a/up");
  std::filesystem::create_symlink("gone", folder / "dangling");
  run_tool({"mkfifo", "pipe"}, folder.path());
  const AssetFiles files = folder.path();
  EXPECT_THAT(files.list().files, ElementsAre("a/x", "b/x"));
  EXPECT_THAT(files.list().skipped,
              ElementsAre(Field(&FileList::Skipped::name, "dangling"), Field(&FileList::Skipped::name, "pipe")));
  EXPECT_THAT(error_of([&] { files.read("pipe", 1); }), HasSubstr("pipe: cannot read"));
}

TEST(AssetFiles, AReplacedBundleIsOpenedAgainWhileItsUsersKeepTheOldOne) {
  const TemporaryFolder folder;
  write_file(folder / "game.zip", zip({{"a", "old"}}));
  const AssetFiles old = folder / "game.zip";
  write_file(folder / "game.zip", zip({{"a", "much newer"}}));
  EXPECT_EQ(AssetFiles(folder / "game.zip").read("a", 99), "much newer");
  EXPECT_EQ(old.read("a", 99), "old");
}

TEST(AssetFiles, DamageToABundleIsNamed) {
  const TemporaryFolder folder;
  std::string bytes = zip({{"a", "contents"}}, Packing::stored);
  write_file(folder / "cut.zip", bytes.substr(0, 40));
  EXPECT_THAT(error_of([&] { AssetFiles(folder / "cut.zip").list(); }), HasSubstr("cut.zip: damaged ZIP"));
  bytes[bytes.find("contents")] = 'C';
  EXPECT_EQ(error_of([&] { AssetFiles::unzip(bytes, "b.zip").read("a", 99); }), "b.zip/a: cannot unpack: CRC error");
}

}  // namespace
}  // namespace salvo::test
