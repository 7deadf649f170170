#include "strategy/chooser.hpp"

#include <algorithm>

#include "strategy/features.hpp"

namespace killdice::strategy {

using model::How;
using model::Tactic;

bool Chooser::look_up_shares(const Tactic& tactic, const Offer& offer) {
  if (tactic.numbers.empty()) return false;
  const Key situation = offer.situation();
  bool has_any = false;
  for (int option = 0; option < offer.options(); ++option) {
    const double* share = tactic.numbers.find(entry_key(situation, offer.look(option)));
    chances_[option] = share != nullptr ? *share : 0;
    has_any |= chances_[option] > 0;
  }
  return has_any;
}

Chooser::Factor Chooser::new_factor(const Tactic& tactic, std::size_t telling) {
  double sum = 0;
  bool is_known = is_taping_;
  for (std::size_t place = 0; place < features_.size(); ++place) {
    const double* weight = tactic.numbers.find(features_[place]);
    sum += weight != nullptr ? *weight : 0;
    is_known |= weight != nullptr && place < telling;
  }
  if (is_taping_) tape_->features.insert(tape_->features.end(), features_.begin(), features_.end());
  if (tape_ != nullptr)
    tape_->entries.push_back({decision_, static_cast<std::uint32_t>(tape_->features.size())});
  features_.clear();
  return {power_of_two(sum), is_known};
}

bool Chooser::multiply_factors(const Tactic& tactic, const Offer& offer) {
  constexpr std::size_t kMostRemembered = 1 << 20;
  constexpr double kLargestOdds = 1e150;
  if (tape_ == nullptr && factors_.size() > kMostRemembered) factors_ = {};
  const bool has_table = tactic.form != Tactic::Form::weights;
  const bool has_features = tactic.form != Tactic::Form::table;
  const Key context = offer.context() + decision_;
  scope_ = has_table ? offer.situation() : context;

  const auto factor_at = [&](Key key, const auto& find_features) {
    const std::size_t known = factors_.size();
    const std::uint32_t place = factors_.place_of(key);
    if (place == known) factors_.entries()[place].second = new_factor(tactic, find_features());
    if (is_taping_) tape_->factors.push_back(place);
    return factors_.entries()[place].second;
  };
  const auto factor_of = [&](const Fact& fact) {
    return factor_at(context + fact.hash(),
                     [&] { return add_features(offer.seen, fact, features_); });
  };
  for (int option = 0; option < offer.options(); ++option) {
    double odds = has_features && option == offer.usual ? factor_of(kUsualFact).odds : 1;
    bool is_known = offer.facts_of(option).empty();
    const auto take = [&](const Factor& factor) {
      odds *= factor.odds;
      is_known |= factor.is_known;
    };
    if (has_features) {
      for (const Fact& fact : offer.facts_of(option)) take(factor_of(fact));
    }
    if (has_table) {
      const Key entry = entry_key(scope_, offer.look(option));
      const auto itself = [&] {
        features_.push_back(entry);
        return 1;
      };
      take(factor_at(entry + decision_, itself));
    }
    if (is_taping_)
      tape_->options.push_back({static_cast<std::uint32_t>(tape_->factors.size()), 0});
    if (!is_known && option == offer.usual) return false;
    chances_[option] = is_known ? std::clamp(odds, 1 / kLargestOdds, kLargestOdds) : 0;
  }
  return true;
}

std::span<const double> Chooser::weigh(const Offer& offer) {
  const int options = offer.options();
  const How way = how(offer.decision);
  const Tactic* tactic =
      way == How::saved && options > 1 ? policy_->tactic(offer.decision) : nullptr;
  decision_ = offer.decision;
  is_taping_ = tactic != nullptr && tape_ != nullptr && tape_->learns[model::side_of(decision_)];
  chances_.resize(options);
  if (tactic == nullptr ||
      !(tactic->form == Tactic::Form::shares ? look_up_shares(*tactic, offer)
                                             : multiply_factors(*tactic, offer))) {
    std::fill(chances_.begin(), chances_.end(), way == How::random ? 1.0 / options : 0);
    if (way != How::random) chances_[offer.usual] = 1;
    return chances_;
  }
  double most = 0;
  for (const double odds : chances_) most = std::max(most, odds);
  double total = 0;
  for (double& odds : chances_) total += odds = odds < most * tactic->cutoff ? 0 : odds;
  for (double& odds : chances_) odds /= total;
  if (is_taping_) add_trembles();
  return chances_;
}

void Chooser::add_trembles() {
  const double each = tape_->trembles / static_cast<double>(chances_.size());
  auto taped = tape_->options.end() - std::ssize(chances_);
  for (double& chance : chances_) {
    taped++->chance = static_cast<float>(chance);
    chance = chance * (1 - tape_->trembles) + each;
  }
}

void Chooser::write_step(int option, std::uint32_t trial) {
  const auto end = static_cast<std::uint32_t>(tape_->options.size());
  const auto first = static_cast<std::uint32_t>(end - chances_.size());
  const std::uint32_t scope =
      tape_->scopes.place_of(model::scrambled(scope_ + decision_ + (chances_.size() << 16)));
  tape_->scopes.entries()[scope].second = decision_;
  tape_->steps.push_back(
      {trial, scope, end, first + option,
       static_cast<float>(tape_->options[first + option].chance / chances_[option])});
}

}  // namespace killdice::strategy
