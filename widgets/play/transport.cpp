#include "widgets/play/transport.h"

#include <QBoxLayout>
#include <QRegularExpressionValidator>

#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

constexpr std::array kSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 100.0};
constexpr double kUsualStepsPerSecond = 22;

}  // namespace

Transport::Transport(Player& player, QWidget* parent)
    : QWidget(parent), player_(player), clock_(makeLabel({}, "muted")) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(4, 0, 4, 0);
  row->setSpacing(4);
  const auto add = [&](const QString& text, const char* picture, const QKeySequence& shortcut,
                       const std::function<void()>& act) {
    QAction* action = makeAction(this, text, picture != nullptr ? icon(picture) : QIcon(), shortcut, text);
    connect(action, &QAction::triggered, this, act);
    addAction(action);
    row->addWidget(
        makeButton(action, picture != nullptr ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextOnly, "quiet"));
    return action;
  };
  const auto stepBy = [this](int steps) {
    player_.setPlaying(false);
    player_.seek(std::floor(player_.time()) + steps);
  };
  add(tr("Step Back"), "earlier", Qt::Key_Comma, [=] { stepBy(-1); });
  play_ = add(tr("Play or Pause"), "play", Qt::Key_Space, [this] {
    if (player_.time() >= player_.length()) player_.seek(0);
    player_.setPlaying(!player_.playing());
  });
  add(tr("Step Forward"), "later", Qt::Key_Period, [=] { stepBy(1); });
  for (const double speed : kSpeeds) speed_->addItem(QString("%1×").arg(speed), speed);
  speed_->setToolTip(tr("Speed, against real time"));
  speed_->setFocusPolicy(Qt::NoFocus);
  clock_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row->addWidget(speed_);
  row->addWidget(clock_, 1);
  seed_->setValidator(new QRegularExpressionValidator(QRegularExpression("\\d{1,20}"), this));
  seed_->setFixedWidth(76);
  seed_->setAccessibleName(tr("Episode"));
  seed_->setToolTip(tr("The episode's seed, as in the rows of eval --out"));
  row->addWidget(makeLabel(tr("Episode"), "muted"));
  row->addWidget(seed_);
  add(tr("Next"), nullptr, Qt::CTRL | Qt::Key_Right, [this] { player_.showEpisode(player_.seed() + 1); });
  add(tr("Next Success"), nullptr, {}, [this] { Q_EMIT outcomeWanted(true); });
  add(tr("Next Failure"), nullptr, {}, [this] { Q_EMIT outcomeWanted(false); });

  connect(speed_, &QComboBox::currentIndexChanged, this,
          [this] { player_.setSpeed(speed_->currentData().toDouble()); });
  connect(seed_, &QLineEdit::returnPressed, this, [this] { player_.showEpisode(seed_->text().toULongLong()); });
  connect(&player_, &Player::changed, this, &Transport::showState);
  connect(&player_, &Player::moved, this, &Transport::showTime);
  connect(&player_, &Player::opened, this, [this] {
    const double usual = kUsualStepsPerSecond * player_.participants()[0].stage->task.step *
                         (player_.participants()[0].stage->world.placesVehicles() ? 2 : 1);
    speed_->setCurrentIndex(static_cast<int>(
        std::ranges::min_element(kSpeeds, {}, [=](double speed) { return std::abs(std::log(speed / usual)); }) -
        kSpeeds.begin()));
    player_.setSpeed(speed_->currentData().toDouble());
  });
}

void Transport::showState() {
  play_->setIcon(icon(player_.playing() ? "pause" : "play", &Theme::accent));
  if (!seed_->hasFocus()) seed_->setText(QString::number(player_.seed()));
}

void Transport::showTime() {
  if (player_.participants().empty()) return;
  const double step = player_.participants()[0].stage->task.step;
  clock_->setText(
      tr("  %1 of %2").arg(duration(std::floor(player_.time()) * step), duration(player_.length() * step)));
}

}  // namespace pilotage
