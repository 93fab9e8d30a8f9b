// A game, with what everyone at the table has heard.
#pragma once
#include <algorithm>

#include "../rules.hpp"

class Game final : public Table {
 public:
  Cards shown[MOST_SEATS] = {}, named[MOST_SEATS] = {};
  uint8_t unheard[MOST_SEATS][MOST_CARDS];        // how many of a seat's cards could be this one
  bool has_hidden[MOST_SEATS][MOST_GROUPS] = {};  // it asked in the group, holding no shown card
  bool has_asked[MOST_SEATS][MOST_GROUPS] = {};
  int last_group[MOST_SEATS];

  Game(const Rules& rules, const Deal& deal, const Action* history = nullptr, int played = 0)
      : Table(rules, deal) {
    std::fill_n(&unheard[0][0], MOST_SEATS * MOST_CARDS, 100);
    std::fill_n(last_group, MOST_SEATS, -1);
    for (int index = 0; index < played; index++) play(history[index]);
  }

 private:
  void on_ask(const Action& ask, Cards given) override {
    int seat = ask.seat, target = ask.target, number = group_of(ask);
    Cards wanted = wanted_by(ask);
    if (!(shown[seat] & group(number)) && (must_hold || !(shown[target] & wanted)))
      has_hidden[seat][number] = true;
    has_asked[seat][number] = true;
    last_group[seat] = number;
    if (given & ~shown[target] || by_rank) has_hidden[target][number] = false;
    for (Cards rest = wanted; rest; rest &= rest - 1) unheard[target][std::countr_zero(rest)] = 0;
    if (!by_rank && bluff) named[seat] |= wanted;
    else if (!by_rank) unheard[seat][ask.subject] = 0;
    shown[target] &= ~given, shown[seat] |= given;
  }

  void on_claim(const Action&, float) override {
    for (Cards& cards : shown) cards &= live;
  }

  void on_draw(int seat, Cards card) override {
    shown[seat] |= card;
    for (auto& cards : unheard[seat]) cards++;
  }

  void on_book(int seat, int number) override {
    shown[seat] &= live;
    has_hidden[seat][number] = has_asked[seat][number] = false;
  }
};
