#include "language/syntax/builtins.hpp"

#include "language/advice.hpp"

namespace killdice::language {
namespace {

constexpr std::string_view spelling_of(std::string_view id) {
  return id.substr(0, id.find_last_not_of('_') + 1);
}

constexpr Signature kSignatures[] = {
    {},
#define KILLDICE_BUILTIN(id, its_parameters, its_needed, its_positional, its_example, type, ...) \
  {.builtin = Builtin::id,                                                                       \
   .name = spelling_of(#id),                                                                     \
   .parameters = (its_parameters),                                                               \
   .needed = (its_needed),                                                                       \
   .positional = (its_positional),                                                               \
   .example = (its_example),                                                                     \
   .gives = Gives::type,                                                                         \
   __VA_ARGS__},
#include "language/syntax/builtins.def"
#undef KILLDICE_BUILTIN
};

const Signature* find_signature(std::string_view name, bool is_method) {
  for (const Signature& signature : all_signatures()) {
    if (signature.name == name && signature.is_method() == is_method) return &signature;
  }
  return nullptr;
}

}  // namespace

int Signature::parameter_for(unsigned one_use) const {
  for (int parameter = 0; parameter < std::ssize(uses); ++parameter) {
    if ((uses[parameter] & one_use) != 0) return parameter;
  }
  return kFurther;
}

std::span<const Signature> all_signatures() { return std::span(kSignatures).subspan(1); }

const Signature& signature_of(Builtin builtin) { return kSignatures[static_cast<int>(builtin)]; }

const Signature* find_function(std::string_view name) { return find_signature(name, false); }

const Signature* find_method(std::string_view name) { return find_signature(name, true); }

}  // namespace killdice::language
