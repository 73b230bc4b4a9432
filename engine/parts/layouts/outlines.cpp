#include "config/section.h"
#include "geometry/layout.h"

namespace pilotage {

std::vector<Layout> readOutlinedLayout(Section& section, const Box& /*bounds*/) {
  Layout layout;
  for (const auto& points :
       section.pointLists("outlines", 3, "Closed lines around the floor and around each island in it.")) {
    layout.outlines.push_back(outlineThrough(toVectors(points)));
  }
  if (layout.outlines.empty() && section.has("outlines")) section.error("outlines", "give at least one outline");
  if (auto map = section.optionalSection("map", "How an imported map lies. `import-map` writes it.")) {
    layout.map = {map->number("yaw_deg", 0, {-360, 360}, "°",
                              "The direction of its own x axis, which random places and `visits` cells follow."),
                  toVectors(map->points("reach_from", 1,
                                        "A start with no `x` or `y` lies where the vehicle could drive to from one "
                                        "of these points."))};
  }
  std::vector<Box> bounds(layout.outlines.size());
  std::ranges::transform(layout.outlines, bounds.begin(), &Shape::bounds);
  for (Shape& outline : layout.outlines) {
    // The middle of an edge, since outlines may touch at their corners.
    const Vec2 probe = (outline.points[0] + outline.points[1]) * 0.5;
    bool island = false;
    for (size_t i = 0; i < bounds.size(); ++i) {
      const Shape& other = layout.outlines[i];
      if (&other != &outline && bounds[i].contains(probe) && other.encloses(probe)) island = !island;
    }
    if ((signedArea(outline.points) > 0) != island) std::ranges::reverse(outline.points);
  }
  return {std::move(layout)};
}

}  // namespace pilotage
