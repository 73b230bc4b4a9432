#include "formats/ros_map.h"

#include <fmt/format.h>

#include <QImageReader>

#include "base/read_log.h"
#include "config/spelling.h"
#include "config/values.h"
#include "config/yaml.h"

namespace pilotage {
namespace {

constexpr int64_t kMaxPixels = 50'000'000;
constexpr int kImageMegabytes = kMaxPixels * 16 / 1'000'000;  // Qt's deepest pixel has 16 bytes
constexpr int kSaversUnknown = 205;
constexpr int kLeastPaintContrast = 12;    // grey levels
constexpr double kLeastPaintShare = 0.02;  // of the white area

using Cell = RosMap::Cell;

class Description {
 public:
  explicit Description(const fs::path& file)
      : file_(file), root_(parseYaml({file.string(), readFile(file, kMaxYamlBytes)})) {}

  template <class Parse>
  auto read(const char* key, Parse parse) const {
    const Node* node = root_.find(key);
    if (node == nullptr) {
      throw InputError(
          fmt::format("{}: the key '{}' is missing; a ROS map gives image, resolution, origin, negate, "
                      "occupied_thresh and free_thresh",
                      file_.string(), key));
    }
    try {
      return parse(*node);
    } catch (const BadValue& bad) {
      throw ScenarioError({Problem::at(bad.origin, key, bad.message)});
    }
  }

  double number(const char* key, Bounds bounds) const {
    return read(key, [&](const Node& node) { return parseNumber(node, bounds); });
  }

  bool has(const char* key) const { return root_.find(key) != nullptr; }

 private:
  fs::path file_;
  Node root_;
};

Pose parseOrigin(const Node& node) {
  const std::vector<Node>& items = parseList(node, "[x, y, yaw]");
  if (items.size() != 3) throw BadValue{node.origin(), "expected three numbers: [x, y, yaw]"};
  const bool noYaw = inLowerCase(items[2].text()).ends_with("nan");  // as some savers write it
  return {{parseNumber(items[0], {}), parseNumber(items[1], {})}, noYaw ? 0 : parseNumber(items[2], {})};
}

bool parseRawMode(const Node& node) {
  const std::string mode = inLowerCase(parseText(node));
  if (mode != "trinary" && mode != "scale" && mode != "raw")
    throw BadValue{node.origin(), "expected trinary, scale or raw"};
  return mode == "raw";
}

std::string missingImage(const fs::path& description, const fs::path& wanted) {
  std::vector<std::pair<int, fs::path>> candidates;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(fs::absolute(description).parent_path(), ignored)) {
    const fs::path& file = entry.path();
    const int rank = file.stem() == wanted.stem() ? 0 : file.stem() == description.stem() ? 1 : 2;
    if (!QImageReader::imageFormat(QString::fromStdString(file)).isEmpty())
      candidates.emplace_back(rank, file.filename());
  }
  const std::string advice =
      candidates.empty() ? "put it there, or correct 'image'"
                         : fmt::format("it is likely '{0}', which lies beside the description; write 'image: {0}'",
                                       std::ranges::min(candidates).second.string());
  return fmt::format("{}: the image {} does not exist; {}", description.string(), wanted.string(), advice);
}

QImage readImage(const fs::path& file) {
  // Qt's own limit is lower than ours, and it reports an image past it as unreadable.
  if (QImageReader::allocationLimit() != 0)
    QImageReader::setAllocationLimit(std::max(QImageReader::allocationLimit(), kImageMegabytes));
  QImageReader reader(QString::fromStdString(file));
  const QSize size = reader.size();
  if (int64_t{size.width()} * size.height() > kMaxPixels) {
    throw InputError(fmt::format("{} has more pixels than the limit of {} million; crop it or scale it down",
                                 file.string(), kMaxPixels / 1'000'000));
  }
  const QImage image = reader.read();
  if (image.isNull()) {
    throw InputError(fmt::format("the image {} is truncated, damaged or not an image ({})", file.string(),
                                 reader.errorString().toStdString()));
  }
  return image.convertToFormat(QImage::Format_ARGB32);
}

/// What a pixel stands for, by the sum of its red, green and blue.
struct Shade {
  Cell cell;
  uint8_t lightness;  ///< 255 where it is most surely free
};

std::vector<Shade> readShades(const Description& description) {
  const bool negate = description.read(
      "negate", [](const Node& node) { return node.text() == "1" || (node.text() != "0" && parseFlag(node)); });
  const double occupiedAbove = description.number("occupied_thresh", {0, 1});
  const double freeBelow = description.number("free_thresh", {0, 1});
  const bool raw = description.has("mode") && description.read("mode", parseRawMode);
  std::vector<Shade> shades;
  for (int sum = 0; sum <= 3 * 255; ++sum) {
    const double grey = sum / 3.0;
    const double lightness = raw ? 255 : negate ? 255 - grey : grey;
    const double occupancy = raw ? grey / 100 : (negate ? grey : 255 - grey) / 255;
    const Cell whenFree = lightness == kSaversUnknown ? Cell::Unexplored : Cell::Free;
    const bool occupied = occupancy > occupiedAbove && occupancy <= 1;
    shades.push_back({occupied                ? Cell::Occupied
                      : occupancy < freeBelow ? whenFree
                                              : Cell::Unknown,
                      static_cast<uint8_t>(lightness)});
  }
  return shades;
}

/// The lightness below which a free cell is paint; 0 if there is none. Paint is one shade over a wide area, clearly
/// darker than another such. The soft edges of walls and the mottled greys of a probability map are not.
int paintBelow(const RosMap& map, const std::vector<uint8_t>& lightness) {
  std::array<int64_t, 256> all{};
  std::array<int64_t, 256> flat{};
  const size_t width = map.width;
  for (size_t i = width; i + width < lightness.size(); ++i) {
    if (map.cells[i] != Cell::Free) continue;
    const auto alike = [&](size_t other) { return std::abs(lightness[other] - lightness[i]) <= 1; };
    ++all[lightness[i]];
    flat[lightness[i]] += alike(i - 1) && alike(i + 1) && alike(i - width) && alike(i + width) ? 1 : 0;
  }
  const double squareMetre = 1 / (map.resolution * map.resolution);
  int white = 255;
  while (white > 0 && static_cast<double>(flat[white]) < squareMetre) --white;
  const double least = std::max(squareMetre, kLeastPaintShare * static_cast<double>(flat[white]));
  for (int shade = white - kLeastPaintContrast; shade > 0; --shade) {
    if (static_cast<double>(flat[shade]) >= least && 2 * flat[shade] >= all[shade]) return (shade + white) / 2;
  }
  return 0;
}

}  // namespace

