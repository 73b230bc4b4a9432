#include "widgets/design/problem_list.h"

#include <QBoxLayout>
#include <QEvent>

#include "config/edits.h"
#include "widgets/look/controls.h"
#include "widgets/look/text.h"
#include "widgets/look/theme.h"

namespace pilotage {

ProblemList::ProblemList(ScenarioDocument& document, QWidget* parent)
    : QWidget(parent), document_(document), heading_(makeLabel({}, "heading")) {
  list_->setObjectName("wrapped");
  list_->setWordWrap(true);
  list_->setTextElideMode(Qt::ElideNone);
  list_->setResizeMode(QListView::Adjust);
  list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setFixedHeight(190);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 6, 0, 2);
  layout->addWidget(heading_);
  layout->addWidget(list_);
  connect(list_, &QListWidget::clicked, this,
          [this](const QModelIndex& row) { choose(Problem(problems_[row.row()])); });
  setProblems({});
}

void ProblemList::setProblems(const Problems& problems) {
  problems_ = problems;
  heading_->setText(problems.empty()       ? tr("No problems")
                    : problems.size() == 1 ? tr("1 problem")
                                           : tr("%1 problems").arg(problems.size()));
  list_->clear();
  list_->setVisible(!problems.empty());
  for (const Problem& problem : problems) {
    const QString where = problem.path.empty() ? tr("Line %1").arg(problem.line) : heading(lastKey(problem.path));
    const bool error = problem.severity == Severity::Error;
    auto* item =
        new QListWidgetItem((error ? "✗ " : "! ") + where + ": " + QString::fromStdString(problem.message), list_);
    item->setForeground(error ? theme().bad : theme().text);
    item->setFont(uiFont(11));
    item->setToolTip(Qt::convertFromPlainText(QString::fromStdString(problem.describe())));
  }
}

void ProblemList::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) setProblems(Problems(problems_));
}

void ProblemList::choose(const Problem& problem) {
  if (!document_.syntaxErrors().empty() || problem.path.empty()) {
    Q_EMIT lineChosen(problem.line);
    return;
  }
  for (const std::string& stage : stageNames(document_.whole())) {
    const bool named = problem.message.ends_with("(in stage '" + stage + "')") ||
                       isWithin(problem.path, "curriculum.stages." + stage);
    if (named) document_.selectStage(stage);
  }
  std::string path = problem.path;
  const auto isSection = [&] {
    return document_.view().resolved.findPath(path) != nullptr && document_.view().resolved.findPath(path)->isMap();
  };
  while (!path.empty() && !isSection()) path = parentPath(path);
  document_.select({path});
}

}  // namespace pilotage
