#include "strategy/chooser.hpp"

#include <algorithm>

#include "strategy/features.hpp"

namespace killdice::strategy {

using model::How;
using model::Tactic;

double Chooser::odds_of(const Tactic& tactic, const Offer& offer, int option, Key entry) {
  if (tactic.form == Tactic::Form::shares) {
    const double* share = tactic.numbers.find(entry);
    return share != nullptr ? *share : 0;
  }
  features_.clear();
  const std::size_t telling = add_features(offer, option, features_);
  if (tactic.form == Tactic::Form::weights_and_table) features_.push_back(entry);
  double sum = 0;
  bool is_known = is_taping_ || telling == 0;
  for (std::size_t place = 0; place < features_.size(); ++place) {
    const double* weight = tactic.numbers.find(features_[place]);
    if (weight == nullptr) continue;
    sum += *weight;
    is_known |= place < telling;
  }
  return is_known ? power_of_two(sum) : kUnknown;
}

bool Chooser::weigh_by(const Tactic& tactic, const Offer& offer) {
  constexpr std::size_t kMostRemembered = 1 << 20;
  if (tape_ == nullptr && known_.size() > kMostRemembered) known_ = {};

  const int options = offer.options();
  looks_.resize(options);
  entries_.resize(options);
  Key looks = 0;
  for (int option = 0; option < options; ++option) looks += looks_[option] = offer.look(option);
  scope_ = offer.context();
  if (tactic.form != Tactic::Form::weights) scope_ = model::scrambled(scope_ + looks);

  double most = 0;
  for (int option = 0; option < options; ++option) {
    const Key entry = entry_key(scope_, looks_[option]);
    const std::size_t known = known_.size();
    const std::uint32_t place = entries_[option] = known_.place_of(entry + offer.decision);
    if (place == known) {
      known_.entries()[place].second = odds_of(tactic, offer, option, entry);
      if (is_taping_) tape_->features.insert(tape_->features.end(), features_.begin(), features_.end());
      if (tape_ != nullptr)
        tape_->entries.push_back({offer.decision, static_cast<std::uint32_t>(tape_->features.size())});
    }
    chances_[option] = known_.entries()[place].second;
    most = std::max(most, chances_[option]);
  }
  if (most == 0 || chances_[offer.usual] == kUnknown) return false;

  const double least = most * tactic.cutoff;
  double total = 0;
  for (double& odds : chances_) total += odds = odds < least ? 0 : odds;
  const double scale = 1 / total;
  for (double& odds : chances_) odds = odds == total ? 1 : odds * scale;
  return true;
}

std::span<const double> Chooser::weigh(const Offer& offer) {
  const int options = offer.options();
  const How way = how(offer.decision);
  const Tactic* tactic = way == How::saved && options > 1 ? policy_->tactic(offer.decision) : nullptr;
  decision_ = offer.decision;
  is_taping_ = tactic != nullptr && tape_ != nullptr && tape_->learns[model::side_of(decision_)];
  chances_.resize(options);
  if (tactic != nullptr && weigh_by(*tactic, offer)) return chances_;
  std::fill(chances_.begin(), chances_.end(), way == How::random ? 1.0 / options : 0);
  if (way != How::random) chances_[offer.usual] = 1;
  return chances_;
}

void Chooser::write_step(int option, std::uint32_t trial) {
  std::vector<Tape::Option>& options = tape_->options;
  const auto taken = static_cast<std::uint32_t>(options.size() + option);
  for (std::size_t each = 0; each < chances_.size(); ++each)
    options.push_back({entries_[each], static_cast<float>(chances_[each])});
  const std::uint32_t scope =
      tape_->scopes.place_of(model::scrambled(scope_ + decision_ + (chances_.size() << 16)));
  tape_->scopes.entries()[scope].second = decision_;
  tape_->steps.push_back({trial, scope, static_cast<std::uint32_t>(options.size()), taken});
}

}  // namespace killdice::strategy
