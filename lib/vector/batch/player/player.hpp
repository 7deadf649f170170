#pragma once

#include <optional>
#include <vector>

#include "language/syntax/mistake.hpp"
#include "strategy/chooser.hpp"
#include "vector/batch/library/lane_log.hpp"
#include "vector/batch/library/lists.hpp"
#include "vector/batch/library/throws.hpp"
#include "vector/batch/player/notes.hpp"
#include "vector/batch/player/regions.hpp"

namespace killdice::vector::batch {

using language::Block;
using language::Call;
using language::Expr;
using language::Statement;

/// Something that is about to be walked. What it holds is in cells, since a loop may change level.
struct Source {
  enum class Form : std::uint8_t { items, generator, zip, enumerate };
  /// The cells of items. An enumerate has its next number in the first, and a zip its `strict`.
  enum { kObject, kDict, kLength, kCells };

  Form form = Form::items;
  const Expr* expr = nullptr;
  Ref<Thing> state{};
  /// Of items: the type of the view of a dict that they are, if they are one.
  Type view = Type::keys;
  bool backwards = false;
  /// Machine::list_changes when the walk began.
  std::uint64_t list_changes = 0;
  /// What a generator's first clause, a zip or an enumerate walks.
  std::vector<Source> parts{};
};

/// Walks the syntax tree once for a whole batch of trials, one to a lane: a vectorised interpreter,
/// which plays branches and loops under masks as SPMD compilers do. It belongs to one block.
class Player {
 public:
  /// A tape is for practice.
  Player(const language::Setup& setup, const Notes& notes, const Passes& passes,
         const dice::Address& address, RowPool& pool, int most_lanes,
         strategy::Tape* tape = nullptr);

  /// The column of each metric, until the next batch. Throws Mistake for a fault, and OutOfRoom.
  std::vector<Column> play(int lanes);

  Machine& machine() { return m_; }
  /// Of the last batch, if the notes keep one.
  const LaneLog& log() const { return log_; }

 private:
  /// With more items than this, it pays to stop at the first that settles it.
  static constexpr std::size_t kMostTestedAtOnce = 64;

  using Visit = Callback<void(Wide)>;

  struct Loop {
    int cell;
    /// The lanes that have gone on to the next round early.
    std::int64_t continued = 0;
  };
  struct Frame {
    Thing& cells;
    const FunctionNote& note;
    int entered;
    int returned = 0;
    Loop* loop = nullptr;
  };

  /// A built-in function's arguments. The one that it walks is kept as a source.
  struct Arguments {
    const Expr& expr;
    const Call& call;
    /// By Argument::parameter. One that is left out is unset.
    std::array<Wide, 4> values{};
    std::optional<Source> items{};
    const language::Lambda* key = nullptr;
    bool is_used = true;

    bool has(int parameter) const { return !values[parameter].is_unset(); }
    Place place(int parameter) const {
      return {values[parameter], has_minus_in_front(call.argument(parameter))};
    }
  };

  /// What becomes of the lanes that come to the end of their items before the others.
  enum class Finished : std::uint8_t { leave, stay };
  struct Walk {
    Site& site;
    int steps;
    bool may_change_lists;
    Finished finished = Finished::leave;
  };

  /// Items, and a key for each of their slots.
  struct Keyed {
    Items items;
    Few<Wide> keys{};
  };

  Site& site_of(int number) { return sites_[2 * number]; }
  Site& site_apart(int number) { return sites_[2 * number + 1]; }

  // calls.cpp
  Wide call_own(const Expr& expr, const Call& call);
  Wide invoke(int function, Thing& cells, const Position& at, Site* apart);
  void leave_function(Wide answer);
  const Wide& global(int slot);

  // statements.cpp
  void run(const Block& block, std::size_t first = 0);
  void run_from(const Block& block, std::size_t first);
  void run(const Statement& statement);
  void run_if(const language::If& choice);
  void run_loop(const Statement& statement, Callback<void(Callback<void()>)> rounds);
  void run_while(const Statement& statement, const language::While& loop);
  void run_for(const Statement& statement, const language::For& loop);

  // assignments.cpp
  void assign(const Expr& target, Wide value);
  void set_variable(const Expr& target, Wide value);
  void unpack(const Expr& target, const Wide& value);
  void update(const Statement& statement, const language::Update& update);
  Wide updated(const Statement& statement, const language::Update& update, const Wide& before);
  Wide item_of(const Wide& object, const Place& index);
  void set_item(const Wide& object, const Place& index, const Wide& item);

  // expressions.cpp
  Wide evaluate(const Expr& expr);
  Wide sum_as_written(const Expr& expr, language::BinaryOp op, const Wide& left, const Wide& right);
  Wide evaluate_or_none(const language::ExprPtr& expr);
  Place place_of(const language::ExprPtr& expr);
  const Wide& constant(const Expr& expr);
  const Wide& variable(const Expr& expr, const language::Name& name);
  Wide sequence(const Expr& expr, const language::Sequence& sequence);
  Wide comprehension(const Expr& expr, const language::Comprehension& comprehension);

