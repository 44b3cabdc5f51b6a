// A plain vector of quads, in one draw for each change of blend mode. Filling an sf::VertexArray with triangles would
// take four times as long.
#pragma once

#include <SFML/Graphics.hpp>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "renderers/painter.hpp"

namespace salvo::bench {

template <class Interface>
class SfmlPainter : public Interface {
 public:
  explicit SfmlPainter(const PainterSetup& setup) : atlas_(setup.atlas) {
    if (!target_.create(setup.size.x, setup.size.y) || !texture_.create(atlas_.image.width, atlas_.image.height) ||
        !target_.setActive(true)) {
      throw std::runtime_error("SFML cannot make its textures");
    }
    texture_.update(reinterpret_cast<const sf::Uint8*>(atlas_.image.pixels.data()));
    texture_.setSmooth(atlas_.linear);
    constexpr unsigned gl_renderer_name = 0x1F01;
    gl_renderer_ =
        reinterpret_cast<const char* (*)(unsigned)>(sf::Context::getFunction("glGetString"))(gl_renderer_name);
    gl_flush_ = sf::Context::getFunction("glFlush");
    gl_finish_ = sf::Context::getFunction("glFinish");
    SfmlPainter::end_turn();
  }

  void begin_turn() override { context_.setActive(true); }
  void end_turn() override { context_.setActive(false); }
  void flush() override { gl_flush_(); }
  void finish() override { gl_finish_(); }
  std::string gl_renderer() const override { return gl_renderer_; }
  void pack(const Show& show) override { pack_all(show.size, show); }

  FrameCounts submit() override {
    target_.clear();
    for (std::size_t index = 0; index + 1 < spans_.size(); ++index) {
      const auto [first, additive] = spans_[index];
      const sf::RenderStates states(additive ? sf::BlendAdd : sf::BlendAlpha, {}, &texture_, nullptr);
      target_.draw(vertices_.data() + first, spans_[index + 1].first - first, sf::Quads, states);
    }
    target_.display();
    return {static_cast<std::int64_t>(spans_.back().first / 4)};
  }

  Image picture() override {
    const sf::Image copy = target_.getTexture().copyToImage();
    Image image = blank_image(ivec2(copy.getSize().x, copy.getSize().y));
    std::memcpy(static_cast<void*>(image.pixels.data()), copy.getPixelsPtr(), 4 * image.pixels.size());
    return image;
  }

 protected:
  // `sprites.each(visit)` gives `count` sprites.
  void pack_all(std::size_t count, const auto& sprites) {
    if (vertices_.size() < 4 * count) vertices_.resize(4 * count);
    spans_.assign(1, {0, false});
    sf::Vertex* vertex = vertices_.data();
    bool additive = false;
    sprites.each([&](const Sprite& sprite) {
      if (sprite.additive != additive) spans_.emplace_back(vertex - vertices_.data(), additive = sprite.additive);
      const PixelRect& cell = atlas_.cell(sprite);
      const std::array<vec2, 4> at = corners(sprite, cell);
      const vec2 from(cell.x, cell.y), to = from + vec2(cell.width, cell.height);
      // Member by member, because the constructors of sf::Vertex and sf::Color are calls into the library.
      const auto put = [&](vec2 position, float u, float v) {
        vertex->position = {position.x, position.y};
        std::memcpy(static_cast<void*>(&vertex->color), &sprite.tint, sizeof(Color));
        vertex->texCoords = {u, v};
        ++vertex;
      };
      put(at[0], from.x, from.y);
      put(at[1], to.x, from.y);
      put(at[2], to.x, to.y);
      put(at[3], from.x, to.y);
    });
    spans_.emplace_back(vertex - vertices_.data(), false);
  }

 private:
  const PainterAtlas& atlas_;
  sf::Context context_;
  sf::RenderTexture target_;
  sf::Texture texture_;
  std::vector<sf::Vertex> vertices_;
  std::vector<std::pair<std::size_t, bool>> spans_;  // the first vertex of each draw and its blend mode, then the end
  void (*gl_flush_)() = nullptr;
  void (*gl_finish_)() = nullptr;
  std::string gl_renderer_;
};

}  // namespace salvo::bench
