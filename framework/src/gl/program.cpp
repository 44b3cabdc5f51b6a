#include "gl/program.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <salvo/core/error.hpp>

#include "embedded/shaders.hpp"

namespace salvo::gl {
namespace {

constexpr std::string_view es_preamble = R"(#define WEBGL
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
)";

int line_breaks(std::string_view text) { return static_cast<int>(std::ranges::count(text, '\n')); }

}  // namespace

std::string_view first_error_line(std::string_view log) {
  const std::size_t error = std::min(log.find("error"), log.find("ERROR"));
  if (error != std::string_view::npos) log.remove_prefix(log.rfind('\n', error) + 1);
  return log.substr(0, log.find('\n'));
}

// Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C0000: ..." and the others "ERROR: 0:12: ...".
std::string located_error(std::string_view log, std::string_view name, int skipped, int lines) {
  std::string_view cause = first_error_line(log);
  if (cause.starts_with("ERROR: ")) cause.remove_prefix(7);
  if (!cause.starts_with("0:") && !cause.starts_with("0(")) return fmt::format("{}: {}", name, cause);
  int line = 0;
  std::from_chars(cause.data() + 2, cause.data() + cause.size(), line);
  cause.remove_prefix(std::min(cause.find_first_not_of("0123456789():  "), cause.size()));
  return fmt::format("{}:{}: {}", name, std::clamp(line - skipped, 1, lines), cause);
}

Source built_in(std::string_view file, std::string_view defines) {
  return {fmt::format("shaders/{}", file), embedded::shaders(file), defines};
}

Program::Program(Api api, const Source& vertex, const Source& fragment) : Program() {
  attach(api, GL_VERTEX_SHADER, vertex);
  attach(api, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(id_);
  GLint linked = 0;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;
  std::array<char, 4096> log{};
  glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
  fail("{}: {}", fragment.name, first_error_line(log.data()));
}

void Program::attach(Api api, GLenum stage, const Source& source) {
  // Lines are counted here because drivers disagree about what #line means.
  std::string start = api == Api::webgl2 ? fmt::format("{}{}", es_version, es_preamble) : "#version 330 core\n";
  start += source.before;
  const bool complete = api == Api::webgl2 && source.text.starts_with(es_version);
  if (complete) start.clear();
  const std::string code = fmt::format("{}{}\n{}", start, source.text, complete ? "" : source.after);
  const GLuint shader = glCreateShader(stage);
  const char* text = code.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(id_, shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::array<char, 4096> log{};
  if (compiled != GL_TRUE) glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glDeleteShader(shader);  // it lasts as long as the program
  if (compiled == GL_TRUE) return;
  const int lines = line_breaks(source.text) + (source.text.ends_with('\n') ? 0 : 1);
  throw Error(located_error(log.data(), source.name, line_breaks(start), lines));
}

}  // namespace salvo::gl
