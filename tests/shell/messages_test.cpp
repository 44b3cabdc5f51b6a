// Message tables, and the choice of a language.
#include "assets/text/languages.hpp"
#include "core/files.hpp"
#include "shell/event_ui.hpp"
#include "shell/home.hpp"
#include "shell/options.hpp"
#include "shell/player_files.hpp"
#include "shell/stock_messages.hpp"
#include "support/allocations.hpp"

namespace salvo {
namespace {

namespace fs = std::filesystem;
using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Messages, FillsPositionalArgumentsInEachLanguageAndFallsBackToEnglish) {
  Messages messages;
  messages.add("en", "\xEF\xBB\xBFhit = '{0} hit {1}'\r\n[hud]\r\ntime = '{{{0:.1f} s}}'", "en.toml");
  messages.add("zh", "hit = '{1}被{0}击中'", "zh.toml");
  EXPECT_EQ(messages("hit", "{1}", 7).view(), "{1} hit 7");
  messages.set_language("zh");
  EXPECT_EQ(messages("hit", "A", "B").view(), "B被A击中");
  EXPECT_EQ(messages("hud.time", 1.25F + 0.01F).view(), "{1.3 s}");
  EXPECT_EQ(test::allocations_in([&] { messages("hit", "A", "B"); }), 0U);

  EXPECT_THAT(error_of([&] { messages("hti"); }), HasSubstr("did you mean 'hit'"));
  EXPECT_THAT(error_of([&] { messages("hit", 1); }), HasSubstr("message 'hit'"));
  EXPECT_THAT(error_of([&] { messages.set_language("fr"); }), HasSubstr("unknown language 'fr'"));
}

TEST(Messages, ABadTemplateIsRefusedAsItsTableLoads) {
  const auto error = [](std::string_view language, const std::string& line) {
    Messages messages;
    messages.add("en", "score = 'Score {0}'", "first.toml");
    return error_of([&] { messages.add(language, "\n" + line, "table.toml"); });
  };
  for (const char* bad : {"{1}", "{}", "{-1}", "{name}", "{10}", "{99999999999999999999}", "{0", "0}", "{0{0}}"}) {
    for (const std::string_view language : {"en", "zh", "pt-BR"}) {
      EXPECT_THAT(error(language, fmt::format("score = '{}'", bad)), HasSubstr("table.toml:2: message 'score'")) << bad;
    }
  }
  EXPECT_THAT(error("zh", "scor = '分'"), HasSubstr("did you mean 'score'"));
  EXPECT_THAT(error("en", "score = 3"), HasSubstr("must be text"));
  EXPECT_THAT(error("en", "score = 'open"), HasSubstr("table.toml:2: "));
  std::string deep;
  for (int part = 0; part < 100'000; ++part) deep += "a.";
  EXPECT_THAT(error("en", deep + "b = 'text'"), HasSubstr("table.toml: a key has more than 1024 parts"));
}

TEST(Messages, EveryGameHasItsTitleInBothLanguages) {
  for (const char* game : {"shooter", "horde", "flappy", "snake"}) {
    Messages messages = load_messages(fs::path(SALVO_GAMES) / game / "assets");
    for (const char* key : {"title", "tagline", "menu.play"}) {
      messages.set_language("en");
      const std::string english(messages(key));
      messages.set_language("zh");
      EXPECT_NE(messages(key).view(), english) << game;
    }
  }
}

TEST(LanguageTags, AreSpelledOneWay) {
  EXPECT_EQ(language_tag(" pt_br.UTF-8"), "pt-BR");
  EXPECT_EQ(language_tag("ZH-hant-tw"), "zh-Hant-TW");
  EXPECT_EQ(language_tag("es-419"), "es-419");
  EXPECT_EQ(language_tag("de_DE@euro"), "de-DE");
  for (const char* other : {"", "C", "POSIX", "en-", "en copy", "12", "日本"}) EXPECT_EQ(language_tag(other), "");
}

TEST(LanguageTags, FindTheNearestVariety) {
  const std::vector<std::string> offered{"en", "zh", "es-MX", "es", "fil", "pt-BR", "zh-Hant"};
  for (const auto& [wanted, given] : std::map<std::string, std::string>{{"en_GB", "en"},
                                                                        {"es_MX", "es-MX"},
                                                                        {"es_AR", "es"},
                                                                        {"pt", "pt-BR"},
                                                                        {"pt_PT", "pt-BR"},
                                                                        {"zh_CN", "zh"},
                                                                        {"zh_TW", "zh-Hant"},
                                                                        {"fi_FI", ""},
                                                                        {"C", ""}}) {
    EXPECT_EQ(nearest_language(wanted, offered), given) << wanted;
  }
}

class Languages : public HomeTest {
 protected:
  Languages() {
    fs::create_directory(assets / "messages");
    table("en.toml", "bus = 'Bus'\ntrain = 'Train'\nship = 'Ship'");
    table("JA.TOML", "bus = 'バス'\nmenu.play = '開始'");
    table("pt.toml", "bus = 'Autocarro'\nship = 'Navio'");
    table("pt_br.toml", "bus = 'Ônibus'");
    table("tlh.toml", "menu.language_name = 'tlhIngan Hol'");
  }
  void table(const char* name, std::string_view text) { write_file(assets / "messages" / name, text); }
  Options options(const char* language = "") {
    return {{.language = language, .assets = assets.path()}, devices, sounds};
  }

  Devices devices;
  Sounds sounds{{}, std::nullopt};
  test::TemporaryFolder assets;
};

TEST_F(Languages, AreAsManyAsTheTablesAndFallBackToEnglish) {
  Messages say = load_messages(assets.path());
  EXPECT_THAT(say.languages(), ElementsAre("en", "zh", "ja", "pt", "pt-BR", "tlh"));
  EXPECT_THAT(say.languages(), testing::ElementsAreArray(languages_of(assets.path())));
  say.set_language("ja");
  EXPECT_EQ(say("menu.play").view(), "開始");
  EXPECT_EQ(say("menu.quit").view(), "Quit");
  say.set_language("pt-BR");
  EXPECT_EQ(say("bus").view(), "Ônibus");
  EXPECT_EQ(say("ship").view(), "Navio");
  EXPECT_EQ(say("train").view(), "Train");
}

TEST_F(Languages, AreOfferedByTheirOwnNames) {
  table("qaa.toml", "");
  Options shown = options("en");
  EventUi menus;
  std::vector<std::string> names;
  for (int step = 0; step < 7; ++step) {
    menus.handle({.control = "right"}, UiKey::right, {480, 600}, [&] {
      menus.ui().page("options", {.focus = 3});
      shown.screen(menus.ui(), false);
    });
    names.push_back(shown.messages().language_name());
    EXPECT_EQ(load_preferences().language, shown.messages().language());
  }
  EXPECT_THAT(names, ElementsAre("中文", "日本語", "Português", "Português (BR)", "qaa", "tlhIngan Hol", "English"));
}

TEST_F(Languages, ThatAnotherGameStoredAreKeptAndPassedOver) {
  setenv("LC_ALL", "pt_BR.UTF-8", 1);
  change_preferences([](Preferences& stored) { stored.language = "ko"; });
  EXPECT_EQ(options().messages().language(), "pt-BR");
  EXPECT_EQ(load_preferences().language, "ko");
  table("ko.toml", "");
  EXPECT_EQ(options().messages().language(), "ko");
  EXPECT_EQ(options("JA_jp").messages().language(), "ja");
  EXPECT_THAT(error_of([&] { options("fr"); }), HasSubstr("there are tables for en, zh, ja, ko, pt, pt-BR, tlh"));
}

TEST_F(Languages, NeedNotIncludeEnglish) {
  fs::remove_all(assets / "messages");
  fs::create_directory(assets / "messages");
  table("ja.toml", "bus = 'バス'\nmenu.play = '開始'");
  const Messages say = load_messages(assets.path());
  EXPECT_EQ(say("bus").view(), "バス");
  EXPECT_EQ(say("menu.play").view(), "Play");
}

TEST_F(Languages, NameTheFilesThatCannotBeTables) {
  table("japanese.toml", "not even TOML");
  testing::internal::CaptureStderr();
  load_messages(assets.path());
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("japanese.toml is not read"));
  table("pt-BR.toml", "");
  EXPECT_THAT(error_of([&] { load_messages(assets.path()); }), HasSubstr("pt_br.toml: this and pt-BR.toml are both"));
}

}  // namespace
}  // namespace salvo
