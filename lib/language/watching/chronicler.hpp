#pragma once

#include <string>
#include <vector>

#include "language/interpreter/observer.hpp"
#include "language/watching/cast.hpp"
#include "language/watching/cues.hpp"

namespace killdice::language {

/// Tells one trial by its rules: for each call, who took part, what the dice gave and what changed.
///
/// A function that throws dice tells also of the changes that its helpers make. Any other is told
/// only if it changes something, or leads to one that is. The rounds of a main loop are headings.
class Chronicler final : public Observer {
 public:
  /// It runs the top level, whose prints go in the story.
  Chronicler(const std::shared_ptr<const Rulebook>& rulebook, const model::Values& values,
             std::shared_ptr<const model::Policy> policy, Story& story);

  /// The one to play, with this observer and the same story.
  const Setup& setup() const { return *setup_; }
  /// After the trial, while its player lasts.
  std::vector<Deed> deeds();

  void entered(const Machine& machine, const Function& function) override;
  void left(const Machine& machine, Value answer) override;
  void began(const Machine& machine, const Statement& statement) override;
  void ended(const Machine& machine, const Statement& statement) override;
  void evaluated(const Machine& machine, const Expr& expr, Value value) override;
  void chose(const Machine& machine, const Choosing& choice) override;

 private:
  /// Of a record's field, or of a variable or a list, which have no owner.
  struct Change {
    std::uint64_t of;
    std::string owner;
    std::string what;
    std::string before;
    std::string after{};
  };
  /// A call or a round that is under way, with what it has yet to tell.
  struct Scene {
    std::string heading;
    bool takes_in_helpers = false;
    /// The place in the story from which it has told nothing.
    std::size_t since = 0;
    bool has_begun = false;
    std::vector<std::pair<std::string, std::vector<std::string>>> notes{};
    std::vector<Change> changes{};
  };
  /// Something that the present statement is about to change.
  struct Touched {
    Change change;
    const Value* place;
    Value thing;
  };
  struct Activation {
    bool has_scene;
    bool tells_answer;
    /// A record with a lower serial is older than the call.
    std::uint32_t first_record;
    const Statement* statement = nullptr;
    const Statement* loop = nullptr;
    int round = 0;
    /// The length of the story when its statement began.
    std::size_t story_before = 0;
    std::vector<Touched> touched{};
  };

  bool is_listening(const Machine& machine) const;
  std::string shown(Value value);
  std::string heading_of(const Machine& machine, const Function& function);
  void begin_round(const Machine& machine, const Statement& loop);
  void note(const std::string& label, std::string value);
  void touch(const Expr& expr, Value thing);
  void settle_changes();
  void open(std::string heading, bool takes_in_helpers);
  void close(const std::string& answer);
  std::string take_news(Scene& scene) const;
  /// Tells what the innermost scene has, after the headings and the news of those around it.
  void tell(const std::string& answer = "");

  Story& story_;
  std::shared_ptr<const Setup> setup_;
  Cues cues_;
  Cast cast_;
  std::vector<Scene> scenes_;
  std::vector<Activation> calls_;
  std::vector<Deed> deeds_;
  std::size_t size_ = 0;
};

}  // namespace killdice::language
