// A team game, with the public record that games/bots/teams/hard/conduct.py keeps.
#pragma once
#include <algorithm>
#include <utility>
#include <vector>

#include "../rules.hpp"
#include "chance.hpp"

constexpr int SETS = 9, SIZE = 6, SEATS = MOST_SEATS;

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

struct Asked {
  int seat, number, place, target;
  bool hit;
};

inline Deal shuffled_deal(const Rules& rules) {
  Deal deal{.first = below(rules.seats)};
  for (int card = 0; card < rules.groups * SIZE; card++) deal.dealt_to[card] = card % rules.seats;
  std::shuffle(deal.dealt_to, deal.dealt_to + rules.groups * SIZE, generator);
  return deal;
}

// `Card::holder`, `Seat::cards` and `Set::claimed` follow the table's hands, for quick reading.
class Game final : public Table {
 public:
  Action latest{};
  std::vector<Asked> asks;
  Set set[SETS]{};
  Seat seat[SEATS]{};
  int moves = 0, duel = 0;  // the latest asks that were between one pair
  unsigned duellists = 0;

  explicit Game(const Rules& rules) : Table(rules, shuffled_deal(rules)) {
    for (int card = 0; card < groups * SIZE; card++)
      set[card / SIZE].cards[card % SIZE].holder = deal.dealt_to[card];
    for (int s = 0; s < seats; s++) seat[s].hidden = seat[s].cards = count(hand[s]);
    for (int number = groups; number < SETS; number++) set[number].claimed = true;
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

  void ask(int number, int place, int target) { make({ASK, turn, target, number * SIZE + place}); }
  void claim(int claimer, int number, const Holders& named) { make({CLAIM, claimer, 0, number, named}); }
  void pass(int target) { make({PASS, turn, target}); }

 private:
  void make(const Action& action) {
    seat[action.seat].moved_at = ++moves;
    play(latest = action);
    for (int s = 0; s < seats; s++) seat[s].cards = count(hand[s]);
  }

  void on_ask(const Action& ask, Cards given) override {
    int number = ask.subject / SIZE, place = ask.subject % SIZE, target = ask.target;
    Set& in = set[number];
    Card& card = in.cards[place];
    SeatInSet& asker = in.seats[turn];
    bool hit = given;
    asks.push_back({turn, number, place, target, hit});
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
      card.holder = turn, asker.shown++;
    else
      lose_turn(in);
    asker.turns_at_ask = seat[turn].turns, asker.sets_at_ask = seat[turn].sets_asked;
    card.times_asked++, card.last_asker = turn;
    for (int s = 0; s < seats; s++) {
      in.seats[s].turns_at_change = card.turns_then[s] = seat[s].turns;
      card.guesses_then[s] = in.seats[s].guesses;
    }
  }

  void on_claim(const Action& claim, float won) override {
    Set& in = set[claim.subject];
    for (Card& card : in.cards)
      if (!card.shown) reveal(in, card);
    for (int s = 0; s < seats; s++) {
      if (!in.seats[s].guesses) continue;
      (in.seats[s].given ? seat[s].guessed_with_some : seat[s].guessed_with_none)++;
      seat[s].guessed_strength += in.seats[s].given - 1.5f;
    }
    in.claimed = true, in.result = (2 * won - 1) * (claim.seat % 2 ? -1 : 1);
    for (Set& other : set) other.tugs = 0;
  }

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
