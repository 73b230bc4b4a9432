#include "widgets/gallery/study_card.h"

#include <QPainterPath>

#include "config/document.h"
#include "sim/baselines.h"
#include "sim/scenario.h"
#include "widgets/look/theme.h"
#include "widgets/world/moment_painter.h"
#include "widgets/world/playback.h"
#include "widgets/world/scenery_painter.h"

namespace pilotage {
namespace {

constexpr double kPictureHeight = 152;
constexpr int kStepsBeforePicture = 36;
constexpr double kMostBodiesAcross = 70;
constexpr double kRoadAcross = 70;  // m

/// A little way into an episode, while nothing has gone wrong yet.
Moment openingOf(const std::shared_ptr<const Stage>& stage) {
  Playback playback(stage, 1,
                    baselines().at(stage->vehicle(0).dynamics->topSpeed() > 0 ? "planner" : "straight")());
  Moment moment = playback.moment(0);
  for (int step = 0; step < kStepsBeforePicture; ++step) {
    playback.advance(0.01, 100);
    if (!std::ranges::all_of(playback.moment(0).state.vehicles, &VehicleState::running)) break;
    moment = playback.moment(0);
  }
  return moment;
}

}  // namespace

StudyCard::StudyCard(const std::string& name, QWidget* parent) : QAbstractButton(parent) {
  Problems problems;
  const Scenario scenario = Scenario::compile(loadShipped(name).without("curriculum"), problems);
  summary_ = QString::fromStdString(scenario.summary);
  moment_ = openingOf(scenario.stage());
  setText(QString::fromStdString(scenario.title));
  setObjectName(QString::fromStdString(name));
  setToolTip(tr("Open %1 for training").arg(objectName()));
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_Hover);
  setFixedSize(238, 262);
}

void StudyCard::paintPicture(QPainter& painter, const QRectF& frame) const {
  const Episode& episode = *moment_.state.episode;
  const Box bounds = episode.terrain->bounds();
  Camera camera = Camera::fitting(bounds, frame, 0);
  // It fills the frame, and comes closer where the vehicle would be a speck.
  camera.scale = std::max({frame.width() / bounds.size().x, frame.height() / bounds.size().y,
                           frame.width() / (episode.stage->column
                                                ? kRoadAcross
                                                : kMostBodiesAcross * 2 * episode.stage->vehicle(0).reach)}) *
                 1.02;
  const Vec2 slack = (bounds.size() - camera.visible().size()) * 0.48;
  const Vec2 toVehicle = moment_.state.vehicles[0].pose.position - bounds.centre();
  camera.centre = bounds.centre() +
                  Vec2{std::clamp(toVehicle.x, -slack.x, slack.x), std::clamp(toVehicle.y, -slack.y, slack.y)};
  if (episode.stage->column)
    camera.centre = (moment_.state.vehicles[0].pose.position + moment_.state.vehicles.back().pose.position) * 0.5;
  paintScenery(painter, camera, episode);
  paintMoment(painter, camera, moment_);
}

void StudyCard::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QPainterPath outline;
  outline.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10);
  painter.fillPath(outline, theme().panel);
  const QRectF frame(0, 0, width(), kPictureHeight);
  painter.setClipPath(outline);
  painter.setClipRect(frame, Qt::IntersectClip);
  paintPicture(painter, frame);
  painter.setClipping(false);
  painter.strokePath(outline, underMouse() || hasFocus() ? QPen(theme().accent, 1.5) : QPen(theme().border, 1));

  painter.setFont(uiFont(15, QFont::DemiBold));
  painter.setPen(theme().text);
  painter.drawText(QPointF(13, kPictureHeight + 26), text());
  painter.setFont(uiFont(12));
  painter.setPen(theme().muted);
  painter.drawText(QRectF(13, kPictureHeight + 35, width() - 24, 68), Qt::TextWordWrap, summary_);
}

}  // namespace pilotage
