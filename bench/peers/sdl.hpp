// Batched render copies, on SDL2 or SDL3. Include SDL first; `Api` spells the calls in which the two differ.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "renderers/painter.hpp"

namespace salvo::bench {

template <class Api>
class SdlPainter final : public Painter {
 public:
  explicit SdlPainter(const PainterSetup& setup) : atlas_(setup.atlas), size_(setup.size) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    // SDL is never shut down, nor its OpenGL unloaded: that would terminate the EGL display, which Salvo shares.
    need(Api::start(setup.has_display));
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_.reset(need(Api::hidden_window(size_)));
    renderer_.reset(need(Api::renderer(window_.get())));

    const Image& image = atlas_.image;
    texture_ = need(
        SDL_CreateTexture(renderer(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image.width, image.height));
    SDL_UpdateTexture(texture_, nullptr, image.pixels.data(), 4 * image.width);
    SDL_SetTextureScaleMode(texture_, atlas_.linear ? Api::linear : Api::nearest);
    SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
    // A software driver draws faster into the window, but a GPU may skip the pixels of a hidden one.
    if (!setup.software) {
      SDL_SetRenderTarget(renderer(), need(SDL_CreateTexture(renderer(), SDL_PIXELFORMAT_ARGB8888,
                                                             SDL_TEXTUREACCESS_TARGET, size_.x, size_.y)));
    }
    SDL_SetRenderDrawColor(renderer(), 0, 0, 0, 255);

    constexpr unsigned gl_renderer_name = 0x1F01;
    gl_renderer_ = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"))(gl_renderer_name);
    gl_finish_ = reinterpret_cast<void (*)()>(SDL_GL_GetProcAddress("glFinish"));
    context_ = SDL_GL_GetCurrentContext();
    end_turn();
  }

  void begin_turn() override { SDL_GL_MakeCurrent(window_.get(), context_); }
  void end_turn() override { SDL_GL_MakeCurrent(window_.get(), nullptr); }
  void finish() override { gl_finish_(); }
  std::string gl_renderer() const override { return gl_renderer_; }

  void pack(const Show& show) override {
    SDL_RenderClear(renderer());
    drawn_ = 0;
    show.each([&](const Sprite& sprite) {
      if (sprite.tint != tint_ || sprite.additive != additive_) restyle(sprite);
      const PixelRect& cell = atlas_.cell(sprite);
      const vec2 size(cell.width, cell.height), corner = sprite.position - 0.5F * size;
      drawn_ += Api::copy(renderer(), texture_, cell, {corner.x, corner.y, size.x, size.y}, sprite.rotation) ? 1 : 0;
    });
  }

  FrameCounts submit() override {
    Api::flush(renderer());
    return {drawn_};
  }

  Image picture() override {
    Image image = blank_image(size_);
    need(Api::read(renderer(), image));
    return image;
  }

 private:
  struct Destroy {
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  };

  template <class Result>
  static Result need(Result result) {
    if (!result) throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
    return result;
  }

  SDL_Renderer* renderer() const { return renderer_.get(); }

  void restyle(const Sprite& sprite) {
    SDL_SetTextureColorMod(texture_, sprite.tint.r, sprite.tint.g, sprite.tint.b);
    if (sprite.tint.a != tint_.a) SDL_SetTextureAlphaMod(texture_, sprite.tint.a);
    if (sprite.additive != additive_) {
      SDL_SetTextureBlendMode(texture_, sprite.additive ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    }
    tint_ = sprite.tint;
    additive_ = sprite.additive;
  }

  const PainterAtlas& atlas_;
  ivec2 size_;
  std::unique_ptr<SDL_Window, Destroy> window_;
  std::unique_ptr<SDL_Renderer, Destroy> renderer_;  // owns the textures
  SDL_Texture* texture_ = nullptr;
  SDL_GLContext context_ = nullptr;
  void (*gl_finish_)() = nullptr;
  std::string gl_renderer_;
  Color tint_ = white;
  bool additive_ = false;
  std::int64_t drawn_ = 0;
};

}  // namespace salvo::bench
