// Plays the actions by the C++ rules, and writes where the game stands before each and at the end.
#include "rules.hpp"

extern "C" void follow(const Rules& rules, const Deal& deal, const Action* actions, int played,
                       int64_t* out) {
  Table table(rules, deal);
  for (int index = 0; index <= played; index++) {
    if (index) table.play(actions[index - 1]);
    *out++ = table.is_over(), *out++ = table.is_played_out();
    *out++ = table.turn, *out++ = table.pond, *out++ = table.idle_asks;
    for (int seat = 0; seat < rules.seats; seat++) *out++ = table.hand[seat];
    for (int seat = 0; seat < rules.seats; seat++)
      *out++ = !rules.teams ? table.score[seat] : seat % 2 ? -table.lead() : table.lead();
  }
}
