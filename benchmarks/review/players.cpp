// Players who go by rules of thumb, at a few microseconds a move. `simulator.py` calls them.
// A player reads its own hand and what is public; of other hands, only their sizes.
#include <cmath>
#include <random>

#include "table.hpp"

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
  Move best_claim;

  Odds(const Table& table, int me, int number, bool recalled) : best_claim{CLAIM, me, 0, number} {
    const Setup& rules = table.rules;
    Cards seen = table.hand[me];
    for (int seat = 0; recalled && seat < rules.seats; seat++) seen |= table.shown[seat];
    float unseen = std::max(1, count(table.group(number) & table.live & ~seen));
    float room[MOST_SEATS], lean[MOST_SEATS];
    for (int seat = 0; seat < rules.seats; seat++) {
      room[seat] = seat == me ? 0 : count(table.hand[seat]) - recalled * count(table.shown[seat]);
      bool keen = recalled && table.has_hidden[seat][number];
      lean[seat] = !keen ? 1 : 1 + (rules.must_hold ? 16 : 8) / (unseen * unseen) + 1;
    }
    for (int place = 0; place < rules.size; place++) {
      int card = number * rules.size + place;
      if (!(table.live & bit(card))) continue;
      float total = seen & bit(card) ? 1e-9 : table.pond + 1e-9, *row = at[place];
      for (int seat = 0; seat < rules.seats; seat++) {
        if (seen & bit(card)) row[seat] = (seat == me ? table.hand : table.shown)[seat] >> card & 1;
        else if (!recalled) row[seat] = room[seat];
        else row[seat] = std::min<float>(room[seat], table.unheard[seat][card]) * lean[seat] *
                         (table.named[seat] & bit(card) ? 0.05f : 1);
        total += row[seat];
      }
      int holder = me;
      float likeliest = 0;
      for (int seat = 0; seat < rules.seats; seat++) likeliest = std::max(likeliest, row[seat] /= total);
      for (int seat = 0; seat < rules.seats; seat++) {
        if (table.side(seat) != table.side(me)) continue;
        share += row[seat] / rules.size;
        if (row[seat] > row[holder]) holder = seat;
      }
      best_claim.holders[place] = holder;
      claim *= row[holder], run *= likeliest;
    }
  }
};

// How much a rival has been seen to want of what this side has been seen to hold.
float danger(const Table& table, int me, int rival) {
  Cards ours = 0;
  for (int seat = 0; seat < table.rules.seats; seat++)
    if (table.side(seat) == table.side(me)) ours |= table.shown[seat];
  float total = 0;
  for (int number = 0; number < table.rules.groups; number++)
    if (table.has_hidden[rival][number] || table.shown[rival] & table.group(number))
      total += count(ours & table.group(number));
  return total / table.rules.size;
}

