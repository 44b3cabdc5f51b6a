#pragma once

#include <vector>

#include "draw/draw_list.hpp"

namespace salvo {

// Records waiting to be put in order of depth, with ties as they came. It keeps its memory from frame to frame.
class SortQueue {
 public:
  std::size_t size() const { return size_; }
  void clear() {
    records_used_ = size_ = 0;
    unkeyed_.clear();
  }

  Record* add(float depth);
  Record* room(std::size_t count);            // until the next call; only what is then added counts
  void add(std::span<const Record> in_room);  // their depth is their y

  std::size_t mark() const { return records_used_; }  // stands for this moment

  void sort();
  // How many records, once sorted, come before something of this depth that was added at `mark`.
  std::size_t place_of(float depth, std::size_t mark) const;
  // Copies records in order, once sorted. Returns the part of `to` outside which none flashes.
  std::span<Record> copy(std::size_t first, std::span<Record> to) const;

 private:
  struct Keyed {
    std::uint32_t key, index;
  };
  struct Run {
    std::size_t first, first_record, count;
  };

  void find_keys();
  void sort_digit(int shift);

  std::vector<Record> records_;
  std::vector<Keyed> keys_, spare_;
  std::vector<Run> unkeyed_;  // added, but with no keys yet
  std::size_t records_used_ = 0, size_ = 0;
};

}  // namespace salvo
