#include <fmt/format.h>

#include <numeric>
#include "config/section.h"
#include "geometry/layout.h"

namespace pilotage {
namespace {

constexpr int kMostJunctionsAcross = 40;

/// Along a side of that length, before the limit on them.
double junctionsAlong(double length, double spacing) {
  return std::max(2.0, std::round(length / spacing) + 1);
}

struct GeneratorSettings {
  Box area;  // for the junctions
  Range spacing;
  Range width;
  Range blindWidth;
  double loopChance = 0;
  double chamberChance = 0;
};

/// Junctions on a shaken grid, joined by a random spanning tree and then by some of the other links.
class Network {
 public:
  Network(const GeneratorSettings& settings, Random& random) : settings_(settings), random_(random) {
    const Vec2 size = settings.area.size();
    const double spacing = settings.spacing.draw(random);
    const auto junctionsIn = [&](double length) {
      return static_cast<int>(std::min<double>(junctionsAlong(length, spacing), kMostJunctionsAcross));
    };
    const int columns = junctionsIn(size.x);
    const int rows = junctionsIn(size.y);
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const Vec2 share{shaken(column, columns), shaken(row, rows)};
        junctions_.push_back(settings.area.low + Vec2{share.x * size.x, share.y * size.y});
        const int here = row * columns + column;
        if (column > 0) links_.emplace_back(here - 1, here);
        if (row > 0) links_.emplace_back(here - columns, here);
        if (row > 0 && column > 0 && random.chance(0.2)) {
          links_.push_back(random.chance(0.5) ? std::pair(here - columns - 1, here)
                                              : std::pair(here - columns, here - 1));
        }
      }
    }
    thinLinks();
  }

  Layout carve() {
    std::vector<int> degrees(junctions_.size());
    for (const auto& [a, b] : links_) {
      ++degrees[a];
      ++degrees[b];
    }
    std::vector<Roadway> roadways;
    for (const auto& [a, b] : links_) {
      const bool blind = degrees[a] == 1 || degrees[b] == 1;
      const Vec2 along = junctions_[b] - junctions_[a];
      const Vec2 middle = junctions_[a] + along * random_.uniform(0.35, 0.65) +
                          along.left() * (random_.chance(0.5) ? random_.uniform(-0.2, 0.2) : 0);
      roadways.push_back({Polyline({junctions_[a], middle, junctions_[b]}, random_.uniform(0, 4)),
                          (blind ? settings_.blindWidth : settings_.width).draw(random_), blind});
    }
    std::vector<Room> chambers;
    for (const Vec2 junction : junctions_) {
      const Vec2 half = Vec2{random_.uniform(0.6, 1.2), random_.uniform(0.6, 1.2)} * settings_.width.high;
      if (random_.chance(settings_.chamberChance)) chambers.push_back({"", {junction - half, junction + half}});
    }
    return Layout::carve(std::move(roadways), chambers);
  }

 private:
  double shaken(int index, int count) {
    return std::clamp((index + random_.uniform(-0.22, 0.22)) / (count - 1), 0.0, 1.0);
  }

  void thinLinks() {
    std::vector<int> group(junctions_.size());
    std::iota(group.begin(), group.end(), 0);
    random_.shuffle(links_);
    std::vector<std::pair<int, int>> kept;
    for (const auto& [a, b] : links_) {
      if (group[a] == group[b] && !random_.chance(settings_.loopChance)) continue;
      std::ranges::replace(group, int{group[a]}, int{group[b]});
      kept.emplace_back(a, b);
    }
    links_ = std::move(kept);
  }

  const GeneratorSettings& settings_;
  Random& random_;
  std::vector<Vec2> junctions_;
  std::vector<std::pair<int, int>> links_;
};

}  // namespace

/// Random networks of roadways with bends, loops, junctions and blind headings. They depend only on the section.
std::vector<Layout> readGeneratedLayouts(Section& section, const Box& bounds) {
  const int count = section.count("count", 32, {1, 1000}, "How many layouts; each episode draws one.");
  const int seed = section.count("seed", 0, {0, 1e9}, "Another seed gives other layouts.");
  GeneratorSettings settings;
  settings.spacing = section.range("spacing", {11, 16}, {0.5, 1e5}, "m", "Between neighbouring junctions.");
  settings.width = section.range("width", {2.5, 5}, {0.05, 1e4}, "m", "Of each roadway.");
  settings.blindWidth = section.range("blind_width", {2.5, 3}, {0.05, 1e4}, "m", "Of each dead end.");
  settings.loopChance =
      section.number("loops", 0.3, {0, 1}, "", "Chance that a roadway which closes a loop is kept.");
  settings.chamberChance =
      section.number("chambers", 0, {0, 1}, "", "Chance that a junction opens into a wide room.");
  settings.area = bounds.grown(-std::max(settings.width.high, settings.blindWidth.high) * 0.6);
  if (std::min(settings.area.size().x, settings.area.size().y) < settings.width.high) {
    section.error("width", "the world is too small for roadways this wide; enlarge world.size");
  }
  constexpr double kMostJunctions = 200'000;
  const auto across = [&](double side) { return junctionsAlong(side, settings.spacing.low); };
  if (count * across(settings.area.size().x) * across(settings.area.size().y) > kMostJunctions) {
    section.error(
        {}, fmt::format("these layouts have more junctions than the limit of {}; lower 'count', or widen 'spacing'",
                        kMostJunctions));
  } else if (const double side = std::max(settings.area.size().x, settings.area.size().y);
             across(side) > kMostJunctionsAcross) {
    section.warn("spacing", fmt::format("a layout has at most {} junctions along a side, so here they lie {:.3g} m "
                                        "apart or more; widen this, or make the world smaller",
                                        kMostJunctionsAcross, side / (kMostJunctionsAcross - 1)));
  }
  std::vector<Layout> layouts;
  for (int i = 0; i < count && !hasErrors(section.problems()); ++i) {
    Random random(seed, i);
    layouts.push_back(Network(settings, random).carve());
  }
  return layouts;
}

}  // namespace pilotage
