#include "tests/support/temporary_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace seeker {

TemporaryFolder::TemporaryFolder() {
    std::string name = (std::filesystem::temp_directory_path() / "seeker-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::file(std::string_view name) const {
    return (path_ / name).string();
}

std::string TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
    std::ofstream stream(file(name), std::ios::binary);
    if (!(stream << bytes << std::flush)) throw std::runtime_error("cannot write " + file(name));
    return file(name);
}

std::string TemporaryFolder::read(std::string_view name) const {
    const std::ifstream stream(file(name), std::ios::binary);
    if (!stream) throw std::runtime_error("cannot read " + file(name));
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    return bytes.str();
}

}  // namespace seeker
