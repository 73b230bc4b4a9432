#pragma once

#include <QBoxLayout>
#include <QScrollArea>

#include "widgets/design/field.h"

namespace pilotage {

/// The parameters of whatever is selected, generated from their declarations.
class Inspector : public QScrollArea {
  Q_OBJECT

 public:
  explicit Inspector(ScenarioDocument& document, QWidget* parent = nullptr);

 private:
  std::string shownPath() const;
  /// A path's own parameters and those of its sections, but not those of its named parts.
  std::vector<Declaration> rowsOf(const std::string& path) const;
  void follow();
  void rebuild(const std::string& path, const std::vector<Declaration>& rows);
  QWidget* makeHeader(const QString& title, const Declaration& declared, const char* style);

  ScenarioDocument& document_;
  std::vector<std::string> layout_;  // what the rows were built for
  std::vector<Field*> fields_;
};

}  // namespace pilotage
