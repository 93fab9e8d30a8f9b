// The course of training: which games are played, in what company, and how fast weights move.
#pragma once
#include <deque>
#include <iostream>
#include <memory>

#include "learner.hpp"

constexpr int BATCH = 48, WARM_UP = 1600, CHECKPOINT = 10240;

inline Rules any_rules(bool must_hold) {
  float kind = uniform();
  if (kind > 0.9f)
    return {4 + 2 * below(3), 8, must_hold, !below(2), !below(2), !below(2)};
  if (!must_hold) return {6, 8, false, true, false, false};  // Russian Fish
  if (kind > 0.5f) return {6, 9, true, false, false, true};  // Canadian Fish
  return {kind > 0.46f ? 8 : 6, 8, true, false, true, false};  // Literature
}

// Team 0 learns. Its opponents, and often its partners, are strangers or its own earlier selves.
inline std::array<Player, SEATS> any_company(Rules rules, Model& model, std::deque<Model>& earlier) {
  const int seats = rules.seats, must_hold = rules.must_hold;
  Player learner{.model = &model, .temperature = 1, .learns = true}, rival = learner;
  if (sometimes(0.15f))
    rival = any_stranger();
  else if (sometimes(0.45f))
    rival = {.model = &earlier[below(2) * below(earlier.size())], .has_manners = !below(3)};
  bool mixed_rivals = !rival.model && sometimes(0.25f), strange_partners = sometimes(0.1f);
  std::array<Player, SEATS> players;
  for (int seat = 0; seat < seats; seat++) {
    bool is_stranger = seat % 2 ? mixed_rivals : seat && strange_partners && sometimes(0.75f);
    players[seat] = is_stranger ? any_stranger() : seat % 2 ? rival : learner;
  }
  // The commonest table on the site has a person on each side.
  if (sometimes(must_hold ? 0.8f : 0.45f))
    for (int seat : {2, 1 + 2 * below(3)})
      players[seat] = below(5) ? casual_player(earlier.back()) : any_stranger();
  return players;
}

// `rival` is played more often than any checkpoint.
inline void train(bool must_hold, int games, const std::filesystem::path& folder,
                  const std::filesystem::path& rival) {
  auto learner = std::make_unique<Learner>();
  Model& model = learner->model;
  bool is_new = !std::filesystem::exists(folder / "ask.txt");
  model.load(folder);
  std::filesystem::create_directories(folder);
  std::deque<Model> earlier(1);
  earlier[0].load(rival);
  earlier.push_back(model);

  for (int played = 1; played <= games; played++) {
    bool warming_up = played <= WARM_UP;
    float to_go = 1 - float(played) / games;
    learner->imitating = is_new && warming_up;
    learner->exploration = 0.0002f + 0.003f * to_go;
    Rules rules = any_rules(must_hold);
    learner->learn_from(Game(rules), any_company(rules, model, earlier).data());

    if (played % (warming_up ? 4 : BATCH) == 0) {
      // Old weights wait until the critic, which always starts afresh, knows something.
      float rate = warming_up ? 0.015f * is_new : 0.00005f + 0.003f * to_go;
      model.ask.step(rate), model.claim.step(rate), model.cards.step(rate);
      // Free to ask anywhere, these bots often ask in sets that they lack. Habits that went on
      // learning from them would take a person's ask for a sign of holding nothing.
      if (must_hold || is_new) model.habits.step(rate);
      learner->critic.step(warming_up ? 0.005f : 0.0002f + rate / 2);
    }
    if (played % CHECKPOINT == 0 || played == games) {
      model.each([&](auto& network, auto name) { network.save(folder / name); });
      earlier.push_back(model);
      std::cout << played << " games" << std::endl;
    }
  }
}
