#include "widgets/compare/sweep_dialog.h"

#include <QCompleter>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

#include "config/document.h"
#include "config/shipped.h"
#include "scenario/recipe.h"
#include "widgets/background/await.h"
#include "widgets/look/controls.h"

namespace pilotage {
namespace {

void listPaths(const Node& node, const std::string& path, QStringList& paths) {
  if (!node.isMap()) paths << QString::fromStdString(path);
  for (const auto& [key, value] : node.entries()) listPaths(value, joinPath(path, key), paths);
}

}  // namespace

SweepDialog::SweepDialog(Node designed, QWidget* parent)
    : QDialog(parent), designed_(std::move(designed)), note_(makeLabel({}, "muted")) {
  setWindowTitle(tr("New sweep"));
  setAttribute(Qt::WA_DeleteOnClose);
  setMinimumWidth(560);
  scenario_->addItem(tr("The one in Design"));
  for (const auto& entry : shippedScenarios()) {
    if (!entry.first.ends_with("-base")) scenario_->addItem(QString::fromStdString(entry.first));
  }
  scenario_->setAccessibleName(tr("Scenario"));
  seeds_->setRange(1, 1000);
  seeds_->setValue(5);
  seeds_->setButtonSymbols(QAbstractSpinBox::NoButtons);
  seeds_->setAccessibleName(tr("Seeds"));
  steps_->setPlaceholderText(tr("As in the scenario"));
  steps_->setAccessibleName(tr("Steps"));
  note_->setWordWrap(true);

  auto* form = new QFormLayout(this);
  form->setContentsMargins(18, 18, 18, 14);
  form->setSpacing(9);
  form->addRow(tr("Scenario"), scenario_);
  form->addRow(tr("Seeds"), seeds_);
  form->addRow(tr("Steps"), steps_);
  for (const Variation& variation : variations_) {
    const auto number = &variation - variations_.data() + 1;
    variation.path->setPlaceholderText(number == 1 ? tr("A path, such as training.discount") : tr("Another path"));
    variation.values->setPlaceholderText(number == 1 ? tr("Its values: 0.9, 0.99") : tr("Its values"));
    variation.path->setAccessibleName(tr("Path %1").arg(number));
    variation.values->setAccessibleName(tr("Values %1").arg(number));
    auto* row = new QHBoxLayout;
    row->addWidget(variation.path, 3);
    row->addWidget(variation.values, 2);
    form->addRow(number == 1 ? tr("Vary") : tr("and"), row);
    for (QLineEdit* edit : {variation.path, variation.values})
      connect(edit, &QLineEdit::textChanged, this, &SweepDialog::showSize);
  }
  form->addRow(tr("Device"), device_);
  form->addRow(note_);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(tr("Add to Queue"), QDialogButtonBox::AcceptRole)->setDefault(true);
  form->addRow(buttons);
  connect(buttons, &QDialogButtonBox::accepted, this, &SweepDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(seeds_, &QSpinBox::valueChanged, this, &SweepDialog::showSize);
  connect(scenario_, &QComboBox::currentIndexChanged, this, &SweepDialog::offerPaths);
  offerPaths();
  showSize();
}

Node SweepDialog::document() const {
  return scenario_->currentIndex() == 0 ? designed_ : loadShipped(scenario_->currentText().toStdString());
}

void SweepDialog::offerPaths() {
  const Node resolved = awaitInBackground([chosen = document()] {
    std::vector<Declaration> declarations;
    return Recipe::read(chosen, {.declarations = &declarations}).scenario.resolved;
  });
  QStringList paths;
  listPaths(resolved, {}, paths);
  for (const Variation& variation : variations_) {
    auto* completer = new QCompleter(paths, variation.path);
    completer->setFilterMode(Qt::MatchContains);
    variation.path->setCompleter(completer);
  }
}

SweepPlan SweepDialog::plan() const {
  std::vector<std::string> varied;
  for (const Variation& variation : variations_) {
    const QString text = variation.path->text().trimmed() + "=" + variation.values->text().trimmed();
    if (text != "=") varied.push_back(text.toStdString());
  }
  std::vector<std::string> overrides;
  if (const QString steps = steps_->text().trimmed(); !steps.isEmpty())
    overrides.push_back("training.steps=" + steps.toStdString());
  return {withOverrides(document(), overrides), SweepPlan::combinations(varied), seeds_->value()};
}

void SweepDialog::showSize() {
  restyle(note_, "muted");
  try {
    const auto settings = std::ssize(plan().settings);
    note_->setText(tr("Runs: %1. Each is then tested on 1,000 episodes.").arg(settings * seeds_->value()));
  } catch (const InputError&) {
    note_->setText(tr("Give each path its values, joined by commas."));
  }
}

void SweepDialog::accept() {
  fs::path folder;
  try {
    const SweepPlan wanted = plan();
    const Node* name = wanted.document.find("name");
    folder = RunFolder::fresh((name != nullptr ? name->text() + "-" : "") + "sweep").path();
    awaitInBackground([&] { Sweep::prepare(folder, wanted); });
  } catch (const std::exception& error) {
    std::error_code notEmpty;
    fs::remove(folder, notEmpty);
    restyle(note_, "fault");
    return note_->setText(QString::fromUtf8(error.what()).left(600));
  }
  Q_EMIT prepared(QString::fromStdString(fs::canonical(folder)), QString::fromStdString(device_->device()));
  QDialog::accept();
}

}  // namespace pilotage
