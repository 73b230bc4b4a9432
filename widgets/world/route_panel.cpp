#include "widgets/world/route_panel.h"

#include "parts/features/convoy.h"
#include "widgets/look/theme.h"
#include "widgets/world/road_painter.h"
#include "widgets/world/scenery_painter.h"

namespace pilotage {
namespace {

constexpr int kFramesPerPaint = 3;
constexpr size_t kStepsTraced = 600;

void paintCaption(QPainter& painter, const QRectF& area, const QString& title, const QString& value) {
  const QRectF line(area.left(), area.top() - 19, area.width(), 16);
  painter.setFont(uiFont(11, QFont::DemiBold));
  painter.setPen(theme().text);
  painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter, title);
  painter.setFont(uiFont(11));
  painter.setPen(theme().muted);
  painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, value);
}

/// Distance along the route against height.
std::vector<Vec2> profileOf(const Route& route) {
  std::vector<Vec2> profile{{0, 0}};
  for (size_t i = 0; i < route.stretches.size(); ++i) {
    const double end = i + 1 < route.stretches.size() ? route.stretches[i + 1].from : route.line.length();
    const double grade = route.stretches[i].conditions.grade;
    profile.push_back({end, profile.back().y + (end - profile.back().x) * grade / std::hypot(1, grade)});
  }
  return profile;
}

void paintStrip(QPainter& painter, const QRectF& area, const WorldState& state) {
  const Stage& stage = *state.episode->stage;
  const Route& route = Convoy::of(stage)->route;
  const std::vector<Vec2> profile = profileOf(route);
  const auto [lowest, highest] = std::ranges::minmax(profile, {}, &Vec2::y);
  const double rise = std::max(highest.y - lowest.y, 1.0);
  const auto at = [&, base = lowest.y](double place) {
    const auto after = std::ranges::upper_bound(profile.begin() + 1, profile.end() - 1, place, {}, &Vec2::x);
    const double height =
        std::lerp(after[-1].y, after->y, (place - after[-1].x) / std::max(after->x - after[-1].x, 1e-9));
    return QPointF(area.left() + std::max(0.0, place) / route.line.length() * area.width(),
                   area.bottom() - 22 - (height - base) / rise * (area.height() - 32));
  };
  QPolygonF ground;
  for (const Vec2 point : profile) ground.append(at(point.x));
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(theme().faint, 0.25));
  painter.drawPolygon(QPolygonF(ground) << area.bottomRight() << area.bottomLeft());
  painter.setPen(QPen(theme().muted, 1));
  painter.drawPolyline(ground);
  for (size_t i = 0; i < route.stretches.size(); ++i) {
    const double left = at(profile[i].x).x();
    const double right = at(profile[i + 1].x).x();
    if (right - left > 20)
      paintLimitSign(painter, {(left + right) / 2, area.bottom() - 11}, route.stretches[i].conditions.speedLimit,
                     8);
  }
  const std::vector<double>& blocks = Convoy::stateIn(state.features).lineup->blocks;
  for (int i = 0; i < std::ssize(blocks); ++i) {
    painter.fillRect(QRectF(at(blocks[i]) - QPointF(1.5, 10), QSizeF(3, 10)),
                     i < Convoy::stateIn(state.features).blocksCleared ? theme().faint : theme().bad);
  }
  const double nose = state.vehicles[0].signals[Convoy::of(stage)->position];
  painter.setPen(QPen(theme().panel, 1.5));
  painter.setBrush(vehicleColour(stage, 0));
  painter.drawEllipse(at(nose), 5.0, 5.0);
  paintCaption(painter, area, QObject::tr("Route"),
               QObject::tr("%1 of %2 km · %3 m from lowest to highest")
                   .arg(nose / 1000, 0, 'f', 2)
                   .arg(route.line.length() / 1000, 0, 'f', 1)
                   .arg(highest.y - lowest.y, 0, 'f', 0));
}

struct TracePlot {
  double pixelOf(double value) const {
    return area.bottom() - std::clamp((value - low) / (high - low), 0.0, 1.0) * area.height();
  }

