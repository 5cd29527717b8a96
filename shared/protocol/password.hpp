// Proving a password without sending it. The server sends a fresh random challenge, and the client
// answers with a keyed hash of it. A recorded answer is useless for the next challenge, and the key is
// stretched, so trying guesses against a recording is slow.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace seeker {

using PasswordSalt = std::array<std::uint8_t, 16>;
using PasswordKey = std::array<std::uint8_t, 32>;
using PasswordNonce = std::array<std::uint8_t, 32>;
using PasswordProof = std::array<std::uint8_t, 32>;

/// From the system's generator, not a seeded one: these must not be foreseeable.
[[nodiscard]] PasswordSalt randomSalt();
[[nodiscard]] PasswordNonce randomNonce();

/// Takes a few milliseconds.
[[nodiscard]] PasswordKey stretchPassword(std::string_view password, const PasswordSalt& salt);
[[nodiscard]] PasswordProof prove(const PasswordKey& key, const PasswordNonce& nonce);
/// In constant time.
[[nodiscard]] bool isProofRight(const PasswordProof& proof, const PasswordKey& key,
                                const PasswordNonce& nonce);

}  // namespace seeker
