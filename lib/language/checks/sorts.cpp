#include "language/checks/sorts.hpp"

#include <map>

#include "language/syntax/overloaded.hpp"

namespace killdice::language {
namespace {

/// A program that has not settled by then is left to the checks that are made in play.
constexpr int kMostPasses = 12;
constexpr Sort kAnything{Sort::any, Sort::any};

Sort either(Sort a, Sort b) { return {a.is | b.is, a.items | b.items}; }

Sort sort_of_literal(const Literal& literal) {
  if (std::holds_alternative<bool>(literal.value)) return {Sort::flag};
  if (std::holds_alternative<std::string>(literal.value)) return {Sort::word};
  return {std::holds_alternative<std::monostate>(literal.value) ? Sort::other : Sort::number};
}

Sort sort_of_binary(BinaryOp op, Sort left, Sort right) {
  const Sort both = either(left, right);
  const bool may_join = op == BinaryOp::add || op == BinaryOp::multiply;
  const unsigned sequences = may_join ? both.is & (Sort::list | Sort::tuple) : 0;
  const bool may_be_number = (left.is & Sort::numeric) != 0 && (right.is & Sort::numeric) != 0;
  return {sequences | (may_be_number ? unsigned{Sort::number} : 0U),
          sequences != 0 ? both.items : 0};
}

class Inference {
 public:
  Inference(const Program& program, std::unordered_map<const Expr*, Sort>& found)
      : program_(program),
        found_(found),
        globals_(program.globals.size()),
        top_level_(program.top_level_locals.size()),
        returns_(program.functions.size()) {
    for (const Function& function : program.functions) {
      // The calls in a replaced function are not matched, so what they pass cannot be followed.
      locals_.emplace_back(function.locals.size(), function.replaced ? kAnything : Sort{});
    }
  }

  /// Goes through the program once, and says whether it learnt anything.
  bool pass() {
    changed_ = false;
    frame_ = &top_level_;
    block(program_.top_level);
    for (std::size_t place = 0; place < program_.functions.size(); ++place) {
      frame_ = &locals_[place];
      returned_ = &returns_[place];
      const Block& body = program_.functions[place].body;
      gives_value_ = false;
      gives_none_ = body.empty() || body.back().as<Return>() == nullptr;
      block(body);
      if (gives_none_) widen(*returned_, {gives_value_ ? Sort::other : Sort::nothing});
    }
    return changed_;
  }

 private:
  void widen(Sort& sort, Sort more) {
    changed_ |= either(sort, more) != sort;
    sort = either(sort, more);
  }

  Sort& variable(const Name& name) {
    return (name.scope == Scope::global ? globals_ : *frame_)[name.slot];
  }

  void assign(const Expr& target, Sort sort) {
    if (const auto* name = target.as<Name>()) widen(variable(*name), sort);
    if (const auto* field = target.as<Field>()) widen(fields_[field->name], sort);
    if (const auto* sequence = target.as<Sequence>()) {
      for (const ExprPtr& item : sequence->items) assign(*item, kAnything);
    }
  }

  void block(const Block& statements) {
    for_each_statement(statements, [&](const Statement& one) {
      for_each_child(one, [&](const Expr& child) { expr(child); });
      std::visit(Overloaded{
                     [&](const Assign& node) {
                       for (const ExprPtr& target : node.targets) assign(*target, of(node.value));
                     },
                     [&](const Update& node) {
                       assign(*node.target,
                              sort_of_binary(node.op, of(node.target), of(node.value)));
                     },
                     [&](const For& node) { assign(*node.target, kAnything); },
                     [&](const Declare& node) { assign(*node.target, of(node.call)); },
                     [&](const Define& node) { defaults(node.function); },
                     [&](const Return& node) {
                       (node.value ? gives_value_ : gives_none_) = true;
                       if (node.value) widen(*returned_, of(node.value));
                     },
                     [](const auto&) {},
                 },
                 one.node);
    });
  }

  void defaults(int function) {
    const std::vector<FunctionParameter>& parameters = program_.functions[function].parameters;
    for (std::size_t slot = 0; slot < parameters.size(); ++slot) {
      if (parameters[slot].default_value)
        widen(locals_[function][slot], expr(*parameters[slot].default_value));
    }
  }

