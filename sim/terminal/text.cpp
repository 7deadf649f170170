#include "sim/terminal/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace killdice::sim {
namespace {

constexpr int kEighths = 8;

}  // namespace

std::string padded(std::string_view text, std::size_t columns, Align align) {
  std::string filled(columns - std::min(columns, display_width(text)), ' ');
  return filled.insert(align == Align::left ? 0 : filled.size(), text);
}

std::string paragraph(std::string_view text, std::size_t indent) {
  const std::string shown = harmless(text);
  std::string lines;
  std::size_t used = 0;
  for (std::string_view rest = shown; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    if (used > 0 && used + 1 + display_width(word) > kPageColumns) {
      lines += '\n';
      used = 0;
    }
    const std::size_t gap = used == 0 ? indent : 1;
    lines.append(gap, ' ').append(word);
    used += gap + display_width(word);
  }
  return lines + '\n';
}

std::string bar(double share, std::size_t columns) {
  static constexpr std::array<std::string_view, kEighths> kEnds = {"",  "▏", "▎", "▍",
                                                                   "▌", "▋", "▊", "▉"};
  const auto eighths =
      std::lround(std::clamp(share, 0.0, 1.0) * static_cast<double>(columns) * kEighths);
  std::string drawn;
  for (long whole = 0; whole < eighths / kEighths; ++whole) drawn += "█";
  return drawn.append(kEnds[eighths % kEighths]);
}

std::string sparkline(const std::vector<double>& parts, std::size_t most_columns) {
  static constexpr std::array<std::string_view, kEighths> kLevels = {"▁", "▂", "▃", "▄",
                                                                     "▅", "▆", "▇", "█"};
  const std::size_t together =
      std::max<std::size_t>(1, (parts.size() + most_columns - 1) / most_columns);
  std::vector<double> heights((parts.size() + together - 1) / together);
  for (std::size_t part = 0; part < parts.size(); ++part) heights[part / together] += parts[part];
  double highest = 0;
  for (const double height : heights) highest = std::max(highest, height);
  std::string drawn;
  for (const double height : heights) {
    drawn += height > 0 ? kLevels[std::lround(height / highest * (kEighths - 1))] : " ";
  }
  return drawn;
}

}  // namespace killdice::sim
