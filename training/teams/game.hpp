// A team game, with the public record that games/bots/teams/hard/conduct.py keeps.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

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
  int times_asked, last_asker;
  int guesses_then[SEATS], turns_then[SEATS];  // when it was last asked for
  float passed_over[SEATS];
};

struct SeatInSet {
  bool opened, holds_one;
  float priority;
  int guesses, blind_guesses, takes, cards_asked_for, skipped, passed_up, given, shown;
  int finds, sure_misses, left_on_hit, left_on_miss;
  int turns_at_ask, sets_at_ask, turns_at_change;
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
  float guessed_strength, passed_over_held, passed_over_lacked;
  bool latest_hit;
  int moved_at;
};

struct Action {
  enum { ASK, CLAIM, PASS } kind;
  int seat, number, place, target;
  Holders named;
};

struct Asked {
  int seat, number, place, target;
  bool hit;
};

struct Game : Rules {
  Action latest{};
  std::vector<Asked> asks;
  Set set[SETS]{};
  Seat seat[SEATS]{};
  int turn, idle_asks = 0, sets_left, lead = 0;  // the lead is team 0's
  int moves = 0, duel = 0;                       // the latest asks that were between one pair
  unsigned duellists = 0;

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

  unsigned team_of(int s) const { return (s % 2 ? 0xAA : 0x55) & ((1 << seats) - 1); }
  unsigned open_seats(const Card& card, int but) const {
    return ((1 << seats) - 1) & ~(card.missed_at | card.asked_for | 1 << but);
  }

  // The chance of a hit that the table would give a seat that lacked this hidden card.
  float promise(const Card& card, int s) const {
    unsigned open = open_seats(card, s);
    return !card.shown && open & ~team_of(s) ? 1.f / std::popcount(open) : 0;
  }

  bool is_over() const { return !sets_left || std::abs(lead) > sets_left || idle_asks >= 300; }

  void pass(int target) {
    latest = {Action::PASS, turn, 0, 0, target, {}};
    seat[turn].moved_at = ++moves, turn = target;
  }

  void ask(int number, int place, int target) {
    Set& in = set[number];
    latest = {Action::ASK, turn, number, place, target, {}};
    Card& card = in.cards[place];
    SeatInSet& asker = in.seats[turn];
    bool hit = card.holder == target;
    asks.push_back({turn, number, place, target, hit});
    idle_asks++, seat[turn].moved_at = ++moves;
    unsigned pair = 1 << turn | 1 << target;
    duel = std::exchange(duellists, pair) == pair ? duel + 1 : 1;
    asker.holds_one |= must_hold && !asker.shown;
    asker.opened |= !std::exchange(in.opened, true);
    if (!asker.priority) asker.priority = 1.f / ++seat[turn].sets_asked;
    if (int before = seat[turn].latest_set; before >= 0 && before != number) {
      SeatInSet& left = set[before].seats[turn];
      (seat[turn].latest_hit ? left.left_on_hit : left.left_on_miss)++;
    }
    seat[turn].latest_set = number, seat[turn].latest_hit = hit;

    if (card.shown && hit) {
      asker.takes++, seat[turn].takes++, in.tugs++, in.seats[target].shown--;
    } else if (card.shown || card.missed_at >> target & 1) {
      seat[turn].idle_asks++, asker.sure_misses++;
    } else {
      asker.guesses++, asker.blind_guesses += !asker.shown, asker.finds += hit;
      for (Card& other : in.cards)
        other.passed_over[turn] += std::max(promise(other, turn) - promise(card, turn), 0.f);
    }
    if (!card.shown) {
      asker.cards_asked_for += !(card.asked_for >> turn & 1);
      card.asked_for |= 1 << turn;
      hit ? reveal(in, card) : void(card.missed_at |= 1 << target);
    }
    if (hit)
      card.holder = turn, asker.shown++, seat[turn].cards++, seat[target].cards--;
    else
      lose_turn(in);
    asker.turns_at_ask = seat[turn].turns, asker.sets_at_ask = seat[turn].sets_asked;
    card.times_asked++, card.last_asker = turn;
    for (int s = 0; s < seats; s++) {
      in.seats[s].turns_at_change = card.turns_then[s] = seat[s].turns;
      card.guesses_then[s] = in.seats[s].guesses;
    }
    if (!hit) turn = target;
  }

  void claim(int claimer, int number, const Holders& named) {
    Set& in = set[number];
    latest = {Action::CLAIM, claimer, number, 0, 0, named};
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
    in.claimed = true, sets_left--, idle_asks = 0, seat[claimer].moved_at = ++moves;
    for (Set& other : set) other.tugs = 0;
  }

 private:
  void reveal(Set& in, Card& card) {
    card.shown = true, in.hidden--;
    in.seats[card.holder].holds_one = false, in.seats[card.holder].given++;
    seat[card.holder].hidden--, seat[card.holder].bluffs += card.asked_for >> card.holder & 1;
    for (int s = 0; s < seats; s++)
      (s == card.holder ? seat[s].passed_over_held : seat[s].passed_over_lacked) +=
          card.passed_over[s];
  }

  void lose_turn(const Set& lost_in) {
    seat[turn].turns++;
    for (Set& other : set) {
      if (&other == &lost_in || other.claimed || !other.opened) continue;
      other.seats[turn].skipped++;
      if (!other.shown_by_team(1 - turn % 2)) continue;
      other.seats[turn].passed_up++;
      seat[turn].declined += other.seats[turn].shown > 0;
    }
  }
};
