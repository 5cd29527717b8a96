#include "shared/program/csv_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/content/input_error.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/names.hpp"
#include "shared/program/csv.hpp"

namespace seeker {
namespace {

class RowReader {
public:
    explicit RowReader(const std::filesystem::path& file) : file_(file.string()), text_(readTextFile(file)) {
        if (const std::size_t first = text_.find_first_of(",;\t"); first != std::string::npos)
            separator_ = text_[first];
    }

    [[nodiscard]] bool isAtEnd() const { return at_ >= text_.size(); }
    [[nodiscard]] InputError fault(int line, const std::string& reason) const {
        return {{file_, line}, reason};
    }

    /// Without the empty cells at its end.
    CsvTable::Row readRow() {
        CsvTable::Row row{.line = line_};
        do {
            if (row.cells.size() == maxCsvColumns)
                throw fault(row.line, fmt::format("the limit is {} columns", maxCsvColumns));
            row.cells.push_back(withDecimalPoint(readCell()));
        } while (!isAtEnd() && text_[at_++] == separator_);
        ++line_;
        while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
        return row;
    }

private:
    /// Stops at the separator or the line's end.
    std::string readCell() {
        const int firstLine = line_;
        const bool beginsQuoted = !isAtEnd() && text_[at_] == '"';
        std::string cell;
        bool isQuoted = false;
        for (; !isAtEnd() && (isQuoted || (text_[at_] != separator_ && text_[at_] != '\n')); ++at_) {
            if (text_[at_] == '\n') ++line_;
            if (text_[at_] != '"' || !beginsQuoted) {
                cell += text_[at_];
            } else if (isQuoted && text_[at_ + 1] == '"') {
                cell += text_[at_++];
            } else {
                isQuoted = !isQuoted;
            }
        }
        if (isQuoted) throw fault(firstLine, "a quotation mark is never closed");
        return std::string{trimmed(cell)};
    }

    [[nodiscard]] std::string withDecimalPoint(std::string cell) const {
        if (separator_ != ',' && std::ranges::count(cell, ',') == 1 &&
            cell.find_first_not_of("0123456789,+-eE") == std::string::npos)
            std::ranges::replace(cell, ',', '.');
        return cell;
    }

    std::string file_;
    std::string text_;
    char separator_ = ',';
    std::size_t at_ = 0;
    int line_ = 1;
};

}  // namespace

std::optional<std::size_t> CsvTable::find(std::string_view column) const {
    const auto found =
        std::ranges::find(columns, column, [](const std::string& name) { return lowerCase(name); });
    if (found == columns.end()) return std::nullopt;
    return found - columns.begin();
}

std::string CsvTable::cell(const Row& row, std::string_view column) const {
    const std::optional<std::size_t> index = find(column);
    return index ? row.cells[*index] : "";
}

void CsvTable::set(std::size_t row, const std::string& column, std::string text) {
    const std::size_t index = find(column).value_or(columns.size());
    if (index == columns.size()) columns.push_back(column);
    for (Row& each : rows) each.cells.resize(columns.size());
    rows.at(row).cells[index] = std::move(text);
}

std::string CsvTable::text() const {
    std::string lines = csvLine(columns);
    for (const Row& row : rows) lines += csvLine(row.cells);
    return lines;
}

CsvTable readCsvFile(const std::filesystem::path& file) {
    RowReader reader{file};
    CsvTable table;
    while (!reader.isAtEnd()) {
        CsvTable::Row row = reader.readRow();
        if (row.cells.empty()) continue;
        if (table.columns.empty()) {
            table.columns = std::move(row.cells);
            continue;
        }
        if (row.cells.size() > table.columns.size())
            throw reader.fault(
                row.line, fmt::format("has {} cells, but the first row, which must hold the headings, has {}",
                                      row.cells.size(), table.columns.size()));
        if (table.rows.size() == maxCsvRows)
            throw reader.fault(row.line, fmt::format("the limit is {} rows", maxCsvRows));
        row.cells.resize(table.columns.size());
        table.rows.push_back(std::move(row));
    }
    return table;
}

}  // namespace seeker
