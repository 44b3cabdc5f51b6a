// A list in the settings that comes from a CSV file, as a spreadsheet saves it:
//
//   salvo::DataFile<salvo::CsvList<Monster>> monsters{"monsters.csv"};  // in a tick: for (const Monster& m :
//   *s.monsters)
#pragma once

#include <salvo/core/data_file.hpp>
#include <salvo/runtime/settings.hpp>
#include <vector>

namespace salvo {

namespace detail {
void read_csv(std::string_view bytes, std::string_view file, const AnySettings& blank,
              FunctionRef<void(const AnySettings&)> add);
}

// Item is a struct with `fields`, whose names head the columns. Each row gives one, and what it leaves out keeps its
// default. Ranges and `check` apply. A file has at most 16 MiB and a million rows.
template <class Item>
struct CsvList : std::vector<Item> {
  static CsvList read(DataSource& source, std::string_view file) {
    CsvList list;
    detail::read_csv(source.read(file), file, Item{},
                     [&](const AnySettings& item) { list.push_back(item.as<Item>()); });
    return list;
  }
};

}  // namespace salvo
