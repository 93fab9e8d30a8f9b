// The networks' inputs. They must mean what they do in games/bots/teams/hard/{habits,features}.py.
#pragma once
#include "network.hpp"
#include "outlook.hpp"

FEATURES(HabitFeatures, opened, priority, has_guessed_blind, blind_guesses, guesses, takes,
         cards_asked_for, skipped, passed_up, given, shown, is_latest_set, set_hidden, turns,
         sets_asked, hand_hidden, guessed_with_none, guessed_with_some, guessed_strength, declined,
         idle_asks, all_takes, may_bluff, finds, sure_misses, left_on_hit, left_on_miss,
         turns_since_ask, sets_since_ask, turns_since_change, has_let_it_lie, partners_asking,
         opponents_asking, partners_shown, opponents_shown, open_cards, best_promise, hand_size,
         sets_left);
FEATURES(CardFeatures, partner_asked, opponent_asked, partner_asked_last, times_asked,
         partners_open, opponents_open, promise, passed_over, guesses_since, has_guessed_since,
         turns_since, has_had_a_turn, has_asked, guesses, shown, set_hidden, hand_hidden, declined,
         passed_over_held, passed_over_lacked, opponents_shown);
FEATURES(TableFeatures, hand_size, sets_left, idle_asks, can_hit, best_partner_threat,
         least_opponent_threat, misplaced_is_cancelled, claim_anytime, eight_seats);
FEATURES(SetFeatures, held, held_secretly, has_secret, secrets_exposed, has_asked, cards_asked_for,
         unseen, team_lead, team_owns, sweep, sweep_root, best_guess, sure_cards, tugs,
         partners_shown, partners_asking, partners_holding, partners_most, partners_finish,
         opponents_shown, opponents_asking, opponents_holding, opponents_most, opponents_finish,
         opponents_hide_none, opponents_hide_one, sure_cards_elsewhere, best_guess_elsewhere,
         sweep_elsewhere, is_latest_set, partners_latest, opponents_latest, placing, secrets_found,
         untold, at_stake);
FEATURES(AskFeatures, hit, is_sure, cannot_hit, below_best_target, card_is_shown, card_is_theirs,
         card_at_partner, card_exposed, card_asked_before, target_finish, target_shown,
         target_expected, target_last_card, target_has_asked, target_hand_size, target_hand_hidden,
         risk_loot, risk_loot_elsewhere, risk_finish_elsewhere, risk_stake, card_partner_asked,
         card_opponent_asked, passes_over_own, passes_over_others, owned_if_hit, sweep_if_hit,
         theirs_if_miss, partner_if_miss);
FEATURES(ClaimFeatures, right, nearly_sure);
using AskInput = Joined<TableFeatures, SetFeatures, AskFeatures>;
using ClaimInput = Joined<TableFeatures, SetFeatures, ClaimFeatures>;

inline float capped(float count, float most) { return std::min(count, most) / most; }
inline void raise(float& most, float value) { most = std::max(most, value); }

inline HabitFeatures describe_habits(const Game& game, int number, int seat) {
  const SeatInSet& here = game.set[number].seats[seat];
  const Seat& ever = game.seat[seat];
  HabitFeatures f{};
  f.opened = here.opened;
  f.priority = here.priority;
  f.has_guessed_blind = capped(here.blind_guesses, 1);
  f.blind_guesses = capped(here.blind_guesses, 3);
  f.guesses = capped(here.guesses, 4);
  f.takes = capped(here.takes, 4);
  f.cards_asked_for = capped(here.cards_asked_for, 3);
  f.skipped = capped(here.skipped, 3);
  f.passed_up = capped(here.passed_up, 2);
  f.given = capped(here.given, 3);
  f.shown = capped(here.shown, 4);
  f.is_latest_set = ever.latest_set == number;
  f.set_hidden = game.set[number].hidden / 6.f;
  f.turns = capped(ever.turns, 6);
  f.sets_asked = capped(ever.sets_asked, 6);
  f.hand_hidden = ever.hidden / 8.f;
  f.guessed_with_none = capped(ever.guessed_with_none, 2);
  f.guessed_with_some = capped(ever.guessed_with_some, 3);
  f.guessed_strength = capped(std::max(ever.guessed_strength, -3.f), 3);
  f.declined = capped(ever.declined, 4);
  f.idle_asks = capped(ever.idle_asks, 3);
  f.all_takes = capped(ever.takes, 8);
  f.may_bluff = game.bluff;
  f.finds = capped(here.finds, 3);
  f.sure_misses = capped(here.sure_misses, 2);
  f.left_on_hit = capped(here.left_on_hit, 2);
  f.left_on_miss = capped(here.left_on_miss, 2);
  f.turns_since_ask = capped(ever.turns - here.turns_at_ask, 5);
  f.sets_since_ask = capped(ever.sets_asked - here.sets_at_ask, 3);
  f.turns_since_change = capped(ever.turns - here.turns_at_change, 4);
  f.has_let_it_lie = ever.turns > here.turns_at_change;
  const Set& set = game.set[number];
  for (int other = 0; other < game.seats; other++) {
    if (other == seat) continue;
    bool partner = other % 2 == seat % 2;
    (partner ? f.partners_asking : f.opponents_asking) += (set.seats[other].priority > 0) / 2.f;
    (partner ? f.partners_shown : f.opponents_shown) += set.seats[other].shown / 3.f;
  }
  f.open_cards = set.most_without_a_bluff(seat) / 6.f;
  for (const Card& card : set.cards) raise(f.best_promise, game.promise(card, seat));
  f.hand_size = ever.cards / 8.f;
  f.sets_left = game.sets_left() / 8.f;
  return f;
}

