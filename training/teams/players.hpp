// The players: `hard`, as in games/bots/teams/hard/choice.py, and the company that it trains in.
#pragma once
#include <optional>
#include <variant>

#include "features.hpp"

struct Model {
  Network<HabitFeatures, 64, SIZE + 1, 32> habits;
  Network<CardFeatures, 32> cards;
  Network<AskInput, 64, 1, 32, (sizeof(TableFeatures) + sizeof(SetFeatures)) / sizeof(float)> ask;
  Network<ClaimInput, 16> claim;

  template <class Visit>
  void each(Visit visit) {
    visit(habits, "habits.txt"), visit(cards, "cards.txt");
    visit(ask, "ask.txt"), visit(claim, "claim.txt");
  }

  // A network with no file is left untrained, which is to have no opinion.
  void load(const std::filesystem::path& folder) {
    each([&](auto& network, auto name) {
      if (std::filesystem::exists(folder / name)) network.load(folder / name);
    });
  }
};

// That of games/bots/teams/heuristic.py, which hands over the numbers.
struct Style {
  int sets_followed;
  bool is_attentive;
  float whim, nerve;
  int patience;
  float bluffs, haste;
};

// With no model, a player scores asks by these rules of thumb. The defaults are `likeliest`.
struct Player {
  Model* model = nullptr;
  std::optional<Style> style;  // with one, it plays as in heuristic.hpp
  float temperature = 0;  // 0 always plays the model's best move
  bool learns = false, has_manners = true;

  float team_share = 0, own_share = 0, caution = 0, whim = 0, wildness = 0, nerve = 1;
  int sets_followed = SETS, tugs_borne = 99, patience = 100;
  bool reads_habits = false, keeps_to_own_sets = false;
};

// Plain, greedy, cautious, narrow, bluffing or random: the model must suit no one style.
inline Player any_stranger() {
  Player player;
  float kind = uniform();
  player.keeps_to_own_sets = sometimes(kind < 0.2f ? 0.33f : 0.67f);
  if (kind < 0.2f) return player;
  player.patience = 30;
  player.team_share = 1.5f * uniform();
  player.own_share = below(2) * uniform();
  player.caution = below(2) * 0.08f * uniform();
  player.whim = below(2) * 0.2f * uniform();
  player.nerve = 1 - below(2) * 0.35f * uniform();
  player.reads_habits = below(2);
  if (below(2)) player.tugs_borne = 4 + below(10);
  if (kind > 0.8f) player.wildness = below(4) ? 0.3f * uniform() : 1;
  if (kind > 0.9f) player.sets_followed = 2 + below(3);
  return player;
}

// Much as people play: a few sets followed, and now and then an ask for a card of their own.
inline Player casual_player(Model& model) {
  Style style{.sets_followed = 2 + below(2) * below(4), .is_attentive = !below(4),
              .whim = 0.1f + below(2) * 0.4f * uniform(), .nerve = 0.95f - 0.2f * uniform(),
              .patience = 30, .bluffs = 0.08f * uniform(), .haste = 0.2f};
  return {.model = &model, .style = style};
}

struct Move {
  int number, place, target;  // a claim has only the number
  std::variant<AskInput, ClaimInput> input;
  float score, chance;
};

inline unsigned followed_sets(const Game& game, int count) {
  if (count >= game.groups || !game.team_cards(1 - game.turn % 2)) return ~0u;
  int numbers[SETS];
  std::iota(numbers, numbers + SETS, 0);
  std::ranges::stable_sort(numbers, std::greater(), [&](int number) {
    return game.set[number].claimed ? -1 : game.set[number].held_by(game.turn);
  });
  unsigned followed = 0;
  for (int i = 0; i < count; i++) followed |= 1 << numbers[i];
  return followed;
}

inline ByCount learnt_counts(Model& model, const Game& game, int number, int seat) {
  ByCount scores = model.habits(describe_habits(game, number, seat)), weights;
  int most = game.set[number].most_without_a_bluff(seat);
  float top = *std::max_element(scores.begin(), scores.begin() + most + 1);
  for (int n = 0; n <= SIZE; n++)
    weights[n] = n > most ? weights[most] : std::exp(std::max(scores[n] - top, -6.f));
  return weights;
}

