#pragma once

#include <array>
#include <optional>

#include "gl/objects.hpp"

namespace salvo::gl {

// Times the GPU's work without ever waiting for it: results are read when they are ready, and while all the queries
// are still out, frames go untimed.
class Timer {
 public:
  class Scope {
   public:
    explicit Scope(std::optional<Timer>& timer) : running_(timer && timer->start()) {}
    ~Scope() {
      if (running_) glEndQuery(GL_TIME_ELAPSED);
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    bool running_;
  };

  static bool available() {
    GLint bits = 0;
    glGetQueryiv(GL_TIME_ELAPSED, GL_QUERY_COUNTER_BITS, &bits);
    return bits > 0;
  }

  std::optional<double> latest_ms() {
    for (; read_ < started_; ++read_) {
      const GLuint query = queries_[read_ % queries_.size()];
      GLuint64 result = 0;
      glGetQueryObjectui64v(query, GL_QUERY_RESULT_AVAILABLE, &result);
      if (result == 0) break;
      glGetQueryObjectui64v(query, GL_QUERY_RESULT, &result);
      latest_ms_ = static_cast<double>(result) / 1e6;
    }
    return latest_ms_;
  }

 private:
  bool start() {
    latest_ms();
    if (started_ - read_ == queries_.size()) return false;
    glBeginQuery(GL_TIME_ELAPSED, queries_[started_++ % queries_.size()]);
    return true;
  }

  std::array<Query, 16> queries_;
  std::size_t started_ = 0, read_ = 0;
  std::optional<double> latest_ms_;
};

}  // namespace salvo::gl
