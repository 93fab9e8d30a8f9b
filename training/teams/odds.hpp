// The chances as the player on turn sees them, as in games/deduction/teams/odds.py.
#pragma once
#include "spreads.hpp"

using ByCount = std::array<float, SIZE + 1>;

struct BestClaim {
  Holders holders;
  float chance;
};

class Odds {
 public:
  BySeat chances[SETS][SIZE];
  ByCount unseen[SETS][SEATS], unseen_theirs[SETS];  // the chance of 0, 1, 2... unseen cards
  int unseen_count[SETS];
  BestClaim claims[SETS];

  // `lean(number, seat)` weighs the counts, and `lean_card(number, place, seat)` the cards. Only
  // sets with a bit in `followed` are remembered.
  void count(const Game& game, unsigned followed, auto lean, auto lean_card) {
    place_seen_cards(game, followed);
    int rows = 0;
    for (int number = 0; number < game.groups; number++) {
      if (!unseen_count[number]) continue;
      ByCount leanings[SEATS];
      bool follows = followed >> number & 1;
      for (int column = 0; column < columns; column++) {
        int seat = seat_of[column];
        leanings[column] = lean(number, seat);
        if (follows && game.set[number].seats[seat].holds_one) leanings[column][0] = 0;
        for (int i = 0; i < unseen_count[number]; i++) {
          const Card& card = game.set[number].cards[places[number][i]];
          bool lacks = (card.missed_at | (game.bluff ? 0 : card.asked_for)) >> seat & 1;
          weights[number][i][column] =
              !follows ? 1 : lacks ? 0 : lean_card(number, places[number][i], seat);
        }
      }
      list_candidates(number, leanings, candidates[rows++]);
    }
    HandSizes({candidates, size_t(rows)}, room, columns).fit();
    rows = 0;
    for (int number = 0; number < game.groups; number++) {
      if (unseen_count[number]) share_out(number, candidates[rows++]);
      if (!game.set[number].claimed) find_best_claim(game, number);
    }
  }

 private:
  static constexpr int MOST_SPREADS = 1716;

  void place_seen_cards(const Game& game, unsigned followed) {
    int spare[SEATS]{};
    team = game.turn % 2;
    for (int number = 0; number < SETS; number++) {
      int& count = unseen_count[number] = 0;
      for (int place = 0; place < SIZE; place++) {
        const Card& card = game.set[number].cards[place];
        chances[number][place] = BySeat{};
        if (game.set[number].claimed) continue;
        if (card.holder == game.turn || (card.shown && followed >> number & 1))
          chances[number][place][card.holder] = 1;
        else
          places[number][count++] = place, spare[card.holder]++;
      }
      std::ranges::fill(unseen[number], ByCount{1});
      unseen_theirs[number] = {1};
    }
    columns = 0, room = BySeat{};
    for (int seat = 0; seat < game.seats; seat++)
      if (spare[seat]) room[columns] = spare[seat], seat_of[columns++] = seat;
    spreads = &Spreads::over(columns);
  }

  void list_candidates(int number, const ByCount* leanings, Candidates& list) {
    const int size = unseen_count[number], *first = spreads->first_of_size;
    float* reach = ways[number];
    std::fill_n(reach, first[size + 1], 0), reach[0] = 1;
    for (int i = 0; i < size; i++)
      for (int at = first[i]; at < first[i + 1]; at++)
        if (float count = reach[at])
          for (int column = 0; column < columns; column++)
            reach[spreads->all[at].with_one_more[column]] += count * weights[number][i][column];
    list.clear();
    for (int at = first[size]; at < first[size + 1]; at++) {
      float weight = reach[at];
      for (int column = 0; column < columns; column++)
        weight *= leanings[column][spreads->all[at].counts[column]];
      if (weight > 0) list.push_back({&spreads->all[at], weight});
    }
  }

  void share_out(int number, const Candidates& list) {
    const int size = unseen_count[number], *first = spreads->first_of_size;
    float* value = worth[number];
    std::fill_n(value, first[size + 1], 0);
    unseen_theirs[number] = {};
    for (int column = 0; column < columns; column++) unseen[number][seat_of[column]] = {};
    for (auto [spread, chance] : list) {
      int at = spread - spreads->all.data(), theirs = 0;
      value[at] = std::max(chance, 1e-12f) / ways[number][at];
      for (int column = 0; column < columns; column++) {
        unseen[number][seat_of[column]][spread->counts[column]] += chance;
        theirs += (seat_of[column] % 2 != team) * spread->counts[column];
      }
      unseen_theirs[number][theirs] += chance;
    }
    for (int i = size - 1; i >= 0; i--) {
      float sums[SEATS]{};
      for (int at = first[i]; at < first[i + 1]; at++) {
        float count = ways[number][at], sum = 0;
        for (int column = 0; count && column < columns; column++) {
          float part = value[spreads->all[at].with_one_more[column]] * weights[number][i][column];
          sum += part, sums[column] += part * count;
        }
        value[at] = sum;
      }
      for (int column = 0; column < columns; column++)
        chances[number][places[number][i]][seat_of[column]] = sums[column];
    }
  }

  void find_best_claim(const Game& game, int number) {
    Holders named;
    bool hopeful = unseen_theirs[number][0] > 0.01f;
    for (int place = 0; place < SIZE; place++) {
      named[place] = game.turn;
      for (int seat = 0; seat < game.seats; seat++)
        if (chances[number][place][seat] > 0.999999f)
          seat % 2 == team ? void(named[place] = seat) : void(hopeful = false);
    }
    claims[number] = {named, 0};
    if (hopeful) try_placings(number, named, 0, 0, 1);
  }

  void try_placings(int number, Holders& named, int i, int at, float weight) {
    if (i == unseen_count[number]) {
      float chance = i ? weight * worth[number][at] : 1;
      if (chance > claims[number].chance) claims[number] = {named, chance};
      return;
    }
    for (int column = 0; column < columns; column++) {
      if (seat_of[column] % 2 != team || !weights[number][i][column]) continue;
      named[places[number][i]] = seat_of[column];
      int next = spreads->all[at].with_one_more[column];
      try_placings(number, named, i + 1, next, weight * weights[number][i][column]);
    }
  }

  // A column is a seat that has unseen cards.
  int team, columns, seat_of[SEATS], places[SETS][SIZE];
  BySeat room;
  const Spreads* spreads;
  float weights[SETS][SIZE][SEATS], ways[SETS][MOST_SPREADS], worth[SETS][MOST_SPREADS];
  Candidates candidates[SETS];
};
