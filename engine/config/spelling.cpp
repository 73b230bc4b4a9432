#include "config/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace pilotage {

std::string inLowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::optional<bool> spelledFlag(std::string_view text) {
  const std::string word = inLowerCase(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

size_t editDistance(std::string_view a, std::string_view b) {
  // Rows of the table of distances between the beginnings of a and of b.
  std::vector<size_t> twoBack(b.size() + 1);
  std::vector<size_t> oneBack(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    twoBack.swap(oneBack);
    oneBack.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({oneBack[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), oneBack[j] + 1, row[j - 1] + 1});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], twoBack[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace pilotage
