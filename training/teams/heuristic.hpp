// `easy`, `medium` and `stranger`, as in games/bots/teams/heuristic.py.
#pragma once
#include "players.hpp"

constexpr int FRESH_ASKS = 3, TUG_OF_WAR = 8;

// The game as one seat remembers it: every ask in the sets that it follows, and the last few.
struct Memory {
  Game game;
  unsigned followed = 0;
  bool seems_to_hold[SETS][SEATS]{};

  Memory(const Game& real, int seat, const Style& style) : game(real) {
    follow(seat, style.sets_followed);
    for (Set& set : game.set) {
      for (Card& card : set.cards) card.shown = card.missed_at = card.asked_for = 0;
      for (SeatInSet& here : set.seats) here.holds_one = false;
    }
    for (auto& row : shown_at) std::ranges::fill(row, -1);
    for (int left = game.asks.size(); const Asked& ask : game.asks)
      if (left-- <= FRESH_ASKS || follows(ask.number)) hear(ask);
  }

  bool follows(int number) const { return followed >> number & 1; }

 private:
  void follow(int seat, int count) {
    int interest[SETS]{}, numbers[SETS], news = -1;
    unsigned lost[SETS]{};
    for (const Asked& ask : game.asks) {
      if (ask.hit && ask.target == seat && game.set[ask.number].cards[ask.place].holder != seat)
        lost[ask.number] |= 1 << ask.place;
      if (ask.seat != seat && ask.seat % 2 == seat % 2) news = ask.number;
    }
    for (int number = 0; number < SETS; number++) {
      const Set& set = game.set[number];
      int stir = game.must_hold ? 0 : 3 * std::popcount(lost[number]) + SIZE - set.hidden;
      interest[numbers[number] = number] = set.claimed ? -1 : 4 * set.held_by(seat) + stir;
    }
    std::ranges::stable_sort(numbers, std::greater(), [&](int number) { return interest[number]; });
    for (int rank = 0; rank < SETS; rank++)
      if ((rank < count || numbers[rank] == news) && !game.set[numbers[rank]].claimed)
        followed |= 1 << numbers[rank];
  }

  void hear(const Asked& ask) {
    auto [seat, number, place, target, hit] = ask;
    Set& set = game.set[number];
    Card& card = set.cards[place];
    set.seats[seat].holds_one |= game.must_hold && !std::ranges::count(shown_at[number], seat);
    if (!card.shown) {
      card.asked_for |= 1 << seat, card.missed_at |= !hit << target;
      seems_to_hold[number][seat] |= !has_given[number][seat];
      set.seats[target].holds_one &= !hit;
    }
    if (!hit) return;
    card.shown = true, shown_at[number][place] = seat;
    has_given[number][target] = true, seems_to_hold[number][target] = false;
  }

  int shown_at[SETS][SIZE];
  bool has_given[SETS][SEATS]{};
};

// Claims out of turn are made only by plain elimination, from what the seat remembers.
inline bool claim_out_of_turn(Game& game, const Player* players) {
  if (!game.claim_anytime) return false;
  for (int number = 0; number < game.groups; number++) {
    const Set& set = game.set[number];
    int team = set.cards[0].holder % 2;
    auto is_ours = [&](const Card& card) { return card.holder % 2 == team; };
    if (set.claimed || !std::ranges::all_of(set.cards, is_ours)) continue;
    for (int seat = team; seat < game.seats; seat += 2) {
      auto is_known = [&](Card card) {
        if (game.bluff) card.asked_for = 0;
        return card.shown || card.holder == seat || game.suspects(card, seat) == 1;
      };
      if (seat == game.turn || !game.seat[seat].cards) continue;
      auto& style = players[seat].style;
      const Set recalled = style ? Memory(game, seat, *style).game.set[number] : set;
      if (!std::ranges::all_of(recalled.cards, is_known)) continue;
      Holders holders;
      std::ranges::transform(set.cards, holders.begin(), &Card::holder);
      game.claim(seat, number, holders);
      return true;
    }
  }
  return false;
}

class HeuristicTurn {
 public:
  HeuristicTurn(Game& game, const Player& player, Odds& odds)
      : game(game), style(*player.style), seat(game.turn), memory(game, seat, style), odds(odds) {
    auto is_learnt = [&](int number) {
      return style.is_attentive && !game.must_hold && memory.follows(number);
    };
    auto is_read = [&](int other) { return style.is_attentive || other % 2 == seat % 2; };
    auto lean = [&](int number, int other) {
      if (is_learnt(number)) return learnt_counts(*player.model, game, number, other);
      bool holds = is_read(other) && memory.seems_to_hold[number][other];
      return ByCount{holds ? 0.3f : 1, 1, 1, 1, 1, 1, 1};
    };
    auto lean_card = [&](int number, int place, int other) {
      if (is_learnt(number)) return learnt_card(*player.model, game, number, place, other);
      return is_read(other) && heard(number, place).asked_for >> other & 1 ? 0.05f : 1;
    };
    odds.count(memory.game, ~0u, lean, lean_card);
  }

  void play() { pass() || claim() || (style.is_attentive && take_back()) || ask(); }

