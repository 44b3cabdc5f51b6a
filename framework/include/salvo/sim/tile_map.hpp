// Orthogonal tile maps from Tiled (.tmx, .tmj, .json) and LDtk (.ldtk), for the rules to read:
//
//   salvo::DataFile<salvo::TileMap> level{"maps/cave.tmx"};  // a setting
//
// Units are the map's pixels. Pictures are only named here: <salvo/draw/maps.hpp> draws them.
// Names and classes are found in any letter case.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <salvo/core/data_file.hpp>
#include <salvo/sim/map_properties.hpp>
#include <salvo/sim/tile_grid.hpp>
#include <span>

namespace salvo {

// One of Tiled's objects, with its template filled in, or one of LDtk's entities.
struct MapObject {
  enum class Shape { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

  std::string id;          // by which properties refer to it
  std::string name;        // empty in LDtk
  std::string class_name;  // its own or else its tile's; an LDtk entity's identifier
  Shape shape = Shape::rectangle;
  vec2 position{0};  // of its pivot, with the offsets of its layer and groups
  vec2 size{0};
  vec2 pivot{0};             // in fractions of its size, from its top left
  float rotation = 0;        // degrees clockwise, about the pivot
  std::vector<vec2> points;  // of a polygon or a polyline, from `position`, before the rotation
  Tile tile = 0;
  std::string text;
  bool visible = true;
  MapProperties properties;  // over those of its template and its tile

  Rect area() const { return Rect::around(position + (0.5F - pivot) * size, size); }  // before the rotation
  vec2 center() const { return position + rotated((0.5F - pivot) * size, rotation); }
  std::vector<vec2> outline() const;  // its corners in the map; a curve has 16
};

// A file in the game's assets, or a part of it.
struct MapPicture {
  std::string file;          // empty for none
  std::optional<Color> key;  // the colour that counts as transparent
  Rect part;                 // with no width, all of it
};

// What a tileset says of one tile. Most have nothing.
struct TileInfo {
  struct Frame {
    std::uint32_t id = 0;  // in the same tileset
    int duration_ms = 0;
  };

  std::string class_name;
  MapProperties properties;       // an LDtk tile has a flag for each enum tag, and its custom `data`
  std::vector<MapObject> shapes;  // for collision, from the tile's top left
  std::vector<Frame> animation;
  MapPicture picture;  // its own, in a collection of pictures
  vec2 size{0};        // of that
};

// Tiles are cut from the picture in rows, from id 0.
struct Tileset {
  std::string name;
  MapPicture picture;
  ivec2 tile_size{16, 16};  // in a collection, the largest
  int margin = 0, spacing = 0;
  int columns = 0;                          // 0 is as many as fit in the picture
  Tile first = 1;                           // the Tile of its id 0
  vec2 offset{0};                           // moves each tile as it is drawn
  bool fills_cell = false;                  // each tile is stretched to the map's cell
  bool keeps_shape = false;                 // a tile that is stretched is scaled alike both ways, and centred
  vec2 object_pivot{0, 1};                  // of the objects that show its tiles
  std::map<std::uint32_t, TileInfo> tiles;  // by id
  MapProperties properties;
};

// The tiles of a layer that no grid can hold: tile objects, and those that LDtk stacks, fades or moves off the grid.
class LooseTiles {
 public:
  struct Item {
    Tile tile = 0;
    vec2 position{0}, size{0}, pivot{0};  // as an object's, but without the layer's offset
    float rotation = 0;
    float opacity = 1;
    bool has_class = false;
  };

  LooseTiles() = default;
  explicit LooseTiles(std::vector<Item> items);

  std::span<const Item> all() const { return items_; }  // bottom first
  void for_each_near(Rect area,
                     FunctionRef<void(const Item&)> use) const;  // likewise; all that touch it, and some more

 private:
  struct Entry {
    std::int64_t place;  // its row and column in a coarse grid
    std::uint32_t item;
  };

  std::vector<Item> items_;
  std::vector<Entry> by_place_;
  float reach_ = 0;  // from any item's position to its furthest corner
};

// What its groups pass down is included in its own values.
struct MapLayer {
  std::string name, class_name;
  std::string group;  // "outer/inner"; empty at the top
  bool visible = true;
  Color tint = white;  // its alpha is the opacity
  bool additive = false;
  vec2 offset{0};
  vec2 parallax{1};          // 1 stays with the world as the camera moves, 0 with the view
  vec2 parallax_origin{0};   // where the camera is when the layer is in its place
  float parallax_scale = 1;  // LDtk shrinks a distant layer
  MapProperties properties;

  vec2 cell_size{16};
  TileGrid tiles;
  ivec2 order{1, 1};  // -1 draws columns from the right, or rows from the bottom
  LooseTiles loose;

  TileGrid values;                          // of an LDtk IntGrid; 0 is empty
  std::map<Tile, std::string> value_names;  // likewise

  std::vector<MapObject> objects;

  MapPicture picture;  // of an image layer, or an LDtk level's background
  vec2 picture_scale{1};
  bool repeat_x = false, repeat_y = false;

  ivec2 cell_at(vec2 point) const;
  Rect area_of(ivec2 cell) const;
  bool has_name(std::string_view wanted) const;   // "name" or "group/name"
  bool is_called(std::string_view wanted) const;  // that, or the name or path of one of its groups
};

// A Tiled map, or one level of an LDtk project.
struct TileMap {
  static constexpr std::size_t most_cells = std::size_t{1} << 26;  // in all the layers of a file

  static TileMap read(DataSource& source, std::string_view file);  // of an LDtk project, the first level

  std::string name;  // of an LDtk level
  std::string class_name;
  Rect bounds;             // in an infinite map, of the chunks that it has
  vec2 cell_size{16};      // an LDtk layer may have another
  vec2 world_position{0};  // of an LDtk level; those in a linear layout follow each other
  Color background{0, 0, 0, 0};
  MapProperties properties;
  std::vector<MapLayer> layers;                          // bottom first, without the groups
  std::vector<std::shared_ptr<const Tileset>> tilesets;  // by ascending `first`

  // For these three, a name that is not there is an Error that gives the nearest.
  const MapLayer& layer(std::string_view layer_name) const;       // the first with that name, or "group/name"
  const MapObject& object(std::string_view name_or_class) const;  // the first; its id will do too
  Tile tile(std::string_view tile_class) const;                   // the first tile of that class

  std::vector<const MapObject*> objects(std::string_view object_class = {}) const;  // hidden ones too; by default, all
  const Tileset* tileset_of(Tile any) const;                                        // null for no tile
  const TileInfo& info(Tile any) const;  // empty where its tileset says nothing
};

// All the levels of an LDtk project, from all its worlds, in the file's order. A Tiled map is one level.
struct TileWorld {
  static TileWorld read(DataSource& source, std::string_view file);

  std::vector<TileMap> levels;  // at least one

  const TileMap& level(std::string_view name) const;  // an unknown name is an Error that gives the nearest
};

}  // namespace salvo