  // conditions.cpp
  Column condition(const Expr& expr);
  Column comparison(const Expr& expr, const language::Compare& chain);
  Wide logical(const language::Logical& logical);
  Wide conditional(const language::Conditional& choice);
  /// Whether the expression may be evaluated for more lanes than come to it, up to this size.
  bool may_speculate(const Expr& expr, int size);
  /// False, with nothing changed, if it goes wrong.
  bool speculate(const Expr& expr, Callback<void()> evaluation);
  /// Evaluates the expression for the flagged lanes, and perhaps others.
  void guarded(const Column& flags, const Expr& expr, Callback<void()> evaluation);

  // sources.cpp
  Source source_of(const Expr& expr);
  Source source_of(const Expr& expr, const Wide& value, bool backwards = false);
  void begin(Source& source);
  Column has_item(const Source& source, const Column& place, const Column& asked);
  Wide item_of(const Source& source, const Column& place);
  /// What a view of a dict shows for one of its keys; any other item as it is.
  Wide shown(const Source& source, Wide item);

  // walks.cpp. Lanes that the visit leaves stay idle.
  void walk(Source& source, const Walk& how, Visit visit);
  void walk_places(Source& source, const Walk& how, const Column& first, Visit visit);
  void walk_slots(Source& source, Thing& list, const Walk& how, Visit visit);
  void walk_clauses(const Expr& expr, std::size_t clause, Source& source, const Walk& how,
                    Callback<void()> each);
  /// After it the same lanes are active as before.
  void walk_all(Source& source, const Expr& consumer, Visit visit);

  // collecting.cpp
  /// All its items at once, if that changes nothing and they are no more than these.
  std::optional<Items> peek(Source& source, std::size_t most);
  /// For what surely takes every item, and so every step.
  std::optional<Items> peek_all(Source& source, std::size_t most);
  bool peek_clauses(const language::Comprehension& generator, std::size_t clause, Items from,
                    const Column& outer, std::size_t most, Items& to);
  Items collect(Source& source);
  Keyed collect_keyed(Source& source, const Arguments& arguments);

  // folds.cpp
  Wide sum(Arguments& arguments);
  Column passes_any(Source& source, const Expr& consumer, Callback<Column(const Wide&)> test);
  Wide any_or_all(Arguments& arguments, bool decisive);
  Column comes_up(const Expr& expr, const Expr& items, const Wide& wanted);
  Wide next(Arguments& arguments);
  Wide extreme(Arguments& arguments, bool greatest);
  Wide sorted(Source& source, const Arguments& arguments);
  Wide count(const Wide& counted, language::Builtin how, const Wide& need);

  // builtins.cpp
  Wide call(const Expr& expr, const Call& call);
  Wide call_builtin(Arguments& arguments);
  void write_to_log(const Expr& expr, const Call& call);
  Wide make_record(const Expr& expr, const Call& call);
  Wide make_dict(Arguments& arguments);
  Wide length(const Wide& value);

  // shortcuts.cpp: calls that are quicker as a whole than part by part. Each gives unset, with
  // nothing evaluated, for a call of another shape.
  Wide shortcut(const Expr& expr, const Call& call);
  Wide of_two(const Expr& expr, const Call& call);
  Wide of_difference(const Expr& expr);
  Wide of_squares(const Expr& expr, const Expr& sum);
  Wide of_pool(const Expr& expr, const Call& call);

  // methods.cpp
  Wide list_to_change(const Wide& value);
  void extend_list(const Wide& list, Source& more, const Expr& consumer);
  void change_list(Arguments& arguments);
  Wide pop(const Arguments& arguments);
  Wide index_of(const Arguments& arguments);
  Wide copy_of(const Wide& value);
  Wide entry_or_default(const Arguments& arguments);

  // choosing.cpp
  struct Menu;
  Wide choose(const Expr& expr, const Call& call);
  /// Gives the slot that each active lane takes.
  Column ask_each_lane(int site, const Column& side, const Menu& menu, const Column& usual);

  // results.cpp
  Wide make_result(const Call& call);
  Wide checked_result(int result, const Wide& value);
  std::vector<Column> metrics_of(const Wide& returned);

  const language::Setup& setup_;
  const language::Program& program_;
  const Notes& notes_;
  /// Two for each node of the program, which may be both a region and a loop.
  std::vector<Site> sites_;
  Machine m_;
  Importer importer_{m_};
  Thrower thrower_;
  LaneLog log_{m_};
  strategy::Chooser chooser_;
  std::uint64_t choice_bits_;
  /// By slot, and by a node's number, once they have been needed.
  std::vector<Wide> globals_;
  std::vector<Wide> constants_;
  Frame* frame_ = nullptr;
  /// As the interpreter counts them.
  int depth_ = 0;
  int height_ = 0;
  /// The call that is a line of its own.
  const Expr* unused_ = nullptr;
};

}  // namespace killdice::vector::batch
