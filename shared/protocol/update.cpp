#include "shared/protocol/update.hpp"

namespace seeker {
namespace {

/// Enough for 4,000 years of ticks, and far from overflowing.
constexpr int fullCounterBits = 48;

template <class Stream, class SyncValue>
void codeSync(Stream& stream, SyncValue& sync) {
    bool isSyncKind = true;
    stream.flag(isSyncKind);
    stream.require(isSyncKind);
    stream.bits(sync.epoch, 16);
    stream.bits(sync.setupSerial, 16);
    stream.bits(sync.scheme, 2);
    codeOptionalSlot(stream, sync.ownSlot);
    stream.bits(sync.tick, fullCounterBits);
    stream.bits(sync.nextSequence, fullCounterBits);
}

template <class Stream, class Header>
void codeHeader(Stream& stream, Header& header) {
    bool isSyncKind = false;
    stream.flag(isSyncKind);
    stream.require(!isSyncKind);
    stream.bits(header.epoch, epochBits);
    stream.bits(header.sequence, sequenceBits);
    stream.bits(header.tick, tickBits);
}

template <class Stream, class Status>
void codeStatus(Stream& stream, Status& status) {
    codeOptionalSlot(stream, status.lock);
    if (status.lock != noSlot) stream.bits(status.lockProgress, 4);
    stream.golomb(status.reloadTicks);
    stream.golomb(status.respawnTicks);
    stream.golomb(status.flares, 1);
}

template <class Stream, class Report>
void codeReport(Stream& stream, Report& report) {
    if (codePresence(stream, report.echo)) {
        stream.bits(report.echo->serial, 8);
        stream.golomb(report.echo->heldMs, 4);
    }
    codeStatus(stream, report.status);
    codeLength(stream, report.checks, maxChecks);
    for (auto& check : report.checks) {
        stream.bits(check.id, 32);
        stream.bits(check.hash, 16);
    }
}

template <class Stream>
void codeTrackAddress(Stream& stream, TrackAddress& address, Tick updateTick) {
    auto ticksAgo = static_cast<std::uint16_t>(updateTick - address.tick);
    stream.golomb(ticksAgo, 1);
    address.tick = updateTick - ticksAgo;
    stream.golomb(address.block);
    stream.require(address.block < maxBlocks);
    stream.flag(address.isAbsolute);
}

/// Books the bits that a reader passes to one kind or another.
class BitAccount {
public:
    BitAccount(const BitReader& reader, ByteBreakdown& breakdown) : reader_(reader), breakdown_(breakdown) {}

    void book(ByteKind kind) {
        breakdown_.addBits(kind, reader_.bitCount() - bookedBits_);
        bookedBits_ = reader_.bitCount();
    }

private:
    const BitReader& reader_;
    ByteBreakdown& breakdown_;
    std::size_t bookedBits_ = 0;
};

bool readSection(BitReader& reader, BitAccount& account, Update& update) {
    Section section{};
    reader.bits(section, sectionBits);
    const Tick tick = update.header.tick;
    if (section == Section::Track) {
        TrackPiece& piece = update.tracks.emplace_back();
        codeTrackAddress(reader, piece.address, tick);
        readBlock(reader, piece.block);
        account.book(ByteKind::Tracks);
    } else if (section == Section::LaunchRun) {
        readLaunchRun(reader, tick, update.launches);
        account.book(ByteKind::Launches);
    } else if (section == Section::Projectiles) {
        ProjectileListCoder coder{tick};
        for (ProjectileUpdate entry; coder.read(reader, entry);) {
            update.projectiles.push_back(entry);
            account.book(entry.kind());
        }
        account.book(ByteKind::Headers);
    }
    return section != Section::End;
}

}  // namespace

bool isSync(std::span<const std::uint8_t> datagram) {
    return !datagram.empty() && (datagram[0] & 1) != 0;
}

void writeSync(BitWriter& writer, const Sync& sync) {
    codeSync(writer, sync);
}

std::optional<Sync> readSync(std::span<const std::uint8_t> datagram) {
    BitReader reader{datagram};
    Sync sync;
    codeSync(reader, sync);
    return reader.isComplete() ? std::optional{sync} : std::nullopt;
}

void writeUpdateHeader(BitWriter& writer, const UpdateHeader& header, const TickReport* report) {
    codeHeader(writer, header);
    writer.flag(report != nullptr);
    if (report != nullptr) codeReport(writer, *report);
}

void writeTrackAddress(BitWriter& writer, const TrackAddress& address, Tick updateTick) {
    TrackAddress copy = address;
    codeTrackAddress(writer, copy, updateTick);
}

bool readUpdate(std::span<const std::uint8_t> datagram, const UpdateHeader& recent, Update& update) {
    update.tracks.clear();
    update.launches.clear();
    update.projectiles.clear();
    update.report.status = {};
    update.breakdown = {};

    BitReader reader{datagram};
    BitAccount account{reader, update.breakdown};
    UpdateHeader& header = update.header;
    codeHeader(reader, header);
    header.sequence = unwrap(static_cast<std::uint64_t>(header.sequence), sequenceBits, recent.sequence);
    header.tick = unwrap(static_cast<std::uint64_t>(header.tick), tickBits, recent.tick);
    reader.flag(update.hasReport);
    if (update.hasReport) codeReport(reader, update.report);
    account.book(ByteKind::Headers);

    while (readSection(reader, account, update)) {
    }
    update.breakdown.addBits(ByteKind::Headers, datagram.size() * 8 - update.breakdown.totalBits());
    return reader.isComplete();
}

}  // namespace seeker