  Sort of(const ExprPtr& one) { return found_[one.get()]; }
  Sort of_all(const Exprs& all) {
    Sort sort;
    for (const ExprPtr& one : all) sort = either(sort, of(one));
    return sort;
  }

  unsigned sort_of_items(const Exprs& items) {
    return items.empty() ? kAnything.is : of_all(items).is;
  }

  Sort expr(const Expr& one) {
    for_each_child(one, [&](const Expr& child) { expr(child); });
    const Sort sort = std::visit(
        Overloaded{
            [](const Literal& node) { return sort_of_literal(node); },
            [](const DiceLiteral&) {
              return Sort{Sort::die, Sort::number};
            },
            [&](const Name& node) { return variable(node); },
            [](const Unary& node) {
              return Sort{node.op == UnaryOp::not_ ? Sort::flag : Sort::number};
            },
            [&](const Binary& node) {
              return sort_of_binary(node.op, of(node.left), of(node.right));
            },
            [&](const Logical& node) { return of_all(node.operands); },
            [](const Compare&) { return Sort{Sort::flag}; },
            [&](const Conditional& node) { return either(of(node.then), of(node.otherwise)); },
            [&](const Sequence& node) {
              return Sort{node.is_tuple ? Sort::tuple : Sort::list, sort_of_items(node.items)};
            },
            [&](const DictLiteral& node) {
              return Sort{Sort::other, sort_of_items(node.keys)};
            },
            [&](const Slice& node) { return of(node.object); },
            [&](const Field& node) { return fields_[node.name]; },
            [&](const Call& node) { return call(node); },
            [&](const Lambda& node) {
              assign(*node.parameter, kAnything);
              return kAnything;
            },
            [&](const Comprehension& node) {
              for (const Clause& clause : node.clauses) assign(*clause.target, kAnything);
              return Sort{node.makes == Comprehension::Makes::list ? Sort::list : Sort::other,
                          Sort::any};
            },
            [](const auto&) { return kAnything; },
        },
        one.node);
    return found_[&one] = sort;
  }

  Sort own_call(const Call& node) {
    for (const Argument& argument : node.arguments) {
      if (argument.parameter != kFurther)
        widen(locals_[node.function][argument.parameter], of(argument.value));
    }
    return returns_[node.function];
  }

  Sort call(const Call& node) {
    if (node.builtin == Builtin::none) return own_call(node);
    const auto given = [&](int parameter) { return found_[node.argument(parameter)]; };
    const auto faces = [&] { return given(node.signature().parameter_for(use::die)).items; };
    switch (node.signature().gives) {
      case Gives::anything:
        break;
      case Gives::nothing:
        return {Sort::nothing};
      case Gives::flag:
        return {Sort::flag};
      case Gives::number:
      case Gives::count:
        return {Sort::number};
      case Gives::total:
        return node.argument(1) == nullptr ? Sort{Sort::number} : kAnything;
      case Gives::list:
        return {Sort::list, Sort::any};
      case Gives::record:
        for (const Argument& argument : node.arguments)
          widen(fields_[argument.keyword], of(argument.value));
        return {Sort::other};
      case Gives::like_first:
        return given(0);
      case Gives::die_of_numbers:
        return {Sort::die, Sort::number};
      case Gives::die_of_items:
        return {Sort::die, given(0).items};
      case Gives::face:
        return {faces() & (Sort::numeric | Sort::word | Sort::tuple), Sort::any};
      case Gives::faces:
        return {Sort::list, faces()};
    }
    return kAnything;
  }

  const Program& program_;
  std::unordered_map<const Expr*, Sort>& found_;
  std::vector<Sort> globals_;
  std::vector<Sort> top_level_;
  std::vector<Sort> returns_;
  std::vector<std::vector<Sort>> locals_;
  std::map<std::string, Sort> fields_;

  std::vector<Sort>* frame_ = nullptr;
  Sort* returned_ = nullptr;
  bool gives_value_ = false;
  bool gives_none_ = false;
  bool changed_ = false;
};

}  // namespace

Sorts::Sorts(const Program& program) {
  Inference inference(program, sorts_);
  for (int passes = 0; passes < kMostPasses; ++passes) {
    if (!inference.pass()) return;
  }
  sorts_.clear();
}

Sort Sorts::of(const Expr& expr) const {
  const auto found = sorts_.find(&expr);
  return found != sorts_.end() ? found->second : kAnything;
}

}  // namespace killdice::language
