// f-strings, and the two statements that show them: `print` and `assert`.
#include "language/interpreter/builder.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kLongestLine = 10'000;
constexpr std::size_t kLongestMessage = 500;
constexpr int kLettersPrintedInStep = 4;

void add_to_line(Machine& machine, std::string& line, std::string_view more) {
  machine.spend(std::ssize(more) / kLettersPrintedInStep);
  if (line.size() < kLongestLine) line += more.substr(0, kLongestLine);
}

/// Its value is a word that is good only until the next f-string's, which is all that its two
/// users need.
struct FormattedText final : Node {
  struct Piece {
    const Text::Part* part;
    Operand value;
    Format format;
  };
  std::vector<Piece> pieces;

  Value evaluate(Machine& machine, Frame frame) const override {
    std::string line;
    for (const Piece& piece : pieces) {
      add_to_line(machine.blame(at), line, piece.part->before);
      if (!piece.value) continue;
      Value value = piece.value(machine, frame);
      const std::string quoted = piece.part->quoted ? quoted_text(value) : "";
      if (piece.part->quoted) value = Value::of(Type::word, &quoted);
      machine.blame(piece.value.node->at);
      add_to_line(
          machine, line,
          piece.part->format.empty() ? plain_text(value) : formatted(machine, value, piece.format));
    }
    machine.text = std::move(line);
    return Value::of(Type::word, &machine.text);
  }
};

struct PrintStep final : StatementNode {
  std::vector<Operand> values;
  Operand separator, ending;
  int cost;

  Flow run(Machine& machine, Frame frame) const override {
    if (machine.story != nullptr && !machine.is_printing && !machine.story->is_full()) [[unlikely]]
      speak(machine, frame);
    return Flow::onward;
  }

  [[gnu::cold]] void speak(Machine& machine, Frame frame) const {
    std::swap(machine.steps_left, machine.printing_steps_left);
    machine.is_printing = true;
    machine.spend(cost, at);
    const auto text_of = [&](const Operand& given, const char* usual) {
      const Value value = given ? given(machine, frame) : Value::none();
      return value.is(Type::none) ? usual : plain_text(value);
    };
    const std::string between = text_of(separator, " ");
    std::string line;
    for (const Operand& value : values) {
      if (&value != values.data()) add_to_line(machine, line, between);
      const std::string text = text_of(value, "None");
      add_to_line(machine.blame(at), line, text);
    }
    line += text_of(ending, "");
    const std::size_t size = line.size();
    machine.story->add(Printed{at, std::move(line)}, size);
    machine.is_printing = false;
    std::swap(machine.steps_left, machine.printing_steps_left);
  }
};

struct AssertStep final : StatementNode {
  Operand condition, message;

  Flow run(Machine& machine, Frame frame) const override {
    if (condition.test(machine, frame)) return Flow::onward;
    FailedAssert failure(at, message
                                 ? printable(plain_text(message(machine, frame)), kLongestMessage)
                                 : "this assert does not hold");
    failure.is_own = static_cast<bool>(message);
    throw FailedAssert(failure);
  }
};

}  // namespace

const Node& Builder::text(const Text& text, Position at) {
  auto& node = add<FormattedText>(at);
  for (const Text::Part& part : text.parts) {
    node.pieces.push_back(
        {&part, optional(part.value.get()), parse_format(part.format).value_or(Format{})});
  }
  return node;
}

const StatementNode& Builder::print(const Call& call, Position at) {
  auto& step = add<PrintStep>(at);
  step.cost = 1;
  for (const Argument& argument : call.arguments) {
    if (argument.parameter == kFurther) step.values.push_back(operand(*argument.value));
    step.cost += cost_of(*argument.value);
  }
  step.separator = optional(call.argument(0));
  step.ending = optional(call.argument(1));
  return step;
}

const StatementNode& Builder::assertion(const Assert& assertion, Position at) {
  auto& step = add<AssertStep>(at);
  step.condition = operand(*assertion.condition);
  step.message = optional(assertion.message.get());
  return step;
}

}  // namespace killdice::language
