// Players who go by rules of thumb, at a few microseconds a move. `simulator.py` calls them.
// A player reads its own hand and what is public; of other hands, only their sizes.
#include <cmath>
#include <random>

#include "game.hpp"

struct Style {
  float memory;   // the chance of recalling what was said about a group, at each move
  float whim;     // how far a fancy can outweigh the odds
  float greed;    // its liking for groups that its side has much of
  float habit;    // its liking for the group that it last asked in
  float caution;  // its fear of handing over the turn, and of naming a new group
  float nerve;    // the chance at which it claims
  float bluff;    // the share of guesses that name a card of its own, where allowed
  float wander;   // the share of guesses in a set that it has none of, where allowed
};

struct Chance {
  uint64_t state;
  using result_type = uint32_t;
  static constexpr uint32_t min() { return 0; }
  static constexpr uint32_t max() { return UINT32_MAX; }
  uint32_t operator()() {  // SplitMix64
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    return (z ^ z >> 27) * 0x94d049bb133111eb >> 32;
  }
  float unit() { return ((*this)() >> 8) / float(1 << 24); }
};

// One player's odds for one group.
struct Odds {
  float at[6][MOST_SEATS] = {};
  float share = 0, claim = 1, run = 1;  // `run`: of placing every card, by asking or naming
  Action best_claim;

  Odds(const Game& game, int me, int number, bool recalled) : best_claim{CLAIM, me, 0, number} {
    Cards seen = game.hand[me];
    for (int seat = 0; recalled && seat < game.seats; seat++) seen |= game.shown[seat];
    float unseen = std::max(1, count(game.group(number) & game.live & ~seen));
    float room[MOST_SEATS], lean[MOST_SEATS];
    for (int seat = 0; seat < game.seats; seat++) {
      room[seat] = seat == me ? 0 : count(game.hand[seat]) - recalled * count(game.shown[seat]);
      bool keen = recalled && game.has_hidden[seat][number];
      lean[seat] = !keen ? 1 : 1 + (game.must_hold ? 16 : 8) / (unseen * unseen) + 1;
    }
    for (int place = 0; place < game.size; place++) {
      int card = number * game.size + place;
      if (!(game.live & bit(card))) continue;
      float total = seen & bit(card) ? 1e-9 : game.pond + 1e-9, *row = at[place];
      for (int seat = 0; seat < game.seats; seat++) {
        if (seen & bit(card)) row[seat] = (seat == me ? game.hand : game.shown)[seat] >> card & 1;
        else if (!recalled) row[seat] = room[seat];
        else row[seat] = std::min<float>(room[seat], game.unheard[seat][card]) * lean[seat] *
                         (game.named[seat] & bit(card) ? 0.05f : 1);
        total += row[seat];
      }
      int holder = me;
      float likeliest = 0;
      for (int seat = 0; seat < game.seats; seat++) likeliest = std::max(likeliest, row[seat] /= total);
      for (int seat = 0; seat < game.seats; seat++) {
        if (game.side(seat) != game.side(me)) continue;
        share += row[seat] / game.size;
        if (row[seat] > row[holder]) holder = seat;
      }
      best_claim.holders[place] = holder;
      claim *= row[holder], run *= likeliest;
    }
  }
};

// How much a rival has been seen to want of what this side has been seen to hold.
float danger(const Game& game, int me, int rival) {
  Cards ours = 0;
  for (int seat = 0; seat < game.seats; seat++)
    if (game.side(seat) == game.side(me)) ours |= game.shown[seat];
  float total = 0;
  for (int number = 0; number < game.groups; number++)
    if (game.has_hidden[rival][number] || game.shown[rival] & game.group(number))
      total += count(ours & game.group(number));
  return total / game.size;
}

