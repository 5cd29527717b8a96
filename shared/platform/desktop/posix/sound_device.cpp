// SFML 2 neither says whether it found a device nor keeps quiet if it did not, so we ask its OpenAL first.
// The libraries are looked up while running, as OpenAL does with its back ends: any of them may be absent.
#include "shared/platform/desktop/sound_device.hpp"

#include <dlfcn.h>

#include <cstdlib>

namespace seeker {
namespace {

/// Null if it is missing. The library stays loaded, and so keeps the handlers that it is given.
template <class Function>
Function* findFunction(const char* library, const char* name) {
    void* const handle = dlopen(library, RTLD_LAZY);
    return handle == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(handle, name));
}

void ignoreAlsaError(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                     const char* /*format*/, ...) {}

void ignoreJackError(const char* /*message*/) {}

/// Redirecting standard error instead would also swallow what our other threads log meanwhile.
void hushBackEnds() {
    using SetAlsaHandler = int(decltype(&ignoreAlsaError));
    using SetJackHandler = void(decltype(&ignoreJackError));
    if (auto* set = findFunction<SetAlsaHandler>("libasound.so.2", "snd_lib_error_set_handler"))
        set(ignoreAlsaError);
    if (auto* set = findFunction<SetJackHandler>("libjack.so.0", "jack_set_error_function"))
        set(ignoreJackError);
}

}  // namespace

void hushOpenAl() {
    setenv("ALSOFT_LOGLEVEL", "0", 0);
}

bool hasSoundDevice() {
    hushBackEnds();
    // SFML 3 does not load OpenAL. It has the same back ends, and plays into nothing if none has a device.
    if (dlopen("libopenal.so.1", RTLD_LAZY | RTLD_NOLOAD) == nullptr) return true;
    auto* const openDevice = findFunction<void*(const char*)>("libopenal.so.1", "alcOpenDevice");
    auto* const closeDevice = findFunction<char(void*)>("libopenal.so.1", "alcCloseDevice");
    if (openDevice == nullptr || closeDevice == nullptr) return true;
    void* const device = openDevice(nullptr);
    if (device != nullptr) closeDevice(device);
    return device != nullptr;
}

}  // namespace seeker
