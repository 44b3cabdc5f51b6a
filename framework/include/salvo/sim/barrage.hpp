// The bullets and lasers of one side, and the patterns that fire them. Keep one in the game's fields. In a tick: start,
// move and stop patterns; ask for hits; then advance.
#pragma once

#include <optional>
#include <salvo/detail/barrage_state.hpp>
#include <salvo/sim/collision.hpp>
#include <salvo/sim/lasers.hpp>
#include <salvo/sim/pattern_file.hpp>
#include <salvo/sim/tick.hpp>

namespace salvo {

// A pattern that has been started. It can be kept in the state. The default is none.
struct PatternRun {
  Handle emitter;
  std::uint64_t version = 0;  // of the pattern that it runs

  void fields(auto& f) {
    f("emitter", emitter);
    f("version", version);
  }
};

struct PatternArgument {
  std::string_view name;
  double value = 0;
};

struct PatternStart {
  vec2 position{0};
  std::optional<float> angle;                   // its heading: down by default, and up in BulletML
  std::initializer_list<PatternArgument> with;  // in place of the defaults of the pattern's parameters
  // In place of the file's types of the same names. In BulletML the name is a bullet's label, and bullets with no
  // type of their own take the first.
  std::span<const BulletType> types;
};

// What advance() needs of a tick.
struct BarrageTick {
  std::optional<Rect> field;  // bullets bounce off its edges, and are removed beyond its margin; no edges if left out
  vec2 target{0};             // what patterns aim at
  Cues* cues = nullptr;       // for their sounds
  std::optional<double> fixed_random;  // from 0 to 1, in place of each random number
};

class Barrage {
 public:
  static constexpr std::size_t most_scripts = std::size_t{1} << 21;  // bullets and emitters that run steps at once
  static constexpr std::uint32_t ticks_between_laser_grazes = 6;
  enum Effect { flash, cancelled };  // the kinds in `effects`

  using Bullets = Pool<Radius, Capsule, detail::ActorNumber, detail::GrazedBy>;
  using Lasers = Pool<Radius, Beam, Warning, Trail, Rotation, Tint, Identity, detail::ActorNumber>;

  double rank = 0.5;  // the difficulty that formulas read, from 0 to 1
  Bullets bullets;    // a bullet's or a laser's kind is its index in types()
  Lasers lasers;      // straight ones, and the heads of curved ones
  Trails trails;
  Pool<Tint, Scale> effects;

  Barrage() : Barrage(PoolOptions{}) {}
  explicit Barrage(const PoolOptions& options);  // the margin and the limit of its pools

  // Starts the named pattern of a file. Its first steps run in this tick's advance().
  PatternRun start(const PatternFile& file, std::string_view name, const PatternStart& options = {});
  // The same on an entity of a pool with Identity. follow() keeps it there, and stops it when the entity is gone.
  template <class P>
  PatternRun start(const PatternFile& file, std::string_view name, Entity<P> mount, PatternStart options = {}) {
    options.position = mount.position();
    return mounted(start(file, name, options), mount.pool(), mount.handle());
  }
  void follow(const AnyPool& mounts);  // once a tick
  // For a boss, in every tick: moves `run`, or starts it anew if the name is another or the file has been edited.
  void play(PatternRun& run, const PatternFile& file, std::string_view name, const PatternStart& options);
  void move(const PatternRun& run, vec2 position);
  bool running(const PatternRun& run) const;  // while it has an emitter, or a bullet that may emit one
  // Its emitters end, and the straight lasers on them. Its bullets go on with their own steps, but emit no more.
  void stop(PatternRun& run);
  void stop_all();

  bool hits(const Shape& shape);  // whether any bullet or laser touches it in this tick; none is removed
  // How many bullets come within `reach` pixels of the shape for the first time, for a player from 0 to 7. Being that
  // near to any laser counts as one more, ten times a second.
  int graze(Shape shape, float reach, int player = 0);
  // Removes all bullets and lasers, or the bullets and curved lasers that overlap a shape, and shows their cancel
  // effects. Returns those bullets.
  Selection<Bullets> cancel();
  Selection<Bullets> cancel(const Shape& area);

  // Once a tick, after hits: runs the patterns' steps, moves everything, and adds what was fired. A pattern that loops
  // or multiplies without end throws a PatternError, after which no steps run until the next start().
  void advance(Tick& t, vec2 target) { advance({t.field, target, &t.cues}, t.random); }
  void advance(const BarrageTick& tick, Random& random);
  // Sets this tick's velocities. hits, graze and advance call it; before a `collide` of your own, it saves time.
  void steer();
  void begin_tick();    // only for a barrage that is not in a game's fields
  void shift(vec2 by);  // moves the origin, as a pool's shift() does

  std::span<const BulletType> types() const { return types_; }           // as drawn; start() may reorder them
  std::size_t scripts() const { return actors_.count - actors_.ended; }  // bullets and emitters that do not just fly
  View emitters() const { return emitters_; }                            // unseen; for tools

  void fields(auto& f) {
    f("rank", rank);
    f("bullets", bullets);
    f("lasers", lasers);
    f("trails", trails);
    f("effects", effects);
    f("emitters", emitters_);
    f("actors", actors_);
    f("programs", programs_);
    f("types", types_);
    f("field", field_);
    f("target", target_);
    f("steered", steered_);
  }

 private:
  friend class BarrageMachine;

  std::uint32_t load(const detail::PatternProgram& program, std::span<const BulletType> types);
  PatternRun mounted(PatternRun run, const AnyPool& pool, Handle mount);
  Selection<Bullets> cancel(Selection<Bullets> these, Selection<Lasers> those);
  std::array<PoolBase*, 3> bodies();

  Pool<Identity, detail::ActorNumber, detail::StartedBy, detail::FliesFree, detail::Mount, detail::MountPool> emitters_;
  detail::ActorTable actors_;
  std::vector<detail::LoadedProgram> programs_;
  std::vector<BulletType> types_;
  std::optional<Rect> field_;  // as of the last advance(), like the target
  vec2 target_{0};
  bool steered_ = false;
};

}  // namespace salvo
