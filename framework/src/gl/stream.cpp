#include "gl/stream.hpp"

#include <salvo/core/profile.hpp>

namespace salvo::gl {

Stream::~Stream() {
  for (const InFlight& frame : ring_) glDeleteSync(frame.fence);
}

void Stream::begin() {
  used_ = 0;
  if (GLsync fence = std::exchange(ring_[current_].fence, nullptr)) {
    const Zone zone("wait for GPU");
    constexpr GLuint64 second_ns = 1'000'000'000;
    while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, second_ns) == GL_TIMEOUT_EXPIRED) {
    }
    glDeleteSync(fence);
  }
}

Stream::Store Stream::make_store() {
  Store store;
  const auto bytes = static_cast<GLsizeiptr>(block_words_ * sizeof(std::uint32_t));
  glBindBuffer(GL_TEXTURE_BUFFER, store.buffer);
  if (persistent_) {
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glBufferStorage(GL_TEXTURE_BUFFER, bytes, nullptr, access);
    store.mapped = static_cast<std::uint32_t*>(glMapBufferRange(GL_TEXTURE_BUFFER, 0, bytes, access));
    if (!store.mapped) {
      glGetError();  // one from each call, at most, and both are dealt with here
      glGetError();
      persistent_ = false;
      return make_store();
    }
  } else {
    glBufferData(GL_TEXTURE_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
    store.staging = Pages(bytes);
  }
  glBindTexture(GL_TEXTURE_BUFFER, store.texture);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, store.buffer);
  return store;
}

Block Stream::block() {
  std::vector<Store>& stores = ring_[current_].stores;
  if (used_ == stores.size()) stores.push_back(make_store());
  const Store& store = stores[used_];
  return {store.mapped ? store.mapped : reinterpret_cast<std::uint32_t*>(store.staging.data()), block_words_, used_++};
}

void Stream::upload(const Batch& batch) const {
  const Store& store = ring_[current_].stores[batch.block.id];
  if (store.mapped) return;
  constexpr GLsizeiptr word = sizeof(std::uint32_t);
  glBindBuffer(GL_TEXTURE_BUFFER, store.buffer);
  glBufferSubData(GL_TEXTURE_BUFFER, word * batch.first, word * batch.count * batch.stride,
                  batch.block.words + batch.first);
}

void Stream::end() {
  ring_[current_].fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  current_ = (current_ + 1) % ring_.size();
}

}  // namespace salvo::gl
