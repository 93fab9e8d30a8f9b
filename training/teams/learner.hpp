// Learning from one game: the habits by maximum likelihood, the moves by policy gradient.
#pragma once
#include "critic.hpp"

class Learner {
 public:
  Model model;
  Critic critic;
  float exploration = 0;  // the reward for keeping several moves in mind
  bool imitating = false;  // new weights first copy a rule of thumb, to have games worth judging

  // Every set is played for, even once the game is decided.
  void learn_from(Game game, const Player* players) {
    steps.clear(), truths.clear(), options.clear();
    while (!game.is_played_out())
      if (!claim_out_of_turn(game, players)) take_turn(game, players);
    float outcomes[SETS];
    std::ranges::transform(game.set, outcomes, &Set::result);
    for (auto step = steps.rbegin(); step != steps.rend(); step++) judge(*step, outcomes);
  }

 private:
  static constexpr float LOOK_AHEAD = 0.88f;  // how far outcomes count, against the critic's view
  static constexpr float TUG_COST = 0.009f;   // in sets, for taking a shown card: games must end
  static constexpr float RARE = 0.004f;       // moves less likely than this are only sampled

  struct Step {
    float sign;  // of the mover's team
    size_t first_truth, end_truth, first_option, end_option, chosen;
  };

  void take_turn(Game& game, const Player* players) {
    const Player& player = players[game.turn];
    Step& step = steps.emplace_back(Step{game.turn % 2 ? -1.f : 1.f, truths.size(), 0, 0, 0, 0});
    std::optional<HeuristicTurn> casual;
    player.style ? void(casual.emplace(game, player, odds)) : look(game, player, odds);
    for (int number = 0; number < game.groups; number++)
      if (!game.set[number].claimed)
        truths.emplace_back(number, describe_truth(game, players, odds, number));
    step.end_truth = truths.size();

    if (casual) return casual->play();
    if (player.learns && sometimes(0.25f)) correct_habits(game);
    Outlook outlook(game, odds);
    if (make_obvious_move(game, player, odds, outlook)) return;
    if (!player.model) return ask_by_rule_of_thumb(game, player, odds, outlook);
    list_moves(game, player, odds, outlook, moves);
    size_t chosen = choose(player, moves);
    if (imitating) chosen = example(game);
    if (player.learns) remember(step, chosen);
    make_move(game, odds, moves[chosen]);
  }

  void correct_habits(const Game& game) {
    for (int number = 0; number < game.groups; number++)
      for (int seat = 0; seat < game.seats; seat++) {
        if (seat == game.turn || !odds.unseen_count[number]) continue;
        for (int place = 0; place < SIZE; place++) {
          const Card& card = game.set[number].cards[place];
          if (!is_telling(card, seat) || card.holder == game.turn) continue;
          float score = model.cards(describe_card(game, number, place, seat))[0];
          float surprise = (card.holder == seat) - odds.chances[number][place][seat];
          model.cards.pull({surprise - 0.001f * score});
        }
        int truth = game.set[number].held_by(seat) - game.set[number].seats[seat].shown;
        const ByCount& believed = odds.unseen[number][seat];
        if (believed[truth] > 0.9999f) continue;
        ByCount way = model.habits(describe_habits(game, number, seat));
        for (float& score : way) score *= -0.0005f;
        int most = game.set[number].most_without_a_bluff(seat);
        for (int n = 0; n <= SIZE; n++) way[std::min(n, most)] += (n == truth) - believed[n];
        model.habits.pull(way);
      }
  }

  size_t example(const Game& game) {
    for (Move& move : moves) {
      move.score = -std::log(-std::log(uniform()));
      if (auto* ask = std::get_if<AskInput>(&move.input)) {
        move.score += 3.5f * ask->hit + 1.6f * ask->team_lead + 1.5f * ask->held;
        move.score -= game.must_hold ? 0 : 5 * ask->card_is_shown;
      } else {
        move.score += 14 * std::get<ClaimInput>(move.input).right - 5.6f;
      }
    }
    return std::ranges::max_element(moves, {}, &Move::score) - moves.begin();
  }

  void remember(Step& step, size_t chosen) {
    step.first_option = options.size();
    for (size_t index = 0; index < moves.size(); index++) {
      if (index == chosen) step.chosen = options.size();
      if (index != chosen && !sometimes(moves[index].chance / RARE)) continue;
      options.push_back(moves[index]);
      if (index != chosen) raise(options.back().chance, RARE);
    }
    step.end_option = options.size();
  }

  // `outcomes` is, set by set, what followed the step; it becomes what followed the one before.
  void judge(const Step& step, float* outcomes) {
    float advantage = 0;
    for (size_t index = step.first_truth; index < step.end_truth; index++) {
      auto& [number, truth] = truths[index];
      float expected = critic(truth)[0], surprise = step.sign * outcomes[number] - expected;
      advantage += surprise;
      if (sometimes(0.4f)) critic.pull({surprise});
      outcomes[number] += (1 - LOOK_AHEAD) * (step.sign * expected - outcomes[number]);
    }
    if (step.end_option > step.first_option + 1) reinforce(step, imitating ? 1 : advantage);
  }

  void reinforce(const Step& step, float advantage) {
    std::span considered(&options[step.first_option], step.end_option - step.first_option);
    const Move& chosen = options[step.chosen];
    if (auto* ask = std::get_if<AskInput>(&chosen.input))
      advantage -= TUG_COST * ask->card_is_shown * ask->is_sure;
    float entropy = 0;
    for (const Move& move : considered) entropy -= move.chance * std::log(move.chance);
    for (const Move& move : considered) {
      float way = advantage * ((&move == &chosen) - move.chance);
      way -= exploration * move.chance * (std::log(move.chance) + entropy);
      if (std::abs(way) < 3e-4f) continue;
      score(model, move);
      if (std::holds_alternative<AskInput>(move.input))
        model.ask.pull({way});
      else
        model.claim.pull({way});
    }
  }

  Odds odds;
  std::vector<Move> moves, options;
  std::vector<Step> steps;
  std::vector<std::pair<int, CriticInput>> truths;
};
