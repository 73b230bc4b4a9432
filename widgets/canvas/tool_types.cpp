#include "config/edits.h"
#include "parts/features/convoy.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/drawing_tools.h"
#include "widgets/design/add_menu.h"
#include "widgets/design/part_edits.h"
#include "widgets/look/scales.h"

namespace pilotage {
namespace {

using Points = std::vector<Vec2>;

const std::string kObstacles = "world.obstacles";

Node word(const char* text) {
  return Node::scalar(text);
}

/// A size that suits this world, for what a plain click makes.
double usualSize(Canvas& canvas) {
  return roundStep(canvas.shown()->state.episode->terrain->bounds().size().length() / 100);
}

Box spanned(Canvas& canvas, Vec2 from, Vec2 to) {
  const Box box = Box{from, from}.including(to);
  return box.size().x == 0 || box.size().y == 0 ? box.grown(usualSize(canvas)) : box;
}

void refuse(Canvas& canvas, const QString& why) {
  Q_EMIT canvas.document().refused(why);
}

void addWall(Canvas& canvas, const Points& points) {
  addPart(canvas.document(), kObstacles, "wall", Node::map({{"type", word("wall")}, {"points", tidy(points)}}));
}

void addPolygon(Canvas& canvas, const Points& points) {
  addPart(canvas.document(), kObstacles, "polygon",
          Node::map({{"type", word("polygon")}, {"points", tidy(points)}}));
}

void addCircle(Canvas& canvas, Vec2 centre, Vec2 rim) {
  const double radius =
      centre == rim ? usualSize(canvas) : std::max(0.01, std::round((rim - centre).length() * 100) / 100);
  addPart(canvas.document(), kObstacles, "circle",
          Node::map(
              {{"type", word("circle")}, {"x", tidy(centre.x)}, {"y", tidy(centre.y)}, {"radius", tidy(radius)}}));
}

void addBox(Canvas& canvas, Vec2 from, Vec2 to) {
  const Box box = spanned(canvas, from, to);
  addPart(canvas.document(), kObstacles, "box",
          Node::map({{"type", word("box")},
                     {"x", tidy(box.centre().x)},
                     {"y", tidy(box.centre().y)},
                     {"length", tidy(box.size().x)},
                     {"width", tidy(box.size().y)}}));
}

void addMover(Canvas& canvas, Vec2 from, Vec2 to) {
  const Vec2 track = from == to ? Vec2{0, 10 * usualSize(canvas)} : to - from;
  const Vec2 middle = (from + to) * 0.5;
  const Node motion = Node::map({{"length", tidy(std::round(track.length() * 100) / 100)},
                                 {"direction_deg", tidy(std::round(track.angle() * 1800 / kPi) / 10)}});
  addPart(canvas.document(), kObstacles, "mover",
          Node::map({{"type", word("circle")},
                     {"x", tidy(middle.x)},
                     {"y", tidy(middle.y)},
                     {"radius", tidy(usualSize(canvas))},
                     {"look", word("metal")},
                     {"motion", motion}}));
}

void addScatter(Canvas& canvas, Vec2 from, Vec2 to) {
  const Box box = spanned(canvas, from, to);
  addPart(canvas.document(), kObstacles, "scatter",
          Node::map({{"type", word("circle")},
                     {"count", tidy(4)},
                     {"radius", tidy(usualSize(canvas) / 2, usualSize(canvas))},
                     {"x", tidy(box.low.x, box.high.x)},
                     {"y", tidy(box.low.y, box.high.y)}}));
}

void addFloor(Canvas& canvas, const char* group, const char* name, const Node& part) {
  const Node* type = canvas.document().view().resolved.findPath("world.layout.type");
  if (type != nullptr && type->text() != "drawn")
    return refuse(canvas, Canvas::tr("This floor is not drawn by hand. Set the layout's type to “drawn” first."));
  addPart(canvas.document(), joinPath("world.layout", group), name, part);
}

void addRoadway(Canvas& canvas, const Points& points) {
  addFloor(canvas, "roadways", "roadway",
           Node::map({{"points", tidy(points)},
                      {"width", tidy(3 * usualSize(canvas))},
                      {"bend", tidy(3 * usualSize(canvas))}}));
}

void addRoom(Canvas& canvas, Vec2 from, Vec2 to) {
  const Box box = spanned(canvas, from, to);
  addFloor(canvas, "rooms", "room", Node::map({{"corner", tidy(box.low)}, {"size", tidy(box.size())}}));
}

void setRoute(Canvas& canvas, const Points& points) {
  canvas.document().apply(Canvas::tr("Draw the route"),
                          {{"world.route.points", tidy(points)}, {"world.walled", word("false")}});
  canvas.document().select({"world.route"});
}

void addZone(Canvas& canvas, Vec2 from, Vec2 to) {
  const Convoy* convoy = Convoy::of(*canvas.shown()->state.episode->stage);
  const Route* route = convoy != nullptr ? &convoy->route : nullptr;
  if (!route) return refuse(canvas, Canvas::tr("A zone lies on the route. Draw the route first."));
  const auto placeOf = [&](Vec2 point) { return std::floor(route->line.nearest(point, 0, route->line.length())); };
  const auto [begin, end] = std::minmax({placeOf(from), placeOf(to)});
  if (begin < end)
    addPart(canvas.document(), "world.route.zones", "zone", Node::map({{"from", tidy(begin)}, {"to", tidy(end)}}));
}

/// Of the selected vehicle, or else of the last one.
void setRegion(Canvas& canvas, const char* key, Vec2 from, Vec2 to) {
  ScenarioDocument& document = canvas.document();

  std::string vehicle;
  for (const auto& [name, values] : document.view().resolved.entriesAt("vehicles")) {
    if (!values.isMap()) continue;
    vehicle = "vehicles." + name;
    if (!document.selection().empty() && isWithin(document.selection()[0], vehicle)) break;
  }
  if (vehicle.empty()) return refuse(canvas, Canvas::tr("Add a vehicle first."));
  const std::string path = joinPath(vehicle, key);
  std::vector<ScenarioDocument::Edit> edits{{path + ".x", tidy(from.x, to.x)}, {path + ".y", tidy(from.y, to.y)}};
  if (document.view().written.findPath(path + ".rooms") != nullptr)
    edits.push_back({path + ".rooms", Node::list({})});
  document.apply(Canvas::tr("Draw a region"), edits);
  document.select({path});
}

void offerVehicles(Canvas& canvas, Vec2 /*from*/, Vec2 place) {
  const Vec2 rounded{std::round(place.x * 1e4) / 1e4, std::round(place.y * 1e4) / 1e4};
  makeAddMenu(canvas.document(), "vehicles", &canvas, rounded)
      ->popup(canvas.mapToGlobal(canvas.camera(0).map(place).toPoint()));
}

auto dragging(DragShape shape, const std::function<void(Canvas&, Vec2, Vec2)>& finish) {
  return [=](Canvas& canvas) {
    return makeDragTool(canvas, shape, [=, &canvas](Vec2 from, Vec2 to) { finish(canvas, from, to); });
  };
}

auto clicking(bool closed, void (*finish)(Canvas&, const Points&)) {
  return [=](Canvas& canvas) {
    return makePointsTool(canvas, closed, [=, &canvas](const Points& points) { finish(canvas, points); });
  };
}

}  // namespace

std::vector<ToolType> toolTypes() {
  using enum DragShape;
  const QString byPoints = Canvas::tr("Click each point, and double-click the last.");
  const auto region = [](const char* key) {
    return dragging(Box, [key](Canvas& canvas, Vec2 from, Vec2 to) { setRegion(canvas, key, from, to); });
  };
  return {
      {Canvas::tr("Select"), "select", Qt::Key_V,
       Canvas::tr("Drag to move or select. Double-click a line to add or remove a vertex. The right button pans."),
       makeSelectTool},
      {Canvas::tr("Wall"), "wall", Qt::Key_W, byPoints, clicking(false, addWall)},
      {Canvas::tr("Circle"), "circle", Qt::Key_C, Canvas::tr("Drag from the centre to the rim."),
       dragging(Circle, addCircle)},
      {Canvas::tr("Box"), "box", Qt::Key_B, Canvas::tr("Drag from corner to corner."), dragging(Box, addBox)},
      {Canvas::tr("Polygon"), "polygon", Qt::Key_P, byPoints, clicking(true, addPolygon)},
      {Canvas::tr("Moving Obstacle"), "track", Qt::Key_M, Canvas::tr("Drag along its track, from end to end."),
       dragging(Line, addMover)},
      {Canvas::tr("Scatter"), "scatter", Qt::Key_X,
       Canvas::tr("Drag out a region in which each episode scatters obstacles."), dragging(Box, addScatter)},
      {Canvas::tr("Roadway"), "roadway", Qt::Key_A,
       byPoints + " " + Canvas::tr("All but roadways and rooms becomes solid."), clicking(false, addRoadway)},
      {Canvas::tr("Room"), "room", Qt::Key_O,
       Canvas::tr("Drag from corner to corner. All but roadways and rooms becomes solid."), dragging(Box, addRoom)},
      {Canvas::tr("Route"), "route", Qt::Key_U, byPoints + " " + Canvas::tr("Trucks follow it."),
       clicking(false, setRoute)},
      {Canvas::tr("Zone"), "zone", Qt::Key_Z,
       Canvas::tr("Drag along the route, then give the zone a grade, a limit or a grip."), dragging(Line, addZone)},
      {Canvas::tr("Vehicle"), "vehicle", Qt::Key_H, Canvas::tr("Click where it starts."),
       dragging(Line, offerVehicles)},
      {Canvas::tr("Start"), "start", Qt::Key_S,
       Canvas::tr("Drag out where the vehicle may start, or click one place."), region("start")},
      {Canvas::tr("Goal"), "goal", Qt::Key_G, Canvas::tr("Drag out where the goal may lie, or click one place."),
       region("goal")},
      {Canvas::tr("Ruler"), "ruler", Qt::Key_L, Canvas::tr("Drag to measure."),
       [](Canvas& canvas) { return makeDragTool(canvas, Line, {}); }},
      {Canvas::tr("Test Drive"), "drive", Qt::Key_T,
       Canvas::tr("Drag the vehicle to see its sensors. Drive with the arrow keys, Q and E, and Page Up and Down."),
       makeTestDriveTool},
  };
}

}  // namespace pilotage
