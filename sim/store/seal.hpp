#pragma once

#include <string>
#include <string_view>

// A file that stands alone ends with a seal, which has the CRC-32 of all before it. So one that has
// been changed in any way is the user's, even if the program that changed it kept the seal.
// report/killdice_report/files.py seals a report's files in the same way.
namespace killdice::sim {

/// A page's or an XML file's seal is in a comment at its end.
std::string sealed_markup(std::string text);

enum class Seal { none, broken, whole };

/// `ending` is that of the file's name, such as ".png", and says what may follow the seal.
Seal seal_in(std::string_view bytes, std::string_view ending);

}  // namespace killdice::sim
