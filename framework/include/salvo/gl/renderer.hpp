// Draws canvases with OpenGL 3.3 or WebGL 2. One renderer serves any number of them, and one may be drawn inside
// another's body.
#pragma once

#include <memory>
#include <optional>
#include <salvo/draw/canvas.hpp>
#include <salvo/gl/target.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace salvo::gl {

using Function = void (*)();
using Loader = Function (*)(const char* name);  // glfwGetProcAddress or HeadlessContext::loader()

// How sprites reach the picture: as quads through the rasteriser, or composited by compute shaders, which needs OpenGL
// 4.3. `automatic` times both once a frame takes the GPU 2 ms. Tiles that cannot work give way to the rasteriser.
enum class Path { automatic, raster, tiles };

struct RendererOptions {
  bool plain = false;            // only OpenGL 3.3, without persistently mapped buffers
  std::optional<bool> software;  // takes the paths tuned for software drivers; by default, on those
  int buffer_texels = 0;         // above 0, lowers the driver's limit; at least 1,024
  int texture_size = 0;          // likewise
  // Compiles the usual programs in the frames after the first, one in each, so that play does not stall on them.
  bool prepare_programs = false;
  bool webgl = false;  // takes a browser's paths, and compiles shaders as GLSL ES, also on a desktop
  Path path = Path::automatic;
};

struct Driver {
  std::string name, vendor, version;  // GL_RENDERER, GL_VENDOR, GL_VERSION
  bool software = false;
  int texture_size = 0;  // the largest side of a target or of one picture
};

// Counted, not estimated.
struct FrameStats {
  std::size_t sprites = 0;  // after culling; each shape and glyph is one
  std::size_t draws = 0;
  std::size_t bytes = 0;  // sent to the GPU: sprites, and any new art
  std::size_t tiled = 0;  // of `sprites`, those that the tile compositor drew
  bool choosing = false;  // the two paths are being timed, so later frames may be faster

  std::string_view path_name() const { return 2 * tiled > sprites ? "tiles" : "raster"; }  // which drew the most
};

class Renderer {
 public:
  // The context must be current for every call, the destructor too.
  explicit Renderer(Loader loader, const RendererOptions& options = {});
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  // Runs `body`, which draws on `canvas`, and sends the frame, leaving `surface` bound. Changed art is uploaded.
  FrameStats draw(Canvas& canvas, Surface surface, const FrameInfo& info, FunctionRef<void()> body);
  void finish();  // waits for all drawing to end; an OpenGL error so far is an Error

  // The GPU's time for a recent frame, without waiting for it. Software drivers have none.
  std::optional<double> gpu_ms() const;
  const Driver& driver() const;
  bool persistent() const;                 // whether sprites are packed straight into mapped buffers
  std::string_view tiles_problem() const;  // why the tile compositor cannot draw here; empty while it may

  void show_overdraw(bool on);  // paints how often each pixel is drawn: red at 8 times, yellow at 32, white at 255

  // Compiles again the games' shaders whose files have changed. A broken one keeps its last good version, and is
  // listed as "file:line: cause" until it is mended. One that has never compiled is an Error from `draw`.
  std::vector<std::string> reload_shaders();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace salvo::gl
