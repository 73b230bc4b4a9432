#include "widgets/world/live_worlds.h"

#include <QBoxLayout>

#include "sim/baselines.h"
#include "train/policy_driver.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"
#include "widgets/world/framing.h"

namespace pilotage {
namespace {

constexpr int kFrameMilliseconds = 32;
constexpr int kMostLayersOffered = 20;
constexpr double kLongestFrameSeconds = 0.1;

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
  connect(&timer_, &QTimer::timeout, this, &LiveWorlds::tick);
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

void LiveWorlds::play(std::shared_ptr<const Stage> stage, std::shared_ptr<const Policy> policy) {
  if (stage == stage_ && policy == policy_) return;
  const bool sameStage = stage == stage_;
  stage_ = std::move(stage);
  policy_ = std::move(policy);
  if (sameStage && playback_) {
    playback_->setDriver(makeDriver());
  } else {
    restart();
  }
  if (playback_) {
    caption_->setText((policy_ ? tr("%1 · the current policy") : tr("%1 · untrained, acting at random"))
                          .arg(heading(stage_->name)));
  }
}

std::unique_ptr<Driver> LiveWorlds::makeDriver() const {
  return policy_ ? policyDrivers(policy_, *stage_)() : baselines().at("random")();
}

void LiveWorlds::restart() {
  playback_.reset();
  clock_.start();
  tick();
}

void LiveWorlds::tick() {
  if (!stage_) return;
  std::vector<const Moment*> moments;
  try {
    if (!playback_) playback_.emplace(stage_, worlds_->currentData().toInt(), makeDriver());
    playback_->advance(std::min(kLongestFrameSeconds, static_cast<double>(clock_.restart()) / 1000),
                       pace_->currentData().toDouble());
    for (size_t world = 0; world < playback_->size(); ++world) moments.push_back(&playback_->moment(world));
  } catch (const std::exception& error) {
    playback_.reset();
    stage_.reset();
    caption_->setText(QString::fromUtf8(error.what()));
  }
  route_->present(moments.empty() ? nullptr : moments[0]);
  view_->present(std::move(moments));
}

void LiveWorlds::showEvent(QShowEvent* /*event*/) {
  timer_.start(kFrameMilliseconds);
}

void LiveWorlds::hideEvent(QHideEvent* /*event*/) {
  timer_.stop();
}

}  // namespace pilotage
