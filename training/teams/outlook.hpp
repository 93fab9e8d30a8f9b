// What each seat could do with the turn, as in games/bots/teams/hard/outlook.py.
#pragma once
#include "odds.hpp"

constexpr float SURE = 0.999f;

struct Outlook {
  struct CardOutlook {
    float theirs, best_target, best_partner, promise;
  } cards[SETS][SIZE]{};
  BySeat expected[SETS]{}, finish[SETS]{}, loot[SETS]{}, all_finish{}, all_loot{};
  BySeat may_ask[SETS]{}, all_stake{};
  float ours[SETS]{}, owned[SETS]{}, sure_cards[SETS]{}, best_guess[SETS]{}, sweep[SETS]{};
  float at_stake[SETS]{};
  int held[SETS]{};
  bool askable[SETS]{}, can_hit = false;

  Outlook(const Game& game, const Odds& odds) {
    for (int number = 0; number < game.groups; number++) {
      if (game.set[number].claimed) continue;
      weigh_threats(game, odds, number);
      weigh_own_prospects(game, odds, number);
      all_finish += finish[number], all_loot += loot[number];
      all_stake += may_ask[number] * at_stake[number];
    }
  }

 private:
  void weigh_threats(const Game& game, const Odds& odds, int number) {
    const Set& set = game.set[number];
    float ease = 0, to_find[SIZE + 1]{1};
    for (const Card& card : set.cards)
      if (!card.shown) ease += 1.f / std::max(game.suspects(card) - 1, 1) / set.hidden;
    for (int n = 0; n < SIZE; n++) to_find[n + 1] = to_find[n] * ease;
    int shown[2] = {set.shown_by_team(0), set.shown_by_team(1)};
    for (int seat = 0; seat < game.seats; seat++) {
      if (!game.seat[seat].cards) continue;
      float mean = 0, able = 0, finds = 0;
      int most = std::min(odds.unseen_count[number], set.hidden);
      for (int n = game.must_hold && !set.seats[seat].shown; n <= most; n++) {
        float chance = odds.unseen[number][seat][n];
        mean += n * chance, able += chance, finds += chance * to_find[set.hidden - n];
      }
      expected[number][seat] = mean, finish[number][seat] = finds;
      may_ask[number][seat] = able, loot[number][seat] = able * shown[1 - seat % 2];
    }
    owned[number] = shown[1 - game.turn % 2] ? 0 : odds.unseen_theirs[number][0];
  }

  void weigh_own_prospects(const Game& game, const Odds& odds, int number) {
    held[number] = game.set[number].held_by(game.turn);
    sweep[number] = askable[number] = held[number] || !game.must_hold;
    for (int place = 0; place < SIZE; place++) {
      CardOutlook& card = cards[number][place];
      for (int seat = game.turn % 2; seat < game.seats; seat += 2) {
        float partner = odds.chances[number][place][seat];
        float target = odds.chances[number][place][seat ^ 1];
        ours[number] += partner, card.best_partner = std::max(card.best_partner, partner);
        card.theirs += target, card.best_target = std::max(card.best_target, target);
      }
      const Card& real = game.set[number].cards[place];
      float ease = real.shown ? 1 : 1.f / std::max(game.suspects(real) - 1, 1);
      at_stake[number] += (1 - card.theirs) * ease * ease;
      card.promise = game.promise(real, game.turn);
      if (!askable[number]) continue;
      can_hit |= card.best_target > 0;
      sweep[number] *= std::max(card.best_target, card.best_partner);
      if (card.best_target > SURE)
        sure_cards[number]++;
      else
        best_guess[number] = std::max(best_guess[number], card.best_target);
    }
  }
};
