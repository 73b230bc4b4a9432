#pragma once

#include <QPainter>
#include <optional>

#include "compare/comparison.h"
#include "widgets/look/theme.h"

namespace pilotage {

/// Each group's curve with its confidence band. One painter draws it in the window and in every file.
struct Figure {
  static Figure of(const std::vector<Group>& groups, const std::string& against, const std::string& metric);
  static QString titleOf(const std::string& metric);

  /// With `hoverX`, the legend gives each value there, and the number of seeds behind it.
  void paint(QPainter& painter, const QRectF& area, const Theme& colours, std::optional<double> hoverX = {}) const;
  /// In the light theme, at the size of a paper's figure.
  QByteArray svg() const;
  QByteArray png() const;
  QByteArray pdf() const;

  std::string against;
  std::string metric;
  std::vector<Band> bands;
};

}  // namespace pilotage
