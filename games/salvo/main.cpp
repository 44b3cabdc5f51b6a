#include <cstdio>
#include <salvo/core/error.hpp>

#include "host/command_line.hpp"
#include "host/flags.hpp"
#include "launcher/launcher.hpp"
#include "platform/window.hpp"
#include "salvo/games.hpp"
#ifdef SALVO_DEVTOOLS
#include "viewer/viewer.hpp"
#include "workbench/command.hpp"
#endif

namespace salvo {
namespace {

constexpr const char* commands = R"(Commands, each with its own --help:
  play GAME     Play a game, in a window or headless
  replay FILE   Play, verify or describe a recording)";

#ifdef SALVO_DEVTOOLS
constexpr const char* tools_help = R"(
  view [PATH]   Show, describe or export an image, an animation, a sheet or a map
  pattern FILE  Try out a file of bullet patterns)";

using workbench::pattern_command;

int view_command(int argc, const char* const* argv) {
  Flags flags("salvo view", "Shows an image, animation, sheet, ZIP or folder of frames, or a Tiled or LDtk map.");
  viewer::Options options;
  std::string path;
  std::optional<SheetGrid> grid;
  std::optional<ivec2> size;
  flags.argument("PATH", path, "Without it, a character to try the keys on", false);
  flags.flag("--info", options.info, "Print the frames and clips, or the levels, as JSON, with no window");
  flags.text("--export", "DIR", options.export_folder,
             "Write each frame or level as 0000.png, 0001.png, ..., with no window");
  flags.value("--cell", "WxH[+SPACING[+MARGIN]]", grid, parse_sheet_grid, "Cut a picture into a grid of frames");
  flags.text("--screenshot", "FILE", options.screenshot, "Write a picture of the viewer as PNG, with no window");
  flags.value("--size", "WxH", size, parse_size, "The size of the window or picture");
  if (const std::optional<int> status = flags.parse(argc - 1, argv + 1)) return *status;
  options.path = path;
  options.grid = grid.value_or(options.grid);
  options.size = size.value_or(options.size);
  viewer::run(options);
  return 0;
}
#else
constexpr const char* tools_help = "";

int view_command(int /*argc*/, const char* const* /*argv*/) { fail("this build was shipped without the viewer"); }
int pattern_command(int /*argc*/, const char* const* /*argv*/) { fail("this build was shipped without the workbench"); }
#endif

int dispatch(int argc, const char* const* argv) {
  Flags flags("salvo", "Games with huge numbers of enemies and bullets. With no command, opens the launcher.",
              std::string(commands) + tools_help);
  std::string command;
  flags.argument("COMMAND", command, "play, replay, view or pattern", false);
  if (const std::optional<int> status = flags.parse(std::min(argc, 2), argv)) return *status;

  if (command == "play") return play_command(argc, argv, all_games(), linked_tools);
  if (command == "replay") return replay_command(argc, argv, all_games(), linked_tools);
  if (command == "view") return view_command(argc, argv);
  if (command == "pattern") return pattern_command(argc, argv);
  if (argc > 1) {
    std::vector<std::string> known{"play", "replay", "view", "pattern"};
    for (const Playable& game : all_games()) {
      if (game.rules.id == command) known = {"play " + command};
    }
    std::fprintf(stderr, "salvo: %s\n", unknown_name("command", command, known).c_str());
    return wrong_usage;
  }
  if (!has_display()) fail("there is no display for the launcher; `salvo play GAME --headless --ticks N` needs none");
  launcher::run(all_games(), linked_tools);
  return 0;
}

}  // namespace
}  // namespace salvo

int main(int argc, char** argv) {
  return salvo::exit_status(argv[0], [&] { return salvo::dispatch(argc, argv); });
}