 private:
  const Card& heard(int number, int place) const { return memory.game.set[number].cards[place]; }
  bool may_ask_in(int number) const {
    return !game.set[number].claimed && (!game.must_hold || game.set[number].held_by(seat));
  }

  bool pass() {
    if (game.seat[seat].cards || !game.team_cards(1 - seat % 2)) return false;
    bool has_partners = game.team_cards(seat % 2);
    int best = -1, top = -99;
    for (int other = has_partners ? seat % 2 : 1 - seat % 2; other < game.seats; other += 2)
      if (int worth = game.seat[other].cards * (has_partners ? 1 : -1); worth && worth > top)
        top = worth, best = other;
    return game.pass(best), true;
  }

  bool claim() {
    int best = -1, guess = -1;
    for (int number = 0; number < game.groups; number++) {
      if (game.set[number].claimed) continue;
      float chance = odds.claims[number].chance;
      if (best < 0 || chance > odds.claims[best].chance) best = number;
      auto is_secret = [&](const Card& card) { return card.holder == seat && !card.shown; };
      if (guess < 0 && chance >= style.nerve - (game.must_hold ? 0 : style.haste) &&
          std::ranges::any_of(memory.game.set[number].cards, is_secret))
        guess = number;
    }
    float chance = odds.claims[best].chance, overdue = (game.idle_asks - style.patience) / 60.f;
    if (chance < 0.9999f && game.team_cards(1 - seat % 2)) {
      if (guess >= 0) best = guess;
      else if (chance < std::max(1 - overdue, 0.02f)) return false;
    }
    return game.claim(seat, best, odds.claims[best].holders), true;
  }

  bool take_back() {
    auto is_own_hit = [&](const Asked& ask) { return ask.seat == seat && ask.hit; };
    auto ask = std::find_if_not(game.asks.rbegin(), game.asks.rend(), is_own_hit);
    for (int age = 0, waited = true; ask != game.asks.rend(); ask++, age++) {
      waited &= ask->seat != seat || ask->hit;
      bool is_fresh = age < FRESH_ASKS || (waited && ask->target == seat);
      int holder = heard(ask->number, ask->place).holder;
      if (ask->hit && is_fresh && memory.follows(ask->number) && may_ask_in(ask->number) &&
          holder % 2 != seat % 2)
        return game.ask(ask->number, ask->place, holder), true;
    }
    return false;
  }

  // A bluff, if it means to; else a polite ask that may hit, any that may, and lastly news.
  bool ask() {
    bool is_bluffing = game.bluff && sometimes(style.bluffs);
    unsigned in_line = game.must_hold ? ~0u : next_in_line(game);
    struct Best {
      float worth = -1e9;
      int number, place, target;
    } bluff, polite, hopeful, news;
    bool can_be_polite = false;
    for (int number = 0; number < game.groups; number++) {
      if (!may_ask_in(number)) continue;
      float surest[SIZE]{}, appeal[SIZE], sweep = 1, ours = 0;
      int held = game.set[number].held_by(seat);
      for (int place = 0; place < SIZE; place++) {
        for (int other = 0; other < game.seats; other++) {
          raise(surest[place], odds.chances[number][place][other]);
          ours += (other % 2 == seat % 2) * odds.chances[number][place][other];
        }
        sweep *= surest[place];
      }
      for (int place = 0; place < SIZE; place++) {
        appeal[place] = (ours + 0.3f * held) / SIZE + 0.7f * memory.follows(number);
        appeal[place] += style.whim * uniform();
        if (style.is_attentive && !game.must_hold)
          appeal[place] += 2 * std::sqrt(sweep) + 3 * sweep / surest[place];
      }
      auto is_move = [&](const Asked& ask) { return ask.hit && ask.number == number; };
      int moves = std::count_if(game.asks.end() - game.idle_asks, game.asks.end(), is_move);
      bool is_futile = (moves > TUG_OF_WAR || !game.must_hold) && sweep <= 0.9f;
      each_ask(memory.game, number, [&](const Card& card, int place, int target) {
        auto offer = [&](Best& best, float worth) {
          if ((worth += 1e-4f * uniform()) > best.worth) best = {worth, number, place, target};
        };
        if (card.holder == seat) return offer(bluff, memory.follows(number));
        auto is_told = [&](const Asked& ask) {
          return ask.seat == seat && ask.number == number && ask.place == place;
        };
        float hit = odds.chances[number][place][target];
        if (hit <= 0) return offer(news, held && !card.shown && std::ranges::none_of(game.asks, is_told));
        float worth = hit + appeal[place] - 2 * (card.shown && is_futile);
        offer(hopeful, worth), can_be_polite |= in_line >> target & 1;
        if (in_line >> target & 1 || hit > SURE || sweep >= GOOD_SWEEP) offer(polite, worth);
      });
    }
    Best best = is_bluffing ? bluff : can_be_polite ? polite : hopeful.worth > -1e9 ? hopeful : news;
    return game.ask(best.number, best.place, best.target), true;
  }

  Game& game;
  const Style& style;
  const int seat;
  const Memory memory;
  Odds& odds;
};
