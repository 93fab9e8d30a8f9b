// Trains the networks of the `hard` team bot. The site never needs this: see docs/bots.md.
//
//   g++ -std=c++20 -O3 -march=native -ffast-math -fopenmp-simd -o train train.cpp
//   ./train must-hold|ask-freely GAMES SEED FOLDER
//
// It carries on from the weights in FOLDER, if there are any, and writes them back as it goes.
#include <deque>
#include <iostream>
#include <memory>

#include "learner.hpp"

namespace {

constexpr int BATCH = 32, WARM_UP = 1600, CHECKPOINT = 5120;

Rules any_rules(bool must_hold) {
  float kind = uniform();
  if (kind > 0.9f)
    return {sometimes(0.2f) ? 8 : 6, 8, must_hold, !below(2), !below(2), !below(2)};
  if (!must_hold) return {6, 8, false, true, false, false};  // Russian Fish
  if (kind > 0.68f) return {6, 9, true, false, false, true};  // Canadian Fish
  return {kind > 0.62f ? 8 : 6, 8, true, false, true, false};  // Literature
}

// Team 0 learns. Its opponents, and often its partners, are strangers or its own earlier selves.
std::array<Player, SEATS> any_company(int seats, Model& model, std::deque<Model>& earlier) {
  Player learner{.model = &model, .temperature = 1, .learns = true}, rival = learner;
  if (sometimes(0.5f))
    rival = any_stranger();
  else if (sometimes(0.4f))
    rival = {.model = &earlier[below(earlier.size())], .temperature = 0.3f};
  bool mixed_rivals = !rival.model && sometimes(0.25f), strange_partners = sometimes(0.3f);
  std::array<Player, SEATS> players;
  for (int seat = 0; seat < seats; seat++) {
    bool is_stranger = seat % 2 ? mixed_rivals : seat && strange_partners && sometimes(0.75f);
    players[seat] = is_stranger ? any_stranger() : seat % 2 ? rival : learner;
  }
  return players;
}

void train(bool must_hold, int games, const std::filesystem::path& folder) {
  auto learner = std::make_unique<Learner>();
  Model& model = learner->model;
  bool is_new = !std::filesystem::exists(folder / "ask.txt");
  if (!is_new) model.each([&](auto& network, auto name) { network.load(folder / name); });
  std::filesystem::create_directories(folder);
  std::deque<Model> earlier{model};

  for (int played = 1; played <= games; played++) {
    bool warming_up = played <= WARM_UP;
    float to_go = 1 - float(played) / games;
    learner->imitating = is_new && warming_up;
    learner->exploration = 0.002f + 0.008f * to_go;
    Rules rules = any_rules(must_hold);
    learner->learn_from(Game(rules), any_company(rules.seats, model, earlier).data());

    if (played % (warming_up ? 4 : BATCH) == 0) {
      // Old weights wait until the critic, which always starts afresh, knows something.
      float rate = warming_up ? 0.005f * is_new : 0.0001f + 0.0019f * to_go;
      model.each([&](auto& network, auto) { network.step(rate); });
      learner->critic.step(warming_up ? 0.005f : 0.0015f);
    }
    if (played % CHECKPOINT == 0 || played == games) {
      model.each([&](auto& network, auto name) { network.save(folder / name); });
      earlier.push_back(model);
      std::cout << played << " games" << std::endl;
    }
  }
}

}  // namespace

int main(int count, char** arguments) try {
  std::string kind = count == 5 ? arguments[1] : "";
  if (kind != "must-hold" && kind != "ask-freely")
    throw std::runtime_error("Usage: train must-hold|ask-freely GAMES SEED FOLDER");
  generator.seed(std::stoul(arguments[3]));
  train(kind == "must-hold", std::stoi(arguments[2]), arguments[4]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