Move choose(const Table& table, const Style& style, Chance& chance) {
  const Setup& rules = table.rules;
  int me = table.turn, rivals[MOST_SEATS], rival_count = 0, partner = -1;
  for (int seat = 0; seat < rules.seats; seat++) {
    if (!table.hand[seat] || seat == me) continue;
    if (table.side(seat) != table.side(me)) rivals[rival_count++] = seat;
    else if (partner < 0 || count(table.hand[seat]) > count(table.hand[partner])) partner = seat;
  }
  if (!table.hand[me] && rival_count) return {PASS, me, partner < 0 ? rivals[0] : partner};

  float fear[MOST_SEATS] = {};
  for (int index = 0; index < rival_count && !rules.hand_size; index++)
    fear[index] = style.caution * danger(table, me, rivals[index]);
  bool wanders = !rules.must_hold && chance.unit() < style.wander;
  Move ask{}, claim{};
  float best_worth = -1e9, best_hit = 0, best_claim = -1;
  for (int number = 0; number < rules.groups; number++) {
    Cards cards = table.group(number) & table.live, mine = cards & table.hand[me];
    if (!cards || (!mine && !rules.teams)) continue;
    bool recalled = table.idle > 25 || number == table.last_group[me] ||
                    chance.unit() < style.memory + 0.1 * (count(mine) - 1);
    Odds odds(table, me, number, recalled);
    if (odds.claim > best_claim) best_claim = odds.claim, claim = odds.best_claim;
    if (!mine && rules.must_hold) continue;
    float liking = style.greed * (odds.share + float(count(mine)) / rules.size) / 2 + odds.run +
                   style.habit * (number == table.last_group[me]) + style.whim * chance.unit() -
                   0.2 * style.caution * !table.has_asked[me][number];
    if (!mine && odds.run < 0.3) liking += wanders ? 0.8 : table.has_asked[me][number] ? -0.4 : -1;
    for (int index = 0; index < rival_count; index++) {
      int rival = rivals[index];
      auto consider = [&](int subject, float hit, bool news) {
        float worth = (hit > 0 ? hit + liking : 0.5 * news + odds.share - 3) +
                      0.3 * (hit > 0.99) - (1 - hit) * fear[index] +
                      (0.02 + 0.3 * style.whim) * chance.unit();
        if (worth > best_worth) best_worth = worth, best_hit = hit, ask = {ASK, me, rival, subject};
      };
      float miss = recalled && table.has_hidden[rival][number] ? 0 : 1;
      for (int place = 0; place < rules.size; place++) {
        int card = number * rules.size + place;
        miss *= 1 - odds.at[place][rival];
        if (!rules.by_rank && cards & ~mine & bit(card))
          consider(card, odds.at[place][rival], table.unheard[me][card] && !(table.named[me] & bit(card)));
      }
      if (rules.by_rank) consider(number, 1 - miss, false);
    }
  }
  float nerve = style.nerve - (best_hit > 0 ? 0 : 0.15) - std::max(0, table.idle - 30) / 60.0;
  if (rules.teams && (best_worth == -1e9f || best_claim >= nerve)) return claim;
  if (rules.bluff && best_hit < 0.9 && chance.unit() < style.bluff)
    if (Cards own = table.hand[me] & table.group(ask.subject / rules.size) & ~table.shown[me]) {
      for (int skip = chance() % count(own); skip; skip--) own &= own - 1;
      ask.subject = std::countr_zero(own);
    }
  return ask;
}

// The next move: a sure claim out of turn, of the set just asked in, or else the turn's own.
Move next(const Table& table, const Style* styles, const Move& last, Chance& chance) {
  if (table.rules.claim_anytime && last.type == ASK)
    for (int seat = 0, number = last.subject / table.rules.size; seat < table.rules.seats; seat++)
      if (seat != table.turn && table.hand[seat] & table.group(number))
        if (Odds odds(table, seat, number, true); odds.claim > 0.97) return odds.best_claim;
  return choose(table, styles[table.turn], chance);
}

// Plays a game from the deal, and returns the number of moves written.
extern "C" int play_game(const Setup* setup, const Style* styles, uint64_t seed, Move* moves, int most) {
  Table table(*setup);
  Chance chance{seed};
  int made = 0;
  for (Move last{PASS}; !table.over() && made < most; moves[made++] = last)
    table.play(last = next(table, styles, last, chance));
  return made;
}

// After `history`, writes the move that each seat's style would make for the player on turn.
extern "C" void suggest(const Setup* setup, const Style* styles, uint64_t seed, const Move* history,
                        int played, Move* moves) {
  Table table(*setup);
  for (int index = 0; index < played; index++) table.play(history[index]);
  Chance chance{seed};
  for (int seat = 0; seat < setup->seats; seat++) moves[seat] = choose(table, styles[seat], chance);
}

// After `history`, plays each option to the end `repeats` times, every option with the same seeds
// and ponds. Writes the mover's mean final score and mean share of the win for each.
extern "C" void play_out(const Setup* setup, const Style* styles, uint64_t seed, const Move* history,
                         int played, const Move* options, int option_count, int repeats, double* results) {
  Table start(*setup);
  for (int index = 0; index < played; index++) start.play(history[index]);
  Chance seeds{seed};
  for (int repeat = 0; repeat < repeats; repeat++) {
    std::shuffle(start.rules.pond, start.rules.pond + start.pond, seeds);
    uint64_t shared = seeds();
    for (int option = 0; option < option_count; option++) {
      Table table = start;
      Chance chance{shared};
      Move last = options[option];
      for (table.play(last); !table.over();) table.play(last = next(table, styles, last, chance));
      float *end = table.score + table.sides(), own = table.score[table.side(options[option].seat)];
      results[2 * option] += own / repeats;
      if (own == *std::max_element(table.score, end))
        results[2 * option + 1] += 1.0 / std::count(table.score, end, own) / repeats;
    }
  }
}
