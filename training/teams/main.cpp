// The team games' rules and the `hard` bot's features once more, in C++, for speed. It is built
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
  auto model = [&] {
    auto loaded = std::make_unique<Model>();
    loaded->load(word());
    return loaded;
  };

  const std::string command = word();
  const int seed = number();
  const Rules rules{number(), number(), flag(), flag(), flag(), flag()};
  if (command == "train") {
    int games = number();
    generator.seed(seed);
    train(rules.must_hold, games, word());
  } else if (command == "match") {
    int games = number(), with_strangers = number();
    auto ours = model(), rival = model();
    generator.seed(seed);
    match(rules, games, with_strangers, *ours, *rival);
  } else {
    auto ours = model();
    generator.seed(seed);
    trace(rules, *ours);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
