// One action, by whichever kind of player has it.
#pragma once
#include "heuristic.hpp"

// `notice(moves)` is called whenever `hard` has a choice to make.
inline void play_on(Game& game, const Player* players, auto notice) {
  static Odds odds;
  static std::vector<Move> moves;
  if (claim_out_of_turn(game, players)) return;
  const Player& player = players[game.turn];
  if (player.style) return HeuristicTurn(game, player, odds).play();
  look(game, player, odds);
  Outlook outlook(game, odds);
  if (make_obvious_move(game, player, odds, outlook)) return;
  list_moves(game, player, odds, outlook, moves);
  int chosen = choose(player, moves);
  notice(moves);
  make_move(game, odds, moves[chosen]);
}
