#include <SDL.h>

#include "sdl.hpp"

namespace salvo::bench {
namespace {

struct Sdl2 {
  static constexpr SDL_ScaleMode linear = SDL_ScaleModeLinear, nearest = SDL_ScaleModeNearest;

  static bool start(bool has_display) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");  // naming a render driver turns it off
    if (!has_display) SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    return (SDL_WasInit(SDL_INIT_VIDEO) != 0 || SDL_Init(SDL_INIT_VIDEO) == 0) && SDL_GL_LoadLibrary(nullptr) == 0;
  }
  static SDL_Window* hidden_window(ivec2 size) {
    return SDL_CreateWindow("sdl2", 0, 0, size.x, size.y, SDL_WINDOW_HIDDEN | SDL_WINDOW_OPENGL);
  }
  static SDL_Renderer* renderer(SDL_Window* window) { return SDL_CreateRenderer(window, -1, 0); }
  static bool copy(SDL_Renderer* renderer, SDL_Texture* texture, const PixelRect& cell, const SDL_FRect& to,
                   float rotation) {
    const SDL_Rect from{cell.x, cell.y, cell.width, cell.height};
    if (rotation == 0) return SDL_RenderCopyF(renderer, texture, &from, &to) == 0;
    return SDL_RenderCopyExF(renderer, texture, &from, &to, rotation, nullptr, SDL_FLIP_NONE) == 0;
  }
  static SDL_Color vertex_color(Color color) { return {color.r, color.g, color.b, color.a}; }
  static bool geometry(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Vertex* vertices, int vertex_count,
                       const int* indices, int index_count) {
    return SDL_RenderGeometry(renderer, texture, vertices, vertex_count, indices, index_count) == 0;
  }
  static void flush(SDL_Renderer* renderer) { SDL_RenderFlush(renderer); }
  static bool read(SDL_Renderer* renderer, Image& image) {
    return SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels.data(), 4 * image.width) == 0;
  }
};

}  // namespace

Painter* salvo_open_painter(const PainterSetup& setup) { return new SdlPainter<Sdl2>(setup); }

}  // namespace salvo::bench