inline float chance_of_a_bluff(const Seat& seat) { return std::min(0.03f + 0.4f * seat.bluffs, 1.f); }

inline float learnt_card(Model& model, const Game& game, int number, int place, int seat) {
  const Card& card = game.set[number].cards[place];
  if (card.asked_for >> seat & 1) return chance_of_a_bluff(game.seat[seat]);
  if (!is_telling(card, seat)) return 1;
  return std::exp(std::clamp(model.cards(describe_card(game, number, place, seat))[0], -3.f, 3.f));
}

inline void look(const Game& game, const Player& player, Odds& odds) {
  unsigned followed = followed_sets(game, player.sets_followed);
  auto lean = [&](int number, int seat) {
    if (player.model) return learnt_counts(*player.model, game, number, seat);
    ByCount weights{1, 1, 1, 1, 1, 1, 1};
    const SeatInSet& here = game.set[number].seats[seat];
    if (player.reads_habits && here.blind_guesses && followed >> number & 1)
      for (int n = 0; n <= SIZE; n++) weights[n] = 0.15f + n + here.given;
    return weights;
  };
  auto lean_card = [&](int number, int place, int seat) {
    if (player.model) return learnt_card(*player.model, game, number, place, seat);
    bool has_asked = game.set[number].cards[place].asked_for >> seat & 1;
    return has_asked && player.reads_habits ? chance_of_a_bluff(game.seat[seat]) : 1;
  };
  odds.count(game, followed, lean, lean_card);
}

// Passes, and claims that are sure, forced or overdue.
inline bool make_obvious_move(Game& game, const Player& player, const Odds& odds,
                              const Outlook& outlook) {
  int team = game.turn % 2, best = -1;
  bool has_targets = game.team_cards(1 - team), has_partners = game.team_cards(team);
  if (!game.seat[game.turn].cards && has_targets) {
    float top = -1e9;
    for (int seat = has_partners ? team : 1 - team; seat < game.seats; seat += 2) {
      float threat = outlook.all_finish[seat] + 0.1f * outlook.all_loot[seat];
      threat = player.model ? threat + 0.01f * game.seat[seat].cards : uniform();
      if (!has_partners) threat = -threat;
      if (game.seat[seat].cards && threat > top) top = threat, best = seat;
    }
    game.pass(best);
    return true;
  }
  for (int number = 0; number < game.groups; number++)
    if (!game.set[number].claimed)
      if (best < 0 || odds.claims[number].chance > odds.claims[best].chance) best = number;
  float overdue = (game.idle_asks - (player.model ? 50 : player.patience)) / 60.f;
  float enough = std::max(0.02f, std::min({player.nerve, 0.9999f, 1 - overdue}));
  if (has_targets && odds.claims[best].chance < enough) return false;
  game.claim(game.turn, best, odds.claims[best].holders);
  return true;
}

template <class Visit>
void each_ask(const Game& game, int number, Visit visit) {
  for (int place = 0; place < SIZE; place++)
    for (int target = 1 - game.turn % 2; target < game.seats; target += 2)
      if (game.seat[target].cards) visit(game.set[number].cards[place], place, target);
}

inline void ask_by_rule_of_thumb(Game& game, const Player& player, const Odds& odds,
                                 const Outlook& outlook) {
  bool is_wild = sometimes(player.wildness);
  unsigned followed = followed_sets(game, player.sets_followed);
  float top = -1e9;
  std::array<int, 3> best{};
  for (int number = 0; number < game.groups; number++) {
    if (!outlook.askable[number]) continue;
    float appeal = player.team_share * outlook.ours[number];
    appeal += player.own_share * outlook.held[number];
    float shyness = player.keeps_to_own_sets && !outlook.held[number] ? 1.5f : 0;
    appeal = appeal / SIZE - (followed >> number & 1 ? 0 : 0.7f);
    each_ask(game, number, [&](const Card& card, int place, int target) {
      if (card.holder == game.turn && !(is_wild && game.bluff)) return;
      float hit = odds.chances[number][place][target];
      float score = hit + appeal - player.caution * (1 - hit) * outlook.all_loot[target];
      if (card.shown && game.set[number].tugs > player.tugs_borne) score -= 0.9f;
      score += (player.whim + 1e-4f) * uniform();
      score = (is_wild ? uniform() : hit > 0 ? score : 0.1f * uniform() - 2) - shyness;
      if (score > top) top = score, best = {number, place, target};
    });
  }
  game.ask(best[0], best[1], best[2]);
}

