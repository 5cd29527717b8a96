#include "shared/protocol/password.hpp"

#include <sodium.h>

#include <stdexcept>

namespace seeker {
namespace {

static_assert(sizeof(PasswordSalt) == crypto_pwhash_SALTBYTES &&
              sizeof(PasswordKey) == crypto_auth_KEYBYTES && sizeof(PasswordProof) == crypto_auth_BYTES);

/// Argon2id, light enough not to hold up a frame. Fixed, so that a server cannot ask a client for more.
constexpr unsigned stretchPasses = 3;
constexpr std::size_t stretchBytes = std::size_t{4} * 1024 * 1024;

void startSodium() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

template <class Bytes>
Bytes randomBytes() {
    startSodium();
    Bytes bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return bytes;
}

}  // namespace

PasswordSalt randomSalt() {
    return randomBytes<PasswordSalt>();
}

PasswordNonce randomNonce() {
    return randomBytes<PasswordNonce>();
}

PasswordKey stretchPassword(std::string_view password, const PasswordSalt& salt) {
    startSodium();
    PasswordKey key{};
    if (crypto_pwhash(key.data(), key.size(), password.data(), password.size(), salt.data(), stretchPasses,
                      stretchBytes, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw std::runtime_error("out of memory while hashing the password");
    }
    return key;
}

PasswordProof prove(const PasswordKey& key, const PasswordNonce& nonce) {
    PasswordProof proof{};
    crypto_auth(proof.data(), nonce.data(), nonce.size(), key.data());
    return proof;
}

bool isProofRight(const PasswordProof& proof, const PasswordKey& key, const PasswordNonce& nonce) {
    return crypto_auth_verify(proof.data(), nonce.data(), nonce.size(), key.data()) == 0;
}

}  // namespace seeker
