// A file of bullet patterns, in TOML or BulletML. A game's settings hold a DataFile<PatternFile>, and a Barrage runs
// it.
#pragma once

#include <memory>
#include <salvo/core/data_file.hpp>
#include <salvo/core/error.hpp>
#include <span>
#include <string>
#include <string_view>

namespace salvo {

enum class BulletForm : std::uint8_t { bullet, straight_laser, curved_laser };
constexpr std::array<std::string_view, 3> enum_names(BulletForm) {
  return {"bullet", "straight_laser", "curved_laser"};
}

// How the bullets or lasers of one type look and hit.
struct BulletType {
  std::string name;
  BulletForm form = BulletForm::bullet;
  std::string clip;       // the art faces right; with none, a bullet is a dot and a laser a glow
  float radius = 3;       // pixels; half a laser's width
  float length = 0;       // pixels: of a straight laser, or of the line that makes a bullet's hit shape a capsule
  bool face = false;      // a bullet's picture turns to where it is going
  bool additive = false;  // it adds light instead of covering
  float scale = 1;        // of its pictures
  Color tint = white;
  std::string flash;   // a clip that is shown where it is fired
  std::string cancel;  // a clip that is shown where it is cancelled
  float warn = 0;      // seconds for which a straight laser is a harmless line
  float trail = 0;     // seconds of its way that a curved laser covers

  bool operator==(const BulletType&) const = default;
  void fields(auto& f) {
    f("name", name);
    f("form", form);
    f("clip", clip, {.clip = true});
    f("radius", radius);
    f("length", length);
    f("face", face);
    f("additive", additive);
    f("scale", scale);
    f("tint", tint);
    f("flash", flash, {.clip = true});
    f("cancel", cancel, {.clip = true});
    f("warn", warn);
    f("trail", trail);
  }
};

// A fault in a pattern file, found as it is read or as it runs. Its message is "file:line: cause".
class PatternError : public Error {
 public:
  PatternError(std::string_view in_file, int at_line, std::string_view cause);

  std::string file;
  int line;  // from 1
};

namespace detail {
struct PatternProgram;
}

class PatternFile {
 public:
  static constexpr std::size_t most_bytes = std::size_t{4} << 20;

  // A name that ends in ".xml", or a text that starts with "<", is BulletML. Anything else is TOML.
  static PatternFile read(DataSource& source, std::string_view name);
  static PatternFile parse(std::string_view text, std::string_view name);  // of one file that uses no other

  std::span<const std::string> names() const;  // of its patterns, in the file's order; BulletML has one, "top"
  std::span<const BulletType> types() const;   // in the file's order, which is the order of drawing

 private:
  friend class Barrage;
  explicit PatternFile(detail::PatternProgram program);

  std::shared_ptr<const detail::PatternProgram> program_;
};

}  // namespace salvo
