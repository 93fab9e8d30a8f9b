// The rules of all six games on bit masks, with what everyone at the table has heard.
// Cards are numbered as in the engine's decks. Team games go on until no set remains.
#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>

using Cards = uint64_t;
constexpr int MOST_SEATS = 8, MOST_GROUPS = 13, MOST_CARDS = 54, STALL_LIMIT = 300;

inline Cards bit(int card) { return Cards{1} << card; }
inline int count(Cards cards) { return std::popcount(cards); }

struct Setup {
  int seats, groups, size, teams, by_rank, book, extra_turn, must_hold, bluff, cancels;
  int claim_anytime, hand_size, first;
  int points[MOST_GROUPS];
  int dealt_to[MOST_CARDS];  // a seat, or -1 for the pond
  int pond[MOST_CARDS];      // the last card is drawn first
};

enum { ASK, CLAIM, PASS };
struct Move {
  int type, seat, target;
  int subject;  // a card; a group for a claim, or where players ask for ranks
  int holders[6];
};

struct Table {
  Setup rules;
  Cards hand[MOST_SEATS] = {}, live = 0;
  int pond = 0, turn, idle = 0;
  float score[MOST_SEATS] = {};  // by side; a cancelled set is shared, which leaves the lead as it is

  Cards shown[MOST_SEATS] = {}, named[MOST_SEATS] = {};
  uint8_t unheard[MOST_SEATS][MOST_CARDS];        // how many of a seat's cards could be this one
  bool has_hidden[MOST_SEATS][MOST_GROUPS] = {};  // it asked in the group, holding no shown card
  bool has_asked[MOST_SEATS][MOST_GROUPS] = {};
  int last_group[MOST_SEATS];

  explicit Table(const Setup& setup) : rules(setup), turn(setup.first) {
    std::fill_n(&unheard[0][0], MOST_SEATS * MOST_CARDS, 100);
    std::fill_n(last_group, MOST_SEATS, -1);
    for (int card = 0; card < rules.groups * rules.size; card++) {
      live |= bit(card);
      if (rules.dealt_to[card] < 0) pond++;
      else hand[rules.dealt_to[card]] |= bit(card);
    }
    if (rules.teams) return;
    for (int step = 0; step < rules.seats; step++) {
      lay_books((turn + step) % rules.seats);
      refill((turn + step) % rules.seats);
    }
    give_turn(turn);
  }

  Cards group(int number) const { return (bit(rules.size) - 1) << number * rules.size; }
  int side(int seat) const { return rules.teams ? seat % 2 : seat; }
  int sides() const { return rules.teams ? 2 : rules.seats; }
  bool over() const { return !live || idle >= STALL_LIMIT; }

  void play(const Move& move) {
    if (move.type == ASK) ask(move);
    else if (move.type == CLAIM) claim(move);
    else turn = move.target;
  }

 private:
  void ask(const Move& move) {
    int seat = move.seat, target = move.target;
    int number = rules.by_rank ? move.subject : move.subject / rules.size;
    Cards wanted = rules.by_rank ? group(number) : bit(move.subject), given = hand[target] & wanted;
    idle++;
    if (!(shown[seat] & group(number)) && (rules.must_hold || !(shown[target] & wanted)))
      has_hidden[seat][number] = true;
    has_asked[seat][number] = true;
    last_group[seat] = number;
    if (given & ~shown[target] || rules.by_rank) has_hidden[target][number] = false;
    for (Cards rest = wanted; rest; rest &= rest - 1) unheard[target][std::countr_zero(rest)] = 0;
    if (!rules.by_rank && rules.bluff) named[seat] |= wanted;
    else if (!rules.by_rank) unheard[seat][move.subject] = 0;
    hand[target] &= ~given, shown[target] &= ~given;
    hand[seat] |= given, shown[seat] |= given;
    if (rules.teams) {
      if (!given) turn = target;
      return;
    }
    bool caught = given;
    if (!given && pond) {
      Cards drawn = draw(seat) & wanted;
      shown[seat] |= drawn;
      caught = drawn;
    }
    lay_books(seat);
    refill(target);
    refill(seat);
    give_turn(caught && rules.extra_turn ? seat : rules.hand_size ? seat + 1 : target);
  }

  void claim(const Move& move) {
    bool right = true, whole = true;
    int team = side(move.seat);
    for (int place = 0; place < rules.size; place++)
      right &= hand[move.holders[place]] >> (move.subject * rules.size + place) & 1;
    for (int seat = 0; seat < rules.seats; seat++) {
      if (side(seat) != team && hand[seat] & group(move.subject)) whole = false;
      hand[seat] &= ~group(move.subject), shown[seat] &= ~group(move.subject);
    }
    float ours = right ? 1 : whole && rules.cancels ? 0.5 : 0;
    score[team] += ours, score[1 - team] += 1 - ours;
    live &= ~group(move.subject);
    idle = 0;
  }

  Cards draw(int seat) {
    Cards card = bit(rules.pond[--pond]);
    hand[seat] |= card;
    for (auto& cards : unheard[seat]) cards++;
    idle = 0;
    return card;
  }

  void lay_books(int seat) {
    for (int number = 0; number < rules.groups; number++)
      while (count(hand[seat] & group(number)) >= rules.book) {
        for (int laid = 0; laid < rules.book; laid++) {
          Cards card = bit(std::countr_zero(hand[seat] & group(number)));
          hand[seat] &= ~card, shown[seat] &= ~card, live &= ~card;
        }
        has_hidden[seat][number] = has_asked[seat][number] = false;
        score[seat] += rules.points[number];
        idle = 0;
      }
  }

  void refill(int seat) {
    while (pond && !hand[seat]) {
      for (int drawn = 0; drawn < rules.hand_size && pond; drawn++) draw(seat);
      lay_books(seat);
    }
  }

  void give_turn(int due) {
    for (int step = 0; step < rules.seats; step++)
      if (turn = (due + step) % rules.seats; hand[turn]) return;
  }
};