// Only a hidden card that others have asked for says more of a seat than the rest of its set.
inline bool is_telling(const Card& card, int seat) {
  return !card.shown && card.times_asked && !((card.missed_at | card.asked_for) >> seat & 1);
}

inline CardFeatures describe_card(const Game& game, int number, int place, int seat) {
  const Set& set = game.set[number];
  const Card& card = set.cards[place];
  const SeatInSet& here = set.seats[seat];
  const Seat& ever = game.seat[seat];
  unsigned team = game.team_of(seat), open = game.open_seats(card, seat);
  CardFeatures f;
  f.partner_asked = bool(card.asked_for & team);
  f.opponent_asked = bool(card.asked_for & ~team);
  f.partner_asked_last = card.last_asker % 2 == seat % 2;
  f.times_asked = capped(card.times_asked, 4);
  f.partners_open = std::popcount(open & team) / 2.f;
  f.opponents_open = std::popcount(open & ~team) / 2.f;
  f.promise = game.promise(card, seat);
  f.passed_over = capped(card.passed_over[seat], 0.5f);
  f.guesses_since = capped(here.guesses - card.guesses_then[seat], 3);
  f.has_guessed_since = here.guesses > card.guesses_then[seat];
  f.turns_since = capped(ever.turns - card.turns_then[seat], 4);
  f.has_had_a_turn = ever.turns > card.turns_then[seat];
  f.has_asked = here.priority > 0;
  f.guesses = capped(here.guesses, 4);
  f.shown = capped(here.shown, 4);
  f.set_hidden = set.hidden / 6.f;
  f.hand_hidden = ever.hidden / 8.f;
  f.declined = capped(ever.declined, 4);
  f.passed_over_held = capped(ever.passed_over_held, 1);
  f.passed_over_lacked = capped(ever.passed_over_lacked, 1);
  f.opponents_shown = set.shown_by_team(1 - seat % 2) / 3.f;
  return f;
}

inline TableFeatures describe_table(const Game& game, const Outlook& outlook) {
  TableFeatures f{};
  f.hand_size = game.seat[game.turn].cards / 8.f;
  f.sets_left = game.sets_left() / 8.f;
  f.idle_asks = capped(game.idle_asks, 50);
  f.can_hit = outlook.can_hit;
  f.least_opponent_threat = SETS;
  for (int seat = 0; seat < game.seats; seat++) {
    if (seat == game.turn || !game.seat[seat].cards) continue;
    if (seat % 2 == game.turn % 2)
      raise(f.best_partner_threat, outlook.all_finish[seat]);
    else
      f.least_opponent_threat = std::min(f.least_opponent_threat, outlook.all_finish[seat]);
  }
  f.misplaced_is_cancelled = game.cancelled;
  f.claim_anytime = game.claim_anytime;
  f.eight_seats = game.seats == 8;
  return f;
}

