#include "report/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

namespace salvo::bench {
namespace {

constexpr int palette_size = 9;
constexpr double plot_left = 58, plot_right = 540, plot_top = 12, plot_bottom = 246;

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i) bits |= static_cast<std::uint8_t>(group[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[(bits >> (18 - 6 * i)) & 63] : '=';
  }
  return text;
}

std::string short_number(double value) {
  if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
  return value >= 1e3 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}", value);
}

// Round values that cover a range, and where each value lies between two coordinates.
class Scale {
 public:
  Scale(double low, double high, bool logarithmic, double from, double to)
      : logarithmic_(logarithmic), from_(from), to_(to) {
    constexpr double smallest = 1e-6;
    high = std::max(high, smallest);
    if (logarithmic) {
      mark_decades(std::clamp(low, smallest, high), high);
    } else {
      mark_evenly(high);
    }
  }

  const std::vector<double>& marks() const { return marks_; }
  double operator()(double value) const {
    const double share = (warp(value) - warp(marks_.front())) / (warp(marks_.back()) - warp(marks_.front()));
    return from_ + (to_ - from_) * std::clamp(share, 0.0, 1.0);
  }

 private:
  double warp(double value) const { return logarithmic_ ? std::log(std::max(value, marks_.front())) : value; }

  void mark_evenly(double high) {
    const double decade = std::pow(10, std::floor(std::log10(high / 5)));
    const double steps = high / decade;
    const double step = decade * (steps <= 6 ? 1 : steps <= 12 ? 2 : steps <= 30 ? 5 : 10);
    for (int index = 0; marks_.empty() || marks_.back() < high; ++index) marks_.push_back(index * step);
  }

  void mark_decades(double low, double high) {
    const std::vector<double> multiples = high / low > 200 ? std::vector{1.0} : std::vector{1.0, 2.0, 5.0};
    for (auto power = static_cast<int>(std::floor(std::log10(low)));; ++power) {
      for (const double multiple : multiples) {
        const double mark = multiple * std::pow(10, power);
        if (mark <= low) marks_.clear();
        marks_.push_back(mark);
        if (mark >= high && marks_.size() > 1) return;
      }
    }
  }

  bool logarithmic_;
  double from_, to_;
  std::vector<double> marks_;
};

Scale scale_of(std::span<const Series> all, double Series::Point::* value, bool logarithmic, double from, double to) {
  double low = std::numeric_limits<double>::max(), high = 0;
  for (const Series& series : all) {
    for (const Series::Point& point : series.points) {
      low = std::min(low, point.*value);
      high = std::max(high, point.*value);
    }
  }
  return {low, high, logarithmic, from, to};
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, escaped(text));
}

std::string rule(std::string_view style, double y) {
  return fmt::format(R"(<path class="{}" d="M{} {:.1f}H{}"/>)", style, plot_left, y, plot_right);
}

std::string grid(const Scale& x, const Scale& y, const Axes& axes) {
  std::string svg;
  for (const double mark : x.marks()) {
    svg += fmt::format(R"(<path class="grid" d="M{:.1f} {}V{}"/>)", x(mark), plot_top, plot_bottom);
    svg += label(x(mark), plot_bottom + 17, "middle", short_number(mark));
  }
  for (const double mark : y.marks()) {
    svg += rule("grid", y(mark)) + label(plot_left - 7, y(mark) + 4, "end", short_number(mark));
  }
  if (axes.y_mark > y.marks().front() && axes.y_mark < y.marks().back()) {
    svg += rule("mark", y(axes.y_mark)) + label(plot_left + 6, y(axes.y_mark) - 5, "start", axes.y_mark_name);
  }
  svg += label((plot_left + plot_right) / 2, plot_bottom + 36, "middle", axes.x_title);
  return svg + fmt::format(R"-(<g transform="rotate(-90)">{}</g>)-",
                           label(-(plot_top + plot_bottom) / 2, 13, "middle", axes.y_title));
}

std::string legend_entry(std::string_view style, std::string_view name) {
  return fmt::format(R"(<span><i class="{}"></i>{}</span>)", style, escaped(name));
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    switch (letter) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      default: html += letter;
    }
  }
  return html;
}

std::string html_table(const Table& table) {
  const auto row = [&](std::string_view tag, const auto& text_at) {
    std::string html;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      if (!table.uses(column)) continue;
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, table.columns[column].numeric ? R"( class="number")" : "",
                          escaped(text_at(column)));
    }
    return "<tr>" + html + "</tr>\n";
  };
  std::string html = "<table>\n";
  if (!table.columns.front().title.empty()) html += row("th", [&](std::size_t at) { return table.columns[at].title; });
  for (const auto& cells : table.rows) html += row("td", [&](std::size_t at) { return cells[at]; });
  return html + "</table>\n";
}

std::string html_image(std::string_view png, std::string_view description) {
  return fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", escaped(description), base64(png));
}

std::string line_chart(std::span<const Series> series, const Axes& axes) {
  const Scale x = scale_of(series, &Series::Point::x, axes.logarithmic, plot_left, plot_right);
  const Scale y = scale_of(series, &Series::Point::y, axes.logarithmic, plot_bottom, plot_top);
  std::string svg = grid(x, y, axes), legend;
  for (const Series& line : series) {
    std::string corners, dots;
    for (const Series::Point& point : line.points) {
      corners += fmt::format("{:.1f},{:.1f} ", x(point.x), y(point.y));
      if (axes.logarithmic || line.points.size() == 1) {
        dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"/>)", x(point.x), y(point.y));
      }
    }
    const std::string color = fmt::format("color{}", line.color % palette_size);
    svg += fmt::format(R"(<g class="{}"><polyline points="{}"/>{}</g>)", color, corners, dots);
    legend += legend_entry(color, line.name);
  }
  return fmt::format(R"(<svg viewBox="0 0 560 290" role="img">{}</svg><p class="legend">{}</p>)", svg, legend);
}

std::string share_chart(std::span<const Bar> bars, std::span<const std::string_view> part_names) {
  std::string rows, legend;
  for (const Bar& bar : bars) {
    const double sum = std::accumulate(bar.parts.begin(), bar.parts.end(), 0.0);
    std::string parts;
    for (std::size_t part = 0; part < bar.parts.size() && sum > 0; ++part) {
      parts += fmt::format(R"(<i class="part{}" style="width:{:.2f}%" title="{} {}"></i>)", part,
                           100 * bar.parts[part] / sum, escaped(part_names[part]), three_digits(bar.parts[part]));
    }
    rows += fmt::format(R"(<span>{}</span><div>{}</div><span class="number">{}</span>)", escaped(bar.name), parts,
                        escaped(bar.total));
  }
  for (std::size_t part = 0; part < part_names.size(); ++part) {
    legend += legend_entry(fmt::format("part{}", part), part_names[part]);
  }
  return fmt::format(R"(<div class="bars">{}</div><p class="legend">{}</p>)", rows, legend);
}

}  // namespace salvo::bench
