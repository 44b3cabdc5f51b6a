// What every importer yields: frames, and the clips that play them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <salvo/assets/image.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

class FileWatch;

inline constexpr float default_frame_ms = 50;  // 3 ticks, where a file gives no duration

struct Artwork {
  struct Frame {
    std::string name;
    Image image;  // untrimmed and upright
    float duration_ms = default_frame_ms;
    vec2 pivot{0.5F, 0.5F};  // in fractions of the image, from its top left
    float density = 1;       // pixels to a drawn unit: a sheet's `scale`
  };

  struct Clip {
    std::string name;
    std::vector<int> frames;  // one loop; a ping-pong over four frames is 0 1 2 3 2 1
    int plays = 0;            // 0 is for ever
    bool ping_pong = false;   // `plays` then counts one-way passes

    // How many frames it shows before it has finished; 0 if it never does.
    std::uint64_t steps_shown() const;
  };

  // A named rectangle of the frames, as Aseprite has them.
  struct Slice {
    struct Key {
      int frame = 0;               // it holds from this frame until the next key
      PixelRect area;              // empty where the slice is absent
      PixelRect center;            // of a nine-patch, from the area's top left; empty otherwise
      std::optional<ivec2> pivot;  // in pixels from the area's top left
      bool operator==(const Key&) const = default;
    };

    std::string name;
    std::vector<Key> keys;  // in order of their frames

    const Key* at(int frame) const;  // null where the slice is absent
  };

  std::vector<Frame> frames;
  std::vector<Clip> clips;  // an importer gives at least one; with none, Art plays all frames in a loop
  std::vector<Slice> slices;
};

// How a picture is cut into frames, in pixels.
struct SheetGrid {
  ivec2 cell{0, 0};  // 0x0 leaves it whole
  int spacing = 0;   // between cells
  int margin = 0;    // around them all
  bool operator==(const SheetGrid&) const = default;
};

std::optional<SheetGrid> parse_sheet_grid(std::string_view text);  // "16x24", "16x24+SPACING" or "16x24+SPACING+MARGIN"

// What one file or folder may hold. Each is checked before the memory is taken.
struct ImportLimits {
  int side = 65'535;             // of one picture, in pixels
  std::size_t pixels = 1 << 28;  // of all sheets and frames together
  int frames = 65'536;           // also of clips, of layers and of files in an archive or folder
  std::size_t bytes = 1 << 29;   // of all files read or unpacked
  int nesting = 32;              // of JSON values and of folders
};

struct ImportOptions {
  ivec2 cell{0, 0};             // cuts a picture into a grid of frames, as does a name such as "hero@16x24.png"
  int spacing = 0, margin = 0;  // of that grid: pixels between its cells, and around them all
  ImportLimits limits;
  FileWatch* watch = nullptr;  // is given every file that the result depends on, also when loading fails
};

// Reads a PNG, JPEG, WebP, GIF, .aseprite or .piskel file, an Aseprite or TexturePacker JSON sheet, or a folder or ZIP
// of frames. The bytes decide the format. Throws an Error that names the file and the cause.
Artwork load_artwork(const std::filesystem::path& path, const ImportOptions& options = {});

}  // namespace salvo
