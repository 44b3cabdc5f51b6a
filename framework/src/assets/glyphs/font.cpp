#include "assets/glyphs/font.hpp"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_ADVANCES_H
#include FT_OUTLINE_H
#include FT_STROKER_H

#include <algorithm>
#include <limits>
#include <salvo/core/error.hpp>

#include "assets/glyphs/font_files.hpp"

namespace salvo {
namespace {

// Named, so that a picture is the same wherever these packages are installed.
constexpr std::array<const char*, 2> usual_families{"DejaVu Sans", "WenQuanYi Micro Hei"};
constexpr float bolder_ems = 1.0F / 28;  // for a family that has no bold face

FT_Pos fixed(float pixels) { return std::lround(pixels * 64); }

bool is_font_file(const std::filesystem::path& name) {
  const auto* extension =
      reinterpret_cast<const FcChar8*>(name.c_str()) + name.native().size() - name.extension().native().size();
  return std::ranges::any_of(std::array{".ttf", ".otf", ".ttc"}, [&](const char* known) {
    return FcStrCmpIgnoreCase(extension, reinterpret_cast<const FcChar8*>(known)) == 0;
  });
}

GlyphMask mask_of(const FT_BitmapGlyphRec& glyph) {
  const FT_Bitmap& bitmap = glyph.bitmap;
  GlyphMask mask{{bitmap.width, bitmap.rows}, {glyph.left, -glyph.top}};
  for (std::ptrdiff_t y = 0; y < mask.size.y; ++y) {
    const std::uint8_t* row = bitmap.buffer + y * bitmap.pitch;
    mask.alpha.insert(mask.alpha.end(), row, row + bitmap.width);
  }
  return mask;
}

}  // namespace

char32_t take_character(std::string_view& text) {
  FcChar32 character = 0;
  const int bytes = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &character,
                                 static_cast<int>(std::min<std::size_t>(text.size(), 4)));
  text.remove_prefix(std::max(bytes, 1));
  return bytes > 0 ? character : U'\uFFFD';
}

struct Font::Faces {
  struct Open {
    FontFile file;
    FT_Face face;
  };

  explicit Faces(bool wants_bold) : bold(wants_bold) {
    if (FT_Init_FreeType(&library) != 0) fail("cannot start FreeType");
  }
  ~Faces() { FT_Done_FreeType(library); }  // and its faces
  Faces(const Faces&) = delete;
  Faces& operator=(const Faces&) = delete;

  std::uint32_t open(const FontFile& file) {
    const auto place = static_cast<std::uint32_t>(std::ranges::find(list, file, &Open::file) - list.begin());
    if (place < list.size()) return place;
    FT_Face face = nullptr;
    const FT_Error error = FT_New_Face(library, file.path.c_str(), file.index, &face);
    if (error == FT_Err_Cannot_Open_Resource) fail("{}: cannot open this font", file.path);
    if (error != 0 || !FT_IS_SCALABLE(face)) fail("{}: this is not a scalable font", file.path);
    list.push_back({file, face});
    return place;
  }

  // The first face, if none has it: that one's glyph for a missing character shows.
  std::uint32_t with(char32_t character) {
    const auto has = [&](std::uint32_t face) { return FT_Get_Char_Index(list[face].face, character) != 0; };
    if (has(0)) return 0;
    for (std::size_t i = 0; i < usual_families.size(); ++i) {
      if (i == usual.size()) {
        const std::optional<FontFile> file = find_font(usual_families[i], bold);
        usual.push_back(file ? open(*file) : 0);
      }
      if (has(usual[i])) return usual[i];
    }
    const std::optional<FontFile> other = find_font_with(character, bold);
    return other ? open(*other) : 0;
  }

  bool thickens(FT_Face face) const { return bold && (face->style_flags & FT_STYLE_FLAG_BOLD) == 0; }

  bool bold;
  FT_Library library = nullptr;
  std::vector<Open> list;
  std::vector<std::uint32_t> usual;
};

Font::Font(std::string_view name, bool bold, const std::filesystem::path& folder)
    : faces_(std::make_unique<Faces>(bold)), kerning_(ascii * ascii, std::numeric_limits<float>::quiet_NaN()) {
  const std::string family(name.empty() ? usual_families[0] : name);
  std::optional<FontFile> file = is_font_file(family) ? FontFile{folder / family} : find_font(family, bold);
  if (!file && !name.empty()) fail_unknown_font(family);
  if (!file) file = find_font_with('a', bold);
  if (!file) fail("text needs a font, and none is installed; install fonts-dejavu-core");
  faces_->open(*file);
}

Font::~Font() = default;

const Glyph& Font::find(char32_t character) {
  if (const auto known = glyphs_.find(character); known != glyphs_.end()) return known->second;
  Glyph glyph{
      .character = character, .number = static_cast<std::uint32_t>(glyphs_.size()), .face = faces_->with(character)};
  FT_Face face = faces_->list[glyph.face].face;
  glyph.index = FT_Get_Char_Index(face, character);
  FT_Fixed advance = 0;
  FT_Get_Advance(face, glyph.index, FT_LOAD_NO_SCALE, &advance);
  glyph.advance = static_cast<float>(advance) / face->units_per_EM;
  if (faces_->thickens(face) && advance > 0) glyph.advance += bolder_ems;
  const Glyph& kept = glyphs_[character] = glyph;
  if (character < ascii) common_[character] = &kept;
  return kept;
}

float Font::look_up_kerning(const Glyph& left, const Glyph& right) {
  if (left.face != right.face) return 0;
  FT_Face face = faces_->list[left.face].face;
  FT_Vector kerning{};
  FT_Get_Kerning(face, left.index, right.index, FT_KERNING_UNSCALED, &kerning);
  return static_cast<float>(kerning.x) / face->units_per_EM;
}

GlyphMask Font::render(const Glyph& glyph, const GlyphShape& shape) {
  FT_Face face = faces_->list[glyph.face].face;
  FT_Glyph drawn = nullptr;
  if (FT_Set_Char_Size(face, 0, fixed(shape.size), 72, 72) != 0 ||
      FT_Load_Glyph(face, glyph.index, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING) != 0) {
    return {};
  }
  if (faces_->thickens(face)) FT_Outline_Embolden(&face->glyph->outline, fixed(shape.size * bolder_ems));
  FT_Outline_Translate(&face->glyph->outline, fixed(shape.shift), 0);
  if (FT_Get_Glyph(face->glyph, &drawn) != 0) return {};
  if (FT_Stroker stroker = nullptr; shape.outline > 0 && FT_Stroker_New(faces_->library, &stroker) == 0) {
    FT_Stroker_Set(stroker, fixed(shape.outline), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    FT_Glyph_StrokeBorder(&drawn, stroker, 0, 1);
    FT_Stroker_Done(stroker);
  }
  const bool rendered = FT_Glyph_To_Bitmap(&drawn, FT_RENDER_MODE_NORMAL, nullptr, 1) == 0;
  const std::unique_ptr<FT_GlyphRec, decltype(&FT_Done_Glyph)> owner(drawn, FT_Done_Glyph);
  return rendered ? mask_of(*reinterpret_cast<FT_BitmapGlyph>(drawn)) : GlyphMask{};
}

}  // namespace salvo
