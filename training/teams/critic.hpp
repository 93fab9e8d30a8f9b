// The critic sees every card and predicts who will win each set. It is used only to tell a good
// move from a lucky one while training, and is never saved.
#pragma once
#include "heuristic.hpp"

struct CriticInput {
  struct Hand {
    float hidden, shown, exposed, asked, finish, known, latest, cards;
  };
  Hand ours[SEATS / 2], theirs[SEATS / 2];  // the player on turn, then the fullest hands first
  float exposed, all_ours, all_theirs, holds_any, hidden, finish, belief, belief_root;
  float sets_left, hand_size, cancelled, claim_anytime, our_models, their_models;
};
using Critic = Network<CriticInput, 64, 1, 32>;

inline CriticInput describe_truth(const Game& game, const Player* players, const Odds& odds,
                                  int number) {
  const Set& set = game.set[number];
  CriticInput f{};
  auto hand = [&](int seat) -> CriticInput::Hand& {
    return (seat % 2 == game.turn % 2 ? f.ours : f.theirs)[(seat / 2 + 4 - game.turn / 2) % 4];
  };
  int ours = 0;
  f.finish = f.belief = 1;
  for (int place = 0; place < SIZE; place++)
    f.belief *= odds.chances[number][place][set.cards[place].holder];
  f.belief_root = std::sqrt(f.belief);
  for (const Card& card : set.cards) {
    ours += card.holder % 2 == game.turn % 2;
    (card.shown ? hand(card.holder).shown : hand(card.holder).hidden) += 1 / 3.f;
    if (card.shown) continue;
    float exposed = 1.f / game.suspects(card);
    hand(card.holder).exposed += exposed, f.exposed += exposed / 3;
    if (card.holder != game.turn) f.finish /= game.suspects(card, game.turn);
  }
  for (int seat = 0; seat < game.seats; seat++) {
    if (set.seats[seat].priority) hand(seat).asked = set.held_by(seat) ? 1 : -0.3f;
    hand(seat).finish = game.seat[seat].cards && (set.held_by(seat) || !game.must_hold);
    for (const Card& card : set.cards)
      if (!card.shown && card.holder != seat) hand(seat).finish /= game.suspects(card, seat);
    hand(seat).known = set.seats[seat].holds_one, hand(seat).cards = game.seat[seat].cards / 8.f;
    hand(seat).latest = game.seat[seat].latest_set == number;
    if (players[seat].model && !players[seat].style)
      (seat % 2 == game.turn % 2 ? f.our_models : f.their_models) += 2.f / game.seats;
  }
  auto fullness = [](const CriticInput::Hand& hand) { return 1.1f * hand.hidden + hand.shown; };
  std::ranges::sort(f.ours + 1, std::end(f.ours), std::greater(), fullness);
  std::ranges::sort(f.theirs, std::greater(), fullness);
  f.all_ours = ours == SIZE, f.all_theirs = ours == 0;
  f.holds_any = set.held_by(game.turn) > 0, f.hidden = set.hidden / 6.f;
  f.sets_left = game.sets_left() / 8.f, f.hand_size = game.seat[game.turn].cards / 8.f;
  f.cancelled = game.cancelled, f.claim_anytime = game.claim_anytime;
  return f;
}
