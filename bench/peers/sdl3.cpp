#include <SDL3/SDL.h>

#include "sdl.hpp"

namespace salvo::bench {
namespace {

struct Sdl3 {
  static constexpr SDL_ScaleMode linear = SDL_SCALEMODE_LINEAR, nearest = SDL_SCALEMODE_NEAREST;

  static bool start(bool has_display) {
    if (!has_display) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    return (SDL_WasInit(SDL_INIT_VIDEO) != 0 || SDL_Init(SDL_INIT_VIDEO)) && SDL_GL_LoadLibrary(nullptr);
  }
  static SDL_Window* hidden_window(ivec2 size) {
    return SDL_CreateWindow("sdl3", size.x, size.y, SDL_WINDOW_HIDDEN | SDL_WINDOW_OPENGL);
  }
  static SDL_Renderer* renderer(SDL_Window* window) { return SDL_CreateRenderer(window, nullptr); }
  static bool copy(SDL_Renderer* renderer, SDL_Texture* texture, const PixelRect& cell, const SDL_FRect& to,
                   float rotation) {
    const SDL_FRect from{static_cast<float>(cell.x), static_cast<float>(cell.y), to.w, to.h};
    if (rotation == 0) return SDL_RenderTexture(renderer, texture, &from, &to);
    return SDL_RenderTextureRotated(renderer, texture, &from, &to, rotation, nullptr, SDL_FLIP_NONE);
  }
  static SDL_FColor vertex_color(Color color) {
    const auto fraction = [](std::uint8_t level) { return static_cast<float>(level) * (1.0F / 255); };
    return {fraction(color.r), fraction(color.g), fraction(color.b), fraction(color.a)};
  }
  static bool geometry(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Vertex* vertices, int vertex_count,
                       const int* indices, int index_count) {
    return SDL_RenderGeometry(renderer, texture, vertices, vertex_count, indices, index_count);
  }
  static void flush(SDL_Renderer* renderer) { SDL_FlushRenderer(renderer); }
  static bool read(SDL_Renderer* renderer, Image& image) {
    SDL_Surface* surface = SDL_RenderReadPixels(renderer, nullptr);
    const bool converted =
        surface && SDL_ConvertPixels(image.width, image.height, surface->format, surface->pixels, surface->pitch,
                                     SDL_PIXELFORMAT_RGBA32, image.pixels.data(), 4 * image.width);
    SDL_DestroySurface(surface);
    return converted;
  }
};

}  // namespace

Painter* salvo_open_painter(const PainterSetup& setup) { return new SdlPainter<Sdl3>(setup); }

}  // namespace salvo::bench
