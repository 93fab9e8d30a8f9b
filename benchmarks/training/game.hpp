// A team game, with the public record that games/bots/teams/hard/record.py keeps.
#pragma once
#include <algorithm>
#include <array>
#include <utility>

#include "chance.hpp"

constexpr int SETS = 9, SIZE = 6, SEATS = 8;
using Holders = std::array<int, SIZE>;

struct Rules {
  int seats, sets;
  bool must_hold, bluff, cancelled, claim_anytime;
};

struct Card {
  int holder;
  bool shown;
  unsigned missed_at, asked_for;  // a bit for each seat
};

struct SeatInSet {
  bool opened, holds_one;
  float priority;
  int guesses, blind_guesses, takes, cards_asked_for, skipped, passed_up, given, shown;
};

struct Set {
  Card cards[SIZE];
  SeatInSet seats[SEATS];
  bool claimed, opened;
  int hidden = SIZE, tugs, result;  // the result is +1 for team 0, -1 for team 1

  int held_by(int seat) const { return std::ranges::count(cards, seat, &Card::holder); }
  int most_without_a_bluff(int seat) const {
    return std::ranges::count_if(cards, [seat](const Card& card) {
      return !card.shown && !((card.missed_at | card.asked_for) >> seat & 1);
    });
  }
  int shown_by_team(int team) const {
    int count = 0;
    for (int seat = team; seat < SEATS; seat += 2) count += seats[seat].shown;
    return count;
  }
};

struct Seat {
  int cards, hidden, latest_set = -1, turns, sets_asked, takes, idle_asks, bluffs, declined;
  int guessed_with_none, guessed_with_some;
  float guessed_strength;
};

struct Game : Rules {
  Set set[SETS]{};
  Seat seat[SEATS]{};
  int turn, idle_asks = 0, sets_left, lead = 0;  // the lead is team 0's

  explicit Game(Rules rules) : Rules(rules), turn(below(seats)), sets_left(sets) {
    int deck[SETS * SIZE];
    for (int i = 0; i < sets * SIZE; i++) deck[i] = i % seats;
    std::shuffle(deck, deck + sets * SIZE, generator);
    for (int i = 0; i < sets * SIZE; i++) {
      set[i / SIZE].cards[i % SIZE].holder = deck[i];
      seat[deck[i]].hidden = ++seat[deck[i]].cards;
    }
    for (int number = sets; number < SETS; number++) set[number].claimed = true;
  }

  int team_cards(int team) const {
    int count = 0;
    for (int s = team; s < seats; s += 2) count += seat[s].cards;
    return count;
  }

  // The seats that the table would still suspect of holding a hidden card.
  int suspects(const Card& card, int but = -1) const {
    int count = 0;
    for (int s = 0; s < seats; s++)
      count += s != but && seat[s].hidden && !((card.missed_at | card.asked_for) >> s & 1);
    return std::max(count, 1);
  }

  void ask(int number, int place, int target) {
    Set& in = set[number];
    Card& card = in.cards[place];
    SeatInSet& asker = in.seats[turn];
    bool hit = card.holder == target;
    idle_asks++;
    asker.holds_one |= must_hold && !asker.shown;
    asker.opened |= !std::exchange(in.opened, true);
    if (!asker.priority) asker.priority = 1.f / ++seat[turn].sets_asked;
    seat[turn].latest_set = number;

    if (card.shown && hit) {
      asker.takes++, seat[turn].takes++, in.tugs++, in.seats[target].shown--;
    } else if (card.shown || card.missed_at >> target & 1) {
      seat[turn].idle_asks++;
    } else {
      asker.guesses++, asker.blind_guesses += !asker.shown;
    }
    if (!card.shown) {
      asker.cards_asked_for += !(card.asked_for >> turn & 1);
      card.asked_for |= 1 << turn;
      hit ? reveal(in, card) : void(card.missed_at |= 1 << target);
    }
    if (!hit) return lose_turn(in, target);
    card.holder = turn;
    asker.shown++, seat[turn].cards++, seat[target].cards--;
  }

  void claim(int claimer, int number, const Holders& named) {
    Set& in = set[number];
    bool right = true, ours = true;
    for (int place = 0; place < SIZE; place++) {
      Card& card = in.cards[place];
      right &= named[place] == card.holder, ours &= card.holder % 2 == claimer % 2;
      seat[card.holder].cards--;
      if (!card.shown) reveal(in, card);
    }
    for (int s = 0; s < seats; s++) {
      if (!in.seats[s].guesses) continue;
      (in.seats[s].given ? seat[s].guessed_with_some : seat[s].guessed_with_none)++;
      seat[s].guessed_strength += in.seats[s].given - 1.5f;
    }
    lead += in.result = (right ? 1 : ours && cancelled ? 0 : -1) * (claimer % 2 ? -1 : 1);
    in.claimed = true, sets_left--, idle_asks = 0;
    for (Set& other : set) other.tugs = 0;
  }

 private:
  void reveal(Set& in, Card& card) {
    card.shown = true, in.hidden--;
    in.seats[card.holder].holds_one = false, in.seats[card.holder].given++;
    seat[card.holder].hidden--, seat[card.holder].bluffs += card.asked_for >> card.holder & 1;
  }

  void lose_turn(const Set& lost_in, int target) {
    seat[turn].turns++;
    for (Set& other : set) {
      if (&other == &lost_in || other.claimed || !other.opened) continue;
      other.seats[turn].skipped++;
      if (!other.shown_by_team(1 - turn % 2)) continue;
      other.seats[turn].passed_up++;
      seat[turn].declined += other.seats[turn].shown > 0;
    }
    turn = target;
  }
};
