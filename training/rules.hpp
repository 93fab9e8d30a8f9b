// The rules of all six games, on bit masks. Cards are numbered as in the engine's decks, and actions
// are taken to be legal. tests/training/test_rules.py holds this to the engine, move for move.
#pragma once
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

constexpr int MOST_SEATS = 8, MOST_GROUPS = 13, MOST_CARDS = 54, STALL_LIMIT = 300;

using Cards = uint64_t;
using Holders = std::array<int, 6>;

inline Cards bit(int card) { return Cards{1} << card; }
inline int count(Cards cards) { return std::popcount(cards); }

// Rules, Deal and Action hold only ints, in the order in which encoding.py writes them.
struct Rules {
  int seats, groups, must_hold, bluff, cancelled, claim_anytime;
  // The defaults are those of the team games.
  int teams = true, size = 6, by_rank = false, book = 6, extra_turn = true, hand_size = 0;
  int points[MOST_GROUPS] = {};
};

struct Deal {
  int first;
  int dealt_to[MOST_CARDS];  // a seat, or -1 for the pond
  int pond[MOST_CARDS];      // the last card is drawn first
};

enum { ASK, CLAIM, PASS };
struct Action {
  int type, seat, target;
  int subject;  // a card; a group for a claim, or where players ask for ranks
  Holders holders;
};

class Table : public Rules {
 public:
  Deal deal;
  Cards hand[MOST_SEATS] = {}, live = 0;
  int pond = 0, turn, idle_asks = 0;
  float score[MOST_SEATS] = {};  // by side; a cancelled set is shared, which leaves the lead as it is

  Table(const Rules& rules, const Deal& deal) : Rules(rules), deal(deal), turn(deal.first) {
    for (int card = 0; card < groups * size; card++) {
      live |= bit(card);
      if (deal.dealt_to[card] < 0) pond++;
      else hand[deal.dealt_to[card]] |= bit(card);
    }
    if (teams) return;
    for (int step = 0; step < seats; step++) {
      lay_books((turn + step) % seats);
      refill((turn + step) % seats);
    }
    give_turn(turn);
  }

  Cards group(int number) const { return (bit(size) - 1) << number * size; }
  int group_of(const Action& ask) const { return by_rank ? ask.subject : ask.subject / size; }
  Cards wanted_by(const Action& ask) const { return by_rank ? group(ask.subject) : bit(ask.subject); }
  int side(int seat) const { return teams ? seat % 2 : seat; }
  int sides() const { return teams ? 2 : seats; }
  int sets_left() const { return count(live) / size; }
  int lead() const { return score[0] - score[1]; }

  bool is_stalled() const { return idle_asks >= STALL_LIMIT; }
  bool is_played_out() const { return !live || is_stalled(); }
  // Without the `play_out` option, a team game ends as soon as one team cannot be caught.
  bool is_over() const { return is_played_out() || (teams && std::abs(lead()) > sets_left()); }

  void play(const Action& action) {
    if (action.type == ASK) ask(action);
    else if (action.type == CLAIM) claim(action);
    else turn = action.target;
  }

 private:
  // What everyone at the table sees after the deal, for a subclass that keeps a record of it.
  virtual void on_ask(const Action& ask, Cards given) {}  // The turn has not moved yet.
  virtual void on_claim(const Action& claim, float won) {}
  virtual void on_draw(int seat, Cards shown) {}
  virtual void on_book(int seat, int number) {}

  void ask(const Action& action) {
    int seat = action.seat, target = action.target;
    Cards wanted = wanted_by(action), given = hand[target] & wanted;
    idle_asks++;
    hand[target] &= ~given, hand[seat] |= given;
    on_ask(action, given);
    if (teams) {
      if (!given) turn = target;
      return;
    }
    bool caught = given || (pond && draw(seat, wanted));
    lay_books(seat);
    refill(target);
    refill(seat);
    give_turn(caught && extra_turn ? seat : hand_size ? seat + 1 : target);
  }

  void claim(const Action& action) {
    bool right = true, whole = true;
    int team = side(action.seat);
    for (int place = 0; place < size; place++)
      right &= hand[action.holders[place]] >> (action.subject * size + place) & 1;
    for (int seat = 0; seat < seats; seat++) {
      if (side(seat) != team && hand[seat] & group(action.subject)) whole = false;
      hand[seat] &= ~group(action.subject);
    }
    float won = right ? 1 : whole && cancelled ? 0.5 : 0;
    score[team] += won, score[1 - team] += 1 - won;
    live &= ~group(action.subject);
    idle_asks = 0;
    on_claim(action, won);
  }

  // Returns whether the card was a wanted one, which is shown to the table.
  bool draw(int seat, Cards wanted = 0) {
    Cards card = bit(deal.pond[--pond]);
    hand[seat] |= card;
    idle_asks = 0;
    on_draw(seat, card & wanted);
    return card & wanted;
  }

  void lay_books(int seat) {
    for (int number = 0; number < groups; number++)
      while (count(hand[seat] & group(number)) >= book) {
        for (int laid = 0; laid < book; laid++) {
          Cards card = bit(std::countr_zero(hand[seat] & group(number)));
          hand[seat] &= ~card, live &= ~card;
        }
        score[seat] += points[number];
        idle_asks = 0;
        on_book(seat, number);
      }
  }

  void refill(int seat) {
    while (pond && !hand[seat]) {
      for (int drawn = 0; drawn < hand_size && pond; drawn++) draw(seat);
      lay_books(seat);
    }
  }

  void give_turn(int due) {
    for (int step = 0; step < seats; step++)
      if (turn = (due + step) % seats; hand[turn]) return;
  }
};