inline SetFeatures describe_set(const Game& game, const Odds& odds, const Outlook& outlook,
                                int number) {
  const Set& set = game.set[number];
  const SeatInSet& mine = set.seats[game.turn];
  SetFeatures f{};
  f.held = outlook.held[number] / 3.f;
  f.held_secretly = (outlook.held[number] - mine.shown) / 3.f;
  f.has_secret = outlook.held[number] > mine.shown;
  f.secrets_found = f.placing = 1;
  for (int place = 0; place < SIZE; place++) {
    const Card& card = set.cards[place];
    f.placing *= outlook.cards[number][place].best_partner;
    if (card.shown) continue;
    if (card.holder == game.turn) {
      f.secrets_exposed += 1.f / game.suspects(card);
      f.secrets_found /= std::max(game.suspects(card) - 1, 1);
    } else {
      f.untold += !(card.asked_for >> game.turn & 1) / 3.f;
    }
  }
  f.is_latest_set = game.seat[game.turn].latest_set == number;
  f.at_stake = outlook.at_stake[number] / 3;
  f.has_asked = mine.priority > 0;
  f.cards_asked_for = capped(mine.cards_asked_for, 3);
  f.unseen = odds.unseen_count[number] / 3.f;
  f.team_lead = (outlook.ours[number] - 3) / 2;
  f.team_owns = outlook.owned[number];
  f.sweep = outlook.sweep[number];
  f.sweep_root = std::sqrt(f.sweep);
  f.best_guess = outlook.best_guess[number];
  f.sure_cards = outlook.sure_cards[number] / 3;
  f.tugs = capped(set.tugs, 12);
  for (int seat = 0; seat < game.seats; seat++) {
    if (seat == game.turn) continue;
    bool partner = seat % 2 == game.turn % 2;
    float holds_any = set.seats[seat].shown ? 1 : 1 - odds.unseen[number][seat][0];
    (partner ? f.partners_shown : f.opponents_shown) += set.seats[seat].shown / 3.f;
    (partner ? f.partners_asking : f.opponents_asking) += (set.seats[seat].priority > 0) / 2.f;
    (partner ? f.partners_holding : f.opponents_holding) += holds_any / 2;
    raise(partner ? f.partners_latest : f.opponents_latest, game.seat[seat].latest_set == number);
    raise(partner ? f.partners_most : f.opponents_most, outlook.expected[number][seat] / 2);
    raise(partner ? f.partners_finish : f.opponents_finish, outlook.finish[number][seat]);
  }
  f.opponents_hide_none = odds.unseen_theirs[number][0];
  f.opponents_hide_one = odds.unseen_theirs[number][1];
  for (int other = 0; other < game.groups; other++) {
    if (other == number) continue;
    f.sure_cards_elsewhere += outlook.sure_cards[other];
    raise(f.best_guess_elsewhere, outlook.best_guess[other]);
    raise(f.sweep_elsewhere, outlook.sweep[other]);
  }
  f.sure_cards_elsewhere = capped(f.sure_cards_elsewhere, 4);
  return f;
}

inline AskFeatures describe_ask(const Game& game, const Odds& odds, const Outlook& outlook,
                                int number, int place, int target) {
  const Card& card = game.set[number].cards[place];
  const SeatInSet& theirs = game.set[number].seats[target];
  const ByCount& unseen = odds.unseen[number][target];
  float hit = odds.chances[number][place][target], expected = outlook.expected[number][target];
  float loot = outlook.loot[number][target], finish = outlook.finish[number][target];
  AskFeatures f{};
  f.hit = hit * 2;
  f.is_sure = hit > SURE;
  f.cannot_hit = hit <= 0;
  f.below_best_target = (outlook.cards[number][place].best_target - hit) * 2;
  f.card_is_shown = card.shown;
  f.card_is_theirs = outlook.cards[number][place].theirs;
  f.card_at_partner = outlook.cards[number][place].best_partner;
  f.card_exposed = card.shown ? 1 : 1.f / game.suspects(card);
  f.card_asked_before = card.asked_for >> game.turn & 1;
  f.target_finish = finish;
  f.target_shown = theirs.shown / 3.f;
  f.target_expected = expected / 2;
  f.target_last_card = card.shown ? (theirs.shown == 1) * unseen[0]
                                  : (theirs.shown == 0) * unseen[1] / (expected + 1e-6f);
  f.target_has_asked = theirs.priority > 0;
  f.target_hand_size = game.seat[target].cards / 8.f;
  f.target_hand_hidden = game.seat[target].hidden / 8.f;
  f.risk_loot = (1 - hit) * loot / 2;
  f.risk_loot_elsewhere = (1 - hit) * std::min(outlook.all_loot[target] - loot, 8.f) / 3;
  f.risk_finish_elsewhere = (1 - hit) * (outlook.all_finish[target] - finish) * 2;
  f.risk_stake = (1 - hit) * outlook.all_stake[target] / 4;
  f.card_partner_asked = bool(card.asked_for & game.team_of(game.turn) & ~(1 << game.turn));
  f.card_opponent_asked = bool(card.asked_for & ~game.team_of(game.turn));
  const auto& ours = outlook.cards[number];
  for (int other = 0; other < SIZE && !card.shown; other++)
    (game.set[number].cards[other].holder == game.turn ? f.passes_over_own : f.passes_over_others) +=
        2 * std::max(ours[other].promise - ours[place].promise, 0.f);
  const ByCount& hiding = odds.unseen_theirs[number];
  int on_show = game.set[number].shown_by_team(target % 2);
  float hidden = SIZE - outlook.ours[number] - on_show;
  f.owned_if_hit = card.shown ? (on_show == 1) * hiding[0] : !on_show * hiding[1] / (hidden + 0.01f);
  f.sweep_if_hit = outlook.sweep[number] / std::max(ours[place].best_target, ours[place].best_partner);
  f.theirs_if_miss = (ours[place].theirs - hit) / (1.01f - hit);
  f.partner_if_miss = ours[place].best_partner / (1.01f - hit);
  return f;
}
