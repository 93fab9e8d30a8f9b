// One seeded game as lines of JSON, with all that the networks were given and all that they said.
// tests/training/test_twin.py plays it again through the site's engine and bot, and compares.
#pragma once
#include <iostream>

#include "play.hpp"

inline void write_list(const auto& values) {
  const char* comma = "";
  std::cout << '[';
  for (auto value : values) std::cout << std::exchange(comma, ",") << value;
  std::cout << ']';
}

template <class Input>
void write_features(const char* kind, std::vector<int> at, const Input& input, float score = 0) {
  static const auto names = names_of<Input>();
  auto values = std::bit_cast<std::array<float, sizeof(Input) / sizeof(float)>>(input);
  std::cout << R"({"kind":")" << kind << R"(","score":)" << score << R"(,"at":)";
  write_list(at);
  std::cout << R"(,"features":{)";
  for (size_t i = 0; i < names.size(); i++)
    std::cout << (i ? ",\"" : "\"") << names[i] << "\":" << values[i];
  std::cout << "}}\n";
}

inline void write_choice(const Game& game, const std::vector<Move>& moves) {
  for (int number = 0; number < game.groups; number++)
    for (int seat = 0; seat < game.seats && !game.set[number].claimed; seat++) {
      write_features("habits", {number, seat}, describe_habits(game, number, seat));
      for (int place = 0; place < SIZE; place++)
        if (is_telling(game.set[number].cards[place], seat))
          write_features("cards", {number, place, seat}, describe_card(game, number, place, seat));
    }
  for (const Move& move : moves)
    if (auto* ask = std::get_if<AskInput>(&move.input))
      write_features("ask", {move.number, move.place, move.target}, *ask, move.score);
    else
      write_features("claim", {move.number}, std::get<ClaimInput>(move.input), move.score);
}

inline void trace(Rules rules, std::vector<Player> players) {
  Game game(rules);
  for (Player& player : players) player.temperature = 1;
  std::vector<int> holders;
  for (int number = 0; number < game.groups; number++)
    for (const Card& card : game.set[number].cards) holders.push_back(card.holder);
  std::cout << R"({"kind":"deal","first":)" << game.turn << R"(,"holders":)";
  write_list(holders);
  std::cout << "}\n";
  while (!game.is_over()) {
    play_on(game, players.data(), [&](const auto& moves) { write_choice(game, moves); });
    auto [type, seat, target, subject, named] = game.latest;
    std::cout << R"({"kind":"action","action":)";
    write_list(std::array{type, seat, target, subject});
    std::cout << R"(,"named":)";
    write_list(named);
    std::cout << R"(,"turn":)" << game.turn << R"(,"lead":)" << game.lead() << "}\n";
  }
}
