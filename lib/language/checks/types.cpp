#include "language/checks/types.hpp"

#include <map>

#include "language/syntax/overloaded.hpp"

namespace killdice::language {
namespace {

/// A program that has not settled by then is left to the checks that are made in play.
constexpr int kMostPasses = 12;
constexpr TypeSet kAnything{TypeSet::any, TypeSet::any};

TypeSet either(TypeSet a, TypeSet b) { return {a.is | b.is, a.items | b.items}; }

TypeSet type_of_literal(const Literal& literal) {
  if (std::holds_alternative<bool>(literal.value)) return {TypeSet::flag};
  if (std::holds_alternative<std::string>(literal.value)) return {TypeSet::word};
  return {std::holds_alternative<std::monostate>(literal.value) ? TypeSet::other : TypeSet::number};
}

TypeSet type_of_binary(BinaryOp op, TypeSet left, TypeSet right) {
  const TypeSet both = either(left, right);
  const bool may_join = op == BinaryOp::add || op == BinaryOp::multiply;
  const unsigned sequences = may_join ? both.is & (TypeSet::list | TypeSet::tuple) : 0;
  const bool may_be_number =
      (left.is & TypeSet::numeric) != 0 && (right.is & TypeSet::numeric) != 0;
  return {sequences | (may_be_number ? unsigned{TypeSet::number} : 0U),
          sequences != 0 ? both.items : 0};
}

/// The same, where it may add up dice. What may be anything is taken for a number here, since no
/// check refuses a number where it would take a die.
TypeSet type_of_sum(BinaryOp op, TypeSet left, TypeSet right) {
  const auto is_die = [](TypeSet type) {
    return (type.is & TypeSet::die) != 0 && type.is != TypeSet::any;
  };
  const TypeSet type = type_of_binary(op, left, right);
  return op <= BinaryOp::subtract && (is_die(left) || is_die(right))
             ? either(type, {TypeSet::die, TypeSet::number})
             : type;
}

class Inference {
 public:
  Inference(const Program& program, std::unordered_map<const Expr*, TypeSet>& found)
      : program_(program),
        found_(found),
        globals_(program.globals.size()),
        top_level_(program.top_level_locals.size()),
        returns_(program.functions.size()) {
    for (const std::string& field : program.outside_fields) fields_[field] = kAnything;
    for (const Function& function : program.functions) {
      // The calls in a replaced function are not matched, so what they pass cannot be followed.
      locals_.emplace_back(function.locals.size(), function.replaced ? kAnything : TypeSet{});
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
      if (gives_none_) widen(*returned_, {gives_value_ ? TypeSet::other : TypeSet::nothing});
    }
    return changed_;
  }

 private:
  void widen(TypeSet& type, TypeSet more) {
    changed_ |= either(type, more) != type;
    type = either(type, more);
  }

  TypeSet& variable(const Name& name) {
    return (name.scope == Scope::global ? globals_ : *frame_)[name.slot];
  }

  void assign(const Expr& target, TypeSet type) {
    if (const auto* name = target.as<Name>()) widen(variable(*name), type);
    if (const auto* field = target.as<Field>()) widen(fields_[field->name], type);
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
                              type_of_binary(node.op, of(node.target), of(node.value)));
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

  TypeSet of(const ExprPtr& one) { return found_[one.get()]; }
  TypeSet of_all(const Exprs& all) {
    TypeSet type;
    for (const ExprPtr& one : all) type = either(type, of(one));
    return type;
  }

  unsigned type_of_items(const Exprs& items) {
    return items.empty() ? kAnything.is : of_all(items).is;
  }

  TypeSet expr(const Expr& one) {
    for_each_child(one, [&](const Expr& child) { expr(child); });
    const TypeSet type = std::visit(
        Overloaded{
            [](const Literal& node) { return type_of_literal(node); },
            [](const DiceLiteral&) {
              return TypeSet{TypeSet::die, TypeSet::number};
            },
            [&](const Name& node) { return variable(node); },
            [](const Unary& node) {
              return TypeSet{node.op == UnaryOp::not_ ? TypeSet::flag : TypeSet::number};
            },
            [&](const Binary& node) { return type_of_sum(node.op, of(node.left), of(node.right)); },
            [&](const Logical& node) { return of_all(node.operands); },
            [](const Compare&) { return TypeSet{TypeSet::flag}; },
            [&](const Conditional& node) { return either(of(node.then), of(node.otherwise)); },
            [&](const Sequence& node) {
              return TypeSet{node.is_tuple ? TypeSet::tuple : TypeSet::list,
                             type_of_items(node.items)};
            },
            [&](const DictLiteral& node) {
              return TypeSet{TypeSet::other, type_of_items(node.keys)};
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
              return TypeSet{
                  node.makes == Comprehension::Makes::list ? TypeSet::list : TypeSet::other,
                  TypeSet::any};
            },
            [](const auto&) { return kAnything; },
        },
        one.node);
    return found_[&one] = type;
  }

  TypeSet own_call(const Call& node) {
    for (const Argument& argument : node.arguments) {
      if (argument.parameter != kFurther)
        widen(locals_[node.function][argument.parameter], of(argument.value));
    }
    return returns_[node.function];
  }

  TypeSet call(const Call& node) {
    if (node.builtin == Builtin::none) return own_call(node);
    const auto given = [&](int parameter) { return found_[node.argument(parameter)]; };
    const auto faces = [&] { return given(node.signature().parameter_for(use::die)).items; };
    switch (node.signature().gives) {
      case Gives::anything:
        break;
      case Gives::nothing:
        return {TypeSet::nothing};
      case Gives::flag:
        return {TypeSet::flag};
      case Gives::number:
      case Gives::count:
        return {TypeSet::number};
      case Gives::total:
        return node.argument(1) == nullptr ? TypeSet{TypeSet::number} : kAnything;
      case Gives::list:
        return {TypeSet::list, TypeSet::any};
      case Gives::record:
        for (const Argument& argument : node.arguments)
          widen(fields_[argument.keyword], of(argument.value));
        return {TypeSet::other};
      case Gives::like_first:
        return given(0);
      case Gives::die_of_numbers:
        return {TypeSet::die, TypeSet::number};
      case Gives::die_of_items:
        return {TypeSet::die, given(0).items};
      case Gives::face:
        return {(faces() & (TypeSet::numeric | TypeSet::word | TypeSet::tuple)) |
                    (given(0).is & TypeSet::numeric),
                TypeSet::any};
      case Gives::faces:
        return {TypeSet::list, faces()};
    }
    return kAnything;
  }

  const Program& program_;
  std::unordered_map<const Expr*, TypeSet>& found_;
  std::vector<TypeSet> globals_;
  std::vector<TypeSet> top_level_;
  std::vector<TypeSet> returns_;
  std::vector<std::vector<TypeSet>> locals_;
  std::map<std::string, TypeSet> fields_;

  std::vector<TypeSet>* frame_ = nullptr;
  TypeSet* returned_ = nullptr;
  bool gives_value_ = false;
  bool gives_none_ = false;
  bool changed_ = false;
};

}  // namespace

InferredTypes::InferredTypes(const Program& program) {
  Inference inference(program, types_);
  for (int passes = 0; passes < kMostPasses; ++passes) {
    if (!inference.pass()) return;
  }
  types_.clear();
}

TypeSet InferredTypes::of(const Expr& expr) const {
  const auto found = types_.find(&expr);
  return found != types_.end() ? found->second : kAnything;
}

}  // namespace killdice::language