constexpr int LONG_DUEL = 5, LONG_WAIT = 22;
constexpr float GOOD_SWEEP = 0.45f;

// The seats that manners let the turn go to, as in games/bots/teams/manners.py.
inline unsigned next_in_line(const Game& game) {
  unsigned seats = 0;
  int longest = -1;
  for (int seat = 1 - game.turn % 2; seat < game.seats; seat += 2) {
    if (!game.seat[seat].cards) continue;
    if (longest < 0 || game.seat[seat].moved_at < game.seat[longest].moved_at) longest = seat;
    if (game.duel < LONG_DUEL || game.duellists != (1u << seat | 1u << game.turn)) seats |= 1 << seat;
  }
  return game.moves - game.seat[longest].moved_at >= LONG_WAIT ? 1 << longest : seats;
}

inline void mind_manners(const Game& game, std::vector<Move>& moves) {
  unsigned in_line = next_in_line(game);
  auto is_polite = [&](const Move& move) {
    return std::holds_alternative<AskInput>(move.input) && in_line >> move.target & 1;
  };
  if (std::ranges::none_of(moves, is_polite)) return;
  std::erase_if(moves, [&](const Move& move) {
    auto* ask = std::get_if<AskInput>(&move.input);
    return ask && !is_polite(move) && !ask->is_sure && ask->sweep < GOOD_SWEEP;
  });
}

inline void list_moves(const Game& game, const Player& player, const Odds& odds,
                       const Outlook& outlook, std::vector<Move>& moves) {
  TableFeatures table = describe_table(game, outlook);
  moves.clear();
  bool has_ask = false;
  for (bool any_will_do : {false, true}) {
    if (has_ask) break;
    for (int number = 0; number < game.groups; number++) {
      if (game.set[number].claimed) continue;
      SetFeatures set = describe_set(game, odds, outlook, number);
      float right = odds.claims[number].chance, nearly_sure = right > 0.95f;
      if (!any_will_do && right >= 0.5f && (set.has_secret || nearly_sure))
        moves.push_back({number, 0, 0, ClaimInput{table, set, {right, nearly_sure}}, 0, 0});
      if (!outlook.askable[number]) continue;
      bool worth_telling = set.held && (set.team_owns > 0.5f || !outlook.can_hit);
      each_ask(game, number, [&](const Card& card, int place, int target) {
        bool is_news = worth_telling && !card.shown && !(card.asked_for >> game.turn & 1);
        float least = card.asked_for >> target & 1 ? 0.3f : 0;
        bool is_sensible = odds.chances[number][place][target] > least || is_news;
        if (card.holder == game.turn || !(is_sensible || any_will_do)) return;
        AskFeatures ask = describe_ask(game, odds, outlook, number, place, target);
        moves.push_back({number, place, target, AskInput{table, set, ask}, 0, 0});
        has_ask = true;
      });
    }
  }
  if (player.has_manners && !game.must_hold) mind_manners(game, moves);
}

inline float score(Model& model, const Move& move) {
  if (auto* ask = std::get_if<AskInput>(&move.input)) return model.ask(*ask)[0];
  return model.claim(std::get<ClaimInput>(move.input))[0];
}

// Gives each move its chance of being played, and draws one.
inline int choose(const Player& player, std::vector<Move>& moves) {
  for (Move& move : moves) move.score = score(*player.model, move);
  int best = std::ranges::max_element(moves, {}, &Move::score) - moves.begin();
  if (!player.temperature) return best;
  float sum = 0, draw = uniform();
  for (Move& move : moves) {
    float behind = (moves[best].score - move.score) / player.temperature;
    sum += move.chance = std::exp(-std::min(behind, 30.f));
  }
  for (Move& move : moves) move.chance /= sum;
  for (size_t index = 0; index < moves.size(); index++)
    if ((draw -= moves[index].chance) <= 0) return index;
  return best;
}

inline void make_move(Game& game, const Odds& odds, const Move& move) {
  if (std::holds_alternative<AskInput>(move.input))
    game.ask(move.number, move.place, move.target);
  else
    game.claim(game.turn, move.number, odds.claims[move.number].holders);
}
