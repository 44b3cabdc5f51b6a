#pragma once

#include <array>
#include <optional>
#include <salvo/runtime/session.hpp>
#include <string>

#include "input/default_keys.hpp"
#include "input/devices.hpp"

namespace salvo {

// Which device each player has. A player who is alone has them all. Devices are numbered as in an Event.
class Seats {
 public:
  Seats(const Devices& devices, int most) : devices_(devices), most_(most) {}

  // Who is present is the session's state, which --players, a rewind or a saved run may change. Those who have come get
  // their old device or a free one. Returns whether anything has changed.
  bool follow(const Session& session);
  void note_use(int device, bool playing);  // the lone player has pressed something there

  // The lone player surely has it in hand: they pressed it last, and have played with it or touched nothing else.
  bool in_hand(int device) const;

  bool can_join(int device) const;
  void join(int device, Session& session);  // gives the device to a player who lacks one, or to a new one
  void leave(int player, Session& session);
  void pad_lost(int pad);
  void pad_found(int pad);  // it goes to a player who waits for one of its model, or for any

  int changes() const { return changes_; }  // grows whenever a player or their device comes or goes
  int most() const { return most_; }
  int count() const;  // of those present
  bool alone() const { return count() == 1; }
  bool present(int player) const { return seats_[player].present; }
  // The lone player's is the one used last. Nothing for a player whose pad is unplugged, or for whom none was left.
  std::optional<int> device(int player) const;
  std::optional<int> waiting() const;              // the first who is present with no device
  bool in_use(int device) const;                   // by the lone player: it is the last one pressed, or none has been
  std::optional<int> last_without_pad() const;     // one who has no device, or else the last at the keyboard
  std::optional<int> owner(int device) const;      // of a shared keyboard, the one at its left half
  std::optional<int> at(KeyboardHalf half) const;  // nothing unless two share the keyboard
  // The owner. Without one, the first player, unless the device may yet bring in another.
  std::optional<int> user(int device) const;

 private:
  struct Seat {
    bool present = false;
    std::optional<int> device;  // kept while the player is absent, as a rewind may bring them back
    std::string model;          // of the last pad
  };

  int users(int device) const;
  bool has_room(int device) const;
  void give(int player, int device);
  void deal();

  const Devices& devices_;
  int most_;
  int changes_ = 0;
  std::array<Seat, most_players> seats_{Seat{.present = true}};
  std::optional<int> used_last_, used_before_, played_last_;  // by the lone player
};

}  // namespace salvo