  void paintFrame(QPainter& painter, std::initializer_list<double> ticks, double unit) const {
    painter.fillRect(area, withAlpha(theme().faint, 0.1));
    painter.setFont(uiFont(10));
    painter.setPen(theme().muted);
    for (const double tick : ticks) {
      painter.drawText(QRectF(area.left() - 26, pixelOf(tick) - 7, 22, 14), Qt::AlignRight | Qt::AlignVCenter,
                       QString::number(std::round(tick * unit)));
    }
  }

  void paintLine(QPainter& painter, std::span<const ViewFrame::RoadSample> samples,
                 double ViewFrame::RoadSample::*value, const QPen& pen) const {
    const auto shown = samples.last(std::min(samples.size(), kStepsTraced));
    QPolygonF line;
    for (size_t i = 0; i < shown.size(); i += 2) {
      line.append({area.left() + area.width() * static_cast<double>(i) / kStepsTraced, pixelOf(shown[i].*value)});
    }
    painter.setPen(pen);
    painter.drawPolyline(line);
    if (pen.style() == Qt::SolidLine) painter.drawPolyline(line.translated(0, 0.6));
  }

  QRectF area;
  double low;
  double high;
};

void paintSpeeds(QPainter& painter, const QRectF& area, const ViewFrame& frame) {
  const Stage& stage = *frame.state.episode->stage;
  double top = 0;
  for (const Route::Stretch& stretch : Convoy::of(stage)->route.stretches)
    top = std::max(top, stretch.conditions.speedLimit);
  const TracePlot plot{area, -0.05 * top, top * 1.2};
  plot.paintFrame(painter, {0, top}, 3.6);
  plot.paintLine(painter, frame.road[0], &ViewFrame::RoadSample::limit, QPen(theme().bad, 1, Qt::DashLine));
  for (int agent = 0; agent < stage.agents(); ++agent) {
    plot.paintLine(painter, frame.road[agent], &ViewFrame::RoadSample::speed, QPen(vehicleColour(stage, agent), 1));
  }
  paintCaption(painter, area, QObject::tr("Speed and limit"),
               QObject::tr("%1 km/h").arg(std::abs(frame.state.vehicles[0].signals[kSpeed]) * 3.6, 0, 'f', 0));
}

void paintGaps(QPainter& painter, const QRectF& area, const ViewFrame& frame) {
  const Stage& stage = *frame.state.episode->stage;
  const auto [low, high] = Convoy::of(stage)->route.gapBand;
  const TracePlot plot{area, low - (high - low) / 4 - 0.1, high + (high - low) / 4};
  plot.paintFrame(painter, {low, high}, 1);
  painter.fillRect(QRectF(QPointF(area.left(), plot.pixelOf(high)), QPointF(area.right(), plot.pixelOf(low))),
                   withAlpha(theme().good, 0.14));
  for (int agent = 1; agent < stage.agents(); ++agent) {
    plot.paintLine(painter, frame.road[agent], &ViewFrame::RoadSample::gap, QPen(vehicleColour(stage, agent), 1));
  }
  paintCaption(painter, area, QObject::tr("Gap and its band"),
               QObject::tr("%1 m").arg(frame.state.vehicles[0].signals[Convoy::of(stage)->gap], 0, 'f', 1));
}

}  // namespace

RoutePanel::RoutePanel(QWidget* parent) : QWidget(parent) {
  setFixedHeight(kHeight);
  setAttribute(Qt::WA_OpaquePaintEvent);
  hide();
}

void RoutePanel::present(const ViewFrame* frame, bool atOnce) {
  frame_ = frame != nullptr && Convoy::of(*frame->state.episode->stage) != nullptr ? frame : nullptr;
  if (isHidden() != (frame_ == nullptr)) setHidden(frame_ == nullptr);
  if (++framesSkipped_ % kFramesPerPaint == 0 || atOnce) update();
}

void RoutePanel::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().panel);
  painter.setRenderHint(QPainter::Antialiasing);
  if (frame_ != nullptr) paint(painter, rect(), *frame_);
}

void RoutePanel::paint(QPainter& painter, const QRectF& area, const ViewFrame& frame) {
  const double half = area.width() / 2;
  paintStrip(painter, QRectF(10, area.top() + 28, area.width() - 20, 66), frame.state);
  paintSpeeds(painter, QRectF(32, area.top() + 124, half - 46, 82), frame);
  paintGaps(painter, QRectF(half + 26, area.top() + 124, half - 36, 82), frame);
}

}  // namespace pilotage
