// A quick match between two sets of weights. The arena has the last word.
#pragma once
#include <cstdio>

#include "players.hpp"

// Each deal is played twice, with the sides exchanged. Rivals are spared the manners.
inline void match(Rules rules, int games, bool with_strangers, Model& ours, Model& rival) {
  const int deals = (games + 1) / 2;
  double sum = 0, squares = 0, lead = 0;
  for (int deal = 0; deal < deals; deal++) {
    const Game dealt(rules);
    double score = 0;
    for (int team : {0, 1}) {
      Player players[SEATS];
      for (int seat = 0; seat < rules.seats; seat++) {
        players[seat] = {.model = seat % 2 == team ? &ours : &rival, .has_manners = seat % 2 == team};
        if (with_strangers && seat < 2) players[seat] = casual_player(2);
      }
      Game game = dealt;
      while (!game.is_over()) play_on(game, players, [](auto&...) {});
      int ahead = team ? -game.lead : game.lead;
      lead += ahead, score += ahead > 0 ? 0.5 : ahead ? 0 : 0.25;
    }
    sum += score, squares += score * score;
  }
  double mean = sum / deals, error = std::sqrt((squares / deals - mean * mean) / deals);
  std::printf("%.1f%% ± %.1f in %d games, ahead by %.2f sets\n", 100 * mean, 196 * error, 2 * deals,
              lead / (2 * deals));
}
