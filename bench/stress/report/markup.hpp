// Pieces of HTML and SVG. Every string that they take is text, and is escaped.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/table.hpp"

namespace salvo::bench {

std::string escaped(std::string_view text);
std::string html_table(const Table& table);
std::string html_image(std::string_view png, std::string_view description);

struct Series {
  struct Point {
    double x, y;
  };
  std::string name;
  std::size_t color = 0;  // an index into the page's palette
  std::vector<Point> points;
};

struct Axes {
  std::string_view x_title, y_title;
  bool logarithmic = false;  // on both axes, with the points marked
  double y_mark = 0;         // a dashed line, if it is in range
  std::string y_mark_name;
};

std::string line_chart(std::span<const Series> series, const Axes& axes);

struct Bar {
  std::string name;
  std::vector<double> parts;
  std::string total;
};

// Each bar is full length, split in proportion to its parts.
std::string share_chart(std::span<const Bar> bars, std::span<const std::string_view> part_names);

}  // namespace salvo::bench
