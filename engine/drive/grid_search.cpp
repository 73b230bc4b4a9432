#include "drive/grid_search.h"

#include <queue>
#include <unordered_map>
#include <utility>

namespace pilotage {
namespace {

constexpr size_t kMostCells = 600'000;

constexpr double kPitch = 1.3;  // half-widths; short enough that no step jumps a wall
constexpr double kFinePitch = 0.25;

/// A*, on cells that are made as it reaches them, so its cost follows the way and not the map.
class GridSearch {
 public:
  GridSearch(const Episode& episode, const WayRequest& request, bool onward, double pitch)
      : episode_(episode),
        request_(request),
        onward_(onward),
        pitch_(pitch),
        comfort_(1.01 * request.halfWidth + 1.5 * request.length) {}

  bool exhausted() const { return open_.empty(); }

  /// The way, and whether it got as far as was asked.
  std::pair<std::vector<Vec2>, bool> run() {
    Cell* farthest = &cellAt(0, 0);
    farthest->cost = 0;
    open_.emplace(0, farthest);
    while (!open_.empty() && cells_.size() < kMostCells) {
      Cell* cell = open_.top().second;
      open_.pop();
      if (std::exchange(cell->closed, true)) continue;
      const bool roomy = cell->clearance > 2 * request_.halfWidth;
      if (request_.goal ? remaining(*cell) == 0 : roomy && cell->length > request_.roamDistance)
        return {wayTo(cell), true};
      if (roomy && cell->length > farthest->length) farthest = cell;
      expand(*cell);
    }
    return {wayTo(farthest), false};
  }

 private:
  struct Cell {
    int column = 0;
    int row = 0;
    Vec2 centre;
    double clearance = 0;
    double cost = kInfinity;
    double length = 0;
    Cell* previous = nullptr;
    bool closed = false;
  };
  using Entry = std::pair<double, Cell*>;
  struct Dearer {
    bool operator()(const Entry& a, const Entry& b) const { return a.first > b.first; }
  };

  Cell& cellAt(int column, int row) {
    const auto [entry, isNew] = cells_.try_emplace(int64_t{column} * (int64_t{1} << 32) + row);
    Cell& cell = entry->second;
    if (!isNew) return cell;
    cell = {column, row, request_.start.toWorld(Vec2{1.0 * column, 1.0 * row} * pitch_), comfort_};
    pieces_.clear();
    episode_.collectStill(Box::around(cell.centre, comfort_), pieces_);
    if (episode_.stage->world.ceiling < kInfinity)
      std::erase_if(pieces_, [](const Piece& piece) { return piece.shape->heights.bounded(); });
    for (const Piece& piece : pieces_) cell.clearance = std::min(cell.clearance, piece.distanceTo(cell.centre));
    // A wall across the way just behind the vehicle keeps the search from turning back.
    if (onward_ && column == -2 && std::abs(row) * pitch_ < 8 * request_.length) cell.clearance = 0;
    return cell;
  }

  double remaining(const Cell& cell) const {
    if (!request_.goal) return 0;
    return std::max(0.0,
                    (request_.goal->centre - cell.centre).length() - std::max(request_.goal->radius / 2, pitch_));
  }

  void expand(Cell& cell) {
    for (const auto& [across, up] :
         {std::pair{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
      Cell& next = cellAt(cell.column + across, cell.row + up);
      if (next.closed || next.clearance <= request_.halfWidth) continue;
      const double step = (next.centre - cell.centre).length();
      const double tightness = (comfort_ - next.clearance) / (comfort_ - request_.halfWidth);
      const double cost = cell.cost + step * (1 + 6 * tightness * tightness * tightness);
      if (cost >= next.cost) continue;
      next.cost = cost;
      next.length = cell.length + step;
      next.previous = &cell;
      open_.emplace(cost + remaining(next), &next);
    }
  }

  static std::vector<Vec2> wayTo(const Cell* cell) {
    std::vector<Vec2> way;
    for (; cell != nullptr; cell = cell->previous) way.push_back(cell->centre);
    std::ranges::reverse(way);
    return way;
  }

  const Episode& episode_;
  const WayRequest& request_;
  bool onward_;
  double pitch_;
  double comfort_;  // clearance beyond this costs nothing
  std::unordered_map<int64_t, Cell> cells_;
  std::priority_queue<Entry, std::vector<Entry>, Dearer> open_;
  std::vector<Piece> pieces_;
};

}  // namespace

bool isCutOff(const Episode& episode, const WayRequest& request, double pitch) {
  GridSearch search(episode, request, false, pitch);
  return !search.run().second && search.exhausted();
}

std::optional<Polyline> searchGrid(const Episode& episode, const WayRequest& request) {
  const double pitch = (request.fine ? kFinePitch : kPitch) * request.halfWidth;
  auto [way, complete] = GridSearch(episode, request, !request.goal, pitch).run();
  if (request.goal && !complete) return std::nullopt;
  if (request.goal) way.push_back(request.goal->centre);
  if (!complete && (way.size() < 2 || Polyline(way).length() < request.roamDistance / 4)) {
    way = GridSearch(episode, request, false, pitch).run().first;
  }
  return way.size() < 2 ? std::nullopt : std::optional(Polyline(way));
}

}  // namespace pilotage
