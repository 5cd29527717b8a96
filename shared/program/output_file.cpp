#include "shared/program/output_file.hpp"

#include <cerrno>
#include <system_error>

#include "shared/content/input_error.hpp"

namespace seeker {
namespace {

std::string describeFailure(const std::filesystem::path& path, int error) {
    return "cannot write " + path.string() + ": " + std::generic_category().message(error);
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)), stream_(path_, std::ios::binary) {
    noteFailure();
    if (!stream_) throw InputError(describeFailure(path_, firstError_));
}

void OutputFile::write(std::string_view bytes) {
    stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush();
    noteFailure();
}

void OutputFile::close() {
    stream_.close();
    noteFailure();
    if (!stream_) throw std::runtime_error(describeFailure(path_, firstError_));
}

void OutputFile::noteFailure() {
    if (!stream_ && firstError_ == 0) firstError_ = errno;
}

}  // namespace seeker
