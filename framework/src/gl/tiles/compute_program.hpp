#pragma once

#include "gl/program.hpp"

namespace salvo::gl {

// A compute shader that is built a step a frame, on the driver's own threads where it has them, so that no frame
// waits for it.
class ComputeProgram {
 public:
  explicit ComputeProgram(const Source& source);
  ~ComputeProgram();
  ComputeProgram(const ComputeProgram&) = delete;
  ComputeProgram& operator=(const ComputeProgram&) = delete;

  // Takes the next step, unless that would wait and `hurry` is off. Says whether it is ready; throws if it is broken.
  bool advance(bool hurry);
  bool ready() const { return stage_ == Stage::ready; }

  GLuint id() const { return id_; }
  GLint operator[](const char* uniform) const { return glGetUniformLocation(id_, uniform); }

 private:
  enum class Stage { compiling, linking, ready };

  bool driver_is_done();

  std::string name_;
  GLuint id_ = glCreateProgram(), shader_ = glCreateShader(GL_COMPUTE_SHADER);
  Stage stage_ = Stage::compiling;
  int frames_waited_ = 0;
};

}  // namespace salvo::gl