RosMap RosMap::read(const fs::path& description) {
  const Description keys(description);
  const fs::path imageFile = description.parent_path() / keys.read("image", parseText);
  RosMap map{.name = description.stem(),
             .resolution = keys.number("resolution", {1e-4, 1e3}),
             .origin = keys.read("origin", parseOrigin)};
  const std::vector<Shade> shades = readShades(keys);
  if (std::error_code ignored; !fs::is_regular_file(imageFile, ignored))
    throw InputError(missingImage(description, imageFile));
  const QImage image = readImage(imageFile);
  ReadLog::note(imageFile);
  map.files = {description, imageFile};
  map.width = image.width();
  map.height = image.height();
  map.cells.reserve(size_t(map.width) * map.height);
  std::vector<uint8_t> lightness;
  lightness.reserve(map.cells.capacity());
  for (int row = map.height - 1; row >= 0; --row) {
    for (const QRgb pixel : std::span(reinterpret_cast<const QRgb*>(image.constScanLine(row)), map.width)) {
      const Shade shade = shades[qRed(pixel) + qGreen(pixel) + qBlue(pixel)];
      map.cells.push_back(shade.cell == Cell::Free && qAlpha(pixel) < 255 ? Cell::Unexplored : shade.cell);
      lightness.push_back(shade.lightness);
    }
  }
  const int threshold = paintBelow(map, lightness);
  for (size_t i = 0; i < lightness.size(); ++i) {
    if (map.cells[i] == Cell::Free && lightness[i] < threshold) map.cells[i] = Cell::Painted;
  }
  return map;
}

bool RosMap::describes(const fs::path& file) {
  try {
    return Description(file).has("image");
  } catch (const InputError&) {
    return false;
  }
}

int64_t RosMap::count(Cell kind) const {
  return std::ranges::count(cells, kind) +
         (kind == Cell::Free ? count(Cell::Unexplored) + count(Cell::Painted) : 0);
}

std::string RosMap::describeCells() const {
  std::string text = fmt::format("{} x {} cells: {} occupied, {} free, {} unknown", width, height,
                                 count(Cell::Occupied), count(Cell::Free), count(Cell::Unknown));
  if (const int64_t unexplored = count(Cell::Unexplored); unexplored > 0)
    text += fmt::format("; {} of the free ones are unexplored, and are not driven on", unexplored);
  if (const int64_t painted = count(Cell::Painted); painted > 0)
    text += fmt::format("; {} of the free ones are painted grey", painted);
  return text;
}

}  // namespace pilotage
