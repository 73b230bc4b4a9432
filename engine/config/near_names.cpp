#include "config/near_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "config/spelling.h"

namespace pilotage {
namespace {

constexpr size_t kLongestName = 100;
constexpr size_t kMostComparisons = 1'000'000;  // of names in one group, so that a huge one still loads at once
constexpr size_t kMostWarnings = 20;            // for one group

/// In lower case: `eastWall_2` has "east", "wall" and "2".
using Words = std::vector<std::string>;

bool isLower(char c) {
  return c >= 'a' && c <= 'z';
}

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

Words wordsOf(std::string_view name) {
  const auto separates = [](char c) { return c == '_' || c == '-' || c == ' '; };
  Words words;
  char before = ' ';
  for (const char c : name.substr(0, kLongestName)) {
    const bool starts =
        separates(before) || isDigit(c) != isDigit(before) || (isLower(before) && c >= 'A' && c <= 'Z');
    before = c;
    if (separates(c)) continue;
    if (starts) words.emplace_back();
    words.back() += c;
  }
  for (std::string& word : words) word = inLowerCase(word);
  return words;
}

std::string withoutDoubledLetters(std::string word) {
  word.erase(std::unique(word.begin(), word.end()), word.end());
  return word;
}

/// As in `rocka` and `rockb`, or `velx` and `vely`.
bool areOfOneSeries(std::string_view a, std::string_view b) {
  const auto bothEndIn = [&](std::string_view letters) {
    return letters.find(a.back()) != std::string_view::npos && letters.find(b.back()) != std::string_view::npos;
  };
  return a.substr(0, a.size() - 1) == b.substr(0, b.size() - 1) && (bothEndIn("abcd") || bothEndIn("xyz"));
}

/// For two different words. The shorter they are, the more often one letter makes another word.
bool isSlip(const std::string& a, const std::string& b) {
  if (!std::ranges::all_of(a, isLower) || !std::ranges::all_of(b, isLower) || areOfOneSeries(a, b)) return false;
  const size_t length = std::max(a.size(), b.size());
  if (length >= 6)
    return editDistance(a, b) == 1 || editDistance(withoutDoubledLetters(a), withoutDoubledLetters(b)) <= 1;
  const bool sameLetters = std::ranges::is_permutation(a, b);
  const bool rhymes = a.substr(1) == b.substr(1);  // as `rock` and `dock`
  return (sameLetters ? length >= 3 : length >= 4 && !rhymes) && editDistance(a, b) == 1;
}

bool areNear(const Words& a, const Words& b) {
  if (a.size() != b.size()) {
    const auto endsInNumber = [](const Words& words) { return !words.empty() && isDigit(words.back()[0]); };
    return !endsInNumber(a) && !endsInNumber(b) &&
           fmt::to_string(fmt::join(a, "")) == fmt::to_string(fmt::join(b, ""));
  }
  const auto [inA, inB] = std::ranges::mismatch(a, b);
  return inA == a.end() || (std::equal(inA + 1, a.end(), inB + 1) && isSlip(*inA, *inB));
}

}  // namespace

bool areNearlyTheSameName(std::string_view a, std::string_view b) {
  return a.size() <= kLongestName && b.size() <= kLongestName && areNear(wordsOf(a), wordsOf(b));
}

void warnOfNearNames(const Section& group) {
  const std::vector<Node::Entry>& parts = group.node().entries();
  if (parts.empty() || parts.back().value.layer() == 0) return;
  std::vector<Words> words(parts.size());
  std::ranges::transform(parts, words.begin(), wordsOf, &Node::Entry::key);
  size_t comparisons = 0;
  size_t warnings = 0;
  for (size_t i = 0; i < parts.size() && comparisons < kMostComparisons && warnings < kMostWarnings; ++i) {
    const auto& [name, part] = parts[i];
    for (size_t old = 0; name != kReplaceKey && parts[old].value.layer() < part.layer(); ++old, ++comparisons) {
      if (parts[old].value.isNone() || parts[old].key == kReplaceKey || !areNear(words[old], words[i])) continue;
      group.warn(name, fmt::format("{}; did you mean the inherited '{}'?",
                                   part.isNone() ? "there is no such part to remove" : "this adds a new part",
                                   parts[old].key));
      ++warnings;
      break;
    }
  }
}

}  // namespace pilotage
