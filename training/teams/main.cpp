// The twin: the team games' deduction and bots once more, in C++, for speed. It is built
// and run by `python -m training`, which checks the arguments: see training/README.md.
#include "match.hpp"
#include "trace.hpp"
#include "train.hpp"

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  size_t next = 0;
  auto word = [&] { return words.at(next++); };
  auto number = [&] { return std::stoi(word()); };
  auto flag = [&] { return bool(number()); };
  auto real = [&] { return std::stof(word()); };
  std::map<std::string, Model> models;
  auto players = [&] {
    std::vector<Player> all;
    while (next < words.size()) {
      auto [model, is_new] = models.try_emplace(word());
      if (is_new) model->second.load(model->first);
      Player& player = all.emplace_back(Player{.model = &model->second, .has_manners = flag()});
      if (flag()) player.style = Style{number(), flag(), real(), real(), number(), real(), real()};
    }
    return all;
  };

  const std::string command = word();
  const int seed = number();
  const Rules rules{number(), number(), flag(), flag(), flag(), flag()};
  if (command == "train") {
    int games = number();
    generator.seed(seed);
    const std::string folder = word();
    train(rules.must_hold, games, folder, word());
  } else if (command == "match") {
    int deals = number();
    match(rules, deals, seed, players());
  } else {
    auto seated = players();
    generator.seed(seed);
    trace(rules, seated);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
