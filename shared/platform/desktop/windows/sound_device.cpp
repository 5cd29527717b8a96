// SFML neither says whether it found a device nor keeps quiet if it did not, so we ask OpenAL first.
#include "shared/platform/desktop/sound_device.hpp"

#include <AL/alc.h>

#include <cstdlib>

namespace seeker {

void hushOpenAl() {
    if (std::getenv("ALSOFT_LOGLEVEL") == nullptr) _putenv("ALSOFT_LOGLEVEL=0");
}

bool hasSoundDevice() {
    ALCdevice* const device = alcOpenDevice(nullptr);
    if (device != nullptr) alcCloseDevice(device);
    return device != nullptr;
}

}  // namespace seeker
