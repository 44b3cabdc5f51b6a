// The forms in which results are written.
#pragma once

#include <string>
#include <vector>

#include "measure/results.hpp"
#include "report/table.hpp"

namespace salvo::bench {

inline constexpr int results_format = 1;

std::string to_text(const Results& results);
std::string to_json(const Results& results);
std::string to_csv(const Results& results);   // a row for each counted frame
std::string to_html(const Results& results);  // one file, with no script and nothing to fetch

// What the text and the HTML share.
Table machine_table(const Results& results);
Table runs_table(const Results& results);
std::vector<std::string> cautions(const Results& results);  // what a reader must know before quoting a figure

}  // namespace salvo::bench
