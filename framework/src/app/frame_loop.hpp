#pragma once

#include <chrono>
#include <salvo/runtime/pacer.hpp>

namespace salvo {

// When to update, draw and wait. The clock and the window are the subclass's, so tests can supply their own.
class FrameLoop {
 public:
  virtual ~FrameLoop() = default;

  void run();

 protected:
  using Time = std::chrono::nanoseconds;

  virtual Time now() = 0;
  virtual void sleep(Time time) = 0;
  virtual bool over() = 0;
  virtual bool visible() = 0;
  virtual Time shortest_frame() = 0;  // the brake for when the swap does not wait
  virtual double speed() = 0;
  virtual void poll(Time wait) = 0;
  virtual void update(const Pacer::Step& step) = 0;
  virtual void draw(const Pacer::Step& step) = 0;
};

}  // namespace salvo
