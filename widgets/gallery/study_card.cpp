#include "widgets/gallery/study_card.h"

#include <QPainter>

#include "config/document.h"
#include "judge/deployment.h"
#include "policy/shipped_policies.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/world/framing.h"

namespace pilotage {
namespace {

constexpr int kPictureHeight = 156;
constexpr int kCardFrameMilliseconds = 33;
constexpr double kCardStepsPerSecond = 24;

}  // namespace

StudyCard::StudyCard(const std::string& name, QWidget* parent) : QAbstractButton(parent) {
  const Node document = loadShipped(name).without("curriculum");
  playback_.start(
      [name, document] {
        const Deployment deployment =
            Deployment::make(shippedPolicies().contains(name) ? name : "random", document, {});
        const auto& stage = deployment.scenario.stage();
        return BackgroundPlayback::Setup{stage, deployment.driver(*stage)};
      },
      1);
  summary_ = QString::fromStdString(document.find("summary")->text());
  setText(QString::fromStdString(document.find("title")->text()));
  setObjectName(QString::fromStdString(name));
  setToolTip(tr("Open %1 for training").arg(objectName()));
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_Hover);
  setFixedSize(238, 266);
  view_->setAttribute(Qt::WA_TransparentForMouseEvents);
  view_->setMinimumSize(0, 0);
  view_->setGeometry(5, 5, width() - 10, kPictureHeight - 5);
  view_->makeThumbnail();
  connect(&playback_, &BackgroundPlayback::framesChanged, this, &StudyCard::showFrames);

  QAction* play = makeAction(this, tr("Play"), pilotage::icon("play", &Theme::accent), {},
                             tr("Watch the trained policy, and experiment with it"));
  connect(play, &QAction::triggered, this, &StudyCard::playWanted);
  QToolButton* button = makeButton(play, Qt::ToolButtonTextBesideIcon, "quiet");
  button->setParent(this);
  button->setAccessibleName("play " + objectName());
  button->setGeometry(width() - 72, kPictureHeight + 6, 66, 26);
  connect(&timer_, &QTimer::timeout, this,
          [this] { playback_.advance(kCardFrameMilliseconds / 1000.0, kCardStepsPerSecond); });
}

void StudyCard::showFrames(const std::vector<const ViewFrame*>& frames) {
  view_->present(frames);
  if (frames.empty() || std::exchange(aimed_, true)) return;
  const Stage& stage = *frames[0]->state.episode->stage;
  view_->follow(needsFollowing(stage) || !stage.world.terrains[0]->floorOutlines().empty());
  if (Convoy::of(stage) != nullptr) view_->zoomBy(2);
}

void StudyCard::showEvent(QShowEvent* /*event*/) {
  timer_.start(kCardFrameMilliseconds);
}

void StudyCard::hideEvent(QHideEvent* /*event*/) {
  timer_.stop();
}

void StudyCard::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(underMouse() || hasFocus() ? theme().accent : theme().border);
  painter.setBrush(theme().panel);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10);
  painter.setFont(uiFont(15, QFont::DemiBold));
  painter.setPen(theme().text);
  painter.drawText(QPointF(13, kPictureHeight + 25), text());
  painter.setFont(uiFont(12));
  painter.setPen(theme().muted);
  painter.drawText(QRectF(13, kPictureHeight + 35, width() - 24, 68), Qt::TextWordWrap, summary_);
}

}  // namespace pilotage
