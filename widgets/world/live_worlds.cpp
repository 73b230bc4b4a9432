#include "widgets/world/live_worlds.h"

#include <QBoxLayout>

#include "drive/baselines.h"
#include "drive/policy_driver.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"
#include "widgets/world/framing.h"

namespace pilotage {
namespace {

constexpr int kFrameMilliseconds = 32;
constexpr int kMostLayersOffered = 20;

SharedDriver driverOf(const Policies& policies, const Stage& stage) {
  return policies.empty() ? baselines().at("random") : policyDriver(policies, stage);
}

}  // namespace

LiveWorlds::LiveWorlds(QWidget* parent) : QFrame(parent), caption_(makeLabel({}, "muted")) {
  setObjectName("panel");
  for (const int count : {1, 4, 9, 16})
    worlds_->addItem(count == 1 ? tr("1 world") : tr("%1 worlds").arg(count), count);
  worlds_->setToolTip(tr("How many episodes play at once"));
  for (const int rate : {10, 30, 100, 300}) pace_->addItem(tr("%1 steps/s").arg(rate), rate);
  pace_->setCurrentIndex(1);
  pace_->setToolTip(tr("How fast they play. Training runs apart from them, at full speed."));
  layers_->setToolTip(tr("Which height's visit counts are shaded"));
  layers_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  addViewActions();

  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(8, 1, 1, 5);
  bar->setSpacing(6);
  bar->addWidget(makeLabel(tr("Live"), "heading"));
  bar->addWidget(caption_, 1);
  bar->addWidget(layers_);
  bar->addWidget(worlds_);
  bar->addWidget(pace_);
  bar->addWidget(makeButton(follow_, Qt::ToolButtonIconOnly, "quiet"));
  bar->addWidget(makeButton(fit_, Qt::ToolButtonIconOnly, "quiet"));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(5, 5, 5, 5);
  layout->setSpacing(0);
  layout->addLayout(bar);
  layout->addWidget(view_, 1);
  layout->addWidget(route_);

  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, [this] {
    playback_.advance(static_cast<double>(clock_.restart()) / 1000, pace_->currentData().toDouble());
  });
  connect(&playback_, &BackgroundPlayback::framesChanged, this,
          [this](const std::vector<const ViewFrame*>& frames) {
            route_->present(frames.empty() ? nullptr : frames[0]);
            view_->present(frames);
          });
  connect(&playback_, &BackgroundPlayback::failed, this, [this](const QString& why) {
    stage_.reset();
    caption_->setText(why);
  });
  connect(layers_, &QComboBox::currentIndexChanged, this,
          [this](int index) { view_->showLayer(index > 0 ? std::optional(index - 1) : std::nullopt); });
  connect(worlds_, &QComboBox::currentIndexChanged, this, &LiveWorlds::restart);
}

void LiveWorlds::addViewActions() {
  fit_ = makeAction(this, tr("&Fit World"), icon("fit"), Qt::CTRL | Qt::Key_0, tr("Show the whole world"));
  follow_ =
      makeAction(this, tr("F&ollow Vehicle"), icon("follow"), Qt::Key_F, tr("Keep the vehicle in the middle"));
  follow_->setCheckable(true);
  auto* zoomIn = makeAction(this, tr("Zoom &In"), {}, QKeySequence::ZoomIn, tr("Zoom in"));
  auto* zoomOut = makeAction(this, tr("Zoom O&ut"), {}, QKeySequence::ZoomOut, tr("Zoom out"));
  addActions({fit_, follow_, zoomIn, zoomOut});
  connect(fit_, &QAction::triggered, view_, &WorldView::fit);
  connect(follow_, &QAction::triggered, view_, &WorldView::follow);
  connect(view_, &WorldView::followingChanged, follow_, &QAction::setChecked);
  connect(zoomIn, &QAction::triggered, this, [this] { view_->zoomBy(1.4); });
  connect(zoomOut, &QAction::triggered, this, [this] { view_->zoomBy(1 / 1.4); });
}

void LiveWorlds::suit(const Stage& stage) {
  view_->fit();
  view_->follow(needsFollowing(stage));
  layers_->clear();
  layers_->addItem(tr("All layers"));
  for (const auto& sensor : stage.vehicle(0).sensors) {
    const double thickness = sensor->layerHeight();
    for (int layer = 0; thickness > 0 && layer < kMostLayersOffered && layer * thickness < stage.world.ceiling;
         ++layer) {
      layers_->addItem(tr("%1 to %2 m").arg(layer * thickness).arg((layer + 1) * thickness));
    }
  }
  layers_->setVisible(layers_->count() > 1);
}

void LiveWorlds::play(std::shared_ptr<const Stage> stage, Policies policies) {
  if (stage == stage_ && policies == policies_) return;
  const bool sameStage = stage == stage_;
  stage_ = std::move(stage);
  policies_ = std::move(policies);
  sameStage ? playback_.setDriver(driverOf(policies_, *stage_)) : restart();
  caption_->setText((policies_.empty() ? tr("%1 · untrained, acting at random") : tr("%1 · the current policy"))
                        .arg(heading(stage_->name)));
}

void LiveWorlds::restart() {
  if (!stage_) return;
  playback_.start(
      [stage = stage_, policies = policies_] {
        return BackgroundPlayback::Setup{stage, driverOf(policies, *stage)};
      },
      worlds_->currentData().toInt());
}

void LiveWorlds::showEvent(QShowEvent* /*event*/) {
  clock_.start();
  timer_.start(kFrameMilliseconds);
}

void LiveWorlds::hideEvent(QHideEvent* /*event*/) {
  timer_.stop();
}

}  // namespace pilotage