Action choose(const Game& game, const Style& style, Chance& chance) {
  int me = game.turn, rivals[MOST_SEATS], rival_count = 0, partner = -1;
  for (int seat = 0; seat < game.seats; seat++) {
    if (!game.hand[seat] || seat == me) continue;
    if (game.side(seat) != game.side(me)) rivals[rival_count++] = seat;
    else if (partner < 0 || count(game.hand[seat]) > count(game.hand[partner])) partner = seat;
  }
  if (!game.hand[me] && rival_count) return {PASS, me, partner < 0 ? rivals[0] : partner};

  float fear[MOST_SEATS] = {};
  for (int index = 0; index < rival_count && !game.hand_size; index++)
    fear[index] = style.caution * danger(game, me, rivals[index]);
  bool wanders = !game.must_hold && chance.unit() < style.wander;
  Action ask{}, claim{};
  float best_worth = -1e9, best_hit = 0, best_claim = -1;
  for (int number = 0; number < game.groups; number++) {
    Cards cards = game.group(number) & game.live, mine = cards & game.hand[me];
    if (!cards || (!mine && !game.teams)) continue;
    bool recalled = game.idle_asks > 25 || number == game.last_group[me] ||
                    chance.unit() < style.memory + 0.1 * (count(mine) - 1);
    Odds odds(game, me, number, recalled);
    if (odds.claim > best_claim) best_claim = odds.claim, claim = odds.best_claim;
    if (!mine && game.must_hold) continue;
    float liking = style.greed * (odds.share + float(count(mine)) / game.size) / 2 + odds.run +
                   style.habit * (number == game.last_group[me]) + style.whim * chance.unit() -
                   0.2 * style.caution * !game.has_asked[me][number];
    if (!mine && odds.run < 0.3) liking += wanders ? 0.8 : game.has_asked[me][number] ? -0.4 : -1;
    for (int index = 0; index < rival_count; index++) {
      int rival = rivals[index];
      auto consider = [&](int subject, float hit, bool news) {
        float worth = (hit > 0 ? hit + liking : 0.5 * news + odds.share - 3) +
                      0.3 * (hit > 0.99) - (1 - hit) * fear[index] +
                      (0.02 + 0.3 * style.whim) * chance.unit();
        if (worth > best_worth) best_worth = worth, best_hit = hit, ask = {ASK, me, rival, subject};
      };
      float miss = recalled && game.has_hidden[rival][number] ? 0 : 1;
      for (int place = 0; place < game.size; place++) {
        int card = number * game.size + place;
        miss *= 1 - odds.at[place][rival];
        if (!game.by_rank && cards & ~mine & bit(card))
          consider(card, odds.at[place][rival], game.unheard[me][card] && !(game.named[me] & bit(card)));
      }
      if (game.by_rank) consider(number, 1 - miss, false);
    }
  }
  float nerve = style.nerve - (best_hit > 0 ? 0 : 0.15) - std::max(0, game.idle_asks - 30) / 60.0;
  if (game.teams && (best_worth == -1e9f || best_claim >= nerve)) return claim;
  if (game.bluff && best_hit < 0.9 && chance.unit() < style.bluff)
    if (Cards own = game.hand[me] & game.group(ask.subject / game.size) & ~game.shown[me]) {
      for (int skip = chance() % count(own); skip; skip--) own &= own - 1;
      ask.subject = std::countr_zero(own);
    }
  return ask;
}

// The next move: a sure claim out of turn, of the set just asked in, or else the turn's own.
Action next(const Game& game, const Style* styles, const Action& last, Chance& chance) {
  if (game.claim_anytime && last.type == ASK)
    for (int seat = 0, number = last.subject / game.size; seat < game.seats; seat++)
      if (seat != game.turn && game.hand[seat] & game.group(number))
        if (Odds odds(game, seat, number, true); odds.claim > 0.97) return odds.best_claim;
  return choose(game, styles[game.turn], chance);
}

// Plays a game from the deal, and returns the number of moves written.
extern "C" int play_game(const Rules& rules, const Deal& deal, const Style* styles, uint64_t seed,
                         Action* moves, int most) {
  Game game(rules, deal);
  Chance chance{seed};
  int made = 0;
  for (Action last{PASS}; !game.is_played_out() && made < most; moves[made++] = last)
    game.play(last = next(game, styles, last, chance));
  return made;
}

// After `history`, writes the move that each seat's style would make for the player on turn.
extern "C" void suggest(const Rules& rules, const Deal& deal, const Style* styles, uint64_t seed,
                        const Action* history, int played, Action* moves) {
  Game game(rules, deal, history, played);
  Chance chance{seed};
  for (int seat = 0; seat < rules.seats; seat++) moves[seat] = choose(game, styles[seat], chance);
}

// After `history`, plays each option to the end `repeats` times, every option with the same seeds
// and ponds. Writes the mover's mean final score and mean share of the win for each.
extern "C" void play_out(const Rules& rules, const Deal& deal, const Style* styles, uint64_t seed,
                         const Action* history, int played, const Action* options, int option_count,
                         int repeats, double* results) {
  Game start(rules, deal, history, played);
  Chance seeds{seed};
  for (int repeat = 0; repeat < repeats; repeat++) {
    std::shuffle(start.deal.pond, start.deal.pond + start.pond, seeds);
    uint64_t shared = seeds();
    for (int option = 0; option < option_count; option++) {
      Game game = start;
      Chance chance{shared};
      Action last = options[option];
      for (game.play(last); !game.is_played_out();) game.play(last = next(game, styles, last, chance));
      float *end = game.score + game.sides(), own = game.score[game.side(options[option].seat)];
      results[2 * option] += own / repeats;
      if (own == *std::max_element(game.score, end))
        results[2 * option + 1] += 1.0 / std::count(game.score, end, own) / repeats;
    }
  }
}
