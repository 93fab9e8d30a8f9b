// A quick match, a line for each game. The arena has the last word.
#pragma once
#include <iostream>

#include "play.hpp"

// Each deal is played twice, the second time with everyone moved one seat on. A line has the first
// player's team's lead, the actions, whether it stalled, the longest duel and that player's longest wait.
inline void match(Rules rules, int deals, int seed, std::vector<Player> players) {
  for (int deal = 0; deal < deals; deal++) {
    generator.seed(uint64_t(seed) << 32 | deal);
    const Game dealt(rules);
    std::vector<Player> seated = players;
    for (int first : {0, 1}) {
      Game game = dealt;
      int duel = 0, wait = 0;
      while (!game.is_over()) {
        play_on(game, seated.data(), [](auto&) {});
        duel = std::max(duel, game.duel);
        wait = std::max(wait, game.moves - game.seat[first].moved_at);
      }
      std::cout << (first ? -game.lead() : game.lead()) << ' ' << game.moves << ' '
                << game.is_stalled() << ' ' << duel << ' ' << wait << std::endl;
      std::ranges::rotate(seated, seated.end() - 1);
    }
  }
}
